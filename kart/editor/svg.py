"""The longest line in an SVG file. Nothing in it is expanded, followed or fetched."""

import io
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

import numpy as np
import svgelements
from defusedxml import DefusedXmlException, ElementTree

from kart.editor.drawings import Drawing
from kart.editor.edits import Refused
from kart.language import _
from kart.track.arrays import Points

_MOST_ELEMENTS, _MOST_CHARACTERS = 2_000, 200_000
_KEPT = ("svg", "g", "a", "path", "polyline", "polygon", "line", "circle", "ellipse", "rect")
"""The rest is either not a line, or a link to something else."""
_REAL_UNITS = ("mm", "cm", "in", "pt", "pc")
_MM_A_PIXEL = 25.4 / 96
_SHARES = np.linspace(0, 1, 17)[1:]


def drawing_in(text: str) -> Drawing:
    """In mm if the file gives its size in a real unit. Raises Refused."""
    try:
        root = _safely_parsed(text)
        shapes = svgelements.SVG.parse(io.BytesIO(tostring(root)), on_error="raise").elements()
        lines = [line for shape in shapes for line in _lines_of(shape)]
    except Refused:
        raise
    except DefusedXmlException:
        raise Refused(_("it declares entities, which are not read; save it as plain SVG")) from None
    except ParseError as error:
        cause = _("the SVG is broken at line {line}").format(line=error.position[0])
        raise Refused(cause) from None
    except (ValueError, TypeError, ArithmeticError, LookupError, AttributeError, RecursionError):
        raise Refused(_("it has a path or a size that can't be read")) from None
    if not lines:
        raise Refused(_("it has no path, or only links to one"))
    _is_no_frame, longest = max(lines, key=lambda line: (line[0], abs(np.diff(line[1])).sum()))
    is_real = root.get("width", "").strip().endswith(_REAL_UNITS)
    return Drawing.of(longest * (_MM_A_PIXEL if is_real else 1))


def drawing_of_a_path(data: str) -> Drawing:
    """From what its `d` holds. Raises Refused."""
    (root := Element("svg")).append(Element("path", d=data))
    return drawing_in(tostring(root, "unicode"))


def _safely_parsed(text: str) -> Element:
    too_much = _("it has more than the limit of {shapes} elements, or {size} kB of paths")
    too_much = too_much.format(shapes=_MOST_ELEMENTS, size=_MOST_CHARACTERS // 1000)
    if text.count("<") - text.count("</") > _MOST_ELEMENTS:
        raise Refused(too_much)
    root: Element = ElementTree.fromstring(text)
    for parent in root.iter():
        parent[:] = [child for child in parent if child.tag.rpartition("}")[2] in _KEPT]
        parent.text = parent.tail = None
    if sum(len(value) for each in root.iter() for value in each.attrib.values()) > _MOST_CHARACTERS:
        raise Refused(too_much)
    return root


def _lines_of(shape: Any) -> Iterator[tuple[bool, Points]]:
    """With each, whether it is more than a rectangle, which may be only the page's ground."""
    pieces: list[list[Points]] = []
    for segment in shape.segments() if isinstance(shape, svgelements.Shape) else ():
        if isinstance(segment, svgelements.Move):
            pieces.append([np.array([complex(segment.end)])])
        elif isinstance(segment, svgelements.Linear):
            pieces[-1].append(np.array([complex(segment.end)]))
        else:
            pieces[-1].append(np.asarray(segment.npoint(_SHARES)) @ np.array([1, 1j]))
    for piece in pieces:
        yield not isinstance(shape, svgelements.Rect), np.concatenate(piece)
