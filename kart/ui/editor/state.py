"""What the parts of the editor share: the document, the view, and the settings of the tools."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kart.editor.document import own_palette
from kart.editor.document.document import Document
from kart.editor.edits.edits import Edited, telling_why_not
from kart.language import _, later
from kart.track.building.layouts import rounded
from kart.track.geometry.pose import Point
from kart.track.model.catalogue import ThingSet, thing_set_of
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import Surface, Track
from kart.ui.app import Scene
from kart.ui.editor.view import EditorView

OWN_THINGS = later("Mine")
GRID = 10.0
TURN = 15.0
"""mm and degrees to which things snap."""


@dataclass
class EditorState:
    document: Document
    tell: Callable[[str], object]
    slowly: Callable[[Callable[[], object]], object]
    """Does a job that holds the window up, and says so first."""
    view: EditorView = field(init=False)
    snaps: bool = True
    tool: str = "select"
    thing_set: ThingSet = field(init=False)
    prop_kind: PropKind = field(init=False)
    kept_kinds: list[PropKind] = field(default_factory=list)
    """The user's own, as of the last look at them."""
    mixes: bool = True
    """Whether a row is of all the set's heavy things, or of the one kind."""
    dialog: Scene | None = None
    """It covers the editor, and gets the events."""
    patch_surface: Surface = Surface.ICE
    ruler: tuple[Point, Point] | None = None
    preview: Edited | None = None
    """What the gesture that is under way would make. Letting go makes it one step to undo."""

    def __post_init__(self) -> None:
        self.view = EditorView(self.document.track)
        self.choose_thing_set(thing_set_of(self.document.track))

    @property
    def shown(self) -> Edited:
        return self.preview or (self.document.track, self.document.selection)

    @property
    def row_kinds(self) -> list[PropKind]:
        return (self.mixes and self.thing_set.heavy) or [self.prop_kind]

    def choose_thing_set(self, thing_set: ThingSet) -> None:
        self.thing_set = thing_set
        if thing_set.kinds:
            self.prop_kind = thing_set.kinds[0]

    def show_own_things(self) -> None:
        """The user's, and those that this track brought."""
        self.kept_kinds = [*own_palette.kept_kinds()]
        kinds = dict.fromkeys([*self.kept_kinds, *self.document.track.kinds])
        self.choose_thing_set(ThingSet(OWN_THINGS, Surface.WOOD, tuple(kinds)))

    def keep_as_own(self, kind: PropKind) -> None:
        with telling_why_not(self.tell):
            kept = own_palette.keep(kind)
            self.dismiss()
            self.show_own_things()
            self.prop_kind, self.tool = kept, "prop"
            self.tell(_("It is among your things, for any track. Click the table to put it down."))

    def choose_kind(self, kind: PropKind) -> None:
        self.prop_kind, self.mixes = kind, self.mixes and self.tool != "row"

    def ask(self, dialog: Scene) -> None:
        self.dismiss()
        self.dialog, self.preview = dialog, None

    def dismiss(self) -> None:
        if self.dialog:
            self.dialog.close()
        self.dialog = None

    def snapped(self, point: Point) -> Point:
        return rounded(point, GRID if self.snaps else 1)

    def snapped_turn(self, degrees: float) -> float:
        step = TURN if self.snaps else 1
        return round(degrees / step) * step

    def do(self, edit: Callable[[Track], Track | Edited], run: object = None) -> bool:
        """False if it is refused."""
        self.preview = None
        with telling_why_not(self.tell):
            result = edit(self.document.track)
            track, selection = (result, None) if isinstance(result, Track) else result
            self.document.edit(track, selection, run)
            return True
        return False
