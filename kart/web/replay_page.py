"""A recorded race as one HTML file, which needs nothing else."""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Generator
from importlib import resources
from string import Template
from typing import Any

from shapely import MultiPoint

from kart.host.recordings import Recording
from kart.language import _, spoken
from kart.review.findings import Finding, Review, caveat_of
from kart.review.gaps import gaps_of
from kart.review.verdicts import judge
from kart.telling import names
from kart.telling.reel import highlights_of
from kart.web.channels import faces_of, names_of
from kart.web.looks import Looks, marks_as_data, theme_sheet
from kart.web.report import ending_of, report_of
from kart.web.timeline import PageTimeline

_SOURCE = resources.files("kart.web") / "page"
_SHEETS = ("page.css", "strip.css", "report.css", "replay.css")
_SPEEDS = (0.5, 1, 2, 4, 8)
_FOR_THE_TIMELINE = 0.1
"""Its share of the work. The reviews are the rest."""


def page_of(recording: Recording, looks: Looks, chart: bytes) -> Generator[float, None, str]:
    """Yields the share that is done. The page knows only what an onlooker did.

    The chart is a WebP picture.
    """
    match, seats = recording.story, {str(seat.colour): seat for seat in recording.plan.seats}
    timeline = PageTimeline(match.game.view(match.states[0], None).state, seats)
    for index, step in enumerate(match.steps):
        timeline.add(match.seen(step.events, None))
        yield _FOR_THE_TIMELINE * index / len(recording)
    timeline.end_with(ending_of(recording))
    reviews = [Review(recording, seat.colour) for seat in seats.values()]
    for index, review in enumerate(reviews):
        while move := review.next_move:
            review.verdicts.append(judge(move))
            yield 1 - (1 - _FOR_THE_TIMELINE) * (1 - (index + review.done) / len(reviews))
    badges = [f"{kind}/{colour}" for kind in ("karts", "patterns") for colour in seats]
    faces = faces_of(seats.values())
    gaps = gaps_of(match)
    widest = max(gap for line in gaps.values() for _number, gap in line)
    race = {
        "looks": looks.as_data([*timeline.drawings, *badges, *faces.values()], timeline.sounds),
        "timeline": timeline.as_data(),
        "names": names_of(seats.values()),
        "faces": faces,
        "follow": {
            colour: _("Follow {name}").format(name=names.name_among(seats.values(), colour))
            for colour in seats
        },
        "highlights": highlights_of(recording),
        "reviews": [_review_data(review) for review in reviews],
        "gaps": {c: [(n, round(gap / (widest or 1), 3)) for n, gap in gaps[c]] for c in gaps},
        "speeds": [(speed, names.speed(speed)) for speed in _SPEEDS],
    }
    words = _words() | {
        "title": names.track_name(match.state.course.track),
        "caveat": caveat_of(recording),
        "widest": "−" + names.distance(widest),
    }
    return _document(race, words, report_of(recording, chart, timeline.log))


def _review_data(review: Review) -> dict[str, Any]:
    return {
        "colour": review.colour,
        "summary": review.summary(),
        "findings": [_finding_data(finding) for finding in review.findings()],
    }


def _finding_data(finding: Finding) -> dict[str, Any]:
    ways = [way for way in (finding.played, finding.better) if way]
    points = [finding.start, *(point for way in ways for point in (*way.path, way.end.at))]
    said = {name: getattr(finding, name) for name in ("number", "heading", "points", "text")}
    shown = {"marks": marks_as_data(finding.marks()), "bounds": MultiPoint(points).bounds}
    return said | shown | {"compares": len(ways) == 2}


def _words() -> dict[str, str]:
    return {
        "language": spoken(),
        "play": _("Play"),
        "pause": _("Pause"),
        "speed": _("Replay speed"),
        "position": _("Place in the race"),
        "highlights": _("Highlights"),
        "closer": _("Closer"),
        "sound": _("Sound"),
        "standings": _("Standings"),
        "log": _("What happened"),
        "more": _("More"),
        "review": _("Review"),
        "order": _("Order of play"),
        "leader": _("leader"),
        "played": _("White: played"),
        "better": _("Yellow: better"),
        "unable": _(
            "To watch this race, open the file in a recent web browser on a computer, "
            "or ask for it as a film."
        ),
        "picture": _("Each kart’s path, and the standings after each round"),
    }


def _document(race: dict[str, Any], words: dict[str, str], report: dict[str, str]) -> str:
    """Users' text is either escaped, or within the packed data."""
    scripts = sorted((each for each in _SOURCE.iterdir() if each.name.endswith(".js")), key=str)
    modules = {
        f"kart/{each.name}": "data:text/javascript;base64," + b64encode(each.read_bytes()).decode()
        for each in scripts
    }
    packed = gzip.compress(json.dumps(race, separators=(",", ":")).encode(), mtime=0)
    return Template((_SOURCE / "replay.html").read_text("utf-8")).substitute(
        {name: html.escape(text) for name, text in words.items()} | report,
        style=theme_sheet() + "".join((_SOURCE / name).read_text("utf-8") for name in _SHEETS),
        modules=json.dumps({"imports": modules}),
        race=b64encode(packed).decode(),
    )
