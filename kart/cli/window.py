"""Opening the window from the command line."""

from collections.abc import Callable

from kart.cli.errors import CommandError
from kart.ui.display import NoDisplay
from kart.ui.launch import Screens, run


def show(first: Callable[[Screens], None]) -> None:
    """Return when the window is closed."""
    try:
        run(first)
    except NoDisplay as error:
        raise CommandError(
            f"can't open a window: {error}. To watch bots race without one, run `kart simulate`."
        ) from None
