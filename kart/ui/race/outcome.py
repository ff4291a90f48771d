"""A race's results, for the podium."""

from functools import partial

from kart.host.rivals import rival_in
from kart.language import _
from kart.telling import names
from kart.telling.race.results import gap_in_words, headline, tally_of
from kart.telling.race.script import RaceViewer
from kart.telling.race.stories import story_of
from kart.telling.rivals import Occasion, rival_saying
from kart.track.model.pieces import Colour
from kart.ui.play.results import Results, Standing
from kart.ui.widgets.controls import Command


def results_of(viewer: RaceViewer) -> Results:
    state, standings = viewer.state, [standing_of(viewer, c) for c in viewer.state.standings]
    remark = names.after_rounds(names.track_name(state.course.track), state.round)
    return Results(headline(state, viewer.name), remark, standings, len(state.winners))


def standing_of(viewer: RaceViewer, colour: Colour) -> Standing:
    tally = tally_of(viewer, colour)
    best = Command(
        f"best:{colour}",
        "▶ " + _("Best flick: {length}").format(length=names.distance(tally.gain)),
        partial(viewer.rerun, tally.best),
        tip=_("It got furthest, measured along the road. Watch it again."),
    )
    words = tally.in_words()
    story = story_of(colour, viewer.playback.history, viewer.state)
    if colour in viewer.state.winners and (rival := rival_in(viewer.seats[colour])):
        story = _("“{words}”").format(words=rival_saying(rival, Occasion.WON))
    return Standing(
        viewer.seats[colour],
        gap_in_words(viewer.state, colour),
        words,
        best if tally.best else None,
        story,
    )
