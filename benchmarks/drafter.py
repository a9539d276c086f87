"""Draws a random office as a drafter would, in one of many styles, and knows its true walls."""

import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FINE = 3  # pixels drawn for each that is saved
MARGIN = 2.5  # m
NAMES = ("Office", "MEETING", "Store 12", "Kitchen", "3.4 x 4.1 m", "BEDROOM 2")


class Style(NamedTuple):
    walls: str = "black"  # a colour, or "hollow", "hatched" or "single"
    cell: float = 0.025
    angle: float = 0
    pen: float = 1.0  # pixels
    ink: str = "black"
    floor: str = "white"
    quality: int | None = None  # of a JPEG
    leaf: float = 0  # m thick
    sills: bool = False
    chains: bool = False  # of dimensions, whose extension lines reach the walls


class Office:
    """Rooms on both sides of a corridor, with the way out at its west end. Points are x + y j."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.walls, self.windows, self.screens, self.doors, self.rooms = [], [], [], [], []
        uniform = self.random.uniform
        self.width, south, north = uniform(11, 15), uniform(3.6, 5), uniform(3.6, 5)
        self.height, self.outer, self.inner = (
            south + 1.7 + north,
            uniform(0.2, 0.4),
            uniform(0.1, 0.2),
        )
        self.exit = complex(0, south + 0.85)
        self._wall(0, 1j * self.height, self.outer, [(south + 0.4, 0.9, "door")])
        self._wall(
            self.width, self.width + 1j * self.height, self.outer, [(south + 0.3, 1.1, "window")]
        )
        self._row(south, 0)
        self._row(south + 1.7, self.height)

    def _row(self, front, back):
        uniform, count = self.random.uniform, self.random.choice([2, 3])
        edges = [
            self.width * (n + uniform(-0.12, 0.12) * (0 < n < count)) / count
            for n in range(count + 1)
        ]
        inward = 1j * np.sign(back - front)
        doors, windows = [], []
        for left, right in pairwise(edges):
            doors.append((uniform(left + 0.4, left + 1), uniform(0.75, 1), "door"))
            windows.append((uniform(left + 0.6, left + 1.2), uniform(0.9, 1.8), "window"))
            self.rooms.append((left + 1j * front, right - left, inward, abs(back - front)))
            if left:
                ends = left + 1j * front, left + 1j * back
                kind = self.random.choice(["wall", "wall", "window", "screen"])
                if kind == "screen":
                    self.screens.append(ends)
                else:
                    self._wall(*ends, self.inner, [(0.9, 1.2, "window")] * (kind == "window"))
        self._wall(1j * front, self.width + 1j * front, self.inner, doors, inward)
        self._wall(1j * back, self.width + 1j * back, self.outer, windows)

    def _wall(self, start, end, thickness, gaps, inward=1):
        heading = (end - start) / abs(end - start)
        at = start - heading * (thickness / 2 if thickness == self.outer else 0)
        for offset, length, kind in gaps:
            near, far = start + heading * offset, start + heading * (offset + length)
            self.walls.append((at, near, thickness))
            if kind == "door":
                hinge, tip = self.random.sample([near, far], 2)
                self.doors.append((hinge, tip, thickness, inward))
            else:
                self.windows.append((near, far, thickness))
            at = far
        self.walls.append(
            (at, end + heading * (thickness / 2 if thickness == self.outer else 0), thickness)
        )

    def barriers(self):
        """Points along the middle of all that nobody passes."""
        lines = [line[:2] for line in (*self.walls, *self.windows, *self.screens)]
        return np.concatenate([np.linspace(a, b, int(abs(b - a) * 20) + 6)[3:-3] for a, b in lines])


class Sheet:
    def __init__(self, office, style):
        self.office, self.style, self.random = office, style, random.Random(office.width)
        self.turn = np.exp(1j * np.radians(style.angle))
        corners = self.turn * np.array(
            [0, office.width, 1j * office.height, office.width + 1j * office.height]
        )
        self.origin = complex(MARGIN - corners.real.min(), MARGIN - corners.imag.min())
        self.size = [
            round((np.ptp(axis) + 2 * MARGIN) / style.cell) for axis in (corners.real, corners.imag)
        ]
        self.image = Image.new("RGB", [side * FINE for side in self.size], "white")
        self.pen = ImageDraw.Draw(self.image)

    def metres(self, points):
        return np.asarray(points) * self.turn + self.origin

    def pixels(self, points):
        at = self.metres(points) / self.style.cell * FINE
        return [(point.real, self.image.height - point.imag) for point in at]

    def line(self, *points, color=None, pen=None):
        self.pen.line(
            self.pixels(points), color or self.style.ink, round((pen or self.style.pen) * FINE)
        )

    def box(self, start, end, thickness, fill=None, outline=False):
        side = 0.5j * thickness * (end - start) / abs(end - start)
        corners = [start - side, start + side, end + side, end - side]
        if fill:
            self.pen.polygon(self.pixels(corners), fill)
        if outline:
            self.line(*corners, corners[0])

    def arc(self, centre, start, degrees):
        self.line(*(centre + start * np.exp(1j * np.radians(np.linspace(0, degrees, 40)))))

    def text(self, at, words):
        font = ImageFont.load_default(self.random.uniform(0.25, 0.36) / self.style.cell * FINE)
        self.pen.text(self.pixels([at])[0], words, self.style.ink, font, "mm")

    def save(self, path):
        path = path.with_suffix(".jpg" if self.style.quality else ".png")
        self.image.resize(self.size, Image.Resampling.LANCZOS).save(
            path, quality=self.style.quality or 0, compress_level=1
        )
        return path

    def bare(self):
        """Only what nobody passes, all in black."""
        for start, end, thickness in (*self.office.walls, *self.office.windows):
            self.box(start, end, 0.06 if self.style.walls == "single" else thickness, "black")
        for start, end in self.office.screens:
            self.box(start, end, 0.06, "black")
        return self

    def drafted(self):
        office = self.office
        self.box(
            0.5j * office.height,
            office.width + 0.5j * office.height,
            office.height,
            self.style.floor,
        )
        for room in office.rooms:
            self._furnish(*room)
        self._walls()
        for start, end, thickness in office.windows:
            self.box(start, end, thickness * (self.style.walls != "single"), "white", True)
            self.line(start, end)
        for start, end in office.screens:
            self.line(start, end)
        for door in office.doors:
            self._door(*door)
        if self.style.chains:
            self._chain([0, office.width], -1.6j)
            partitions = [at.real for at, _, inward, _ in office.rooms if inward == -1j]
            self._chain([*partitions, office.width], -1j)
        else:
            self._dimension(-1j, office.width - 1j, 0.8j)
        self._dimension(office.width + 1, office.width + 1 + 1j * office.height, -0.8)
        self.text(office.width / 2 + 1j * (office.height + 1.2), "GROUND FLOOR PLAN")
        return self

    def _walls(self):
        kind, edge = self.style.walls, 2 * self.style.pen * self.style.cell
        for start, end, thickness in self.office.walls:
            if kind == "single":
                self.line(start, end, pen=1.5 * self.style.pen)
            elif kind in ("hollow", "hatched"):
                self.box(start, end, thickness, outline=True)
            else:
                self.box(start, end, thickness, kind)
        for start, end, thickness in self.office.walls if kind in ("hollow", "hatched") else ():
            heading = (end - start) / abs(end - start)
            if thickness > edge:
                self.box(
                    start + heading * edge / 2,
                    end - heading * edge / 2,
                    thickness - edge / 2,
                    "white",
                )
            slant = heading * thickness / 2 * (1 + 1j)
            for offset in (
                np.arange(thickness, abs(end - start) - thickness, 0.15)
                if kind == "hatched"
                else ()
            ):
                self.line(start + heading * offset - slant, start + heading * offset + slant)

    def _door(self, hinge, tip, thickness, inward):
        thickness *= self.style.walls != "single"
        if self.style.sills:
            self.box(hinge, tip, thickness, outline=True)
        way, hinge = tip - hinge, hinge + inward * thickness / 2
        leaf = inward * abs(way)
        self.arc(hinge, way, np.degrees(np.angle(leaf / way)))
        aside = way / abs(way) * self.style.leaf / 2
        self.box(hinge + aside, hinge + aside + leaf, self.style.leaf, "white", True)

    def _dimension(self, start, end, toward=0):
        self.line(start, end)
        tick = (end - start) / abs(end - start) * 0.09 * (1 + 1j)
        for point in (start, end):
            self.line(point - tick, point + tick, pen=1.5 * self.style.pen)
            self.line(point - toward / 4, point + toward * 0.7)
        self.text((start + end) / 2 + tick * 2j * (1 - 1j), f"{abs(end - start):.2f}")

    def _chain(self, places, offset):
        for start, end in pairwise(places):
            self._dimension(start + offset, end + offset)
        face = 0.5j * self.office.outer * (self.style.walls != "single")
        for place in places:
            self.line(place + offset - 0.2j, place - face)

    def _furnish(self, corner, width, inward, depth):
        def at(x, y):
            return corner + x + inward * y

        back, east = depth - self.office.outer / 2, width - self.office.inner / 2
        kind = self.random.choice(["bed", "table", "counter", "tiles", "stair", "dimension"])
        if kind == "bed":
            self.box(at(east - 1.3, back), at(east - 1.3, back - 2), 1.5, "white", True)
            for x in (-1.65, -0.95):
                self.box(at(east + x, back - 0.1), at(east + x, back - 0.45), 0.55, outline=True)
            self.box(at(east - 0.3, 0.1), at(east - 0.3, 1.3), 0.6, "white", True)
        elif kind == "table":
            self.arc(at(width / 2, back - 1.3), 0.55, 360)
            for side in (1, -1, 1j, -1j):
                seat = at(width / 2, back - 1.3) + side * 0.65
                self.box(seat, seat + side * 0.42, 0.42, outline=True)
        elif kind == "counter":
            self.line(
                at(0, back - 0.6), at(east - 0.6, back - 0.6), at(east - 0.6, 1.2), at(east, 1.2)
            )
            self.box(at(1, back - 0.3), at(1.7, back - 0.3), 0.4, outline=True)
        elif kind == "tiles":
            for x in np.arange(0.4, width - 0.2, 0.4):
                self.line(at(x, 0), at(x, depth), color="#b0b0b0")
            for y in np.arange(0.4, depth - 0.2, 0.4):
                self.line(at(0, y), at(width, y), color="#b0b0b0")
        elif kind == "stair":
            for x in np.arange(9) * 0.27:
                self.line(at(east - 1 - x, back - 1.1), at(east - 1 - x, back))
            self.line(at(east - 1, back - 1.1), at(east - 1 - 8 * 0.27, back - 1.1))
        else:
            self._dimension(at(0.3, back - 0.9), at(width - 0.3, back - 0.9))
        self.text(at(width / 2, 1.45), self.random.choice(NAMES))
