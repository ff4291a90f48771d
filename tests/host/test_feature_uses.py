"""What a bot test says of shortcuts and jumps."""

from kart.host.feature_uses import Feature, FeatureUse, points_saved
from kart.host.playtest import Playtest, try_out
from tests.scenes import forked


def test_a_long_shortcut_is_taken_and_costs_fewer_points_than_the_way_round():
    [(feature, uses)] = Playtest([try_out((forked(), 0))]).uses.items()
    assert not feature.is_a_jump
    taken = [use.points for use in uses if use.taken]
    way_round = (feature.stretch[1] - feature.stretch[0]) / 1000
    assert 0 < min(taken) < way_round


def test_a_saving_compares_each_driver_with_their_like():
    jump = Feature(True, 0, (0, 0), (0, 1))
    runs = [("racer", True, 1), ("racer", False, 3), ("rookie", False, 9)]
    uses = [FeatureUse(jump, *run) for run in runs]
    assert (points_saved(uses), points_saved(uses[1:])) == (2, None)
