import re
from pathlib import Path

import pytest

import kart
from tests.scenes import give, on_a_straight

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{index}")
    for page in PAGES
    for index, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_its_assertions_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {"__name__": "__main__"})


def test_the_manuals_bot_takes_a_flick_that_finishes_and_so_leaves_no_pose():
    [code] = [each.values[0] for each in EXAMPLES if "class MyBot" in each.values[0]]
    exec(code, names := {"__name__": "my_module"})
    race = on_a_straight(red=-560, blue=0, laps=1, ending="all")
    give(race, "red", progress=race.state.course.way.lap - 60)
    view = race.view("red")
    assert "red" not in view.after(names["MyBot"]().choose(view)).poses


@pytest.mark.parametrize("name", ["picnic", "tea"])
def test_the_manuals_bot_finishes_a_time_trial_among_things(name):
    [code] = [each.values[0] for each in EXAMPLES if "class MyBot" in each.values[0]]
    exec(code, names := {"__name__": "my_module"})
    race = kart.Race(kart.load_track(name), ["red"], laps=1, seed=1, time_trial=True)
    for _ in range(40):
        if race.waiting:
            race.play("red", names["MyBot"]().choose(race.view("red")))
    assert not race.waiting


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
