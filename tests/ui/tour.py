"""A visit to every screen. Each stop yields its name while it is on show."""

import shutil
from unittest.mock import Mock

import pygame
from PIL import Image

from kart import ChooseCard, folders, load_track
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ROOKIE
from kart.career.challenges import lessons, puzzles
from kart.editor.document.document import Document
from kart.host.seats import GUEST, USUAL_SEATS, Plan, Seat
from kart.language import _ as translated
from kart.track.file.library import find
from kart.track.model.pieces import Colour
from kart.ui.career.challenge_scene import ChallengeScene
from kart.ui.editor.tools.tools import tools
from kart.web.live.party import ConnectionChange
from tests.career.sending import challenge_of, run_by
from tests.recorded import KEPT
from tests.scenes import change, gate, give, hold, on_a_straight, track
from tests.ui.set_up import added, options


def clicks(desk, *buttons):
    for button in buttons:
        desk.click(button)


def before_a_race(desk):
    desk.screens.welcome()
    desk.frame()
    yield "welcome"
    desk.click("learn")
    for challenge in (*puzzles(), *lessons()):
        desk.app.show(
            ChallengeScene(desk.screens, desk.app.show, challenge, translated("Try again!"), 3)
        )
        desk.frame(1)
        yield f"challenge {challenge.id}"
    clicks(desk, "skip_lessons", "settings", "gesture:swipe")
    yield "settings"
    clicks(desk, "gesture:pull", "keys")
    yield "keys"
    for button in ("done", "done", "add_profile"):
        desk.frame(1)
        desk.click(button)
    yield "garage"
    desk.click("delete")
    yield "deleting a driver"
    clicks(desk, "no", "back", "profile:first")
    yield "title"
    clicks(desk, "race", *added("black", "human"), *added("orange", "racer"))
    yield "set-up"
    for colour in Colour:
        desk.click(f"seat:{colour}")
        yield f"driver of {colour}"
        desk.click("done")
    clicks(desk, "seat:black", "driver:black:guest")
    yield "driver on a phone"
    clicks(desk, "driver:black:human", "aim:path", "done", "all_tracks")
    yield "all tracks"
    desk.click("page:more")
    yield "more tracks"
    clicks(desk, "back", "options")
    yield "options"
    clicks(desk, "races:3", "done", "laps:more")
    yield "set-up of a championship"
    clicks(desk, "laps:less", "options", "races:0")
    yield "options of a time trial"
    desk.click("done")
    yield "set-up of a time trial"
    clicks(desk, "start")
    desk.settle()
    desk.flick("blue", 0.3)
    yield "time trial"
    clicks(desk, "menu", "end", "yes")
    desk.frame(5)
    yield "results of a time trial"
    clicks(desk, "again", "hint")
    while view := desk.scene.viewer.mover:
        desk.scene.viewer.play("blue", Driver(ROOKIE).choose(view))
        desk.scene.viewer.skipping = True
        desk.frame(1)
    desk.settle()
    yield "results of a finished time trial"


def between_friends(desk):
    desk.screens.accept(challenge_of(run_by("rookie", "Marie-Charlotte")))
    desk.settle()
    desk.click("best")
    yield "choosing the ghost"
    desk.click("close")
    for move in run_by("ace").moves:
        desk.scene.viewer.play("blue", move)
        desk.settle()
    desk.frame(5)
    yield "a friend beaten"
    desk.click("send")
    yield "sending the reply"
    desk.screens.challenges()
    desk.frame(1)
    desk.click("goals:records")
    desk.wait_until(lambda: desk.sees("Marie-Charlotte"))
    yield "a friend's run among the records"
    desk.screens.make_a_puzzle(on_a_straight(blue=0, red=300, oil=500).state, Colour.BLUE)
    desk.frame()
    yield "making a puzzle"
    desk.click("prove")
    desk.frame(1)
    yield "proving a puzzle"


def in_a_race(desk):
    clicks(desk, "title", "race", *options("races:3"), "start")
    yield "choosing"
    desk.do("blue", ChooseCard(2))
    desk.do("black", ChooseCard(5))
    yield "reveal or turn"
    clicks(desk, "menu", "rules")
    for page in range(6):
        desk.click(f"rules:{page}")
        yield f"rules {page}"
    clicks(desk, "rules:close", "menu")
    yield "pause"
    desk.click("end")
    yield "ending"
    desk.click("yes")
    desk.frame(5)
    yield "results"
    desk.click("table")
    yield "championship"


def with_each_kart(desk):
    for colour in ("blue", "green", "orange", "black", "red"):
        other = "red" if colour == "blue" else "blue"
        race = on_a_straight(track(gates=[gate(200)]), **{colour: 0, other: -400}, oil=600)
        hold(race, colour, "fou", "oil", "missile", "guided_missile")
        desk.sit_at(race, bots=[other], take_back=True)
        yield f"turn of {colour}"
    desk.flick("red", 0.3)
    yield "fourth card"
    race = on_a_straight(red=0, dynamite=200)
    hold(race, "red", "fou")
    desk.sit_at(race)
    desk.flick("red", 0.3)
    yield "token offer"
    race = on_a_straight(red=0)
    desk.sit_at(race)
    desk.flick("red", 0.5, 30)
    yield "discard"
    race = on_a_straight(red=-560, blue=-900, green=-1000, lap=1, laps=1)
    for colour in race.state.players:
        give(race, colour, laps=0)
    change(race, round=9)
    desk.sit_at(race, bots=["blue", "green"])
    desk.flick("red", 0.3)
    desk.frame(5)
    yield "podium"


def after_a_race(desk):
    shutil.copy(KEPT, folders.user_recordings() / "Kept.jsonl")
    (folders.user_recordings() / "Bad.jsonl").write_text("no")
    desk.screens.library()
    for _ in range(7):
        desk.frame()
    yield "library"
    desk.click("watch:1")
    desk.scene.replay.seek(120)
    clicks(desk, "menu", "trails", "chart", "clip:from")
    yield "viewer"
    desk.click("export")
    yield "export"
    clicks(desk, "cancel", "review")
    for _ in range(12):
        desk.frame()
    yield "review"
    clicks(desk, "review:shut", "menu", "take_over")
    yield "seating"


def in_the_editor(desk):
    desk.screens.editor()
    for _ in range(9):
        desk.frame()
    yield "editor start"
    desk.screens.editor(Document.open(find("ledge")))
    desk.frame(1)
    desk.click("tool:more")
    yield "editor drawer"
    for tool in reversed(tools().values()):
        desk.key(ord(tool.key))
        yield f"editor tool {tool.name}"
    yield from editors_dialogs(desk)
    desk.move(desk.scene.state.view.camera.to_screen((800, 600)))
    desk.press()
    desk.release()
    for _ in range(12):
        desk.key(pygame.K_DOWN, mod=pygame.KMOD_SHIFT)
    desk.frame(1)
    desk.frame(1)
    yield "editor with an error"
    desk.click("json")
    yield "editor json"
    desk.click("json:find")
    desk.type("at")
    desk.key(pygame.K_RETURN)
    yield "finding"
    desk.click("title")
    yield "editor leaving"
    desk.click("discard")
    Image.new("RGB", (300, 200), "tan").save(photo := folders.user_exports() / "table.jpg")
    desk.post(pygame.DROPFILE, file=str(photo))
    yield "marking a photo"
    desk.click("find")
    desk.wait_until(lambda: desk.scene.step.layout.road)
    yield "checking a photo"


def editors_dialogs(desk):
    desk.click("line")
    yield "lining the road"
    clicks(desk, "cancel", "share")
    yield "sharing"
    desk.click("picture")
    yield "picture saved"
    desk.click("close")
    [picture] = folders.user_exports().glob("*.png")
    clicks(desk, "tool:prop", "set:own", "own:new")
    yield "a thing of one's own"
    desk.click("photo")
    yield "choosing a photo"
    desk.click("phone")
    yield "a photo from a phone"
    clicks(desk, "cancel", "cancel", "cancel", "tool:select")
    (drawing := picture.with_suffix(".csv")).write_text("0 0\n9 1\n12 5\n6 4\n1 6\n")
    desk.post(pygame.DROPFILE, file=str(drawing))
    yield "importing a route"
    desk.click("cancel")


def laying_the_table(desk):
    desk.screens.lay_the_table(Plan(load_track("picnic"), USUAL_SEATS[:2]))
    desk.frame()
    yield "laying the table"
    for _ in range(2):
        desk.click("pass")
        desk.frame(1)
    yield "table laid"
    desk.click("start")
    desk.settle()
    clicks(desk, "menu", "end", "yes")
    desk.frame(5)
    yield "results on a track to keep"
    clicks(desk, "keep", "watch")
    yield "viewer of a track to keep"
    desk.screens.editor()
    for _ in range(12):
        desk.frame()
    desk.click(next(name for name in desk.buttons if name.startswith("menu:")))
    yield "one's own track"


def among_the_goals(desk):
    desk.screens.challenges()
    desk.frame()
    for page in ("daily", "records", "puzzles", "medals", "cups"):
        desk.click(f"goals:{page}")
        desk.frame()
        yield f"page of {page}"
        if "page:more" in desk.buttons:
            desk.click("page:more")
            yield f"second page of {page}"
    desk.click("cup:golden")
    desk.settle()
    yield "in a cup"
    desk.scene.host.stop()
    desk.settle()
    desk.frame(5)
    yield "results in a cup"
    desk.click("table")
    yield "table of a cup"
    desk.screens.challenges()
    desk.frame()
    desk.click("cup:golden")
    yield "cup under way"


def with_guests(desk):
    seats = (*USUAL_SEATS[:1], *(Seat(c, GUEST) for c in Colour if c != USUAL_SEATS[0].colour))
    desk.screens.race(Plan(load_track("wool"), seats))
    party = desk.screens.party
    party.links.append(party.links[0])
    pages = [Mock(token=digit * 32, device="", language="en") for digit in "12"]
    party.seating.take(pages[0].token, Colour.RED, "Marie-Charlotte")
    party.seating.take(pages[1].token, Colour.GREEN, "")

    def all_pages(change):
        for page in pages:
            party.post(page, change)
        party.attend()
        desk.frame()

    all_pages(ConnectionChange.OPENED)
    yield "lobby"
    desk.click("start")
    all_pages(ConnectionChange.CLOSED)
    yield "waiting for a guest"
    clicks(desk, "menu", "guests", "lend:green")
    yield "guests"
    clicks(desk, "back", "menu", "title")


def tour(desk):
    races = (before_a_race, in_a_race, with_each_kart, after_a_race)
    others = (between_friends, with_guests)
    for part in (*races, in_the_editor, laying_the_table, among_the_goals, *others):
        yield from part(desk)
