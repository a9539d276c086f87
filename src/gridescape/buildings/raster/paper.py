"""Tells the open paper around a building from the rooms that it leaks into through gaps.

Paper is what a large disc reaches when it is rolled in from beyond the sheet, with the recesses
beside that. A space which widens behind its mouth, or is in use, is inside, and so is a passage
that leads to one.
"""

from collections.abc import Sequence
from math import ceil, hypot
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gridescape.buildings.masks import (
    among,
    dilate_within,
    index,
    label,
    looked_up,
    painted,
    patches,
    widened,
    window,
)
from gridescape.buildings.raster.coarse import pooled, spread_out
from gridescape.grid.arrays import Field, Mask

DISCS = (1.5, 4.0)  # radii in metres: gaps up to twice these are shut, the narrow ones first
LARGE_DISCS = (1.5, 2.0, 2.7, 4.0)  # in finer steps, where there are wide gaps
NARROWEST_RECESS = 1.0  # m
WORKING_CELL = 0.2  # m; that is fine enough to roll a disc on
WIDENING = 1.25  # how much wider than its mouth a room is
PASSAGE = 1.5  # how much longer than wide one is, at the least
SMALLEST_ROOM = 2.0  # m²; a smaller space is a duct or a column


def open_paper(
    space: Mask, beyond: Mask, rim: Mask, in_use: Mask, cell: float, discs: Sequence[float] = DISCS
) -> Mask:
    """The paper among the cells of `space`, all of which connect to the sheet's `rim`."""
    factor = max(int(min(WORKING_CELL, discs[0] / 6.5) / cell), 1)
    margin = ceil(discs[-1] / (cell * factor)) + 2
    free = np.pad(
        pooled(np.logical_and, space | beyond, factor, True), margin, constant_values=True
    )
    used = np.pad(pooled(np.logical_or, in_use, factor, False), margin)
    inside = np.zeros_like(free)
    for radius in () if free.all() else discs:
        drawn = _around(~free, ceil(radius / (cell * factor)) + 2)
        inside[drawn] |= _rooms(
            free[drawn], inside[drawn], used[drawn], radius / (cell * factor), cell * factor
        )
    if not inside.any():
        return space
    rooms, paper = (
        spread_out(mask[margin:-margin, margin:-margin], factor, space.shape)
        for mask in (inside, free & ~inside)
    )
    # The working cells beside walls were left out. This gives them back, and plugs any crack.
    rooms = dilate_within(rooms, space & ~paper, 3 * (factor - 1))
    parts, count = label(space & ~rooms)
    return looked_up(among(count, parts[rim]), parts)


class Mouth(NamedTuple):
    """Where the paper meets the inside."""

    width: float  # m
    channel: float | None  # the width behind it, if that is unused and too narrow for a room


def mouths_of(space: Mask, paper: Mask, in_use: Mask, cell: float) -> list[Mouth]:
    """Those that are wide enough to be recesses."""
    inside, found = space & ~paper, []
    for cells in patches(widened(inside) & paper) if inside.any() else ():
        if (width := float(np.hypot(*np.ptp(cells, axis=0) + 1)) * cell) < NARROWEST_RECESS:
            continue
        if width > 2 * DISCS[0]:
            found.append(Mouth(width, None))
            continue
        depth = ceil((width / 2 + 0.5) / cell)
        low, box = window(space.shape, cells, 2 * depth)
        clearance: Field = ndimage.distance_transform_edt(space[box])
        behind = dilate_within(painted(clearance.shape, cells - low), inside[box], depth)
        widest = clearance[behind & inside[box]].max(initial=0) * 2 * cell
        is_channel = NARROWEST_RECESS < widest <= WIDENING * width and not in_use[box][behind].any()
        found.append(Mouth(width, min(float(widest), width) if is_channel else None))
    return found


def _around(mask: Mask, margin: int) -> tuple[slice, ...]:
    """The box that holds a mask and a margin."""
    spans = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    return tuple(slice(each[0] - margin, each[-1] + margin + 1) for each in spans)


def near(mask: Mask, radius: float) -> Mask:
    """Dilation by a disc, a row of it at a time: many times faster than a distance transform."""
    found, runs, half = np.zeros_like(mask), mask.copy(), 0
    for down in range(min(int(radius), len(mask) - 1), -1, -1):
        while hypot(half + 1, down) <= radius:
            half += 1
            runs[:, half:] |= mask[:, :-half]
            runs[:, :-half] |= mask[:, half:]
        found[down:] |= runs[: len(mask) - down]
        found[: len(mask) - down] |= runs[down:]
    return found


def _rooms(space: Mask, inside: Mask, used: Mask, radius: float, cell: float) -> Mask:
    """The rooms behind mouths that a disc cannot pass. Smaller discs have found the `inside`."""
    free = space & ~inside
    centres, _ = label(~near(~free, radius), corners=True)
    reached, _ = label(free & near(centres == centres[0, 0], radius + 1))
    paper = reached == reached[0, 0]
    pockets, count = label(free & ~paper)
    mouths = (pockets > 0) & dilate_within(paper, free, 1)
    is_room = among(count, pockets[used])
    is_large = np.bincount(pockets[pockets > 0], minlength=1) * cell**2 >= SMALLEST_ROOM / 2
    boxes, reach = ndimage.find_objects(pockets), ceil(radius) + 2  # to the nearest walls
    for number in np.flatnonzero(is_large & ~is_room):
        box = tuple(slice(max(s.start - reach, 0), s.stop + reach) for s in boxes[number - 1])
        clearance: Field = ndimage.distance_transform_edt(free[box])
        pocket = pockets[box] == number
        mouth = clearance[pocket & mouths[box]].max(initial=0)
        is_room[number] = clearance[pocket].max() > WIDENING * mouth or _is_passage(
            pocket, space[box], inside[box]
        )
    rooms: Mask = looked_up(is_room, pockets)
    return rooms | _bulges(mouths & rooms, paper)


def _is_passage(pocket: Mask, space: Mask, inside: Mask) -> bool:
    """A corridor that narrows a little may stop a smaller disc part of the way in."""
    if not (far_end := pocket & widened(inside)).any():
        return False
    clearance: Field = ndimage.distance_transform_edt(space)
    width, throat = 2 * clearance[pocket].max(), 2 * clearance[far_end].max()
    return bool(width <= WIDENING * (throat + 1) and pocket.sum() >= PASSAGE * width**2)


def _bulges(mouths: Mask, paper: Mask) -> Mask:
    """The disc pokes into each gap. This is the floor between its arc and the jambs."""
    found = np.zeros_like(paper)
    for arc in patches(widened(mouths) & paper):
        start = arc[np.square(arc - arc.mean(axis=0)).sum(axis=1).argmax()]
        end = arc[np.square(arc - start).sum(axis=1).argmax()]
        normal = (end - start)[::-1] * (1, -1)
        low, box = window(paper.shape, arc, 0)
        side = (np.moveaxis(np.indices(paper[box].shape), 0, -1) + low - start) @ normal
        is_behind = side * np.sign(side[index(arc - low)].sum()) > 0
        off = np.square(np.moveaxis(np.indices(side.shape), 0, -1) + low - (start + end) / 2)
        found[box] |= paper[box] & is_behind & (4 * off.sum(axis=-1) <= normal @ normal)
    return found
