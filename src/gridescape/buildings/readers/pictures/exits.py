"""Green that no legend lists is an exit only where a door could be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridescape.buildings.errors import PlanError, needing_extra
from gridescape.buildings.masks import widened
from gridescape.buildings.questions import Answer, Question
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.pictures.colors import (
    GREY_TOLERANCE,
    Channels,
    Floats,
    Swatch,
    channels,
    is_among,
    is_dark,
)
from gridescape.buildings.readers.pictures.marks import Sheet, paint_patch, without_blends
from gridescape.buildings.readers.pictures.patches import (
    Mask,
    Patches,
    Places,
    color_of,
    described,
    is_on_edge,
    mask_in,
    places,
    window_around,
)

with needing_extra():
    from scipy import ndimage

NARROWEST, WIDEST, DEEPEST = 0.3, 6.0, 2.5  # m, of an exit's mark
THICKEST_WALL = 0.7  # m
TOUCHING, NEAR = 0.15, 0.5  # m, from a mark to a jamb
SAME_GREEN = 60  # in RGB
ANGLES = np.radians(np.arange(0, 180, 3))
HEADINGS = np.stack([np.sin(ANGLES), np.cos(ANGLES)], axis=1)
WAYS_OUT = (Kind.EXIT, Kind.STAIR_UP, Kind.STAIR_DOWN)


def read_greens(sheet: Sheet, swatches: list[Swatch]) -> None:
    is_green = sheet.paints == Kind.EXIT.value
    if not is_green.any():
        return
    greens = Patches(without_blends(sheet.pixels, is_green))
    listed = np.array([swatch.rgb for swatch in swatches], np.int16)
    is_wall, doubtful = (sheet.kinds == Kind.WALL) & ~is_green, []
    rims = places(widened(greens.mask) & is_wall)
    is_wall[rims] = is_dark(channels(sheet.pixels[rims]))  # a blurred rim reads as a pale line
    is_wall |= sheet.kinds == Kind.BURNING_WALL
    patches = [
        (at, Green.around(at, is_wall, sheet.cell)) for at in greens.each(~sheet.is_speck(greens))
    ]
    tints = np.zeros_like(is_green)
    for at, green in patches:
        tints[at] = green.is_a_tint()
    for at, green in patches:
        if not green.could_be_a_mark() or _is_part_of_a_tint(sheet, at, tints):
            continue
        if green.is_in_an_opening():
            paint_patch(sheet, at, Kind.EXIT)
        elif green.length * sheet.cell <= WIDEST:
            doubtful.append(at)
    doubtful = [at for at in doubtful if not _is_listed(sheet, at, listed)]
    if doubtful and not np.isin(sheet.kinds, WAYS_OUT).any():
        place, color = described(sheet.pixels, doubtful[0], sheet.cell)
        message = (
            f"the green at {place} is not in a wall or an opening, so it may be a plant and no "
            f'exit. Add {color} = "exit" or {color} = "floor" to the [legend] of a plan, '
            "or paint the exit across its doorway"
        )
        as_plant = Answer("A plant", "legend", {color.strip('"'): "floor"})
        raise PlanError(
            Question(message, f"is the green at {place} a plant, and no exit?", [as_plant])
        )


def _is_part_of_a_tint(sheet: Sheet, at: Places, tints: Mask) -> bool:
    """The colour of a room or a lawn may run on under a window, whose lines cut strips from it."""
    window = window_around(at, round(THICKEST_WALL / sheet.cell))
    beside = channels(np.unique(sheet.pixels[window][tints[window]]))
    return bool(is_among(beside, color_of(sheet.pixels, at)[None], GREY_TOLERANCE).any())


def _is_listed(sheet: Sheet, at: Places, listed: Channels) -> bool:
    """A stray shade of a colour that the legend has already explained."""
    return bool(is_among(color_of(sheet.pixels, at)[None], listed, SAME_GREEN)[0])


@dataclass(frozen=True)
class Green:
    """A green patch and the walls around it. Its box is the smallest that holds it, in pixels."""

    mask: Mask
    walls: Mask
    cell: float
    is_on_edge: bool
    points: Floats  # of its outline, from the box's centre
    centre: Floats
    heading: Floats
    length: float
    depth: float

    @classmethod
    def around(cls, at: Places, is_wall: Mask, cell: float) -> "Green":
        window = window_around(at, int(2 * NEAR / cell) + 4)
        mask = mask_in(window, at, is_wall[window].shape)
        ndimage.binary_fill_holes(mask.copy(), output=mask)  # such as lettering
        points = np.transpose(places(mask & ~ndimage.binary_erosion(mask))).astype(float)
        along = points @ HEADINGS.T
        lengths, middles = np.ptp(along, axis=0) + 1, (along.min(axis=0) + along.max(axis=0)) / 2
        across = np.roll(np.arange(len(ANGLES)), len(ANGLES) // 2)
        best = np.argmin(np.where(lengths >= lengths[across], lengths * lengths[across], np.inf))
        centre = middles[best] * HEADINGS[best] + middles[across[best]] * HEADINGS[across[best]]
        on_edge = is_on_edge(at, is_wall.shape)
        box = HEADINGS[best], lengths[best], lengths[across[best]]
        return cls(mask, is_wall[window] & ~mask, cell, on_edge, points - centre, centre, *box)

    def pixels(self, metres: float, at_least: int = 2) -> float:
        return max(metres / self.cell, at_least)

    @property
    def fullness(self) -> float:
        """Of its box: 1 for a rectangle and 0.79 for a disc."""
        return np.count_nonzero(self.mask) / (self.length * self.depth)

    def could_be_a_mark(self) -> bool:
        """A lawn, a tinted room or a run of green walls could not."""
        if self.length * self.cell < NARROWEST or self.depth > self.pixels(DEEPEST, 3):
            return False
        if self.depth <= self.pixels(THICKEST_WALL, 3):
            return True
        rim = ndimage.binary_dilation(self.mask, iterations=2) & ~self.mask
        is_room = self.walls[rim].mean() > 0.55 if rim.any() else True
        return self.fullness > 0.5 and not is_room

    def is_a_tint(self) -> bool:
        return self.depth > self.pixels(THICKEST_WALL, 3) and not self.could_be_a_mark()

    def is_in_an_opening(self) -> bool:
        """A compact patch must cut a wall in two. A bar need only lie between walls."""
        is_square = 4 < self.length < 1.3 * self.depth and not self.is_on_edge
        if is_square or (self.fullness < 0.86 and self.length < 2.5 * self.depth):
            return self._jambs(NEAR) >= 2 and any(map(self._cuts_a_wall, HEADINGS))
        if self.is_on_edge or self._in_line(self.heading, NEAR):
            return True
        is_between = self._in_line(self.heading, TOUCHING) or self._jambs(TOUCHING) >= 2
        return is_between and self.length <= self.pixels(WIDEST)

    def _jambs(self, within: float) -> int:
        """How many separate walls come this near, not counting small things such as a pot."""
        extent = self.pixels(within) + self.pixels(NEAR)
        pieces, distance = self._walls_within(extent), self.distance
        is_near = pieces.total(distance[pieces.at] <= self.pixels(within)) > 0
        is_long = pieces.total(distance[pieces.at] >= extent - self.pixels(NEAR) / 2) > 0
        return int(np.count_nonzero(is_near & is_long))

    def _cuts_a_wall(self, heading: Floats) -> bool:
        """Whether walls lead up to both ends, and none of them merely passes by."""
        if not self._in_line(heading, NEAR):
            return False
        pieces = self._walls_within(self.pixels(NEAR))
        along = (np.transpose(pieces.at) - self.centre) @ heading
        end = np.abs(self.points @ heading).max()
        return not (pieces.total(along > end) * pieces.total(along < -end)).any()

    def _walls_within(self, reach: float) -> Patches:
        return Patches(self.walls & (self.distance <= reach))

    @cached_property
    def distance(self) -> Floats:
        return np.asarray(ndimage.distance_transform_edt(~self.mask))

    def _in_line(self, heading: Floats, metres: float) -> bool:
        """Whether a wall starts within so far of each end, and runs straight on for as far."""
        normal, run = np.array([heading[1], -heading[0]]), round(self.pixels(metres))
        half_length, half_depth = (np.abs(self.points @ to).max() for to in (heading, normal))
        steps = np.outer([1, -1], half_length + np.arange(1, 2 * run + 1))
        offsets = np.linspace(-0.7, 0.7, 2 * int(half_depth) + 1) * half_depth
        rays = self.centre + steps[..., None] * heading + offsets[:, None, None, None] * normal
        hits = ndimage.map_coordinates(self.walls, np.moveaxis(rays, -1, 0), order=0)
        return bool((hits.sum(axis=2) >= run).all(axis=1).any())
