"""Gives back to a room the floor that a stray line has cut off from it.

A pocket opens into one room only, so it makes no way through. Left shut, it may hide the room's
farthest corner.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gridescape.buildings.masks import among, label
from gridescape.buildings.readers.pictures.drafting.ink import Ink, places_of
from gridescape.buildings.readers.pictures.drafting.spaces import SMALLEST_ROOM
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke
from gridescape.buildings.readers.pictures.lines import grown, opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches

DEEPEST, LARGEST = 1.1, 8.0  # m and m², of a strip along a wall
CHINK = 0.3  # m; nobody passes one, so it joins no pocket to its room
SMALLEST = 0.6  # m²
THICKEST_LINE, THINNEST_WALL = 0.05, 0.1  # m
BACKED = 0.4  # the share of a pocket's outline that is thick wall
FACING = 0.6  # the share of its thin outline that faces the one room


def pocket_fronts(ink: Ink, walls: Mask, hollows: Mask, shut: Mask, strokes: list[Stroke]) -> Mask:
    """Single light lines between a room and a small or shallow space that has no door."""
    labels, count = label(free := opened(~walls & ~hollows & ~shut, ink.pixels(CHINK)))
    areas = np.bincount(labels.ravel()) * ink.cell**2
    is_deep = among(count, labels[opened(free, ink.pixels(DEEPEST))])
    is_pocket = (areas < np.where(is_deep, SMALLEST_ROOM, LARGEST)) & (areas > SMALLEST)
    is_pocket &= ~among(count, labels[grown(shut | ink.fixed, 1)], labels[0])
    is_room = is_deep & (areas >= SMALLEST_ROOM) & ~among(count, labels[0])
    masonry = ink.firm if ink.has_structure else ink.solid
    is_thick = grown(opened(walls | hollows, ink.pixels(THINNEST_WALL, 4)) | masonry, 1)
    reach, found = ink.pixels(THICKEST_LINE, 3) + 1, np.zeros_like(walls)
    runs = None if ink.has_structure else _runs(ink, strokes)
    for number, box in enumerate(ndimage.find_objects(labels), 1):
        if not is_pocket[number]:
            continue
        window = tuple(slice(max(e.start - 2 * reach, 0), e.stop + 2 * reach) for e in box)
        spaces = labels[window]
        pocket = spaces == number
        rim = grown(pocket, reach) & ~pocket & ~is_thick[window] & ~ink.firm[window]
        if runs is not None:
            # Where walls are lines too, they are those that face the paper or run on past it.
            is_wall = runs[window] > Patches(pocket).lengths[0] + ink.pixels(DEEPEST)
            rim &= ~grown(is_wall, reach) & (spaces != labels[0, 0])
        elif is_thick[window][grown(pocket, 1) & ~pocket].mean() < BACKED:
            continue
        contacts = np.bincount(spaces[rim & (spaces > 0)], minlength=1)
        room = contacts.argmax()
        if is_room[room] and contacts[room] >= FACING * contacts.sum():
            others = (spaces > 0) & ~pocket & (spaces != room)
            found[window] |= rim & grown(spaces == room, reach) & ~grown(others, reach)
    return found & walls


def _runs(ink: Ink, strokes: list[Stroke]) -> NDArray[np.float32]:
    """Along each stroke, its length."""
    runs = np.zeros_like(ink.mask, np.float32)
    for stroke in sorted(strokes, key=lambda each: each.length):
        runs[places_of(stroke.axis, runs.shape)] = stroke.length
    return runs
