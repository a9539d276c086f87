"""Finds the frame and the title block of a sheet."""

from itertools import compress

import numpy as np
from scipy import ndimage

from gridescape.buildings.masks import among, label
from gridescape.buildings.readers.pictures.drafting.ink import Ink, Points, sampled
from gridescape.buildings.readers.pictures.drafting.swings import Swing
from gridescape.buildings.readers.pictures.lines import grown, opened
from gridescape.buildings.readers.pictures.patches import Mask

SMALLEST_FIELD = 0.55  # of the sheet's width and of its height
THICKEST_FRAME = 0.15  # m; a pen's line on the sheet, where an outer wall is thicker
FEWEST_BOXES, SMALLEST_BOX = 3, 0.0005  # of a title block, and of the sheet for each


def without_border(ink: Ink, swings: list[Swing]) -> tuple[Ink, list[Swing]]:
    hinges = np.array([each.arc.centre for each in swings], complex)
    if not swings or not (border := _frame_and_title(ink, hinges)).any():
        return ink, swings
    return ink.without(border), list(compress(swings, ~sampled(border, hinges)))


def _frame_and_title(ink: Ink, doors: Points) -> Mask:
    """All that lies round the field, which is the rectangle of paper that holds the `doors`.

    A plain frame is left for the raster to judge, which knows where the exits are.
    """
    nothing, (spaces, count) = np.zeros_like(ink.mask), label(~ink.mask)
    areas = np.bincount(spaces.ravel())
    enclosed = areas * ~among(count, spaces[0]) * (np.arange(count + 1) > 0)
    if not enclosed.any():
        return nothing
    field = spaces == enclosed.argmax()
    box = ndimage.find_objects(field.view(np.uint8))[0]
    if min(np.divide(field[box].shape, field.shape)) < SMALLEST_FIELD:
        return nothing
    found = _beyond(field, box, ink.pixels(0.5), doors)
    is_box = among(count, spaces[found]) & (enclosed >= SMALLEST_BOX * field.size)
    is_box[enclosed.argmax()] = False
    is_bare = not (found & ink.fixed & grown(field, 1)).any()  # an exit is marked in a wall
    if is_box.sum() < FEWEST_BOXES or sampled(found, doors).mean() > 0.1 or not is_bare:
        return nothing
    return found if _thin_sides(ink, box) >= 2 else nothing


def _beyond(field: Mask, box: tuple[slice, ...], side: int, doors: Points) -> Mask:
    """What is outside the field's box, and any block without doors that fills a corner of it."""
    found, blocks = np.ones_like(field), np.zeros_like(field)
    found[box], blocks[box] = False, opened(~field[box], side)
    labels, count = label(blocks)
    is_title = among(count, labels[box][[0, 0, -1, -1], [0, -1, 0, -1]])
    is_title &= ~among(count, sampled(labels, doors))
    return found | is_title.take(labels)


def _thin_sides(ink: Ink, box: tuple[slice, ...]) -> int:
    """How many sides of a box are one unbroken line of a pen, with no window or column in it."""
    (rows, columns), reach, mask = box, ink.pixels(THICKEST_FRAME, 3) + 1, ink.mask
    sides = (
        mask[: rows.start, columns][::-1],
        mask[rows.stop :, columns],
        mask[rows, : columns.start].T[::-1],
        mask[rows, columns.stop :].T,
    )
    widths = [side[: 3 * reach].sum(axis=0) for side in sides]
    return sum(
        bool((abs(e - np.median(e)) <= 1).mean() > 0.95 and 0 < np.median(e) < reach)
        for e in widths
    )
