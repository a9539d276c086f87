"""Finds lines that are about the building and not part of it: dimensions, grids and sections."""

import numpy as np
from scipy.spatial import ConvexHull

from gridescape.buildings.masks import widened
from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import (
    Ink,
    Points,
    leading,
    met,
    points_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke, traced
from gridescape.buildings.readers.pictures.drafting.thin_walls import DASH_GAP, THICKEST_WALL
from gridescape.buildings.readers.pictures.patches import Mask, Patches, places

OVERHANG = (0.2, 0.8)  # m by which a grid line runs on past the building, at its two ends
BOLDER = 1.45  # times the darkness of a grid line, at which it lies over something else
LONGEST_DASH = 2.0  # m
SMALLEST_SHARE = 0.25  # of the drawing, that a building fills
LONGEST_FIGURE = 2.0  # m
HEAD = 0.22  # m, the length of an arrowhead or a tick


def is_dimension(ink: Ink, stroke: Stroke, words: Mask | None) -> bool:
    """It has an arrowhead or a tick at each end, and a figure beside it if `words` are known."""
    if stroke.length < 4 * ink.pixels(HEAD):
        return False
    middle = steps(0.45 * stroke.length, 0.55 * stroke.length)
    beside = stroke.points(steps(-1, 1, 0.1) * ink.pixels(0.4), middle)
    has_figure = words is not None and bool(sampled(words, beside).any())
    if words is not None and not has_figure and not _touches_a_figure(ink, stroke):
        return False
    if sampled(ink.mask, stroke.spaced(_aside(ink))).any(axis=0).mean() > 0.4:
        return False  # a hollow wall
    return all(_has_mark(ink, end, has_figure) for end in (stroke, stroke.reversed()))


def _touches_a_figure(ink: Ink, stroke: Stroke) -> bool:
    """Such a figure is not found as a word. The ends of tiles touch a wall too, but all along."""
    before, middle, after = (
        met(ink.light, stroke.part(*shares).points(_aside(ink))).any()
        for shares in ((0.15, 0.3), (0.45, 0.55), (0.7, 0.85))
    )
    return bool(middle and not (before and after and stroke.length * ink.cell > LONGEST_FIGURE))


def _aside(ink: Ink) -> Floats:
    offsets = steps(3, ink.pixels(0.3, 5))
    return np.append(offsets, -offsets)


def is_dash(ink: Ink, stroke: Stroke) -> bool:
    """A dashed line shows what is overhead or imagined."""
    if stroke.length * ink.cell > LONGEST_DASH:
        return False
    ends = (end.onward(steps(-2, 2), 0, 3) for end in (stroke, stroke.reversed()))
    if all(sampled(ink.solid, points).any() for points in ends):
        return False  # it closes a gap
    dashes = []
    for end in (stroke, stroke.reversed()):
        points = end.onward(steps(-1, 1), 0, 4 * ink.pixels(LONGEST_DASH))
        is_on = met(ink.mask, points)
        is_on = is_on[: leading(is_on, ink.pixels(DASH_GAP))]
        edges = np.flatnonzero(np.diff(is_on, prepend=True, append=False))[1:]
        # Along a thin wall, the ends of tiles or of hatching lie in a row too, but across it.
        is_along = ink.runs_along(points[1], end.heading) | ink.has_structure
        dashes += [to - at for at, to in edges.reshape(-1, 2) if is_along[at:to].any()]
    return len(dashes) >= 3 and stroke.length <= 1.5 * np.percentile(dashes, 75) + 2


def setting_out(ink: Ink, strokes: list[Stroke]) -> set[Stroke]:
    """The parts of grid and section lines, which run on past the building at both ends."""
    found: set[Stroke] = set()
    if not ink.has_structure:
        return found
    building = points_of(places(ink.structure))[::7]
    starts, ends = (np.array([each.start for each in some]) for some in _both_ways(strokes))
    for stroke in strokes:
        if stroke in found or stroke.length * ink.cell < LONGEST_DASH:
            continue
        line = traced(
            ink, ink.near, stroke.start + stroke.heading * stroke.length / 2, stroke.heading
        )
        if tails := _tails(ink, line, building):
            usual = ink.weights(np.concatenate(tails), line.heading)
            offsets = (np.array([starts, ends]) - line.start) / line.heading
            is_on = (abs(offsets.imag) < 2) & (offsets.real > -3) & (offsets.real < line.length + 3)
            for part in (strokes[number] for number in np.flatnonzero(is_on.all(axis=0))):
                if ink.weights(part.axis, part.heading) <= BOLDER * usual:
                    found.add(part)
    return found


def _both_ways(strokes: list[Stroke]) -> tuple[list[Stroke], list[Stroke]]:
    return strokes, [each.reversed() for each in strokes]


def _tails(ink: Ink, line: Stroke, building: Points) -> list[Points]:
    """Its two ends, if they lie beyond all walls, or beyond several that it runs right through."""
    course = line.axis
    walls = np.flatnonzero(sampled(ink.structure, course))
    if np.count_nonzero(np.diff(walls) * ink.cell > THICKEST_WALL):
        first, last = walls[0], walls[-1]
    else:
        first, last = np.percentile(((building - line.start) / line.heading).real, (1, 99))
    shorter, longer = sorted((first * ink.cell, (len(course) - last) * ink.cell))
    if shorter < OVERHANG[0] or longer < OVERHANG[1]:
        return []
    if any(_meets_a_line(ink, end) for end in (line, line.reversed())):
        return []
    return [course[: int(first)], course[int(last) + 1 :]]


def _meets_a_line(ink: Ink, line: Stroke) -> bool:
    """As one thin wall meets another."""
    across = steps(3, ink.pixels(LONGEST_DASH / 2))
    sides = (
        sampled(ink.mask, line.onward(side * across, -ink.pixels(0.3, 4), 1)) for side in (1, -1)
    )
    return any((side[:, 1:] | side[:, :-1]).mean(axis=0).max() > 0.9 for side in sides)


def _has_mark(ink: Ink, stroke: Stroke, has_figure: bool) -> bool:
    """Whether its end has a short line or a head across it, or stops short of any wall."""
    head, wide = ink.pixels(HEAD, 5), ink.pixels(0.35, 7)
    points = stroke.onward(steps(-wide, wide), -head, 2)
    inked = sampled(ink.mask, points)
    inked &= ~widened(np.broadcast_to(inked[0] & inked[-1], inked.shape))
    inked[widened(inked[:, :2]).any(axis=1) & (abs(steps(-wide, wide)) <= 2)] = False  # the line
    sides = inked[wide:], inked[wide::-1]
    is_marked = [side.any() and not side[:, 0].any() for side in sides]
    is_met = bool(sampled(ink.mask, points[[0, -1]]).any())
    if has_figure and not is_met:  # a tick may be too small to see
        return any(is_marked) or not met(ink.mask, stroke.onward(steps(-2, 2), 3, head)).any()
    if is_met and not ink.has_structure:
        return False  # among thin walls, an extension line may be the next wall round a corner
    return all(is_marked) and not all(side[-1].any() for side in sides)


def outdoor_lines(ink: Ink, walls: Mask, indoors: Mask) -> Mask:
    """Light lines that stand clear of the building, outside the hull of what is `indoors`."""
    found, corners = np.zeros_like(walls), np.transpose(places(indoors & widened(~indoors)))
    pieces = Patches(walls)
    if len(corners) < 3 or not pieces.count or np.ptp(corners, axis=0).min() < 2:
        return found
    hull, at = ConvexHull(corners, qhull_options="QJ"), np.transpose(pieces.at)
    if hull.volume < SMALLEST_SHARE * np.ptp(at, axis=0).prod():
        return found  # most of the building may be open to the paper
    is_within = np.ones(len(at), bool)
    for down, across, offset in hull.equations:
        is_within &= at @ (down, across) + offset <= 3
    is_clear = pieces.total(is_within | ink.firm[pieces.at]) == 0
    is_clear &= pieces.breadths < 0.8 * np.ptp(corners, axis=0).min()  # or it may surround it
    found[pieces.pixels(is_clear)] = True
    return found
