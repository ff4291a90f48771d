import pytest

GAMES = ["race-cards", "emergency"]


@pytest.mark.parametrize("game", GAMES)
def test_a_side_game_is_simulated_recorded_verified_and_filmed(kart, game, tmp_path):
    line = f"simulate --game {game} --players red=ace,blue=rookie --json --seed 4 --record"
    [result] = kart(line, str(tmp_path / "games")).races()
    assert list(result) == ["seed", "finished", "ranking", "winners", "rounds", "drivers"]
    assert result["finished"]
    assert result["winners"] == result["ranking"][:1]
    [path] = map(str, (tmp_path / "games").iterdir())
    assert "give the recorded events" in kart("verify", path).out
    kart("export --to 2 --width 240", path, str(tmp_path / "film.gif"))
    assert (tmp_path / "film.gif").read_bytes().startswith(b"GIF89a")
    assert "only a kart race has a chart" in kart(
        "export", path, str(tmp_path / "a.png")
    ).complaint(2)


def test_the_table_of_a_side_game_has_no_flicks(kart):
    out = kart("simulate --game race-cards --races 3").out
    assert "3 of 3 finished" in out
    assert "Flicks" not in out


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("oval", "takes no track"),
        ("--laps 2", "takes no track"),
        ("--players red=ace", "2 to 4 players"),
    ],
)
def test_what_a_side_game_cannot_have_is_refused(kart, more, cause):
    assert cause in kart(f"simulate --game emergency {more}").complaint(2)
