"""A challenge as a short text, for a track that everyone has. docs/formats.md has the layout."""

import base64
import io
import re
import struct
import zlib
from datetime import date

from kart.career import daily
from kart.career.medals import all_targets, shipped_targets
from kart.career.runs.run import Run, RunChallenge, Unreadable
from kart.host.best_runs import geometry_of
from kart.language import _
from kart.rules.actions import Action, EndTurn, Flick, FourWheels, Rescue, Steer
from kart.track.model.track import Track

FORMAT = 1
LONGEST_TEXT = 20_000
_MARK = re.compile(r"KART([0-9])")
_KINDS = (Flick, Steer, FourWheels, Rescue, EndTurn)
_FIELDS: dict[type, tuple[tuple[str, int, int, int], ...]] = {
    Flick: (("power", 0, 1, 10_000), ("angle", -30, 30, 100), ("spin", -1, 1, 1000)),
    Steer: (("heading", 0, 360, 1000),),
    FourWheels: (("heading", 0, 360, 1000),),
}
"""Each number's name, its least and its most, and the steps in one."""
_MOVE_BYTES, _TAGS, _EXACT = 5, 8, 7
"""A move is a whole number, of which the remainder by 8 is its kind. 7 says that floats follow."""
_DIGEST_BYTES = 4


def has_a_code(track: Track) -> bool:
    return _key_of(track) is not None


def holds_a_code(text: str) -> bool:
    return bool(re.search(r"KART[0-9][A-Z2-7]{12}", _bare(text[: 2 * LONGEST_TEXT])))


def code_of(challenge: RunChallenge) -> str:
    """Raises Unreadable."""
    key = _key_of(challenge.within_the_limits().track)
    assert key
    body = _text(key) + _digest(challenge.track) + bytes([challenge.laps, len(challenge.runs)])
    for run in challenge.runs:
        body += _text(run.name) + struct.pack(">HBH", run.score, run.rules, len(run.moves))
        body += b"".join(map(_packed, run.moves))
    whole = struct.pack(">HI", len(body), zlib.crc32(body)) + body
    return f"KART{FORMAT}-{base64.b32encode(whole).decode().rstrip('=')}"


def challenge_in_text(text: str) -> RunChallenge:
    """Checked. Whatever is round the code, and within it all but letters and digits, is ignored.

    Raises Unreadable.
    """
    if len(text) > LONGEST_TEXT:
        raise Unreadable(
            _("the text is longer than the limit of {limit} characters").format(limit=LONGEST_TEXT)
        )
    bare, cause = _bare(text), _("there is no challenge in it")
    for mark in _MARK.finditer(bare):
        if int(mark[1]) == FORMAT and (body := _body_at(bare[mark.end() :])):
            return _challenge_of(io.BytesIO(body)).checked()
        if holds_a_code(bare[mark.start() :][:17]):
            cause = _("its code is cut short or changed; copy the whole message")
            cause = _("it needs a newer version of the game") if int(mark[1]) > FORMAT else cause
    raise Unreadable(cause)


def _bare(text: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", text.upper())


def _body_at(letters: str) -> bytes:
    """Empty unless it is whole."""
    letters = re.split("[0189]", letters, maxsplit=1)[0] + "A" * 16
    whole = base64.b32decode(letters[: len(letters) // 8 * 8])
    length, check = struct.unpack_from(">HI", whole)
    return whole[6 : 6 + length] if zlib.crc32(whole[6 : 6 + length]) == check else b""


def _challenge_of(body: io.BytesIO) -> RunChallenge:
    try:
        key, digest = _read_text(body), body.read(_DIGEST_BYTES)
        laps, count = body.read(2)
        runs = []
        for _run in range(count):
            name, (score, rules, moves) = _read_text(body), struct.unpack(">HBH", body.read(5))
            runs.append(Run(name, score, tuple(_unpacked(body) for _move in range(moves)), rules))
    except (ValueError, IndexError, struct.error):
        raise Unreadable(_("it is damaged")) from None
    if (track := _track_called(key)) is None or _digest(track) != digest:
        raise Unreadable(
            _("its track is from another version of the game; ask for it as a picture")
        )
    return RunChallenge(track, laps, tuple(runs))


def _key_of(track: Track) -> str | None:
    if shipped := shipped_targets(track):
        return shipped.key
    day = daily.day_of(track)
    return str(day) if day else None


def _track_called(key: str) -> Track | None:
    try:
        return daily.track_of(date.fromisoformat(key))
    except ValueError:
        return next((each.track for each in all_targets() if each.key == key), None)


def _digest(track: Track) -> bytes:
    return bytes.fromhex(geometry_of(track))[:_DIGEST_BYTES]


def _text(text: str) -> bytes:
    content = text.encode(errors="replace")
    return bytes([len(content)]) + content


def _read_text(body: io.BytesIO) -> str:
    return body.read(body.read(1)[0]).decode()


def _packed(move: Action) -> bytes:
    kind, number = _KINDS.index(type(move)), 0
    fields = _FIELDS.get(type(move), ())
    for name, least, most, steps in reversed(fields):
        count = (most - least) * steps + 1
        number = number * count + round((getattr(move, name) - least) * steps) % count
    short = (number * _TAGS + kind).to_bytes(_MOVE_BYTES)
    if _unpacked(io.BytesIO(short)) == move:
        return short
    floats = (struct.pack(">d", getattr(move, name)) for name, *_range in fields)
    return (kind * _TAGS + _EXACT).to_bytes(_MOVE_BYTES) + b"".join(floats)


def _unpacked(body: io.BytesIO) -> Action:
    high, low = struct.unpack(">BI", body.read(_MOVE_BYTES))
    number, tag = divmod(high << 32 | low, _TAGS)
    kind, values = _KINDS[number if tag == _EXACT else tag], list[float]()
    for _name, least, most, steps in _FIELDS.get(kind, ()):
        number, step = divmod(number, (most - least) * steps + 1)
        values += (
            struct.unpack(">d", body.read(8)) if tag == _EXACT else [(step + least * steps) / steps]
        )
    return kind(*values)
