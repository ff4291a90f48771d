from importlib import metadata

import pytest


def test_version_prints_the_installed_version(kart):
    assert kart("--version") == (0, metadata.version("kart-sur-glace") + "\n", "")


def test_help_lists_the_commands_without_loading_pygame_or_numpy(kart_process):
    outcome = kart_process("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in outcome.err.splitlines()}
    assert outcome.status == 0
    assert {"play", "simulate", "tracks"} <= set(outcome.out.split())
    assert "kart.cli" in imported
    assert not imported & {"pygame", "numpy", "pymunk", "shapely"}


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_the_help_of_a_race_lists_its_flags(kart, command):
    flags = {"--players", "--laps", "--seed", "--ending", "--collision-penalty"}
    assert flags <= set(kart(f"{command} --help").out.split())
