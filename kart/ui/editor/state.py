"""What the parts of the editor share: the document, the view, and the settings of the tools."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kart.editor.document import Document
from kart.editor.edits import Edited, Refused
from kart.language import _
from kart.track.faults import TrackError
from kart.track.layouts import rounded
from kart.track.model import Surface, Track
from kart.track.pose import Point
from kart.ui.editor.view import EditorView

GRID = 10.0
TURN = 15.0
"""mm and degrees to which things snap."""


@dataclass
class EditorState:
    document: Document
    tell: Callable[[str], object]
    view: EditorView = field(init=False)
    snaps: bool = True
    tool: str = "select"
    prop_kind: str = "mug"
    patch_surface: Surface = Surface.ICE
    preview: Edited | None = None
    """What the gesture that is under way would make. Letting go makes it one step to undo."""

    def __post_init__(self) -> None:
        self.view = EditorView(self.document.track)

    @property
    def shown(self) -> Edited:
        return self.preview or (self.document.track, self.document.selection)

    def snapped(self, point: Point) -> Point:
        return rounded(point, GRID if self.snaps else 1)

    def snapped_turn(self, degrees: float) -> float:
        step = TURN if self.snaps else 1
        return round(degrees / step) * step

    def do(self, edit: Callable[[Track], Track | Edited], run: object = None) -> bool:
        """False, with the reason on the screen, if it is refused."""
        self.preview = None
        try:
            result = edit(self.document.track)
            track, selection = (result, None) if isinstance(result, Track) else result
            self.document.edit(track, selection, run)
        except Refused as refusal:
            self.tell(str(refusal))
        except TrackError as error:
            self.tell(_("Not changed: {cause}").format(cause=error.faults[0].cause))
        else:
            return True
        return False
