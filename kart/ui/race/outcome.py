"""A race's results in words."""

from functools import partial

from kart.language import _, ngettext
from kart.telling import names
from kart.track.pieces import Colour
from kart.ui.play.results import Results, Standing
from kart.ui.race.figures import figures_of
from kart.ui.race.session import RaceSession
from kart.ui.race.sidebar import gap_in_words
from kart.ui.widgets.controls import Command


def results_of(session: RaceSession) -> Results:
    state, standings = session.state, [standing_of(session, c) for c in session.state.standings]
    rounds = ngettext(
        "{track}, after {rounds} round", "{track}, after {rounds} rounds", state.round
    )
    remark = rounds.format(track=names.track_name(state.course.track), rounds=state.round)
    headline = _("{name} wins!").format(name=names.name_among(session.seats, state.standings[0]))
    headline = _("Finished!") if len(standings) == 1 else headline
    headline = headline if state.finishers else _("Race ended early")
    return Results(headline, remark, standings, len(state.winners))


def standing_of(session: RaceSession, colour: Colour) -> Standing:
    figures, falls = (
        figures_of(session.playback.history, colour),
        session.state.players[colour].falls,
    )
    counts = [
        ngettext("{n} flick", "{n} flicks", figures.flicks).format(n=figures.flicks),
        ngettext("{n} fall", "{n} falls", falls).format(n=falls),
        ngettext("{n} missile hit", "{n} missile hits", figures.hits).format(n=figures.hits),
    ]
    best = Command(
        f"best:{colour}",
        "▶ " + _("Best flick: {length}").format(length=names.distance(figures.gain)),
        partial(session.rerun, figures.best),
        tip=_("It got furthest, measured along the road. Watch it again."),
        objection="" if figures.best else _("No flick got anywhere."),
    )
    words = " · ".join(counts[: 2 + bool(figures.hits)])
    return Standing(session.seats[colour], gap_in_words(session.state, colour), words, best)
