"""All tracks, as pages of pictures."""

from collections.abc import Callable
from functools import partial

from kart import theme
from kart.language import _
from kart.match.chance import fresh_seed
from kart.track.building.generator import SHORT_SEEDS, generate
from kart.track.model.track import Track
from kart.ui.draw.thumbnail import Thumbnails
from kart.ui.navigator import Navigator
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.track_list import ListedTrack, TrackList
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.menu_cards.card import draw_card, draw_sticker, draw_tick
from kart.ui.widgets.menu_cards.track_card import description_of, draw_small_card
from kart.ui.widgets.pages import PAGES_WIDTH, Pages
from kart.ui.widgets.screen import Screen

_ABREAST, _ROWS = 5, 3
_GENERATE_WIDTH = 240.0
_TICK = 36.0


class TrackGrid:
    def __init__(
        self,
        navigator: Navigator,
        draft: Draft,
        race: int,
        tracks: TrackList,
        pictures: Thumbnails,
        leave: Callable[[], object],
    ) -> None:
        """To choose the track of the draft's race with that index."""
        self._navigator, self._draft, self._race = navigator, draft, race
        self._tracks, self._pictures, self._leave = tracks, pictures, leave
        self._chosen = tracks.entry_of(draft.tracks[race])
        self.pages = Pages(_ABREAST * _ROWS)

    def draw(self, screen: Screen) -> None:
        title = _("All tracks")
        if self._draft.is_championship:
            title = _("The track for race {number}").format(number=self._race + 1)
        _heading, page, footer = draw_frame(screen, title, self._leave)
        shown = self.pages.shown(self._tracks.entries)
        for entry, cell in zip(shown, self.pages.cells(page, _ABREAST), strict=False):
            if not entry.show(partial(self._draw_track, screen, cell, entry)):
                screen.hotspots.pop(f"track:{entry.key}", None)
                draw_fault(screen, cell, entry)
        tip = _("Race on a track that nobody has seen.")
        lay = partial(self._navigator.lay_a_track, self._generate)
        surprise = Command("generate", _("Generate one"), lay, tip=tip, icon="menus/dice")
        pages, rest = footer.cut_right(PAGES_WIDTH)
        draw_command(screen, rest.centred(_GENERATE_WIDTH), surprise)
        self.pages.draw(screen, pages)

    def _draw_track(self, screen: Screen, box: Box, entry: ListedTrack, track: Track) -> None:
        name, chosen = f"track:{entry.key}", entry is self._chosen
        hovered = screen.hotspot(name, box, partial(self._choose, track))
        face = draw_card(screen, box, hovered, chosen)
        picture = draw_small_card(screen, face, track, self._pictures).inset(theme.TIGHT)
        if entry.is_own:
            draw_sticker(screen, _("Yours"), (picture.x, picture.y), theme.SMALL_STRONG)
        if chosen:
            draw_tick(screen, face, _TICK)
        screen.explain(name, description_of(track))

    def _choose(self, track: Track) -> None:
        self._draft.choose_track(track, self._race)
        self._leave()

    def _generate(self) -> None:
        self._choose(generate(fresh_seed() % SHORT_SEEDS))


def draw_fault(screen: Screen, box: Box, entry: ListedTrack) -> None:
    """In place of the card of a track that can't be raced."""
    assert entry.fault
    name, cause = entry.fault
    screen.panel(box, theme.BUTTON_OFF, theme.PANEL_CORNER, theme.LIP)
    inner, text = box.inset(theme.PAD), _("{file} can’t be raced").format(file=name)
    height = min(3 * theme.STRONG.line, screen.height_of(text, inner.width, theme.STRONG))
    heading, words = inner.cut_top(height, theme.TIGHT)
    screen.paragraph(text, heading, theme.STRONG, colour=theme.DANGER)
    screen.paragraph(cause, words, theme.SMALL)
