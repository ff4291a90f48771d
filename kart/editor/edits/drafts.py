"""Tracks as the editor holds them. Unlike the game's, they may have no road yet."""

import json
from dataclasses import replace
from pathlib import Path

import shapely

from kart.editor.edits import folding
from kart.track.building import layouts
from kart.track.file import text
from kart.track.file.writing import data_of
from kart.track.model.faults import TrackError
from kart.track.model.track import Route, RoutePoint, Table, Track

_ANY_POINTS = ((0, 0), (500, 0), (0, 500))


def empty_track(name: str) -> Track:
    return layouts.bare_track(name, layouts.PLAIN_TABLE, Route(layouts.USUAL_WIDTH, ()))


def has_road(track: Track) -> bool:
    return bool(track.route.points)


def is_rectangular(table: Table) -> bool:
    """Such a table may be resized for the user. Any other outline is their own work, and stays."""
    outline = shapely.Polygon(table.outline)
    return bool(outline.is_valid and outline.equals(outline.envelope))


def with_some_road(track: Track) -> Track:
    """For working out the table and what is on it, which can't be done without a route."""
    points = track.route.points or tuple(RoutePoint(x, y, None) for x, y in _ANY_POINTS)
    return replace(track, route=replace(track.route, points=points))


def read(written: str, path: Path) -> Track:
    """The route's list of points may be empty. Raises TrackError."""
    content = written.encode(errors="replace")
    try:
        return folding.read_folded(content, path)
    except TrackError as error:
        if all(fault.place != "route.points" for fault in error.faults):
            raise
        data, faults, _comma_points = text.parse(content, str(path))
        if faults or not isinstance(data, dict) or data["route"].get("points") != []:
            raise
    data["route"]["points"] = _ANY_POINTS
    track = folding.read_folded(json.dumps(data).encode(), path)
    return replace(track, route=replace(track.route, points=()))


def tidied(track: Track) -> Track:
    """As it will be once it is saved and opened. Raises TrackError if it is past a limit."""
    folding.remember(track)
    return read(json.dumps(data_of(track, folded=True), ensure_ascii=False), Path("track"))
