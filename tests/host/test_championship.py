from kart import load_track
from kart.host.championship import Championship
from kart.host.seats import USUAL_SEATS, Plan

TRACKS = tuple(map(load_track, ("oval", "eight", "jump")))


def test_the_first_three_places_get_five_three_and_two_points():
    ranking = ("red", "blue", "green", "black", "orange")
    championship = Championship(TRACKS).after(ranking)
    assert [championship.points(colour) for colour in ranking] == [[5], [3], [2], [0], [0]]
    assert not championship.over


def test_a_tie_goes_to_the_better_place_in_the_last_race():
    results = (("red", "blue", "green"), ("green", "red", "blue"), ("blue", "green", "red"))
    championship = Championship(TRACKS, results)
    assert championship.over
    assert championship.table == ["blue", "green", "red"]


def test_the_races_go_through_the_three_tracks_and_again_starts_from_nothing():
    first = Plan(TRACKS[0], USUAL_SEATS, championship=Championship(TRACKS))
    second = first.next_race(first.championship.after(("red", "blue", "green")))
    assert second.track == TRACKS[1]
    assert second.again() == first
