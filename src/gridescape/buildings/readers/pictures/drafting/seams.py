"""Finds where light lines are all that part two spaces, and what they look like there."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gridescape.buildings.masks import SIDES, Labels
from gridescape.buildings.readers.pictures.drafting.ink import (
    Ink,
    Points,
    points_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.drafting.patterns import GOING
from gridescape.buildings.readers.pictures.drafting.spaces import spread
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke
from gridescape.buildings.readers.pictures.patches import Mask, Patches, among, moved, places

THICKEST, SHORTEST = 0.5, 0.55  # m
THICKEST_LINE = 0.07  # m
SLIDING = (1.2, 5.0)  # m, from jamb to jamb
STAGGER = 0.02  # m by which one sliding leaf stands before the next


class Seam(NamedTuple):
    spaces: tuple[int, int]
    points: Points
    line: Stroke  # that fits them best
    is_one_line: bool  # a window or a hollow wall has more

    @property
    def length(self) -> float:
        """Round any bends."""
        return max(len(self.points), self.line.length)

    @property
    def middle(self) -> complex:
        return complex(self.points[abs(self.points - self.points.mean()).argmin()])


def find_seams(ink: Ink, labels: Labels, walls: Mask, shut: Mask) -> list[Seam]:
    """Between the numbered spaces. No firm wall and nothing that is `shut` lies in one."""
    spaces, found = labels.copy(), []
    spread(spaces, ~ink.firm & ~shut, ink.pixels(THICKEST / 2) + 1)
    at = places((spaces > 0) & ~shut & (labels == 0))
    beside = np.stack([spaces[moved(at, step, spaces.shape)] for step in SIDES])
    others = np.zeros_like(spaces)
    others[at] = np.where(beside < spaces[at], beside, 0).max(axis=0)
    runs = Patches(others > 0)
    pairs = others[runs.at], spaces[runs.at]
    keys, owners = np.unique([runs.owners, *pairs], axis=1, return_inverse=True)
    order, ends = np.argsort(owners.ravel()), np.bincount(owners.ravel()).cumsum()
    for (_, first, second), chosen in zip(keys.T, np.split(order, ends)[:-1], strict=True):
        points = points_of(among(runs.at, chosen))
        if (line := Stroke.through(points)).length * ink.cell >= SHORTEST:
            found.append(Seam((int(first), int(second)), points, line, _is_thin(ink, walls, line)))
    return found


def spans_a_gap(ink: Ink, seam: Seam) -> bool:
    """It runs straight from one firm wall to another."""
    line, reach = seam.line, ink.pixels(0.25, 4)
    is_straight = abs(((seam.points - line.start) / line.heading).imag).max() * ink.cell < 0.2
    ends = (end.onward(steps(-2, 2), 0, reach) for end in (line, line.reversed()))
    return bool(is_straight) and all(sampled(ink.firm, points).any() for points in ends)


def _is_thin(ink: Ink, walls: Mask, line: Stroke) -> bool:
    reach = ink.pixels(THICKEST / 2)
    is_inked = sampled(walls, line.spaced(steps(-reach, reach)))
    spans = len(is_inked) - is_inked.argmax(axis=0) - is_inked[::-1].argmax(axis=0)
    return bool(np.median(np.where(is_inked.any(axis=0), spans, 0)) <= ink.pixels(THICKEST_LINE, 3))


def is_sliding(ink: Ink, seam: Seam) -> bool:
    """Its leaves stand one before another, where the lines of a window run right through."""
    line, across = seam.line, steps(-ink.pixels(0.15, 3), ink.pixels(0.15, 3), 0.5)
    if not (SLIDING[0] <= line.length * ink.cell <= SLIDING[1] and spans_a_gap(ink, seam)):
        return False
    points = line.spaced(across, 120)
    tones = ndimage.map_coordinates(ink.darkness, [points.imag, points.real], float, order=1)
    tones = np.median((tones - tones.min(axis=0)).reshape(len(across), 12, 10), axis=2)
    weights = tones.sum(axis=0)
    middles = across @ tones / np.maximum(weights, 1)
    middles -= np.median(np.diff(middles)) * np.arange(len(middles))  # the stagger tilts the line
    order = np.argsort(middles)
    nearer, farther = order[:3], order[-3:]
    stagger = middles[farther].min() - middles[nearer].max()
    # Furniture against a window shifts its middle too, but adds ink in doing so.
    lighter, heavier = sorted(np.median(weights[each]) for each in (nearer, farther))
    return bool(heavier <= 1.2 * lighter and stagger >= max(STAGGER / ink.cell, 0.6))


def top_step(ink: Ink, seam: Seam, treads: list[Stroke]) -> Stroke | None:
    """The part of it that is the next tread of a flight, as at the edge of a split level."""
    for tread in treads if seam.is_one_line else ():
        offsets = (seam.points - tread.start) / tread.heading
        is_next = (offsets.real >= 0) & (offsets.real <= tread.length)
        is_next &= abs(abs(offsets.imag) * ink.cell - np.mean(GOING)) <= np.ptp(GOING)
        if np.count_nonzero(is_next) >= 0.65 * tread.length:
            step = Stroke.through(seam.points[is_next])
            if abs((step.heading / tread.heading).imag) < 0.1:
                return step
    return None
