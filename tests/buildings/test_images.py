"""Images read as they look."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from gridescape.buildings import PlanError, analyze, read_plan


def drawn(scale=1, left="red", right="#22b14c"):
    """A room of 6 x 4 m in pixels of 5 cm, with a slanting partition, a fire and an exit."""
    image = Image.new("RGB", (130 * scale, 90 * scale), "white")
    pen = ImageDraw.Draw(image)

    def at(*numbers):
        return [number * scale + scale // 3 for number in numbers]

    pen.rectangle(at(4, 4, 125, 85), outline="black", width=3 * scale)
    pen.line(at(50, 5, 70, 55), fill="black", width=scale + scale // 3)
    pen.ellipse(at(15, 15, 27, 27), fill=left)
    pen.rectangle(at(121, 11, 127, 30), fill=right)
    return image.resize((130, 90), Image.Resampling.LANCZOS)


def on_glass(image):
    """White becomes transparent black."""
    pixels = np.array(image.convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    return Image.fromarray(pixels)


def sideways(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(path, exif=exif, quality=95)


SAVERS = {
    "plain.png": lambda path: drawn().save(path),
    "smooth.png": lambda path: drawn(6).save(path),
    "palette.png": lambda path: drawn(6).quantize(32).save(path),
    "glass.png": lambda path: on_glass(drawn()).save(path),
    "glass-palette.png": lambda path: on_glass(drawn()).quantize(8).save(path),
    "noisy.JPG": lambda path: drawn(6).save(path, quality=60),
    "print.jpeg": lambda path: drawn().convert("CMYK").save(path, quality=90),
    "sideways.jpg": lambda path: sideways(drawn(), path),
    "paint.bmp": lambda path: drawn().save(path),
}


@pytest.mark.parametrize("name", SAVERS)
def test_dark_is_wall_green_exit_and_red_fire(tmp_path, name):
    SAVERS[name](tmp_path / name)
    result = analyze(tmp_path / name, cell=0.05, people=[(2, 4)], fire_speed=0.1)
    assert (len(result.building.exits), len(result.building.fires)) == (1, 1)
    assert result.people[0].distance == pytest.approx(2.75 + 2.85, abs=0.2)
    assert result.totals.area == pytest.approx(21.8, rel=0.03)
    assert not result.warnings


@pytest.mark.parametrize("name", ["1.png", "8.png", "8.pgm", "16.png", "16.pgm"])
def test_grey_images(tmp_path, name):
    grey = ImageOps.grayscale(drawn(left="white", right="black"))
    walls = np.array(grey) == 0
    dim = np.where(walls, 60, 200)
    images = {"1": ~walls, "8": dim.astype(np.uint8), "16": (dim * 257).astype(np.uint16)}
    Image.fromarray(images[name.split(".")[0]]).save(tmp_path / name)
    assert (read_plan(tmp_path / name, cell=0.05).walls[0] == walls).all()


@pytest.mark.parametrize("ending", ["png", "jpg"])
def test_a_legend_holds_at_blurred_edges(tmp_path, write, ending):
    drawn(6, left="#ff0000").save(tmp_path / f"a.{ending}")
    drawn(6, left="#0000ff", right="black").save(tmp_path / f"b.{ending}")
    legend = 'cell = 0.05\n[legend]\n"#F00" = "stair up"\n0000ff = "stair_down"\n'
    floors = f'[[floors]]\nfile = "a.{ending}"\n[[floors]]\nfile = "b.{ending}"\n'
    result = analyze(write("plan.toml", legend + floors))
    assert (len(result.building.stairs), len(result.building.fires)) == (1, 0)
    assert ending == "jpg" or not result.building.walls[:, 10:32, 10:32].any()
    assert result.totals.no_route == 0


def test_a_legend_of_greys_and_spots_for_people(tmp_path, write):
    pixels = np.full((9, 9, 3), 255, np.uint8)
    pixels[:, 4], pixels[0, 0], pixels[5:8, 5:8] = 170, (0, 255, 0), (0, 0, 200)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    floors = 'cell = 1\n[[floors]]\nfile = "a.png"\n[legend]\n'
    assert read_plan(write("a.toml", floors + '"#aaa" = "wall"')).walls[0, :, 4].all()
    (person,) = read_plan(write("b.toml", floors + '"#0000c8" = "person"')).people
    assert person.cell == (0, 6, 6)


def test_a_green_line_inside_a_wall_is_an_exit(tmp_path):
    pixels = np.pad(np.full((40, 40, 3), 255, np.uint8), ((7, 7), (7, 7), (0, 0)))
    pixels[20:38, 3] = 0, 255, 0
    Image.fromarray(pixels).save(tmp_path / "plan.png")
    totals = analyze(tmp_path / "plan.png", cell=0.05).totals
    assert (totals.area, totals.no_route) == pytest.approx((4, 0))


def test_an_image_needs_a_scale(tmp_path):
    drawn().save(tmp_path / "plan.png")
    with pytest.raises(PlanError, match=r"needs a scale.*--cell"):
        read_plan(tmp_path / "plan.png")


@pytest.mark.parametrize("side", [7100, 11000, 60000])
def test_an_oversized_image_is_refused_from_its_header(write, side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
    with pytest.raises(PlanError, match=r"big.png: the image is too large.*50,000,000"):
        read_plan(write("big.png", png + b"\0\0\0\0IDAT"), cell=0.05)


def test_a_damaged_image(tmp_path, write):
    drawn().save(tmp_path / "plan.png")
    with pytest.raises(PlanError, match="damaged"):
        read_plan(write("cut.png", (tmp_path / "plan.png").read_bytes()[:200]), cell=1)
    with pytest.raises(PlanError, match="not a PNG"):
        read_plan(write("text.png", "E.@"), cell=1)


@pytest.mark.parametrize("green", ["seagreen", "#009966", "#008455"])
@pytest.mark.parametrize("red", ["darkred", "#963232"])
def test_the_blurred_rim_of_a_deep_colour_is_no_wall(tmp_path, green, red):
    drawn(6, red, green).save(tmp_path / "plan.png")
    result = analyze(tmp_path / "plan.png", cell=0.05)
    assert not result.building.walls[0, 12:32, 12:32].any()
    assert not result.building.walls[0, 14:29, 115:].any()
    assert len(result.building.exits) == 1
    assert np.isfinite(result.hazard[result.counted]).all()


def test_specks_in_a_dithered_wall_are_no_exits(tmp_path):
    pixels = np.array(drawn(6))
    pixels[3, 10:100:5] = 102, 153, 102  # what the web palette makes of a grey near green
    Image.fromarray(pixels).convert("P").save(tmp_path / "plan.png")
    assert len(read_plan(tmp_path / "plan.png", cell=0.05).exits) == 1


def with_a_third_colour(color, fire, exit):
    """The room, with a block and a thin line of `color` that run into its wall."""
    image = drawn(6, fire, exit)
    layer = Image.new("RGBA", (130 * 6, 90 * 6), (*ImageColor.getrgb(color), 0))
    pen = ImageDraw.Draw(layer)
    pen.rectangle((122, 380, 260, 500), fill=color)
    pen.line((560, 300, 600, 500), fill=color, width=10)
    layer = layer.resize(image.size, Image.Resampling.LANCZOS)
    image.paste(layer, mask=layer)
    return image


@pytest.mark.parametrize("ending", ["png", "jpg"])
@pytest.mark.parametrize(
    ("color", "meaning"),
    [
        ("#c00000", "wall"),
        ("#a52a2a", "wall"),
        ("#ff8080", "occupied"),
        ("#90ee90", "floor"),
    ],
)
def test_a_reddish_or_greenish_legend_colour_erases_no_fire_or_exit(
    tmp_path, write, ending, color, meaning
):
    plan = f'cell = 0.05\n[legend]\n"{color}" = "{meaning}"\n[[floors]]\nfile = "a.{ending}"'
    with_a_third_colour(color, "red", "#00b050").save(tmp_path / f"a.{ending}", quality=95)
    result = analyze(write("plan.toml", plan))
    assert len(result.building.exits) == 1
    assert result.hazard[0, 21, 21] == 0
    assert np.isfinite(result.hazard[result.counted]).all()
    assert ending == "jpg" or len(result.building.fires) == 1
    assert result.building.walls[0, 70, 30] == (meaning == "wall")
    with_a_third_colour(color, "white", "black").save(tmp_path / f"a.{ending}", quality=95)
    bare = read_plan(tmp_path / "plan.toml")
    assert (bare.fires, bare.exits) == ((), ())


@pytest.mark.parametrize("grey", ["#999999", "#c0c0c0"])
def test_a_smoothed_grey_wall_stays_whole(tmp_path, write, grey):
    image = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(image).line((200, -20, 400, 620), fill=grey, width=9)
    image.resize((100, 100), Image.Resampling.LANCZOS).save(tmp_path / "a.png")
    plan = write("plan.toml", f'cell = 1\n[legend]\n"{grey}" = "wall"\n[[floors]]\nfile = "a.png"')
    travel = analyze(plan, exits=[(5, 50)]).travel[0]
    assert np.isfinite(travel[:, :30]).all()
    assert np.isinf(travel[:, 70:]).all()


@pytest.mark.parametrize(
    ("legend", "drawn_in", "fire", "is_wall"),
    [
        ('"#ff8080" = "wall"', "#fa7878", "red", True),
        ('"#ff8080" = "occupied"\n"#ff0000" = "fire"', "#ff8080", "#c0392b", False),
        ('"#808080" = "wall"', "#c0c0c0", "red", False),
    ],
)
def test_a_filled_area_and_a_fire_keep_their_meanings(
    tmp_path, write, legend, drawn_in, fire, is_wall
):
    with_a_third_colour(drawn_in, fire, "lime").save(tmp_path / "a.png")
    plan = read_plan(write("a.toml", f'cell = 1\n[legend]\n{legend}\n[[floors]]\nfile = "a.png"'))
    assert (plan.walls[0, 66:80, 24:40] == is_wall).all()
    assert [0, 21, 21] in plan.fires[0].cells.tolist()


@pytest.mark.parametrize(
    ("color", "fires"), [("sienna", 0), ("orange", 0), ("orangered", 1), ("#c70039", 1)]
)
def test_brown_and_orange_are_no_fire(tmp_path, color, fires):
    drawn(left=color).save(tmp_path / "plan.png")
    assert len(read_plan(tmp_path / "plan.png", cell=0.05).fires) == fires
