"""A drawing's ink, as solid walls and light lines. A point is a complex number: column + row j."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gridescape.buildings.masks import widened
from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.lines import Levels, opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches, Places, places

Points = NDArray[np.complex128]

AROUND = 1j ** np.arange(4)  # a step to each side
THINNEST_WALL = 0.07  # m
WALL_TONE = 0.7  # of the darkest walls' darkness
SOLID_SHARE = 0.1  # of all ink
MINOR = 0.15  # of the largest piece of ink
EVEN = 12  # how little the darkness within a pale wall varies
SHORTEST_PALE_WALL, LARGEST_SYMBOL = 1.2, 2.0  # m
BOLD_WIDTH = 1.7  # pixels
SMALLEST_PIER = 0.035  # m²; an arrowhead or a tick is smaller


@dataclass(frozen=True, eq=False)
class Ink:
    """No mask is set along the sheet's edge."""

    mask: Mask
    solid: Mask  # too thick and too dark to be a line
    firm: Mask  # the same, with thin walls that a coarse picture cannot tell from bold lines
    fixed: Mask  # marks, which are solid however they look
    darkness: Levels
    cell: float

    @classmethod
    def sorted(cls, mask: Mask, fixed: Mask, darkness: Levels, cell: float) -> "Ink":
        side = max(round(THINNEST_WALL / cell), 3)
        thick = opened(darkness * mask, side)
        tones = thick[thick > 0]
        tone = WALL_TONE * (np.percentile(tones, 90) if len(tones) else 255)
        solid = thick >= tone
        even = Patches(opened((thick > 0) & ~solid & (darkness - thick < EVEN), side))
        solid[even.pixels(even.lengths * cell >= SHORTEST_PALE_WALL)] = True
        bits = Patches(solid)
        solid[bits.pixels(bits.areas * cell**2 < SMALLEST_PIER)] = False
        solid |= fixed
        is_coarse = 2 * cell >= THINNEST_WALL
        firm = (
            _with_bold_lines(solid, mask, darkness, tone / WALL_TONE, cell) if is_coarse else solid
        )
        return cls(mask | fixed, solid, firm, fixed, darkness, cell)

    def pixels(self, metres: float, at_least: float = 1) -> int:
        return round(max(metres / self.cell, at_least))

    @cached_property
    def light(self) -> Mask:
        """Not counting the ragged rim of what is solid."""
        return self.mask & ~widened(self.solid)

    @cached_property
    def structure(self) -> Mask:
        """What is solid, and too long to be a symbol."""
        pieces, found = Patches(self.solid), np.zeros_like(self.solid)
        found[pieces.pixels(pieces.lengths * self.cell >= LARGEST_SYMBOL)] = True
        return found

    @cached_property
    def has_structure(self) -> bool:
        """Whether walls are drawn solid here, and not hollow, hatched or as single lines."""
        least = SOLID_SHARE * np.count_nonzero(self.mask)
        if np.count_nonzero(self.structure) <= least:
            return False
        pieces = Patches(self.mask)
        is_plan = pieces.areas >= MINOR * pieces.areas.max(initial=0)  # and no letter of a title
        return bool(pieces.total(self.structure[pieces.at])[is_plan].sum() > least)

    @cached_property
    def near(self) -> Mask:
        """Within a pixel of ink."""
        return widened(self.mask)

    @cached_property
    def grain(self) -> NDArray[np.complex64]:
        """The square of each light line's direction. It is short where lines cross or curl."""
        at = places(widened(self.light) & ~self.solid)
        grain = np.zeros(self.mask.shape, np.complex64)
        lines = np.where(self.solid, 0, self.darkness).astype(np.float32)
        down, across = (ndimage.sobel(lines, axis)[at] for axis in (0, 1))
        slopes = np.square(down - 1j * across) * ~widened(widened(self.solid))[at]
        grain[at] = np.abs(slopes)
        strength = ndimage.gaussian_filter(grain.real, 1.5, truncate=2.5)[at]
        grain[at] = slopes
        mean = ndimage.gaussian_filter(grain, 1.5, truncate=2.5)[at]
        grain[at] = mean / np.maximum(strength, 1)
        return grain

    def crests(self, points: Points, normals: Points | complex) -> Floats:
        """By how much a line at each point is darker than both its sides, as a share of its own."""
        reach = self.pixels(0.06, 3)
        profile = [sampled(self.darkness, points + normals * n) for n in range(-reach, reach + 1)]
        peak = np.max(profile[reach - 1 : reach + 2], axis=0).astype(float)
        sides = np.maximum(np.min(profile[:reach], axis=0), np.min(profile[reach + 1 :], axis=0))
        return np.asarray((peak - sides) / np.maximum(peak - self.paper, EVEN))

    def weights(self, points: Points, heading: complex) -> Floats:
        """The usual darkness of some lines, summed across them. The last axis runs along."""
        across = sampled(self.darkness, np.add.outer(1j * heading * steps(-2, 2), points))
        return np.asarray(np.median((across - self.paper).clip(0).sum(axis=0), axis=-1))

    @cached_property
    def paper(self) -> float:
        """The darkness of most of the floor and the page."""
        return float(np.percentile(self.darkness[::5, ::5], 40))

    def without(self, gone: Mask) -> "Ink":
        darkness = np.where(gone, np.uint8(self.paper), self.darkness)
        masks = (each & ~gone for each in (self.mask, self.solid, self.firm, self.fixed))
        mask, solid, firm, fixed = masks
        return self._changed(mask=mask, solid=solid, firm=firm, fixed=fixed, darkness=darkness)

    def mended(self, cracks: Mask) -> "Ink":
        return self._changed(mask=self.mask | cracks)

    def firmed(self, walls: Mask) -> "Ink":
        return self._changed(firm=self.firm | walls)

    def _changed(self, **changes: Any) -> "Ink":
        """The lines that are left keep their grain, which is slow to find."""
        changed = replace(self, **changes)
        if "grain" in vars(self):
            vars(changed)["grain"] = self.grain
        return changed

    def runs_along(self, points: Points, heading: Points | complex, within: float = 20) -> Mask:
        """Whether a light line has this direction at each point, to within some degrees."""
        grain, least = sampled(self.grain, points), np.cos(np.radians(2 * within))
        found: Mask = (grain * np.conj(heading) ** 2).real > least * np.maximum(abs(grain), 0.4)
        return found


def _with_bold_lines(solid: Mask, mask: Mask, darkness: Levels, tone: float, cell: float) -> Mask:
    """Long ones, in the `tone` of the solid walls or in the darkest pen."""
    bold = _bold(darkness, max(tone, np.percentile(darkness[mask], 95) if mask.any() else 0))
    if np.count_nonzero(solid) >= SOLID_SHARE * np.count_nonzero(mask):
        bold |= _bold(darkness, tone)  # else what little is thick may be paler than tiles
    pieces, firm = Patches(solid | (bold & mask)), solid.copy()
    firm[pieces.pixels(pieces.lengths * cell >= SHORTEST_PALE_WALL)] = True
    return firm


def _bold(darkness: Levels, full: float) -> Mask:
    """Lines that hold nearly two pixels' worth of `full` ink, however they fall on the pixels."""
    ground = opened(darkness, 5)
    widths = 3 * ndimage.uniform_filter(darkness - ground, 3).astype(np.float32)
    is_spine = (widths >= BOLD_WIDTH * (full - ground)) & (darkness >= WALL_TONE * full)
    return widened(is_spine & ~widened(darkness > full + EVEN)) & (darkness >= full / 3)


def points_of(at: Places) -> Points:
    return at[1] + 1j * at[0]


def places_of(points: Points, shape: tuple[int, ...]) -> Places:
    """The nearest pixels. Beyond the sheet, those of its edge."""
    rows, columns = (
        np.minimum(np.maximum(axis + 0.5, 0), size - 1).astype(np.intp)
        for axis, size in zip((points.imag, points.real), shape, strict=True)
    )
    return rows, columns


def sampled(array: NDArray[Any], points: Points) -> NDArray[Any]:
    found: NDArray[Any] = array[places_of(points, array.shape)]
    return found


def met(mask: Mask, points: Points, axis: int = 0) -> Mask:
    """Where along a lattice a mask is met; for axis 1, where across it."""
    return np.asarray(sampled(mask, points).any(axis=axis))


def lattice(origin: complex, heading: complex, along: Floats, across: Floats) -> Points:
    """Points with a row for each step across a heading, and a column for each step along it."""
    points: Points = origin + heading * (along + 1j * across[:, None])
    return points


def steps(first: float, last: float, step: float = 1) -> Floats:
    return np.arange(first, last + step / 2, step, dtype=float)


def leading(flags: Mask, gap: int = 0) -> int:
    """How far the set flags run from the start, passing over gaps of up to so many."""
    marks = np.append(-1, np.flatnonzero(flags))
    breaks = np.flatnonzero(np.diff(marks) > gap + 1)
    return int(marks[breaks[0] if len(breaks) else -1]) + 1
