import pytest

from kart import load_track

WALL = {"points": [[800, 10], [800, 300]]}


def test_a_sound_track_passes_with_its_warnings(kart, own_track):
    path = own_track("mine", gates=[{"colour": "grey", "blocks": [[550, 375], [650, 375]]}])
    status, out, err = kart("check", path)
    assert (status, "can be raced" in out) == (0, True)
    assert "gates[0]: this gate at [600, 375] is off the road" in err


def test_every_error_is_listed_at_once_and_the_track_is_not_raced(kart, own_track):
    path = own_track("mine", walls=[WALL], props=[{"kind": "mug", "at": [1300, 0]}])
    for command in ("check", "simulate"):
        status, _, err = kart(command, path)
        assert status == 1
        assert "walls[0]: this wall closes the road at [799, 116]" in err
        assert "props[0]: is off the table" in err


def test_a_playtest_counts_the_races_that_finish(kart, own_track, monkeypatch):
    monkeypatch.setattr("kart.host.playtest.RACES", 2)
    status, out, _ = kart("check --playtest", own_track("mine"))
    assert status == 0
    assert "2 of 2 races finished. A lap took" in out


@pytest.mark.long
def test_generate_repeats_with_a_seed_and_never_replaces_a_file(kart, tmp_path):
    first, second = tmp_path / "a.json", tmp_path / "b.json"
    assert kart("generate --seed 4", first).status == kart("generate --seed 4", second).status == 0
    assert load_track(first) == load_track(second)
    assert "there is a file of that name" in kart("generate", first).complaint(1)
    assert "can't be written" in kart("generate", tmp_path / "gone" / "c.json").complaint(1)


@pytest.mark.parametrize(("name", "cause"), [("ovall", 'did you mean "oval"'), (".", "a folder")])
def test_edit_says_what_it_cannot_open(kart, name, cause):
    assert cause in kart("edit", name).complaint(1)


def test_names_are_kept_under_the_c_locale(kart_process, tmp_path):
    path = tmp_path / "Štěpán" / "piste_é.json"
    path.parent.mkdir()
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert kart_process(f"generate {path} --seed 0", **plain).status == 0
    assert kart_process(f"check {path}", **plain).status == 0
    assert load_track(path).props
