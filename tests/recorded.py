"""Recorded races to test with."""

import json
import random
from contextlib import closing
from pathlib import Path

from kart.host import sitting
from kart.host.seats import HUMAN, Plan, Seat
from tests.rules.random_play import play_something, random_race

KEPT = Path(__file__).parent / "recordings" / "format-1.jsonl"
"""A whole race with every kind of event, as format 1 wrote it. It must never be remade."""
ALL_KEPT = sorted(KEPT.parent.glob("format-*.jsonl"))
"""One for each format. Format 2's is the start of the first, continued under newer rules."""


def random_sitting(seed, path=None):
    lots = random.Random(seed)
    state = random_race(lots).state
    seats = tuple(Seat(colour, HUMAN) for colour in state.players)
    rules = state.settings
    plan = Plan(
        state.course.track, seats, rules.laps, state.seed, rules.ending, rules.collision_penalty
    )
    return sitting.start(plan, path), lots


def record(path, seed=1, actions=60):
    """Random play. Returns the live states, from before the first action on."""
    recorded, lots = random_sitting(seed, path)
    with closing(recorded):
        states = [recorded.race.state]
        while recorded.race.waiting and len(states) <= actions:
            play_something(recorded.race, lots)
            states.append(recorded.race.state)
    return states


def summary(state):
    """A state as flat JSON data, in the names that programs are promised."""
    facts = {"round": state.round, "waiting": state.waiting, "standings": state.standings}
    facts |= {"deck": " ".join(state.deck), "tokens": [[t.kind, t.at] for t in state.tokens]}
    for colour, player in state.players.items():
        names = ("cards", "points", "bonus", "fou", "progress", "upside_down")
        facts |= {f"{colour}.{name}": getattr(player, name) for name in names}
    for name in state.course.pieces:
        pose = state.poses.get(name)
        facts[name] = pose and [pose.x, pose.y, pose.heading]
    return json.loads(json.dumps(facts))
