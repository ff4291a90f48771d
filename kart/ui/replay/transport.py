"""Moving through a recording: playing and stepping, the speed, and the clip to export."""

from collections.abc import Callable, Sequence
from functools import partial

from kart.language import _
from kart.telling.replay import Replay
from kart.telling.showing import Clip, Showing
from kart.ui.widgets.controls import Command

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Transport:
    def __init__(self, replay: Replay) -> None:
        self._replay, self._length = replay, len(replay.recording)
        self.playing = True
        self.speed: float = 1
        self.range = (0, self._length)
        """The actions to export."""
        self.showing: Showing | None = None
        """In place of playing on to the end."""

    def show(self, clips: Sequence[Clip]) -> None:
        self.showing, self.playing = Showing(self._replay, clips), True

    def show_action(self, number: int) -> None:
        self.show([Clip(max(0, number - 1), number)])

    def go_to(self, actions: int) -> None:
        self._go(partial(self._replay.seek, actions))

    def update(self, seconds: float) -> bool:
        was_playing = self.playing
        if self.playing and self.showing:
            self.showing.advance(seconds * self.speed)
            if self.showing.over:
                self.showing, self.playing = None, False
        elif self.playing:
            self._replay.advance(seconds * self.speed, self._length)
            self.playing = self._replay.position < self._length
        return was_playing

    @property
    def marked(self) -> Sequence[Clip]:
        """The parts that are being shown, or else the clip if there is one."""
        if self.showing:
            return self.showing.clips
        return [] if self.range == (0, self._length) else [Clip(*self.range)]

    def play_command(self) -> Command:
        words, icon = (_("Pause"), "icons/pause") if self.playing else (_("Play"), "icons/play")
        return Command("play", "", self._toggle, ["space"], words, lit=True, icon=icon)

    def action_commands(self) -> list[Command]:
        back, on = (partial(self._step, actions) for actions in (-1, 1))
        return [
            Command("action:back", _("‹ Action"), back, ["left"], _("One move back")),
            Command("action:on", _("Action ›"), on, ["right"], _("One move on")),
        ]

    def round_commands(self) -> list[Command]:
        back, on = (partial(self._go, partial(self._replay.seek_round, w)) for w in (False, True))
        return [
            Command("round:back", _("« Round"), back, ["page up"], _("One round back")),
            Command("round:on", _("Round »"), on, ["page down"], _("One round on")),
        ]

    def speed_commands(self) -> list[Command]:
        slower, faster = (partial(self._change_speed, step) for step in (-1, 1))
        return [
            Command("slower", "−", slower, ["down"], _("Slower"), dim=self.speed == SPEEDS[0]),
            Command("faster", "+", faster, ["up"], _("Faster"), dim=self.speed == SPEEDS[-1]),
        ]

    def clip_commands(self) -> list[Command]:
        tip = _("Choose the part of the race to export.")
        return [
            Command("clip:from", _("Clip from here"), self._clip_from, ["i"], tip),
            Command("clip:to", _("Clip to here"), self._clip_to, ["o"], tip),
        ]

    def unclip_commands(self) -> list[Command]:
        """One, or none."""
        whole = (0, self._length)
        forget = partial(setattr, self, "range", whole)
        return [Command("clip:none", _("Forget the clip"), forget)] * (self.range != whole)

    def _go(self, move: Callable[[], object]) -> None:
        self.playing, self.showing = False, None
        move()

    def _step(self, actions: int) -> None:
        # Back from the middle of an action is to its start.
        begun = actions < 0 and self._replay.moment.event is not None
        self.go_to(self._replay.position + actions + begun)

    def _toggle(self) -> None:
        if self._replay.position == self._length and not self.showing:
            self._replay.seek(0)
        self.playing = not self.playing

    def _change_speed(self, step: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + step))]

    def _clip_from(self) -> None:
        first = max(0, min(self._replay.position, self._length - 1))
        self.range = (first, self.range[1] if self.range[1] > first else self._length)

    def _clip_to(self) -> None:
        begun = self._replay.moment.event is not None
        last = min(self._length, max(1, self._replay.position + begun))
        self.range = (self.range[0] if self.range[0] < last else 0, last)
