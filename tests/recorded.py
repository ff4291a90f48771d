"""Recorded races to test with."""

import json
import random
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from kart import ChooseCard, Decline, DiscardCard, EndTurn, Flick
from kart.host import starting
from kart.host.seats import HUMAN, Plan, Seat
from kart.track.model.pieces import Colour
from tests.rules.random_play import play_something, random_race
from tests.scenes import track

KEPT = Path(__file__).parent / "recordings" / "format-1.jsonl"
"""A whole race with every kind of event, as format 1 wrote it. It must never be remade."""
ALL_KEPT = sorted(KEPT.parent.glob("format-*.jsonl"))
"""One for each format. Format 2's is the start of the first, continued under newer rules.
Format 3's has house rules."""


class AtTheTable:
    """Plays a host's human seats as one plays a `Race`, always on the latest update."""

    def __init__(self, host):
        self.host, self.match = host, host.match

    @property
    def state(self):
        return self.host.match.state

    @property
    def waiting(self):
        return self.state.waiting

    def view(self, seat):
        return self.host.updates(seat).view

    def play(self, seat, action):
        self.host.submit(seat, self.host.updates(seat).step, action)


def random_host(seed, path=None, **options):
    lots = random.Random(seed)
    state = random_race(lots).state
    seats = tuple(Seat(colour, HUMAN) for colour in state.players)
    rules = state.settings
    plan = Plan(
        state.course.track, seats, rules.laps, state.seed, rules.ending, rules.collision_penalty
    )
    return starting.start(replace(plan, **options), path), lots


def record(path, seed=1, actions=60):
    """Random play. Returns the live states, from before the first action on."""
    recorded, lots = random_host(seed, path)
    with closing(recorded):
        while recorded.match.state.waiting and len(recorded.match.steps) < actions:
            play_something(AtTheTable(recorded), lots)
    return recorded.match.states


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


def with_a_blunder(path, over=True, seats=None, **plan):
    """Blue flicks twice. Red flicks, dawdles, and leaves the track. Returns that flick's number."""
    seats = seats or (Seat(Colour.RED, HUMAN), Seat(Colour.BLUE, HUMAN))
    moves = {
        "blue": [ChooseCard(5), Flick(0.9), Flick(0.7), EndTurn()],
        "red": [*[ChooseCard(4)] * (len(seats) > 1), Flick(0.5), Flick(0.1), Flick(1, 20)],
    }
    with closing(starting.start(Plan(plan.pop("on", track()), seats, 1, 1, **plan), path)) as host:
        table = AtTheTable(host)
        while moves["red"] or table.state.prompt:
            view = table.view(colour := table.waiting[0])
            if table.state.prompt:
                table.play(colour, Decline() if Decline in view.options else DiscardCard(2))
            else:
                table.play(colour, moves[colour].pop(0))
                blunder = len(host.match.steps)
        if over:
            host.stop()
    return blunder
