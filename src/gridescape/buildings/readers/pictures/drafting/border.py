"""Finds the frame and the title block of a sheet."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from gridescape.buildings.masks import Labels, among, box_around, label, widened
from gridescape.buildings.readers.pictures.drafting.ink import AROUND, Ink, Points, sampled
from gridescape.buildings.readers.pictures.drafting.swings import Swing
from gridescape.buildings.readers.pictures.lines import grown, opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches

SMALLEST_FIELD = 0.55  # of the sheet's width and of its height
SMALLEST_DRAWING = 0.3  # of the field that its plans span; the core of a tower spans less
THICKEST_FRAME = 0.15  # m; a pen's line on the sheet, where an outer wall is thicker
FEWEST_BOXES, SMALLEST_BOX = 3, 0.0005  # of a title block, and of the sheet for each
BULK = 0.5  # m; a line that runs from a plan to the frame is thinner


def find_border(ink: Ink, swings: list[Swing]) -> Mask:
    """A plain frame is left for the raster to judge, which knows where the exits are."""
    hinges = np.array([each.arc.centre for each in swings], complex)
    spaces, _ = label(~ink.mask)
    for field in _fields(spaces) if swings else ():
        border, plans = _around(field, ink.pixels(BULK), hinges)
        is_small = _extent(plans) < SMALLEST_DRAWING * _extent(field)
        if is_small or sampled(border, hinges).mean() > 0.1:
            continue
        if _is_one_line(ink, field, border) and _has_title_block(spaces, field, border):
            return border
    return np.zeros_like(ink.mask)


def _fields(spaces: Labels) -> Iterator[Mask]:
    """The closed spaces that reach across most of the sheet, from the outside inward."""
    for number, box in enumerate(ndimage.find_objects(spaces), 1):
        is_wide = min(np.divide(spaces[box].shape, spaces.shape)) >= SMALLEST_FIELD
        if is_wide and number != spaces[0, 0]:
            yield spaces == number


def _around(field: Mask, bulk: int, doors: Points) -> tuple[Mask, Mask]:
    """All that lies round a field, and the islands in it that hold doors."""
    padded = opened(np.pad(~field, bulk, constant_values=True), bulk)
    blocks, count = label(padded)
    outer, blocks = blocks[0, 0], blocks[bulk:-bulk, bulk:-bulk]
    is_plan = among(count, sampled(blocks, doors + bulk * AROUND[:, None]).ravel())
    is_plan[outer] = False
    return grown(blocks == outer, 2) & ~field, is_plan.take(blocks)


def _extent(mask: Mask) -> int:
    return int(mask[box_around(mask)[1]].size) if mask.any() else 0


def _is_one_line(ink: Ink, field: Mask, border: Mask) -> bool:
    """With no exit marked in it."""
    rim = border & widened(field)
    is_thin = grown(border & ~ink.mask, ink.pixels(THICKEST_FRAME, 3))[rim]
    return bool(is_thin.mean() > 0.8 and not ink.fixed[rim].any())


def _has_title_block(spaces: Labels, field: Mask, border: Mask) -> bool:
    """Some boxes that make up a rectangle with the field, as balconies would not."""
    framed = Patches(spaces != spaces[0, 0])
    own = framed.total(field[framed.at]).argmax()
    within = np.zeros_like(field)
    within[framed.pixels(np.arange(framed.count) == own)] = True
    rectangle = min(_extent(within), framed.lengths[own] * framed.breadths[own])
    boxes = np.bincount(spaces[within & border], minlength=1)[1:] >= SMALLEST_BOX * field.size
    return bool(framed.areas[own] >= 0.98 * rectangle and boxes.sum() >= FEWEST_BOXES)
