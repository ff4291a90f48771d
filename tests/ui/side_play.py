"""Playing a side game with the mouse, as the racer would."""

from kart.host.games import SidePlan, make_bot
from kart.host.seats import HUMAN, Seat
from kart.track.model.pieces import Colour


def next_move(desk):
    viewer = desk.scene.viewer
    viewer.skipping = True
    desk.wait_until(lambda: viewer.mover or viewer.over or desk.scene.host.failure)
    assert not desk.scene.host.failure
    desk.frame(1)
    return viewer.mover


def move(desk):
    """False once the game is over."""
    if (view := next_move(desk)) is None:
        return False
    if "uncover" in desk.buttons:
        desk.click("uncover")
    action, taken = (
        make_bot(desk.scene.host.plan.game, "racer").choose(view),
        len(desk.scene.host.match.steps),
    )
    if action.tag in ("play", "discard"):
        desk.click(f"card:{view.state.players[view.colour].hand.index(action.card)}")
        if len(desk.scene.host.match.steps) == taken:
            desk.click(f"target:{action.target}")
    else:
        desk.click(":".join([action.tag, *map(str, vars(action).values())]))
    assert len(desk.scene.host.match.steps) > taken
    return True


def side_tour(desk):
    for game in ("race-cards", "emergency"):
        desk.screens.set_up(game)
        desk.frame()
        yield f"set-up of {game}"
        desk.screens.race(
            SidePlan(game, tuple(Seat(c, HUMAN) for c in list(Colour)[:4]), 2, open_hands=True)
        )
        for count in range(1, 42):
            move(desk)
            if count % 20 < 2:
                desk.frame(0.3)
                yield f"{game}, showing a move"
                next_move(desk)
                if ends := [name for name in desk.buttons if name.startswith(("drive:", "card:"))]:
                    desk.hover(ends[0])
                yield f"{game}, to move"
        desk.click("menu")
        desk.click("rules")
        for page in [name for name in desk.buttons if name.removeprefix("rules:").isdigit()]:
            desk.click(page)
            yield f"rules of {game}"
        for button in ("rules:close", "menu", "end", "yes"):
            desk.click(button)
        desk.frame(5)
        yield f"results of {game}"
        desk.click("watch")
        desk.scene.replay.seek(30)
        desk.click("menu")
        desk.click("cards")
        yield f"replay of {game}"
    desk.screens.library()
    for _ in range(3):
        desk.frame()
    yield "library"
