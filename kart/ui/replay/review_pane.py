"""The review's card: whose it is, and one of the moves that it has found."""

from collections.abc import Callable, Sequence
from functools import partial

from kart import theme
from kart.host.recordings import Recording
from kart.language import _
from kart.review.findings import Finding, Review, caveat_of
from kart.review.verdicts import judge
from kart.telling import names
from kart.track.model.pieces import Colour
from kart.ui.background import Background
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command, draw_commands, progress_bar
from kart.ui.widgets.face_row import draw_face_row
from kart.ui.widgets.screen import Screen

CARD = (410.0, 296.0)
_KEYS = "1234"
_TAB = 40.0


class ReviewPane:
    def __init__(self, recording: Recording, go_to: Callable[[int], object]) -> None:
        """`go_to` shows the race after so many actions."""
        self._recording, self._go_to = recording, go_to
        self._seats = {seat.colour: seat for seat in recording.plan.seats}
        self._reviews: dict[Colour, Review] = {}
        self._judging = Background(judge)
        self._caveat = caveat_of(recording)
        self._choose_player(min(self._seats.values(), key=lambda seat: not seat.is_human).colour)

    def update(self, may_move: bool) -> bool:
        """Once all is judged it goes to the costliest move, if it may and none has been chosen."""
        review = self.review
        if not (move := review.next_move):
            return False
        # Its verdict may have come earlier, while another player's review was on show.
        self._judging.follow(move)
        if self._judging.task is not move or not self._judging.outcome:
            return False
        review.verdicts.append(self._judging.outcome)
        self.findings = review.findings()
        if following := review.next_move:
            self._judging.ask(following)
        elif may_move and self.findings and not self.chosen:
            self._choose(self.findings[0])
        return True

    def close(self) -> None:
        self._judging.close()

    def height(self, screen: Screen) -> float:
        caveat = screen.height_of(self._caveat, CARD[0] - 2 * theme.PAD, theme.SMALL)
        return CARD[1] + (caveat + theme.GAP if self._caveat else 0)

    def draw(self, screen: Screen, card: Box, shut: Command, moves: Sequence[Command]) -> None:
        """`moves` are what can be done with the chosen move."""
        caveat, box = screen.paper(card).inset(theme.PAD).cut_bottom(card.height - CARD[1])
        top, box = box.cut_top(theme.BIG_BUTTON, theme.TIGHT)
        buttons, box = box.cut_bottom(theme.BIG_BUTTON, theme.GAP)
        tabs, words = box.cut_bottom(_TAB, theme.GAP)
        cross, faces = top.cut_right(_TAB, theme.GAP)
        seats, colour = list(self._seats.values()), self.review.colour
        draw_face_row(screen, "review", faces, seats, colour, self._choose_player, self._name)
        self._draw_words(screen, words)
        self._draw_tabs(screen, tabs)
        draw_commands(screen, buttons, moves, theme.GAP)
        draw_command(screen, cross.cut_top(_TAB)[0], shut)
        caveat = caveat.cut_top(theme.GAP)[1]
        screen.paragraph(self._caveat, caveat, theme.SMALL, colour=theme.WARNING)

    def _choose_player(self, colour: Colour) -> None:
        if colour not in self._reviews:
            self._reviews[colour] = Review(self._recording, colour)
        self.review = self._reviews[colour]
        self.findings = self.review.findings()
        self.chosen: Finding | None = None
        if self.findings and not self.review.next_move:
            self._choose(self.findings[0])

    def _choose(self, finding: Finding) -> None:
        self.chosen = finding
        self._go_to(finding.number - 1)

    def _name(self, colour: Colour) -> str:
        return names.seat_name(self._seats[colour])

    def _draw_words(self, screen: Screen, box: Box) -> None:
        review, chosen = self.review, self.chosen
        screen.hotspot("review:figures", box, partial(screen.point_out, "review:figures"))
        screen.explain("review:figures", self._figures)
        heading, box = box.cut_top(theme.HEADING.line)
        name = names.name_among(self._seats.values(), review.colour)
        screen.text(f"{name} · {chosen.heading}" if chosen else name, heading, theme.HEADING)
        if review.next_move:
            bar, box = box.cut_bottom(theme.GAP)
            progress_bar(screen, bar, review.done)
        text = chosen.text if chosen else _("Reviewing…") if review.next_move else review.summary()
        fits = screen.height_of(text, box.width, theme.COACH) <= box.height
        screen.paragraph(text, box, theme.COACH if fits else theme.BODY)

    def _figures(self) -> str:
        lines = [self.chosen.points, self.chosen.figures] if self.chosen else []
        lines += [] if self.review.next_move else [self.review.summary()]
        lines.append(_("In action points, against the ace with a steady hand."))
        return "\n".join(filter(None, lines))

    def _draw_tabs(self, screen: Screen, row: Box) -> None:
        for key, finding in zip(_KEYS, self.findings, strict=False):
            choose, lit = partial(self._choose, finding), finding == self.chosen
            tab = Command(f"finding:{key}", key, choose, [key], finding.heading, lit=lit)
            if finding.points:
                place, row = row.cut_left(theme.BIG_BUTTON, theme.GAP)
            else:
                place, tab = row, tab._replace(label=_("Best flick"), icon="icons/star")
            draw_command(screen, place, tab)
