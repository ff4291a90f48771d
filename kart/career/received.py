"""Pictures that carry more than a track: a challenge, or a puzzle."""

from pathlib import Path

from kart.career import own_puzzles
from kart.career.challenges import Challenge
from kart.career.runs import cards
from kart.career.runs.run import RunChallenge
from kart.track.file import pictures
from kart.track.model.faults import TrackError


def was_sent_to_be_played(path: Path) -> bool:
    try:
        keywords = (cards.KEYWORD, own_puzzles.KEYWORD) * pictures.is_a_picture(path)
        return any(pictures.carried_text(path, each) is not None for each in keywords)
    except TrackError:
        return False


def received_in(path: Path) -> RunChallenge | Challenge | None:
    """Checked. Raises Unreadable and TrackError."""
    return cards.challenge_in_picture(path) or own_puzzles.puzzle_in_picture(path)
