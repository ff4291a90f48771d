"""A track as the data of its file, with every default filled in."""

from dataclasses import asdict
from typing import Any

from kart.track.catalogue import CATALOGUE
from kart.track.model import Prop, Track
from kart.track.schema import FORMAT


def data_of(track: Track) -> dict[str, Any]:
    data = {"format": FORMAT, **asdict(track)}
    points = track.route.points
    data["route"]["points"] = [[p.x, p.y, p.width] if p.width else [p.x, p.y] for p in points]
    data["props"] = [_prop_data(prop) for prop in track.props]
    return data


def _prop_data(prop: Prop) -> dict[str, Any]:
    data = asdict(prop)
    del data["material"]
    if CATALOGUE[prop.kind].round:
        data["radius"] = data.pop("size")[0] / 2
    return data
