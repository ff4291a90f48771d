"""The results of a race, and of its championship, for a page."""

from typing import Any

from kart.host.championship import Championship
from kart.telling import names
from kart.telling.race.results import championship_headline, gap_in_words, headline, tally_of
from kart.telling.race.script import RaceViewer
from kart.telling.race.stories import story_of
from kart.web.channels import names_of


def outcome_of(viewer: RaceViewer, so_far: Championship | None) -> list[dict[str, Any]]:
    """Tables, each with a title, and a row for each player."""
    state = viewer.state
    # Someone else may have the seat by now.
    drove = {colour: "".join(parts) for colour, parts in names_of(viewer.seats.values()).items()}
    rows = [
        (
            colour,
            drove[colour],
            gap_in_words(state, colour),
            story_of(colour, viewer.playback.history, state) or tally_of(viewer, colour).in_words(),
        )
        for colour in state.standings
    ]
    tables = [{"title": headline(state, viewer.name), "rows": rows, "won": bool(state.finishers)}]
    if so_far:
        whole = so_far.after(state.standings)
        rows = [(c, drove[c], names.points(sum(whole.points(c))), "") for c in whole.table]
        title = championship_headline(whole, viewer.name)
        tables.append({"title": title, "rows": rows, "won": True})
    return tables
