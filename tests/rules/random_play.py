"""Random allowed actions, drawn only from what a view offers."""

import kart
from kart.rules.kit import Bonus
from kart.rules.rulebook import RULES
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour
from tests.scenes import gate, rectangle, track

OBSTACLE_COURSE = track(
    table={"outline": rectangle(-60, -130, 760, 520), "holes": [rectangle(330, 330, 380, 480)]},
    route={"points": [[200, 0], [500, 0], [650, 200], [500, 400], [200, 400], [50, 200]]},
    gates=[
        gate(330),
        gate(430, "white"),
        {"colour": "grey", "blocks": [[580, 200], [720, 200]]},
        {"colour": "purple", "blocks": [[-20, 200], [120, 200]]},
    ],
    walls=[{"points": [[250, 200], [450, 200], [520, 260]], "thickness": 2}],
    props=[
        {"kind": "coin", "at": [560, 60]},
        {"kind": "phone", "at": [200, 440]},
        {"kind": "pencil", "at": [100, 80], "angle": 40},
        {"kind": "domino", "at": [270, 350], "fixed": True},
    ],
    patches=[{"surface": "ice", "outline": rectangle(560, 250, 750, 450)}],
    ramps=[{"at": [440, 400], "angle": 180}],
)
"""A short lap with everything on it, so that random play meets every rule."""


def random_race(lots, house_rules=False):
    table = (
        OBSTACLE_COURSE
        if lots.random() < 0.7
        else kart.load_track(lots.choice(["oval", "eight", "jump"]))
    )
    colours = lots.sample(list(Colour), lots.randint(1, 5))
    return kart.Race(
        table,
        colours,
        laps=lots.randint(1, 3),
        seed=lots.getrandbits(32),
        ending=lots.choice(["first", "round", "all"]),
        collision_penalty=lots.random() < 0.5,
        **(random_house_rules(lots, colours) if house_rules else {}),
    )


def random_house_rules(lots, colours):
    return {
        "abilities": lots.random() < 0.8,
        "bonus_cards": [card for card in Bonus if lots.random() < 0.7],
        "soft_hits": lots.random() < 0.8,
        "extra_points": {colour: lots.randint(0, 2) for colour in colours},
    }


def random_action(view, lots):
    """Flicks are favoured, and cards hoarded in some rounds, so that races end and hands fill."""
    kinds = list(view.options)
    hoarding = view.state.round % 3 > 0
    weights = [{kart.Flick: 6, kart.EndTurn: 0.3, kart.Rescue: 0.1}.get(kind, 1) for kind in kinds]
    weights = [
        w / 20 if hoarding and k.tag.startswith("play") else w
        for k, w in zip(kinds, weights, strict=True)
    ]
    [kind] = lots.choices(kinds, weights)
    option = view.options[kind]
    fields = {name: lots.choice(choices) for name, choices in option.choices.items()}
    for name, (least, most) in option.ranges.items():
        fields[name] = (
            lots.choice([least, most]) if lots.random() < 0.1 else lots.uniform(least, most)
        )
    if option.area:
        x, y = view.poses[view.colour].at
        fields["x"], fields["y"] = option.area.nearest((lots.gauss(x, 60), lots.gauss(y, 60)))
    if lots.random() < 0.6:
        _towards_the_finish(view, fields)
    return kind(**fields)


def _towards_the_finish(view, fields):
    progress = view.players[view.colour].progress
    onward = view.state.course.centreline.pose(progress + 120).heading
    if "heading" in fields:
        fields["heading"] = onward
    if "angle" in fields:
        fields["angle"] = max(-30, min(30, turn_between(view.poses[view.colour].heading, onward)))
        fields["spin"] = fields["angle"] / 30
        fields["power"] /= 2


def any_action(lots):
    """One of any kind, whether it is allowed or not."""
    kind = lots.choice(list(RULES))
    values = {"card": 3, "target": "red", "power": 0.5, "heading": 0, "x": 0, "y": 0}
    return kind(**{name: values[name] for name in kind.__match_args__ if name in values})


def play_something(race, lots):
    colour = lots.choice(race.waiting)
    view = race.view(colour)
    action = random_action(view, lots)
    try:
        race.play(colour, action)
    except kart.IllegalAction as error:
        # The one thing that a range can't tell: a heading for which there is no room.
        if error.code != "no_room":
            raise
        race.play(colour, type(action)(view.poses[colour].heading))
