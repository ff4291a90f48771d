"""`kart import PHOTO`, and what the other commands make of its track."""

import base64
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw
from PIL.ExifTags import IFD, Base

from kart import load_track
from kart.track.model.picture import decoded

SECRET = "12 Harbour Street"
CORNERS = "600,400,3600,500,3700,2500,500,2400"


@pytest.fixture
def photo(tmp_path):
    """A table with a green plate, in a magenta room. The file says where it was taken."""
    image = Image.new("RGB", (4200, 2800), "magenta")
    ImageDraw.Draw(image).polygon([*map(int, CORNERS.split(","))], (190, 150, 100))
    ImageDraw.Draw(image).circle((2100, 1450), 250, "darkgreen")
    (exif := Image.Exif())[Base.ImageDescription] = SECRET
    exif.get_ifd(IFD.GPSInfo)[1] = SECRET
    image.save(path := tmp_path / "IMG 1.JPG", exif=exif, comment=SECRET)
    return path


def test_only_the_tables_top_is_kept_and_it_can_be_checked_raced_and_sent(kart, photo, tmp_path):
    out, sent = tmp_path / "ours.json", tmp_path / "ours.png"
    assert kart("import", photo, out, "--size", "1200x800", "--corners", CORNERS).status == 0
    track = load_track(out)
    assert max(track.table.outline) == (1200, 800)
    assert [prop.at for prop in track.props] == [pytest.approx((600, 400), abs=25)]
    for picture in track.pictures:
        content = base64.b64decode(picture.uri.partition(",")[2])
        assert SECRET.encode() not in content
        assert b"EXIF" not in content[:64] + content[-999:]
        assert decoded(picture).getchannel("B").getextrema()[1] < 150
    assert kart("check", out).status == kart("export", out, sent).status == 0
    assert load_track(sent) == track
    red, green, blue = Image.open(sent).convert("RGB").resize((60, 60)).getpixel((30, 26))
    assert green > 2 * max(red, blue)


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("", 1, "--size"),
        ("--size 1200", 2, "1200x800"),
        ("--size nanx800", 2, "1200x800"),
        ("--size 120x80", 1, "20 cm"),
        ("--size 1200x800 --corners 1,2,3", 2, "eight numbers"),
        ("--size 1200x800 --corners 0,0,0,900,900,900,900,0", 2, "clockwise"),
        ("--size 1200x800 --corners 0,0,900,900,900,0,0,900", 1, "corners"),
        (f"--corners {CORNERS}", 2, "--size"),
        (f"--size 250x200 --corners {CORNERS}", 1, "no road fits"),
    ],
)
def test_what_gives_no_track_is_told_and_nothing_is_written(kart, photo, flags, status, cause):
    out = photo.with_name("ours.json")
    assert cause in kart("import", photo, out, *flags.split()).complaint(status)
    assert not out.exists()


def test_starting_the_game_does_not_load_opencv():
    script = "import sys, kart.cli, kart.ui.launch; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
