import re
from collections import Counter

import pytest

from kart.host import simulate
from kart.track.file.writing import text_of
from tests.scenes import ONE_WAY

DUEL = "simulate --laps 1 --players red=rookie,blue=rookie"


class Started(BaseException):
    """Not an error, so the command doesn't catch it."""


@pytest.fixture
def race_of(kart, monkeypatch):
    """The race that a command line sets up, caught before the bots play it."""

    def start(plan):
        raise Started(plan.start())

    def run(line, *more):
        with pytest.raises(Started) as started:
            kart(line, *more)
        return started.value.args[0]

    monkeypatch.setattr("kart.host.simulate.simulate", start)
    return run


def test_json_has_the_promised_keys(kart):
    (race,) = kart(f"{DUEL} --json").races()
    assert {key: type(value) for key, value in race.items()} == {
        "seed": int,
        "finished": bool,
        "ranking": list,
        "winners": list,
        "rounds": int,
        "drivers": dict,
        "flicks": int,
        "off_track": int,
        "bonus_played": dict,
        "abilities_used": dict,
    }
    assert race["finished"]
    assert sorted(race["ranking"]) == ["blue", "red"]
    assert race["winners"] == race["ranking"][:1]


def test_race_i_is_the_race_of_the_seed_plus_i(kart):
    first, second = kart(f"{DUEL} --json --seed 7 --races 2").races()
    assert (first["seed"], second["seed"]) == (7, 8)
    assert kart(f"{DUEL} --json --seed 8").races() == [second]


def test_rotating_moves_each_driver_on_by_one_colour_and_counts_wins_by_driver(kart):
    line = "simulate --laps 1 --players red=racer,blue=rookie,green=rookie --races 4 --rotate"
    races = kart(f"{line} --json").races()
    racers = [[c for c, driver in race["drivers"].items() if driver == "racer"] for race in races]
    assert racers == [["red"], ["blue"], ["green"], ["red"]]
    unrotated = "simulate --laps 1 --players red=rookie,blue=racer,green=rookie --seed 1 --json"
    assert kart(unrotated).races() == races[1:2]
    wins = Counter(race["drivers"][race["winners"][0]] for race in races)
    rows = re.findall(r"^(\w+) +(\d) \(\d+%\) +(\d+)% to (\d+)% +(\d+)%", kart(line).out, re.M)
    wilsons = [("0", "49"), ("5", "70"), ("15", "85"), ("30", "95"), ("51", "100")]
    assert rows == [
        (name, str(wins[name]), *wilsons[wins[name]], even)
        for name, even in (("racer", "33"), ("rookie", "67"))
    ]


def test_another_process_prints_the_same(kart, kart_process):
    assert kart_process(f"{DUEL} --json") == kart(f"{DUEL} --json")


def test_without_json_the_same_result_is_told_in_words(kart):
    (race,) = kart(f"{DUEL} --json").races()
    line = kart(DUEL).out.splitlines()[0]
    assert f"{race['winners'][0]} wins. Rounds: {race['rounds']}." in line
    assert ", ".join(race["ranking"]) in line


def test_without_json_a_run_ends_with_a_table_whatever_the_jobs(kart):
    races, (_, out, _) = kart(f"{DUEL} --races 4 --json").races(), kart(f"{DUEL} --races 4")
    rows = {row.split()[0]: row.split() for row in out.splitlines()[4:] if row.strip()}
    players = [rows[colour] for colour in races[0]["ranking"]]
    for colour, _, wins, *_ in players:
        assert int(wins) == sum(race["winners"] == [colour] for race in races)
    assert sum(int(row[4]) for row in players) == sum(race["flicks"] for race in races)
    assert sum(int(row[5]) for row in players) == sum(race["off_track"] for race in races)
    assert int(rows["1"][1]) + int(rows["2"][1]) == 4
    assert f"Rounds: {sum(race['rounds'] for race in races) / 4:.1f} on average" in out
    assert kart(f"{DUEL} --races 4 --jobs 2").out == out


def test_a_race_that_reaches_the_cap_on_rounds_has_no_winner(kart, monkeypatch):
    monkeypatch.setattr(simulate, "round_cap", lambda race: 1)
    (race,) = kart(f"{DUEL} --json").races()
    assert (race["finished"], race["winners"], race["rounds"]) == (False, [], 1)
    assert "given up" in kart(DUEL).out


def test_by_default_five_karts_race_the_oval_with_seed_0(race_of):
    race = race_of("simulate")
    settings = race.state.settings
    assert (len(race.state.standings), race.state.seed) == (5, 0)
    assert (settings.laps, settings.ending, settings.collision_penalty) == (5, "first", False)


def test_flags_reach_the_race(race_of):
    race = race_of("simulate --laps 7 --seed -3 --ending all --collision-penalty")
    settings = race.state.settings
    assert race.state.seed == -3
    assert (settings.laps, settings.ending, settings.collision_penalty) == (7, "all", True)


def test_players_keep_their_order_whatever_the_case_and_spacing(race_of):
    race = race_of("simulate --players", "Red = Rookie, blue=rookie")
    assert list(race.state.players) == ["red", "blue"]


def test_an_own_track_is_raced_by_name_or_by_path_with_its_own_laps(race_of, own_track):
    path = own_track("mine", laps=9)
    assert race_of("simulate mine").state.settings.laps == 9
    assert race_of("simulate", path).state.settings.laps == 9


def test_a_simulation_leaves_no_files(kart, home):
    assert kart(DUEL).status == 0
    assert not home.exists()


def test_reverse_races_the_default_track_the_other_way_round(race_of):
    forwards, reverse = (race_of(f"simulate {flag}").state for flag in ("", "--reverse"))
    assert forwards.course.track.name == "Breakfast Table"
    turn = reverse.race_direction("red") - forwards.race_direction("red")
    assert turn % 360 == pytest.approx(180, abs=10)


def test_reverse_is_refused_with_its_cause_where_it_cannot_be_raced(kart, tmp_path):
    (tmp_path / "one-way.json").write_text(text_of(ONE_WAY))
    result = kart("simulate --reverse", str(tmp_path / "one-way.json"))
    assert result.status == 1
    assert "can't be raced the other way round: The ramp at [400, 0]" in result.err
