"""Opening the window from the command line."""

from collections.abc import Callable

from kart.cli.errors import CommandError
from kart.ui.display import NoDisplay
from kart.ui.launch import run
from kart.ui.screens import Screens
from kart.web.live.hosting import Hosting


def show(first: Callable[[Screens], None], hosting: Hosting | None = None) -> None:
    """Return when the window is closed."""
    try:
        run(first, hosting)
    except NoDisplay as error:
        raise CommandError(
            f"can't open a window: {error}. To watch bots race without one, run `kart simulate`."
        ) from None
