"""Finds evenly spaced parallel lines: stair treads, tiles and boards."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import Ink, leading, met, sampled, steps
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke, painted
from gridescape.buildings.readers.pictures.lines import closed, opened
from gridescape.buildings.readers.pictures.patches import Mask

GOING = (0.19, 0.38)  # m from one tread to the next
STAIR_WIDTH = (0.55, 5.0)  # m
WIDEST_FLIGHT = 1.5  # m; treads that are wider may be two flights with a rail between
WIDEST_END = 2.6  # m; a first or last tread that is wider may be a wall
BOLDER = 1.25  # times the weight of the others
WIDEST_TILE = 0.65  # m
NARROWEST = 0.75  # m, of a pattern; the layers of a wall take less
PASSING = 0.25  # the share of a line within a flight, under which it is no arrow or rail of it
ALONGSIDE = 0.65  # the share of a stroke that another must run beside


def ruled_areas(ink: Ink) -> Mask:
    """Where light lines lie close enough to be treads."""
    return opened(closed(ink.light, ink.pixels(GOING[1]) + 1), ink.pixels(0.5))


class Stairs(NamedTuple):
    treads: list[Stroke]
    flights: Mask  # the middle of each, with its arrow


def find_stairs(ink: Ink, strokes: list[Stroke], fewest: int) -> Stairs:
    """The flights that have so many treads."""
    treads, flights = [], np.zeros_like(ink.mask)
    for stroke in strokes:
        if row := _flight_of(ink, stroke, fewest):
            treads.append(stroke)
            if row.is_inner and stroke.length * ink.cell <= WIDEST_FLIGHT:
                stroke.part(0.3, 0.7).paint(flights, row.pitch / ink.cell - 1)
    if not flights.any():
        return Stairs(treads, flights)
    passing = [e for e in set(strokes) - set(treads) if sampled(flights, e.axis).mean() < PASSING]
    return Stairs(treads, flights & ~painted(ink, passing))


class Row(NamedTuple):
    """Evenly spaced lines, of which a stroke is one."""

    pitch: float  # m
    lines: int
    is_inner: bool
    is_last: bool  # the stroke has bare floor on one side, so it may be a wall that bounds them
    is_bolder: bool  # than the others


def _flight_of(ink: Ink, stroke: Stroke, fewest: int) -> Row | None:
    if not STAIR_WIDTH[0] <= (width := stroke.length * ink.cell) <= STAIR_WIDTH[1]:
        return None
    if fewest < 4 and (not (walls := wall_lengths(ink, stroke))[0] or walls[1] < 0.58):
        fewest = 4  # three lines are steps only across a corridor
    for row in _rows(ink, stroke):
        between = stroke.spaced(np.array([-0.5, 0.5]) * row.pitch / ink.cell)
        if sampled(ink.mask, between).mean(axis=1).max() > 0.3 and row.is_inner:
            continue  # hatching
        may_be_wall = width > WIDEST_END and (row.is_last or row.is_bolder)
        if GOING[0] <= row.pitch <= GOING[1] and row.lines >= fewest and not may_be_wall:
            return row
    return None


def wall_lengths(ink: Ink, stroke: Stroke) -> list[float]:
    """How much solid wall runs across each end, up to 0.9 m. At a window, a wall's thickness."""
    reach = ink.pixels(0.45)
    ends = (end.onward(steps(-reach, reach), 0, 3) for end in (stroke, stroke.reversed()))
    return sorted(met(ink.solid, points, axis=1).sum() * ink.cell for points in ends)


def is_tiling(ink: Ink, stroke: Stroke) -> bool:
    rows = (row for row in _rows(ink, stroke) if not (row.is_last or row.is_bolder))
    return any(
        row.pitch <= WIDEST_TILE and row.lines >= 5 and row.pitch * (row.lines - 1) >= NARROWEST
        for row in rows
    )


def neighbours(ink: Ink, stroke: Stroke, reach: int) -> Floats:
    """The offsets of the light lines that run beside a stroke, short of any solid wall."""
    offsets = steps(-reach, reach)
    points = stroke.spaced(offsets)
    is_free = sampled(ink.solid, points).mean(axis=1) < 0.5
    inked = sampled(ink.mask, points)
    covers = (inked[:-1] | inked[1:]).mean(axis=1)
    tones = np.median(sampled(ink.darkness, points), axis=1)
    is_line = covers >= ALONGSIDE
    is_line[: reach + 2 - leading(is_free[reach::-1])] = False
    is_line[reach - 2 + leading(is_free[reach:]) :] = False
    starts, ends = np.flatnonzero(np.diff(is_line, prepend=False, append=False)).reshape(-1, 2).T
    found = []
    for start, end in zip(starts, ends, strict=True):  # blurred lines may touch, but for their tone
        run = np.pad(tones[start : end + 1], 1)
        peaks = np.flatnonzero((run[1:-1] > run[:-2]) & (run[1:-1] >= run[2:]))
        is_one = end - start < 6 or len(peaks) < 2
        found += [(start + end) / 2] if is_one else list(start + peaks)
    return np.array([offset - reach for offset in found], float)


def _rows(ink: Ink, stroke: Stroke) -> Iterator[Row]:
    offsets = neighbours(ink, stroke, ink.pixels(4.2 * WIDEST_TILE))
    if len(offsets) < 3:
        return
    own, gaps = int(abs(offsets).argmin()), np.diff(offsets)
    weights = ink.weights(stroke.spaced(offsets), stroke.heading)
    for pitch in gaps[max(own - 1, 0) : own + 1]:
        is_even = abs(gaps - pitch) <= max(1.5, 0.12 * pitch)
        before, after = leading(is_even[:own][::-1]), leading(is_even[own:])
        usual = BOLDER * np.median(weights[own - before : own + after + 1])
        past = (1 if before else -1) * steps(2, 1.1 * pitch + 2)
        is_walled = sampled(ink.firm, stroke.spaced(past)).any(axis=0).mean() > 0.5
        is_walled |= (weights[(offsets / past[0] > 1) & (offsets / past[-1] < 1)] > usual).any()
        yield Row(
            pitch=gaps[own - before : own + after].mean() * ink.cell,
            lines=before + after + 1,
            is_inner=bool(before and after),
            is_last=not (before and after) and not is_walled,
            is_bolder=weights[own] > usual,
        )
