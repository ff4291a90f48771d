"""The kart race, as the screens that all games share find it."""

from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.navigator import Navigator
from kart.ui.play.frontend import Framing, Frontend
from kart.ui.race.chart import chart
from kart.ui.race.film_table import FilmTable
from kart.ui.race.replay_table import RaceReplayTable
from kart.ui.race.scene import RaceScene
from kart.ui.race.trial.scene import TrialScene
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class RaceFrontend(Frontend):
    chart = staticmethod(chart)

    def scene(self, navigator: Navigator, host: Host) -> RaceScene:
        return (TrialScene if host.plan.time_trial else RaceScene)(navigator, host)

    def replay_table(self, recording: Recording, film: Framing | None = None) -> RaceReplayTable:
        return FilmTable(recording, film) if film else RaceReplayTable(recording)

    def draw_picture(self, screen: Screen, box: Box, plan: Plan) -> None:
        pixels = screen.pixels(box)
        screen.surface.blit(thumbnail(plan.track, pixels.size), pixels)
