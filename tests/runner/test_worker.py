import time

import pytest

from kart.bots.rookie import Rookie
from kart.runner.worker import BotFailed, BotWorker
from tests.scenes import on_a_straight


def answer_of(worker):
    while (action := worker.answer()) is None:
        time.sleep(0.01)
    return action


def test_a_worker_answers_as_the_bot_would_and_reports_its_failures():
    race, worker = on_a_straight(red=0), BotWorker()
    try:
        worker.ask("rookie", race.view("red"))
        assert answer_of(worker) == Rookie().choose(race.view("red"))
        worker.ask("rookie", race.view(None))
        with pytest.raises(BotFailed, match="an onlooker has nothing to choose"):
            answer_of(worker)
        worker._process.kill()
        with pytest.raises(BotFailed, match="ended unexpectedly"):
            answer_of(worker)
    finally:
        worker.close()
