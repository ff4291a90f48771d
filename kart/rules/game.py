"""Kart sur Glace as a game that a `Match` can run."""

from kart.match.game import Game
from kart.rules.decide import decide, set_up, stop
from kart.rules.evolve import evolve
from kart.rules.view import seen, view_of

KART = Game(set_up=set_up, decide=decide, stop=stop, evolve=evolve, view=view_of, seen=seen)
