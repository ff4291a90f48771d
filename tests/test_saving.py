"""Files that can't be written, or that another program holds."""

import errno
import io
import os
import sys
import tempfile
from pathlib import Path

import pytest

from kart import saving
from kart.match.recorder import Recorder

CHANGES = {
    "replace": lambda path: saving.write_atomically(path, b"new"),
    "rename": lambda path: saving.move_to_a_free_name(path, path.with_name("other")),
    "delete": lambda path: saving.delete(path),
}
AFTERWARDS = {"replace": {"file": b"new"}, "rename": {"other": b"old"}, "delete": {}}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    return tmp_path / "file"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def hold(path, monkeypatch, tries):
    """As on Windows, where the file can't be changed for so many tries."""
    refusals = iter(range(tries))

    def held(change):
        def try_to(*paths, **options):
            if path in map(Path, paths) and next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return change(*paths, **options)

        return try_to

    monkeypatch.setattr(saving, "_WINDOWS", True, raising=False)
    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, held(getattr(os, name)))


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_that_is_held_for_a_moment_is_waited_for(path, monkeypatch, change):
    hold(path, monkeypatch, tries=2)
    CHANGES[change](path)
    assert contents(path.parent) == AFTERWARDS[change]


@pytest.mark.parametrize("change", CHANGES)
def test_one_that_stays_held_is_left_as_it_was_with_the_cause(path, monkeypatch, change):
    hold(path, monkeypatch, tries=100)
    with pytest.raises(PermissionError, match="Another program has the file open"):
        CHANGES[change](path)
    assert contents(path.parent) == {"file": b"old"}


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be changed")
@pytest.mark.parametrize("change", CHANGES)
def test_so_is_one_that_is_really_open(path, change):
    with path.open("rb"), pytest.raises(PermissionError, match="Another program"):
        CHANGES[change](path)
    assert contents(path.parent) == {"file": b"old"}


def test_a_folder_that_denies_all_is_reported_at_once_and_not_left_to_tempfile(path, monkeypatch):
    """On Windows, tempfile takes the denial for a name that is in use, and tries the next."""

    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "_get_candidate_names", lambda: pytest.fail("it would hang"))
        patch.setattr(io, "open", deny)
        patch.setattr(os, "open", deny)
        with pytest.raises(PermissionError, match="Access is denied"):
            saving.write_atomically(path, b"new")
        recorder = Recorder(path.with_name("race.jsonl"))
        recorder.append([{"type": "header"}])
    assert recorder.trouble == "Access is denied"
    assert contents(path.parent) == {"file": b"old"}


def test_on_windows_a_device_is_never_written_to(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "_WINDOWS", True, raising=False)
    with pytest.raises(OSError, match="keeps this name for a device"):
        saving.write_atomically(tmp_path / "nul.json", b"lost")
