import json
import re
import sys
from pathlib import Path

import pytest

from kart.host import roster

DOCS = Path(__file__).parents[2] / "docs" / "python.md"
NOISY_BOT = """
import multiprocessing, os, subprocess, sys
import kart
os.write(1, b"loading ")

class MyBot:
    def choose(self, view):
        if not view.state.flicks:
            os.write(1, b"raw ")
            subprocess.run([sys.executable, "-c", "print('program')"])
            helper = multiprocessing.Process(target=print, args=["process"])
            helper.start()
            helper.join()
        return kart.bot('rookie').choose(view)
"""


@pytest.fixture(autouse=True)
def bot(tmp_path, monkeypatch):
    """Writes a module into the current folder, and forgets it afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield (tmp_path / "my_module.py").write_text
    sys.modules.pop("my_module", None)
    roster.BOTS.pop("my_module:MyBot", None)


@pytest.mark.long
def test_the_bot_in_the_manual_races_and_gives_the_same_in_two_jobs(kart, bot):
    examples = re.findall(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.S)
    bot(next(code for code in examples if "class MyBot" in code), "utf-8")
    line = "simulate --players red=my_module:MyBot,blue=rookie --laps 1 --races 10 --json"
    races = kart(line).races()
    assert [race["finished"] for race in races] == [True] * 10
    assert ["red"] in [race["winners"] for race in races]
    assert kart(line, "--jobs", 2).races() == races


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "has no attribute 'MyBot'"),
        ("import nothing_like_this", "No module named 'nothing_like_this' (my_module.py, line 1)"),
        ("class MyBot(", "SyntaxError"),
        ("class MyBot: pass", "no method `choose"),
        ("class MyBot:\n def choose(s, v): 1 / 0", "division by zero (my_module.py, line 2)"),
        ("class MyBot:\n def choose(s, v): pass", "None is not an action"),
        ("class MyBot:\n def choose(s, v): raise SystemExit(3)", "SystemExit"),
        (
            "import asyncio\nclass MyBot:\n def choose(s, v): raise asyncio.CancelledError",
            "CancelledError",
        ),
        ("class MyBot:\n def choose(s, v): raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("import os\nclass MyBot:\n def choose(s, v): os._exit(0)", "ended unexpectedly"),
        ("import os\nos._exit(0)", "ended unexpectedly"),
        ("import kart\nclass MyBot:\n def choose(s, v): return kart.EndTurn()", "nobody's turn"),
        ("import kart\nclass MyBot:\n def choose(s, v): return kart.Rescue()", "chose Rescue()"),
        (
            "def f(): 1 / 0\nclass MyBot:\n def choose(s, v): f()",
            "(my_module.py, line 1; called from my_module.py, line 3)",
        ),
    ],
)
def test_a_bot_that_fails_is_named_with_the_cause(kart, bot, code, cause):
    bot(code)
    message = kart("simulate --players red=my_module:MyBot").complaint(1)
    assert "my_module:MyBot" in message
    assert cause in message


def test_a_bot_that_kills_its_process_ends_the_run_with_a_message(kart, bot):
    bot("import os\nclass MyBot:\n def choose(s, v): os._exit(1)")
    outcome = kart("simulate --players red=my_module:MyBot --races 4 --jobs 2")
    assert (
        "seed 0, the process that ran the bot my_module:MyBot ended unexpectedly"
        in outcome.complaint(1)
    )


def test_what_a_bot_prints_stays_out_of_the_json(kart_process, tmp_path, bot):
    bot(
        "import kart\nclass MyBot:\n"
        " def choose(s, v):\n  print('thinking')\n  return kart.bot('rookie').choose(v)"
    )
    line = "simulate --players red=my_module:MyBot --laps 1 --json"
    status, out, err = kart_process(line, cwd=tmp_path)
    assert (status, len(out.splitlines())) == (0, 1)
    assert "thinking" in err


@pytest.mark.long
@pytest.mark.parametrize("jobs", [1, 2])
def test_nor_does_what_it_writes_past_python_or_its_programs_print(
    kart_process, tmp_path, bot, jobs
):
    bot(NOISY_BOT)
    line = f"simulate --players red=my_module:MyBot --laps 1 --races 2 --json --jobs {jobs}"
    status, out, err = kart_process(line, cwd=tmp_path)
    assert (status, [json.loads(race)["seed"] for race in out.splitlines()]) == (0, [0, 1])
    assert {"loading", "raw", "program", "process"} <= set(err.split())
