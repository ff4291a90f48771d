"""Ctrl+C and other requests to stop."""

import signal
import subprocess
import sys
import time

import pytest

from tests.recorded import KEPT

WINDOWS = sys.platform == "win32"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
WHILE_IMPORTING = """
import runpy, signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == "{module}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {error}

sys.meta_path.insert(0, Interrupter())
sys.argv[1:] = ["tracks"]
runpy.run_module("kart", run_name="__main__")
"""
CTRL_C_ON_CUE = """
import ctypes, os, runpy, sys, threading, time

def press(cue):
    while not os.path.exists(cue):
        time.sleep(0.05)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
threading.Thread(target=press, args=[sys.argv.pop(1)], daemon=True).start()
runpy.run_module("kart", run_name="__main__")
"""
"""Windows sends Ctrl+C to every process of a console, and only from within it."""


def test_ctrl_c_ends_the_command_quietly_with_status_130(kart, monkeypatch):
    def interrupt(plan):
        raise KeyboardInterrupt

    monkeypatch.setattr("kart.host.simulate.simulate", interrupt)
    assert kart("simulate --laps 1 --players red=rookie") == (130, "", "")


@pytest.mark.parametrize(
    ("module", "error"), [("cyclopts", ""), ("numpy", "ImportError('numpy failed to import')")]
)
def test_so_does_one_that_comes_while_it_starts_whatever_a_library_makes_of_it(module, error, home):
    script = WHILE_IMPORTING.format(module=module, error=error)
    done = subprocess.run([sys.executable, "-c", script], **PIPES)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
    assert not home.exists()


def test_ctrl_c_ends_every_job_quietly(tmp_path):
    start = ["-c", CTRL_C_ON_CUE, tmp_path / "cue"] if WINDOWS else ["-m", "kart"]
    command = [sys.executable, *start, "simulate", "--laps=1", "--races=9999", "--jobs=2"]
    console = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
    with subprocess.Popen(command, **PIPES, **console) as run:
        assert run.stdout.readline().startswith(b"Seed 0")
        if WINDOWS:
            (tmp_path / "cue").touch()
        else:
            run.send_signal(signal.SIGINT)
        # The pipes close only when every process that holds them has gone.
        _, err = run.communicate(timeout=60)
    assert (run.returncode, err) == (130, b"")


@pytest.mark.skipif(WINDOWS, reason="Windows ends a process without telling it")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_an_export_that_is_stopped_leaves_nothing(tmp_path, name):
    folder, number = tmp_path / "films", getattr(signal, name)
    folder.mkdir()
    command = [sys.executable, "-m", "kart", "export", KEPT, folder / "race.gif"]
    with subprocess.Popen(command, **PIPES) as run:
        while run.poll() is None and not any(path.is_file() for path in folder.rglob("*")):
            time.sleep(0.02)
        run.send_signal(number)
        _, err = run.communicate(timeout=60)
    assert (run.returncode, err, list(folder.iterdir())) == (128 + number, b"", [])
