import pytest

from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ROOKIE
from kart.host.roster import BotFailed
from kart.host.worker import BotWorker
from kart.processes import ProcessEnded
from tests.scenes import on_a_straight


def test_a_worker_answers_as_the_bot_would_and_reports_its_failures():
    race, worker = on_a_straight(red=0), BotWorker()
    try:
        worker.ask(("rookie", race.view("red")))
        assert worker.answer() == Driver(ROOKIE).choose(race.view("red"))
        worker.ask(("rookie", race.view(None)))
        with pytest.raises(BotFailed, match="an onlooker has nothing to choose"):
            worker.answer()
        worker._process.kill()
        with pytest.raises(ProcessEnded):
            worker.answer()
    finally:
        worker.close()
