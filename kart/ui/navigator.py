"""Where a scene can send the player. Scenes don't know one another."""

from typing import Protocol

from kart.runner.championship import Championship
from kart.runner.seats import Plan


class Navigator(Protocol):
    def title(self) -> None: ...

    def set_up(self) -> None: ...

    def race(self, plan: Plan) -> None: ...

    def championship(self, plan: Plan, championship: Championship) -> None:
        """The table after that race."""

    def quit(self) -> None: ...
