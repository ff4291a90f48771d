"""Whatever is done to a file, it is refused with a message, or it can be shown and played on."""

import json
import random

import pytest

import kart
from kart.match.verify import first_difference
from kart.ui.race.chart import chart
from tests.effort import seeds
from tests.recorded import KEPT

ODD_VALUES = [None, True, -1, 0, 7, 10**30, 1e8, -3e5, 0.5, "", "red", "gold-0", "missile", [], {}]


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def mutated(rows, lots):
    """The first lines, with one of the last of them changed, so that the change is reached."""
    rows = rows[: lots.choice([2, lots.randrange(2, len(rows) + 1)])]
    index = max(0, len(rows) - lots.randint(1, 2))
    entry = json.loads(rows[index])
    everywhere = list(places(entry))
    # Few keyframes, which would otherwise get most of the changes.
    node, key = lots.choice([p for p in everywhere if isinstance(p[0], dict)] * 4 + everywhere)
    alike = [n[k] for n, k in everywhere if type(n[k]) is type(node[key])]
    match lots.randrange(5):
        case 0:
            del node[key]
        case 1 | 2:
            node[key] = json.loads(json.dumps(lots.choice(alike)))
        case _:
            node[key] = lots.choice(ODD_VALUES)
    return [*rows[:index], json.dumps(entry), *rows[index + 1 :]]


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(1, soak=60))
def test_a_mutated_recording_never_gives_a_traceback(desk, seed, tmp_path):
    lots, rows = random.Random(seed), KEPT.read_text().splitlines()
    path, opened = tmp_path / "mutant.jsonl", 0
    for _ in range(30):
        path.write_text("\n".join(mutated(rows, lots)))
        try:
            recording = kart.load_recording(path)
        except kart.RecordingError:
            continue
        opened += 1
        desk.screens.watch(path)
        desk.scene.replay.seek(len(recording) - 2)
        desk.scene.replay.show_cards(True)
        while desk.scene.transport.playing:
            desk.frame(0.9)
        chart(recording, max(0, len(recording) - 3), len(recording), 200)
        first_difference(recording.story)
        desk.screens.resume(path)
        desk.frame(1)
        desk.screens.library()
    assert 0 < opened < 30
