"""All text that the window may show goes through here, and so through gettext."""

import gettext

from kart import folders

_catalogue = gettext.translation("kart", folders.ASSETS / "locale", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext
