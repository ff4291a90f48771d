"""Where a scene can send the player. Scenes don't know one another."""

from typing import Protocol

from kart.runner.seats import Plan


class Navigator(Protocol):
    def title(self) -> None: ...

    def set_up(self) -> None: ...

    def race(self, plan: Plan) -> None: ...

    def race_again(self, plan: Plan) -> None:
        """The same race with new luck."""

    def quit(self) -> None: ...
