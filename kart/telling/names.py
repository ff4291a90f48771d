"""What things are called, in the language that is being spoken."""

from collections.abc import Collection
from datetime import datetime
from functools import cache

from kart.host.outfits import FACES
from kart.host.rivals import level_of, rival_in
from kart.host.roster import LEVELS, is_a_rival
from kart.host.seats import GUEST, HUMAN, Aim, Seat
from kart.language import _, decimal, ngettext
from kart.rules.house_rules import HouseRules
from kart.rules.kit import Ability, Bonus
from kart.telling.rivals import rival_habit, rival_name
from kart.track.building.reversal import REVERSED
from kart.track.building.tables import TableShape
from kart.track.file.library import GRADES, SHIPPED, Grade, shipped_path
from kart.track.file.reading import listed_track
from kart.track.model.pieces import Colour
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import GateColour, Surface, Track
from kart.track.road.course import lap_of


def colour_name(colour: Colour) -> str:
    return {
        Colour.BLUE: _("Blue"),
        Colour.GREEN: _("Green"),
        Colour.ORANGE: _("Orange"),
        Colour.BLACK: _("Black"),
        Colour.RED: _("Red"),
    }[colour]


def player_name(seat: Seat) -> str:
    rival = rival_in(seat)
    return seat.name or (rival_name(rival) if rival else colour_name(seat.colour))


def name_among(seats: Collection[Seat], colour: str) -> str:
    """Two players of one name are told apart by their colours."""
    own = next(seat for seat in seats if seat.colour == colour)
    name = player_name(own)
    shared = any(seat is not own and player_name(seat) == name for seat in seats)
    return f"{name} ({colour_name(own.colour)})" if shared else name


def driver_name(driver: str) -> str:
    """A rival goes by their level, and a bot of one's own by its class."""
    humans = {HUMAN: _("Human"), GUEST: _("Phone")}
    known = humans | {"rookie": _("Rookie"), "racer": _("Racer"), "ace": _("Ace")}
    return known.get(level_of(driver)) or driver.rpartition(":")[2]


def portrait_of(driver: str) -> str:
    """The name of its drawing. A bot of one's own looks like the racer."""
    if is_a_rival(driver):
        return f"rivals/{driver}"
    return f"menus/{driver if driver in (HUMAN, GUEST, *LEVELS) else 'racer'}"


def face_of(seat: Seat) -> str:
    """The name of its drawing; empty for a human who has chosen none."""
    if not seat.is_human:
        return portrait_of(rival_in(seat) or seat.driver)
    return f"faces/{seat.outfit.face}" if seat.outfit.face in FACES else ""


def driver_tip(driver: str) -> str:
    if is_a_rival(driver):
        return rival_habit(driver)
    return {
        HUMAN: _("Someone at this screen."),
        GUEST: _("Someone who scans a code, and plays on their own phone."),
        "rookie": _("A bot for children: short flicks and a shaky hand."),
        "racer": _("A bot that is an even match for a casual player."),
        "ace": _("A bot that plans far ahead and rarely slips."),
    }.get(driver, driver)


def seat_name(seat: Seat) -> str:
    """The player's name, and whether it is a bot."""
    if seat.is_human or rival_in(seat):
        return player_name(seat)
    level = driver_name(seat.driver)
    bot = _("{level} bot").format(level=level.lower()) if seat.driver in LEVELS else level
    return f"{player_name(seat)} · {bot}"


def track_name(track: Track) -> str:
    """Ours are translated. Anyone else's stays as it was typed."""
    title = _forwards_name(track)
    shown = _(title) if grade_of(track) else title
    return shown if title == track.name else _(REVERSED).format(track=shown)


def track_description(track: Track) -> str:
    return _(track.description) if grade_of(track) else track.description


def length_of(track: Track) -> str:
    """Without its laps, which each race chooses."""
    words = _("A lap of {length}") if track.route.closed else _("A stage of {length}")
    return words.format(length=distance(lap_of(track)))


def grade_of(track: Track) -> str:
    """Only ours have one. Anyone may have given theirs the same title."""
    title = _forwards_name(track)
    file = next((name for name, ours in SHIPPED.items() if ours == title), None)
    if file is None or _description_of(file) != track.description:
        return ""
    return {
        Grade.EASY: _("Easy"),
        Grade.MEDIUM: _("Medium"),
        Grade.HARD: _("Hard"),
        Grade.FIENDISH: _("Fiendish"),
    }[GRADES[title]]


def _forwards_name(track: Track) -> str:
    return track.name.removesuffix(REVERSED.format(track=""))


@cache
def _description_of(shipped: str) -> str:
    return listed_track(shipped_path(shipped)).description


def aim_name(aim: Aim) -> str:
    return {Aim.NONE: _("Aim: no aid"), Aim.ARROW: _("Aim: dots"), Aim.PATH: _("Aim: path")}[aim]


def date(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else ""


def cost(count: int) -> str:
    return points(count) if count else _("free")


def bonus_name(card: Bonus) -> str:
    return {
        Bonus.OIL: _("Oil slick"),
        Bonus.DYNAMITE: _("Dynamite"),
        Bonus.MISSILE: _("Missile"),
        Bonus.GUIDED_MISSILE: _("Guided"),
    }[card]


def a_bonus(card: Bonus) -> str:
    """For the middle of a sentence."""
    return {
        Bonus.OIL: _("an oil slick"),
        Bonus.DYNAMITE: _("dynamite"),
        Bonus.MISSILE: _("a missile"),
        Bonus.GUIDED_MISSILE: _("a guided missile"),
    }[card]


def bonus_effect(card: Bonus, house: HouseRules) -> str:
    if house.soft_hits and card is Bonus.MISSILE:
        return _("Fire straight ahead. The first kart on the line loses a point.")
    if house.soft_hits and card is Bonus.GUIDED_MISSILE:
        return _("A guided missile hits the leader, who loses a point.")
    return {
        Bonus.OIL: _(
            "Spill oil where you have driven in this turn. "
            "A kart that touches it spins round, and its turn stops."
        ),
        Bonus.DYNAMITE: _(
            "Lay dynamite near your kart. A kart that touches it is flipped onto its roof, and "
            "its turn stops."
        ),
        Bonus.MISSILE: _("Fire straight ahead. The first kart on the line loses an Action card."),
        Bonus.GUIDED_MISSILE: _("A guided missile hits the leader, who loses an Action card."),
    }[card]


def ability_name(ability: Ability) -> str:
    return {
        Ability.REVERSE: _("Reverse"),
        Ability.PUNCTURING: _("Puncturing"),
        Ability.DOUBLE_BOOST: _("Double Boost"),
        Ability.MINE_CLEARANCE: _("Mine Clearance"),
        Ability.MEGA_MISSILE: _("Mega Missile"),
        Ability.TRACTION: _("Traction"),
        Ability.PILOTING: _("Piloting"),
        Ability.SPEED: _("Speed"),
        Ability.CENTERED_SHOT: _("Centered Shot"),
        Ability.PICKPOCKET: _("Pickpocket"),
    }[ability]


def ability_effect(ability: Ability, house: HouseRules) -> str:
    if house.soft_hits and ability is Ability.PUNCTURING:
        return _("The kart just in front of you, within 15 cm, loses a point in this round.")
    return {
        Ability.REVERSE: _("Flick your kart backwards, for 1 point."),
        Ability.PUNCTURING: _(
            "The kart just in front of you, within 15 cm, can’t flick in this round."
        ),
        Ability.DOUBLE_BOOST: _("Two flicks in a row for 1 point."),
        Ability.MINE_CLEARANCE: _(
            "When you touch dynamite: it does nothing to you until that turn ends."
        ),
        Ability.MEGA_MISSILE: _("Play a guided missile at any kart that you choose."),
        Ability.TRACTION: _("When you touch oil: it does nothing to you until that turn ends."),
        Ability.PILOTING: _("Right after your flick, steer for free, even if you slid on oil."),
        Ability.SPEED: _("When the cards are revealed: play first, whatever your card."),
        Ability.CENTERED_SHOT: _("Play a missile in any direction."),
        Ability.PICKPOCKET: _("Right after your flick passes a kart, take one of its Bonus cards."),
    }[ability]


def house_rules_in_short(house: HouseRules) -> list[str]:
    """Those that are on."""
    cards = ", ".join(map(bonus_name, house.bonus_cards))
    box = _("Bonus cards: {cards}").format(cards=cards) if cards else _("No Bonus cards")
    said = {
        _("Soft hits"): house.soft_hits,
        _("No abilities"): not house.abilities,
        box: len(house.bonus_cards) < len(Bonus),
    }
    extra = [f"{colour_name(colour)} +{points}" for colour, points in house.extra_points]
    return [words for words, is_on in said.items() if is_on] + extra


def gate_name(gate: str) -> str:
    return {
        "gold": _("the gold gate"),
        "yellow": _("the yellow gate"),
        "white": _("the white gate"),
        "grey": _("the grey gate"),
        "purple": _("the purple gate"),
    }[gate]


def thing_title(kind: PropKind) -> str:
    return capitalised(kind.name if kind.own else kind.called)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def table_shape_name(shape: TableShape) -> str:
    return {
        TableShape.RECTANGLE: _("Rectangle"),
        TableShape.ROUNDED: _("Rounded"),
        TableShape.OVAL: _("Oval table"),
        TableShape.ROUND: _("Round table"),
    }[shape]


def surface_name(surface: Surface) -> str:
    return {
        Surface.WOOD: _("Wood"),
        Surface.ICE: _("Ice"),
        Surface.FELT: _("Felt"),
        Surface.CLOTH: _("Cloth"),
        Surface.TILES: _("Tiles"),
        Surface.SLATE: _("Slate"),
        Surface.WATER: _("Water"),
        Surface.FLOUR: _("Flour"),
    }[surface]


def gate_colour_name(colour: GateColour) -> str:
    return {
        GateColour.YELLOW: _("Yellow"),
        GateColour.WHITE: _("White"),
        GateColour.GREY: _("Grey"),
        GateColour.PURPLE: _("Purple"),
    }[colour]


def ordinal(place: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"))[place - 1]


def distance(millimetres: float) -> str:
    if abs(millimetres) < 995:
        return _("{number} cm").format(number=round(millimetres / 10))
    return _("{number} m").format(number=decimal(millimetres / 1000))


def speed(times: float) -> str:
    return decimal(times, len(f"{round(times, 2):g}".partition(".")[2])) + "×"


def points(count: int) -> str:
    return ngettext("{n} point", "{n} points", count).format(n=count)


def some_points(amount: float) -> str:
    return _("{number} pt").format(number=decimal(amount))


def laps(count: int) -> str:
    return ngettext("{n} lap", "{n} laps", count).format(n=count)


def after_rounds(title: str, rounds: int) -> str:
    text = ngettext("{track}, after {rounds} round", "{track}, after {rounds} rounds", rounds)
    return text.format(track=title, rounds=rounds)
