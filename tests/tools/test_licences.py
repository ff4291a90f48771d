"""Accounting for every file of the app, without building it."""

import shutil
import sys
from pathlib import Path

import av
import pytest

from tools.app.licences import Licences, NoLicence

AV = Path(av.__file__)
DEBIANS = [*Path("/usr/lib").glob("*/libz.so.1")] if shutil.which("dpkg-query") else []


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Installs one that carries a library of that name, and returns the library."""

    def package(library, name="film", licence="Anything goes."):
        files = {
            f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n",
            f"{name}-1.dist-info/LICENSE": licence,
            f"{name}.libs/{library}": "",
        }
        for file, text in files.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text)
        (tmp_path / f"{name}-1.dist-info/RECORD").write_text("".join(f"{f},,\n" for f in files))
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path / f"{name}.libs/{library}"

    return package


@pytest.mark.parametrize("file", ["libfribidi-0a1b2c3d.so.0.4", "libfribidi-0.dll"])
def test_a_library_inside_a_package_is_listed_under_it(package, tmp_path, file):
    Licences([AV], [package(file)]).write(folder := tmp_path / "licences")
    assert "film-1\n  FriBidi: LGPL 2.1 or later;" in (folder / "README.txt").read_text("utf-8")
    assert (folder / "film-1/LICENSE").is_file()
    assert (folder / f"av-{av.__version__}/LICENSE.txt").is_file()


def test_each_file_that_cannot_be_accounted_for_is_named(tmp_path):
    strays = [tmp_path / "stray.py", tmp_path / "libz.so.1"]
    with pytest.raises(NoLicence) as refusal:
        Licences([AV, Path(shutil.__file__), strays[0]], strays[1:])
    faults = str(refusal.value).splitlines()
    assert all(line.endswith(str(path)) for line, path in zip(faults, strays, strict=True))


def test_a_library_that_is_new_to_us_is_named_as_missing(package, tmp_path):
    licences = Licences([], [package("libnovel-0a1b2c3d.so.1")])
    licences.write(tmp_path / "licences")
    [missing] = licences.missing
    assert "libnovel" in missing
    assert f"{missing}; NOTICE MISSING" in (tmp_path / "licences/README.txt").read_text("utf-8")


@pytest.mark.parametrize(("text", "missing"), [("Name: OpenBLAS\nIts terms.", 0), ("Others.", 1)])
def test_a_notice_counts_only_if_its_package_does_hold_it(package, text, missing):
    library = package("libscipy_openblas64_-0a1b.so", "numpy", text)
    assert len(Licences([], [library]).missing) == missing


@pytest.mark.skipif(not DEBIANS, reason="this is not Debian, or one of its kin")
def test_debians_package_supplies_the_notice_that_a_wheel_lacks(package, tmp_path):
    licences = Licences([], [package("libz-0a1b2c3d.so.1")])
    licences.write(tmp_path / "licences")
    assert not licences.missing
    assert (tmp_path / "licences/zlib1g/copyright").is_file()


@pytest.mark.skipif(not DEBIANS, reason="this is not Debian, or one of its kin")
def test_the_systems_libraries_are_not_taken_for_pythons_when_both_are_in_usr(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "base_prefix", "/usr")
    Licences([], DEBIANS[:1]).write(tmp_path / "licences")
    assert (tmp_path / "licences/zlib1g/copyright").is_file()
