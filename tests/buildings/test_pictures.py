"""Pictures read as they look."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps
from scipy import ndimage

from gridescape.buildings import PlanError, analyze, read_plan
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.pictures.decoding import Scan, decoded, packed
from gridescape.buildings.readers.pictures.image import read_scan

LIBRARY = Path(__file__).parents[2] / "examples/library"


def picture_kinds(path, legend, cell):
    return read_scan(Scan(packed(decoded(path)), cell), legend)[0]


def count(kinds, kind):
    return ndimage.label(kinds == kind, np.ones((3, 3)))[1]


def marks(kinds):
    return {kind: n for kind in list(Kind)[2:] if (n := count(kinds, kind))}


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
    assert marks(picture_kinds(tmp_path / name, {}, 0.05)) == {Kind.EXIT: 1, Kind.FIRE: 1}
    assert result.people[0].distance == pytest.approx(2.75 + 2.85, abs=0.2)
    assert result.totals.area == pytest.approx(21.8, rel=0.03)


@pytest.mark.parametrize("name", ["1.png", "8.png", "8.pgm", "16.png", "16.pgm"])
def test_grey_images(tmp_path, name):
    grey = ImageOps.grayscale(drawn(left="white", right="black"))
    walls = np.array(grey) == 0
    dim = np.where(walls, 60, 200)
    images = {"1": ~walls, "8": dim.astype(np.uint8), "16": (dim * 257).astype(np.uint16)}
    Image.fromarray(images[name.split(".")[0]]).save(tmp_path / name)
    assert ((picture_kinds(tmp_path / name, {}, 0.05) == Kind.WALL) == walls).all()


@pytest.mark.parametrize("ending", ["png", "jpg"])
def test_a_legend_holds_at_blurred_edges(tmp_path, write, ending):
    drawn(6, left="#ff0000").save(tmp_path / f"a.{ending}")
    drawn(6, left="#0000ff", right="black").save(tmp_path / f"b.{ending}")
    legend = 'cell = 0.05\n[legend]\n"#F00" = "stair up"\n0000ff = "stair_down"\n'
    floors = f'[[floors]]\nfile = "a.{ending}"\n[[floors]]\nfile = "b.{ending}"\n'
    result = analyze(write("plan.toml", legend + floors))
    assert result.totals.no_route == 0
    kinds = picture_kinds(tmp_path / f"b.{ending}", {"#0000ff": Kind.STAIR_DOWN}, 0.05)
    assert marks(kinds) == {Kind.STAIR_DOWN: 1}
    assert not (kinds[10:32, 10:32] == Kind.WALL).any()


def test_a_legend_of_greys_and_spots_for_people(tmp_path):
    pixels = np.full((30, 30, 3), 255, np.uint8)
    pixels[:, 4:9], pixels[:, 12:17], pixels[:, 20], pixels[5, 25] = 170, 150, 200, (0, 0, 200)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    legend = {"#aaaaaa": Kind.WALL, "#c8c8c8": Kind.VOID, "#0000c8": Kind.PERSON}
    kinds = picture_kinds(tmp_path / "a.png", legend, 0.1)
    assert kinds[5, [6, 14, 20, 25]].tolist() == [Kind.WALL, Kind.WALL, Kind.VOID, Kind.PERSON]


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
    kinds = picture_kinds(tmp_path / "plan.png", {}, 0.05)
    assert Kind.WALL not in kinds[12:32, 12:32]
    assert Kind.WALL not in kinds[14:29, 115:]
    assert marks(kinds) == {Kind.EXIT: 1, Kind.FIRE: 1}


def test_specks_in_a_dithered_wall_are_no_exits(tmp_path):
    pixels = np.array(drawn(6))
    pixels[3, 10:100:5] = 102, 153, 102  # what the web palette makes of a grey near green
    Image.fromarray(pixels).convert("P").save(tmp_path / "plan.png")
    assert count(picture_kinds(tmp_path / "plan.png", {}, 0.05), Kind.EXIT) == 1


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
    tmp_path, ending, color, meaning
):
    path, legend = tmp_path / f"a.{ending}", {color: Kind[meaning.upper()]}
    with_a_third_colour(color, "red", "#00b050").save(path, quality=95)
    kinds = picture_kinds(path, legend, 0.05)
    assert (count(kinds, Kind.EXIT), count(kinds, Kind.FIRE)) == (1, 1)
    assert (kinds[21, 21], kinds[70, 30]) == (Kind.FIRE, legend[color])
    with_a_third_colour(color, "white", "black").save(path, quality=95)
    assert set(marks(picture_kinds(path, legend, 0.05))) <= {Kind.OCCUPIED}


@pytest.mark.parametrize(
    ("legend", "drawn_in", "fire", "kind"),
    [
        ({"#ff8080": Kind.WALL}, "#fa7878", "red", Kind.WALL),
        ({"#ff8080": Kind.OCCUPIED, "#ff0000": Kind.FIRE}, "#ff8080", "#c0392b", Kind.OCCUPIED),
        ({"#808080": Kind.WALL}, "#c0c0c0", "red", Kind.FLOOR),
        ({"#404040": Kind.VOID}, "#404040", "red", Kind.VOID),
    ],
)
def test_a_filled_area_and_a_fire_keep_their_meanings(tmp_path, legend, drawn_in, fire, kind):
    with_a_third_colour(drawn_in, fire, "lime").save(tmp_path / "a.png")
    kinds = picture_kinds(tmp_path / "a.png", legend, 0.05)
    assert (kinds[66:80, 24:40] == kind).all()
    assert kinds[21, 21] == Kind.FIRE


@pytest.mark.parametrize(
    ("color", "fires"), [("sienna", 0), ("orange", 0), ("orangered", 1), ("#c70039", 1)]
)
def test_brown_and_orange_are_no_fire(tmp_path, color, fires):
    drawn(left=color).save(tmp_path / "plan.png")
    assert count(picture_kinds(tmp_path / "plan.png", {}, 0.05), Kind.FIRE) == fires


class Sketch:
    """A hall of 10 x 7 m with an exit in its west wall, drawn in metres from its centre."""

    FINE = 4

    def __init__(
        self, angle=0, cell=0.05, blur="LANCZOS", quality=None, ink="black", floor="white"
    ):
        self.cell, self.blur, self.quality = cell, Image.Resampling[blur], quality
        self.turn, self.side = np.exp(1j * np.radians(angle)), round(13.5 / cell)
        self.image = Image.new("RGB", (self.side * self.FINE,) * 2, "white")
        self.pen = ImageDraw.Draw(self.image)
        self.box(-5.2, -3.7, 5.2, 3.7, ink).box(-5, -3.5, 5, 3.5, floor)
        self.box(-5.2, 1, -5, 2.2, "#00b050")

    def pixel(self, x, y, fine=1):
        point = complex(x, y) * self.turn / self.cell + (self.side / 2 + 0.3) * (1 + 1j)
        return point.real * fine, point.imag * fine

    def box(self, left, top, right, bottom, color):
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        self.pen.polygon([self.pixel(*corner, self.FINE) for corner in corners], color)
        return self

    def disc(self, x, y, radius, color):
        centre, radius = np.array(self.pixel(x, y, self.FINE)), radius / self.cell * self.FINE
        self.pen.ellipse([*(centre - radius), *(centre + radius)], color)
        return self

    def read(self, folder, legend=None):
        path = folder / ("hall.jpg" if self.quality else "hall.png")
        self.image.resize((self.side,) * 2, self.blur).save(path, quality=self.quality or 0)
        return picture_kinds(path, legend or {}, self.cell)

    def at(self, array, x, y):
        return array[tuple(int(number) for number in self.pixel(x, y)[::-1])]

    def joins(self, kinds, here, there):
        rooms, _ = ndimage.label(~np.isin(kinds, (Kind.WALL, Kind.BURNING_WALL, Kind.EXIT)))
        assert self.at(rooms, *here)
        return self.at(rooms, *here) == self.at(rooms, *there)


STYLES = [
    {},
    {"angle": 30, "blur": "BICUBIC", "floor": "#f2ebe5"},
    {"angle": 45, "blur": "BOX", "cell": 0.03, "ink": "#2c3e50"},
    {"angle": 7, "blur": "BILINEAR", "cell": 0.08},
    {"angle": 90, "quality": 75},
    {"angle": 160, "quality": 85, "floor": "#fff6d5", "ink": "#6b7280"},
]
in_every_style = pytest.mark.parametrize("style", STYLES, ids=str)


@in_every_style
@pytest.mark.parametrize(
    ("color", "thickness"),
    [("#a0a0a0", 0.2), ("#c8c8c8", 0.45), ("#9cf", 0.1), ("orange", 0.15), ("black", 0.012)],
)
def test_a_line_is_an_unbroken_wall(tmp_path, style, color, thickness):
    hall = Sketch(**style).box(0, -3.5, thickness, 3.5, color)
    kinds = hall.read(tmp_path)
    assert not hall.joins(kinds, (-2, 0), (2, 0))
    assert marks(kinds) == {Kind.EXIT: 1}


@in_every_style
@pytest.mark.parametrize("color", ["black", "#a0a0a0"])
def test_a_door_keeps_its_width_and_the_floor_stays_clear(tmp_path, style, color):
    hall = Sketch(**style).box(0, -3.5, 0.2, -0.45, color).box(0, 0.45, 0.2, 3.5, color)
    kinds = hall.box(1.5, -2, 4, 2, "#dde8f5").read(tmp_path)
    room = ndimage.distance_transform_edt(kinds != Kind.WALL) * hall.cell
    assert max(hall.at(room, 0.1, y) for y in (-0.04, 0, 0.04)) >= 0.45 - hall.cell
    for x in (*np.arange(-4.7, -0.3, 0.1), *np.arange(0.5, 4.7, 0.1)):
        assert all(hall.at(room, x, y) for y in np.arange(-3.2, 3.2, 0.1))


@in_every_style
@pytest.mark.parametrize("color", ["#aaaaaa", "#add8e6"])
def test_a_window_is_shut(tmp_path, style, color):
    hall = Sketch(**style).box(1, 3.45, 2, 3.75, "white").box(1, 3.57, 2, 3.63, color)
    assert not hall.joins(hall.read(tmp_path), (0, 0), (0, 4.5))


def test_the_grain_of_a_scan_is_no_wall_but_a_pencil_line_is(tmp_path):
    grey = np.random.default_rng(1).normal(230, 6, (200, 200))
    grey[:, 100] -= 70
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(tmp_path / "scan.png")
    kinds = picture_kinds(tmp_path / "scan.png", {}, 0.05)
    assert kinds[:, 100].all()
    assert np.count_nonzero(kinds) < 210


def test_a_line_crosses_occupied_floor_unless_the_legend_lists_it(tmp_path):
    hall = Sketch(floor="#ff00ff").box(0, -3.5, 0.012, 3.5, "black")
    assert not hall.joins(hall.read(tmp_path, {"#ff00ff": Kind.OCCUPIED}), (-2, 0), (2, 0))
    hall = Sketch(angle=20).box(0, -3.5, 0.07, 3.5, "#909090")
    assert hall.joins(hall.read(tmp_path, {"#909090": Kind.FLOOR}), (-2, 0), (2, 0))


@in_every_style
@pytest.mark.parametrize(("color", "burning"), [("red", {Kind.BURNING_WALL: 1}), ("#8c0028", {})])
def test_a_red_stroke_is_a_wall_and_a_red_blob_a_fire(tmp_path, style, color, burning):
    hall = Sketch(**style).box(0, -3.5, 0.2, 3.5, color).disc(3, 2, 0.12, "red")
    kinds = hall.read(tmp_path)
    assert not hall.joins(kinds, (-2, 0), (2, 0))
    assert marks(kinds) == {Kind.EXIT: 1, Kind.FIRE: 1} | burning


@in_every_style
@pytest.mark.parametrize("ink", ["#8c0028", "#e00000"])
def test_walls_that_are_all_red_do_not_burn(tmp_path, style, ink):
    hall = Sketch(**style | {"ink": ink})
    kinds = hall.read(tmp_path)
    assert marks(kinds) == {Kind.EXIT: 1}
    assert not hall.joins(kinds, (0, 0), (0, 4.5))


def test_a_fire_may_touch_a_maroon_wall_and_a_maroon_pillar_is_none(tmp_path):
    hall = Sketch(ink="#8c0028").disc(0, 3.3, 0.3, "red").disc(0, 0, 0.3, "#8c0028")
    kinds = hall.read(tmp_path)
    assert (hall.at(kinds, 0, 3.3), hall.at(kinds, 0, 0)) == (Kind.FIRE, Kind.WALL)


@in_every_style
def test_plants_are_no_exits(tmp_path, style):
    hall, leaf = Sketch(**style), "#46a046"
    hall.disc(0, 0, 0.3, leaf).disc(2, 3.2, 0.32, leaf).disc(4.7, -3.2, 0.3, leaf)
    hall.box(-3, -3.5, -1, -3.1, leaf).box(4.5, 3, 5, 3.5, leaf).disc(5.6, 0, 0.4, leaf)
    hall.box(-3, -1, -1.5, -0.4, "black").box(-2.95, -0.95, -1.55, -0.45, leaf)
    hall.disc(4.7, 1, 0.3, leaf).box(3.6, 0, 4.4, 2, "black")
    kinds = hall.read(tmp_path)
    assert (marks(kinds), hall.at(kinds, -5.1, 1.6)) == ({Kind.EXIT: 1}, Kind.EXIT)


@in_every_style
def test_a_green_room_or_partition_is_no_exit(tmp_path, style):
    hall = Sketch(**style).box(2.8, 1.3, 5, 3.5, "black").box(3, 1.5, 5, 3.5, "#90ee90")
    kinds = hall.box(0, -3.5, 0.2, 3.5, "green").read(tmp_path)
    assert (marks(kinds), hall.at(kinds, 4, 2.5)) == ({Kind.EXIT: 1}, Kind.FLOOR)
    assert not hall.joins(kinds, (-2, 0), (2, 0))


@in_every_style
def test_exits_as_people_paint_them(tmp_path, style):
    hall = Sketch(**style)
    for left in (-4, -2, 0, 2):
        hall.box(left, 3.45, left + 1, 3.75, "white")
    hall.disc(-3.5, 3.6, 0.3, "lime").box(-2.1, 3.7, -0.9, 4, "#22b14c")
    hall.box(0.15, 3.5, 0.85, 3.7, "green").box(1.9, 3, 3.1, 4.2, "lime")
    hall.box(5, -3.5, 5.2, -2.5, "#22b14c").disc(0, -3.6, 0.5, "#22b14c")
    assert marks(hall.read(tmp_path)) == {Kind.EXIT: 7}


def test_the_only_green_standing_free_is_a_question_that_a_legend_answers(tmp_path):
    hall = Sketch().box(-5.2, 1, -5, 2.2, "black").disc(1, 2, 0.3, "#46a046")
    with pytest.raises(PlanError, match=r'pixel 15\d, 17\d \(x = 7.7 m, y = 4.8 m.*" = "exit"'):
        hall.read(tmp_path)
    assert marks(hall.read(tmp_path, {"#46a046": Kind.EXIT})) == {Kind.EXIT: 1}
    assert marks(hall.read(tmp_path, {"#46a046": Kind.FLOOR})) == {}


def test_specks_are_no_marks_but_a_red_one_is_never_dropped_in_silence(tmp_path):
    pixels = np.pad(np.full((40, 40, 3), 255, np.uint8), ((2, 2), (2, 2), (0, 0)))
    pixels[1, 9], pixels[9, 9], pixels[20, 20] = (0, 255, 0), (0, 255, 0), (0, 0, 255)
    Image.fromarray(pixels).save(path := tmp_path / "a.png")
    assert marks(picture_kinds(path, {"#0000ff": Kind.STAIR_UP}, 0.05)) == {}
    pixels[30, 30] = 255, 0, 0
    Image.fromarray(pixels).save(path)
    with pytest.raises(PlanError, match=r"red at pixel 30, 30 .*too small"):
        picture_kinds(path, {}, 0.05)
    assert marks(picture_kinds(path, {"#ff0000": Kind.FIRE}, 0.05)) == {Kind.FIRE: 1}


@in_every_style
def test_a_seam_between_two_colours_is_no_third(tmp_path, style):
    hall = Sketch(**style).box(0, 0, 2, 2, "red").box(2, 0, 4, 2, "yellow")
    legend = {"#ff0000": Kind.STAIR_UP, "#ffff00": Kind.PERSON, "#ff8000": Kind.EXIT}
    legend["#006eff"] = Kind.STAIR_DOWN
    assert marks(hall.read(tmp_path, legend)) == {Kind.EXIT: 1, Kind.STAIR_UP: 1, Kind.PERSON: 1}


@pytest.mark.parametrize("ending", ["png", "jpg"])
@pytest.mark.parametrize(
    ("scale", "blur"), [(0.75, "LANCZOS"), (0.4, "BICUBIC"), (0.6, "BOX"), (1.3, "LANCZOS")]
)
def test_the_library_keeps_its_marks_when_resized(tmp_path, scale, blur, ending):
    legend = {"#ff9600": Kind.STAIR_UP, "#006eff": Kind.STAIR_DOWN}
    floors = {"ground": {Kind.EXIT: 3, Kind.STAIR_UP: 2}, "upper": {Kind.STAIR_DOWN: 2}}
    for name, expected in floors.items():
        image = Image.open(LIBRARY / f"{name}.png").convert("RGB")
        resized = ImageOps.scale(image, scale, Image.Resampling[blur])
        resized.save(path := tmp_path / f"{name}.{ending}")
        assert marks(picture_kinds(path, legend, 0.05 / scale)) == expected
