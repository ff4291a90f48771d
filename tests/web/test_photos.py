"""A photo from a phone, and a photographed track on the pages."""

import http.client
import io
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from kart.cli import main
from kart.host import archive, starting
from kart.host.recordings import Recording
from kart.host.seats import HUMAN, Plan, Seat
from kart.track.model.pieces import Colour
from kart.web.live.photo_inbox import PhotoInbox
from tests.track.own import uri, with_a_thing
from tests.track.samples import plain, read, rectangle
from tests.web.legibility import illegible
from tests.web.phones import NAME, UPRIGHT


def jpeg():
    Image.new("RGB", (80, 60), "tan").save(content := io.BytesIO(), "jpeg", comment="home")
    return content.getvalue()


@pytest.fixture
def inbox():
    with closing(PhotoInbox()) as inbox:
        yield inbox


def post(inbox, body, path=None, **headers):
    link = urlsplit(inbox.links[0])
    with closing(http.client.HTTPConnection(link.netloc, timeout=20)) as connection:
        headers = {"Origin": f"http://{link.netloc}"} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        connection.request("POST", path or f"{link.path}photo", body, headers)
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("body", "options", "status"),
    [
        (jpeg(), {"path": "/0123456789abcdef01234567/photo"}, 404),
        (jpeg(), {"Origin": "http://other.test"}, 403),
        (b"", {"Content_Length": "100000000"}, 413),
        (b"<svg/>", {}, 415),
        (jpeg()[:200], {}, 415),
    ],
    ids=["wrong secret", "another site", "100 MB", "no picture", "cut short"],
)
def test_what_is_refused_leaves_the_way_open_for_a_photo(inbox, body, options, status):
    assert (post(inbox, body, **options), inbox.photo) == (status, None)
    assert post(inbox, jpeg()) == 200
    assert (inbox.photo.size, inbox.photo.info) == ((80, 60), {})
    assert post(inbox, jpeg()) == 409


def test_once_it_is_closed_nothing_listens():
    (inbox := PhotoInbox()).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", inbox.address.port), 5)


@pytest.mark.parametrize(("locale", "arrived"), [("en-GB", "arrived"), ("fr-CA", "arrivée")])
def test_a_phone_sends_a_photo_after_a_wrong_file(browser, inbox, locale, arrived):
    with closing(browser.new_context(viewport=UPRIGHT, locale=locale)) as context:
        page = context.new_page()
        page.goto(inbox.links[0].replace("127.0.0.1", NAME))
        assert not illegible(page)
        for content, words in ((b"no", "JPEG"), (jpeg(), arrived)):
            page.set_input_files(
                "#pick", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content}
            )
            expect(page.locator("output")).to_contain_text(words)
    assert inbox.photo.size == (80, 60)


def test_a_recording_and_its_page_carry_the_table_and_the_things(browser, tmp_path):
    keys = with_a_thing(rectangle(-300, -120, 300, 120), picture=uri("#00ff00"), name="</b>")
    keys["pictures"]["table"] = uri("#ff00ff")
    track = read(plain(table={"picture": "table"}, **keys))
    with closing(starting.start(Plan(track, (Seat(Colour.RED, HUMAN),)))) as host:
        host.stop()
    [path] = archive.recordings()
    assert Recording(path).plan.track == track
    assert main(["verify", str(path)]) == main(["export", str(path), str(tmp_path / "a.html")]) == 0
    with closing(browser.new_context(viewport={"width": 1280, "height": 720})) as context:
        page = context.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        page.wait_for_function(SHOWS_BOTH)


SHOWS_BOTH = """() => {
  const canvas = document.getElementById("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [green, magenta] = [0, 0];
  for (let at = 0; at < data.length; at += 400) {
    green += data[at + 1] > 220 && data[at] < 40;
    magenta += data[at] > 150 && data[at + 2] > 150 && data[at + 1] < 110;
  }
  return green > 30 && magenta > 30;
}"""
