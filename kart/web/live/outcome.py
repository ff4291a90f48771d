"""The results of a race, and of its championship, for a page."""

from typing import Any

from kart.host.championship import Championship
from kart.language import _, spoken
from kart.telling import names
from kart.telling.race.results import figures_of, gap_in_words, headline
from kart.telling.race.script import RaceViewer
from kart.telling.race.stories import story_of


def outcome_of(viewer: RaceViewer, so_far: Championship | None) -> list[dict[str, Any]]:
    """Tables, each with a title, and a row for each player."""
    state = viewer.state
    rows = [
        (
            colour,
            gap_in_words(state, colour),
            story_of(colour, viewer.playback.history, state)
            or figures_of(viewer, colour).in_words(spoken()),
        )
        for colour in state.standings
    ]
    tables = [{"title": headline(state, viewer.name, spoken()), "rows": rows}]
    if so_far:
        whole = so_far.after(state.standings)
        rows = [(colour, names.points(sum(whole.points(colour))), "") for colour in whole.table]
        text = _("The championship after race {done} of {races}")
        title = (_("{name} is the Grand Champion!") if whole.over else text).format(
            name=viewer.name(whole.table[0]), done=len(whole.results), races=len(whole.tracks)
        )
        tables.append({"title": title, "rows": rows})
    return tables
