"""The spaces between a drawing's lines. Each is paper, a room, or part of some furniture."""

from functools import cached_property

import numpy as np

from gridescape.buildings.masks import SIDES, Labels, among, label, widened
from gridescape.buildings.readers.pictures.drafting.ink import Ink, Points, sampled
from gridescape.buildings.readers.pictures.lines import grown, opened
from gridescape.buildings.readers.pictures.patches import (
    STEPS,
    Mask,
    Numbers,
    Patches,
    moved,
    places,
)

SMALLEST_ROOM, SMALLEST_WITH_DOOR = 4.5, 0.8  # m²; the largest bed is smaller
NARROWEST_ROOM = 0.75  # m
SLIMMEST_FURNITURE = 0.38  # m; anything slimmer may be a hollow wall
WIDEST_CRACK, WIDEST_BREACH = 0.14, 4.0  # m


def cracks(ink: Ink, shut: Mask) -> Mask:
    """Where two rooms meet in a narrow gap, as in a faint line or between lines of hatching."""
    if ink.has_structure:  # solid walls have none, and furniture would be joined up
        return np.zeros_like(shut)
    reach = ink.pixels(WIDEST_CRACK / 2, 2)
    cores, _ = label(~grown(ink.mask | shut, reach))
    is_room = np.bincount(cores.ravel()) * ink.cell**2 >= SMALLEST_WITH_DOOR
    is_room[cores[0, 0]] = True
    rooms = cores * is_room.take(cores)
    spread(rooms, ~ink.mask & ~shut, 3 * reach + ink.pixels(SLIMMEST_FURNITURE))
    found = np.zeros_like(shut)
    for rows, seams in ((rooms, found), (rooms.T, found.T)):
        seams[1:] |= (rows[1:] != rows[:-1]) & (rows[1:] > 0) & (rows[:-1] > 0)
    return found


def breaches(ink: Ink, drawn: Mask, walls: Mask, shut: Mask) -> Mask:
    """What was `drawn` between the paper and a room, and was wrongly taken for clutter.

    A dimension fences in some paper too, but along much more of its outline.
    """
    paper = _paper(drawn | walls | shut)
    flooded, found = Patches(joined := _paper(walls | shut) & ~paper), np.zeros_like(walls)
    is_rim = grown(paper, 1)[flooded.at]
    areas = flooded.total(opened(joined, ink.pixels(NARROWEST_ROOM))[flooded.at]) * ink.cell**2
    is_breach = (areas >= SMALLEST_WITH_DOOR) & (flooded.total(is_rim) * ink.cell <= WIDEST_BREACH)
    found[flooded.at] = is_rim & is_breach[flooded.owners]
    return widened(found) & drawn


def _paper(barriers: Mask) -> Mask:
    spaces, _ = label(~barriers)
    return np.asarray(spaces == spaces[0, 0])


def spread(rooms: Labels, free: Mask, reach: int) -> None:
    """Give each free pixel to the room that is the fewest steps away, if one is within reach."""
    at = places(free & (rooms == 0))
    for _ in range(reach):
        rooms[at] = room = np.max([rooms[moved(at, step, rooms.shape)] for step in SIDES], axis=0)
        at = at[0][room == 0], at[1][room == 0]


class Spaces:
    """With the doors `shut`. `sides` holds a point before and a point behind each of those."""

    def __init__(self, ink: Ink, shut: Mask, sides: Points) -> None:
        self.ink, self.shut = ink, shut
        free = ~ink.mask & ~shut
        self.labels, count = label(free)
        self.paper = int(self.labels[0, 0])
        areas = np.bincount(self.labels.ravel()) * ink.cell**2
        is_wide = among(count, self.labels[opened(free, ink.pixels(NARROWEST_ROOM))])
        by_doors = sampled(self.labels, sides)
        has_door = among(count, by_doors[(by_doors != self.paper).all(axis=1)].ravel())
        self.is_room = (is_wide & (areas >= SMALLEST_ROOM)) | (
            has_door & (areas >= SMALLEST_WITH_DOOR)
        )
        self.is_room[self.paper] = True

    @cached_property
    def rooms(self) -> Mask:
        """With the paper."""
        return self.is_room.take(self.labels)

    @cached_property
    def furniture(self) -> Mask:
        """Whatever is bulky, and is neither room nor wall."""
        blocks = ~self.rooms & ~self.ink.firm & ~self.shut
        bulk = opened(blocks, self.ink.pixels(SLIMMEST_FURNITURE))
        return grown(bulk, self.ink.pixels(0.1, 2)) & blocks

    def partitions(self, walls: Mask) -> Mask:
        """The ink that must stay besides `walls`, or two rooms would become one."""
        clutter, _ = label(~self.rooms & ~walls & ~self.shut)
        at = places((clutter > 0) & widened(self.rooms))
        beside = np.stack([self.labels[moved(at, step, walls.shape)] for step in STEPS])
        beside *= self.is_room[beside]
        owners = np.broadcast_to(clutter[at], beside.shape)
        (heaps, rooms), contacts = np.unique(
            [owners[beside > 0], beside[beside > 0]], axis=1, return_counts=True
        )
        # Each heap joins the room that it borders most, and keeps its outline toward the others.
        is_shared = np.bincount(heaps, minlength=1) > 1
        order = np.argsort(np.where((rooms == self.paper) & is_shared[heaps], 0, contacts))
        homes: Numbers = np.zeros(clutter.max() + 1, np.intp)
        homes[heaps[order]] = rooms[order]
        found = np.zeros_like(walls)
        found[at] = ((beside > 0) & (beside != homes[owners])).any(axis=0)
        return widened(found) & self.ink.mask
