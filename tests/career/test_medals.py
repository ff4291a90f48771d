"""The medals that the bots set for any track."""

import json
import shutil
from dataclasses import replace
from unittest.mock import Mock

import pytest

from kart import load_track
from kart.career import medals
from kart.career.runs.run import driven
from kart.career.wins import Metal
from kart.host.best_runs import geometry_of, score_of
from tests.career.sending import SENT


def own_track():
    return replace(oval := load_track("oval"), props=oval.props[1:])


def kept_by_format_1(home):
    (home / "medals").mkdir(parents=True)
    path = home / "medals" / f"{geometry_of(own_track())}-1.json"
    return shutil.copy(SENT / "medals-1.json", path)


def test_the_bots_set_them_once_and_the_gold_run_earns_gold(monkeypatch):
    track = own_track()
    assert medals.targets_for(track, 1) is None
    targets = medals.set_and_keep((track, 1))
    assert targets.gold < targets.silver < targets.bronze
    run = driven(medals.gold_run_of(targets), track, 1)
    assert targets.metal_for(score_of(run.state)) is Metal.GOLD
    monkeypatch.setattr(medals, "bots_trial", Mock(side_effect=AssertionError))
    assert medals.set_and_keep((replace(track, name="Renamed"), 1)) == targets
    assert medals.targets_for(track, 2) is None


@pytest.mark.long
def test_they_are_about_as_hard_as_a_shipped_tracks():
    """Those stay as they were set, while the bots change."""
    shipped = medals.shipped_targets(track := load_track("oval"))
    anew = medals.set_by_the_bots(track, shipped.laps).targets
    assert (anew.gold, anew.silver, anew.bronze) == pytest.approx(
        (shipped.gold, shipped.silver, shipped.bronze), rel=0.05
    )


def test_format_1_opens(home):
    kept_by_format_1(home)
    targets = medals.targets_for(own_track(), 1)
    assert (targets.gold, targets.silver, targets.bronze) == (8, 9, 13)


@pytest.mark.parametrize(
    "changes", [{"format": 2}, {"rules": 1}, {"targets": 3}, {"gold_run": [1]}]
)
def test_medals_that_are_damaged_or_of_other_rules_are_set_again(home, changes):
    path = kept_by_format_1(home)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    assert medals.targets_for(own_track(), 1) is None
