"""What follows from a slide. It always runs to its natural end, and is settled afterwards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kart.physics.slide import Slide
from kart.rules import events
from kart.rules.actions import DiscardCard
from kart.rules.ending import stops_the_race
from kart.rules.events import Event, Mishap
from kart.rules.options import Offer, choice_of
from kart.rules.pending import Exit, Fall, Finish, OwedDiscard, Pending
from kart.rules.placing import back_on_the_road
from kart.rules.progress import Drive, follow, move_on
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.track.pieces import Colour, Kind
from kart.track.pose import Pose
from kart.track.room import spot_on_the_table


def after_slide(state: State, flicked: Colour, slide: Slide) -> Iterator[Event]:
    """Put-backs and finishes come first, in the order in which they happened; then discards."""
    movers = [player.colour for player in state.racing if player.colour in slide.trails]
    drives = [follow(state, colour, slide.trails[colour]) for colour in movers]
    drives.sort(key=lambda drive: drive.end.time)
    yield from move_on(state, {drive.colour: drive.progress for drive in drives})
    for drive in drives:
        yield from (events.LapCompleted(drive.colour, lap) for lap, _ in drive.laps)

    timed = [entry for drive in drives for entry in _fate(state, drive, slide)]
    timed += [
        (trail.end.time, Fall(piece))
        for piece, trail in slide.trails.items()
        if trail.fell and piece not in movers
    ]
    queue = [pending for _, pending in sorted(timed, key=lambda entry: entry[0])]
    finishes = sum(isinstance(pending, Finish) for pending in queue)
    went_off = any(isinstance(pending, Exit) and pending.piece == flicked for pending in queue)
    if went_off and not stops_the_race(state, finishes):
        queue.append(OwedDiscard(flicked))
    if queue:
        yield events.Queued(tuple(queue))


def _fate(state: State, drive: Drive, slide: Slide) -> Iterator[tuple[float, Pending]]:
    """A kart finishes as its centre crosses the line, whatever befalls it afterwards."""
    fell = slide.trails[drive.colour].fell
    finish = dict(drive.laps).get(state.settings.laps)
    if finish is not None:
        yield finish, Finish(drive.colour, fell)
    elif drive.left_track:
        yield drive.end.time, Exit(drive.colour, drive.end.pose, fell)


def put_kart_back(state: State, exit: Exit) -> Iterator[Event]:
    """The flicked kart faces the way of the race, and its turn stops. A pushed one is let off."""
    colour = exit.piece
    pushed = colour != state.active
    others = _staying(state, colour)
    heading = exit.pose.heading if pushed else state.race_direction(colour)
    pose, progress, _ = back_on_the_road(state, others, colour, replace(exit.pose, heading=heading))
    if not pushed:
        aligned = replace(pose, heading=state.course.centreline.pose(progress).heading)
        if not any(state.course.in_the_way(others, state.course.pieces[colour], aligned)):
            pose = aligned
    yield events.LeftTrack(colour, exit.pose.at, exit.fell, pushed)
    yield events.PutBack(colour, pose)
    yield from move_on(state, {colour: progress})
    if not pushed:
        yield events.TurnStopped(colour, Mishap.OFF_TRACK)


def settle_fall(state: State, fall: Fall) -> Iterator[Event]:
    """A block is put back at the edge. A prop is gone."""
    piece = state.course.pieces[fall.piece]
    if piece.kind is Kind.BLOCK:
        others = _staying(state, fall.piece)
        pose = spot_on_the_table(state.course, others, piece, state.poses[fall.piece])
        yield events.PutBack(fall.piece, pose)
    else:
        yield events.Removed(fall.piece)


def _staying(state: State, lifted: str) -> Mapping[str, Pose]:
    """The other pieces, but for those that are about to be picked up too."""
    leaving = {lifted, *(p.piece for p in state.queue if isinstance(p, Exit | Fall))}
    return {piece: pose for piece, pose in state.poses.items() if piece not in leaving}


def offer_discard(state: State, colour: Colour) -> Offer:
    if state.prompt != OwedDiscard(colour):
        return because(Why.NOT_ASKED, colour=colour)
    if not state.players[colour].cards:
        return because(Why.NO_CARDS, colour=colour)
    return choice_of(card=state.players[colour].cards)


def discard_card(state: State, colour: Colour, action: DiscardCard) -> Iterator[Event]:
    yield events.CardDiscarded(colour, action.card)
