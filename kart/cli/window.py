"""Opening the window from the command line."""

from kart.cli.errors import CommandError
from kart.runner.seats import Plan
from kart.ui.display import NoDisplay
from kart.ui.launch import run


def show(plan: Plan | None) -> None:
    """Open on that race, or on the title screen, and return when the window is closed."""
    try:
        run(plan)
    except NoDisplay as error:
        raise CommandError(
            f"can't open a window: {error}. To watch bots race without one, run `kart simulate`."
        ) from None
