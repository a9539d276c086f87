"""Takes off a sheet whatever a drafter drew that is no wall."""

from typing import NamedTuple

import numpy as np

from gridescape.buildings.masks import widened
from gridescape.buildings.raster.coarse import pooled, spread_out
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.pictures.colors import Packed, Swatch
from gridescape.buildings.readers.pictures.drafting import read_ink
from gridescape.buildings.readers.pictures.drafting.ink import Ink
from gridescape.buildings.readers.pictures.drafting.ways import Way
from gridescape.buildings.readers.pictures.exits import DEEPEST
from gridescape.buildings.readers.pictures.lines import Levels, opened
from gridescape.buildings.readers.pictures.marks import Sheet
from gridescape.buildings.readers.pictures.patches import Mask, Patches

COARSEST = 0.067  # m a pixel; past it, a partition is no thicker than a line
WORKING_CELL = 0.024  # m; finer pixels are joined, up to this size
MARGIN = 2  # pixels


class Clutter(NamedTuple):
    mask: Mask
    ways: list[Way]  # in the sheet's pixels
    is_drafted: bool
    has_guesses: bool


def take_off_clutter(sheet: Sheet, swatches: list[Swatch], had_lettering: bool) -> Clutter | None:
    """None if there is none, or if the legend says that black is wall."""
    if sheet.cell > COARSEST or any(e.kind == Kind.WALL and not e.rgb.any() for e in swatches):
        return None
    is_tinted = _green_marks(sheet) | (sheet.paints == Kind.FIRE.value)
    is_listed = sheet.kinds == Kind.EXIT.value
    for swatch in (each for each in swatches if each.kind == Kind.WALL):
        is_listed |= sheet.paints == swatch.paint
    is_ink = (sheet.kinds == Kind.WALL.value) | is_tinted
    is_mark = opened(is_tinted, max(round(0.07 / sheet.cell), 2 if sheet.cell > 0.04 else 3))
    factor = max(int(WORKING_CELL / sheet.cell), 1)
    layers = (is_ink, is_mark | is_listed, _darkness(sheet.pixels))
    mask, fixed, darkness = (
        np.pad(pooled(np.maximum, each, factor, False), MARGIN) for each in layers
    )
    reading = read_ink(Ink.sorted(mask, fixed, darkness, sheet.cell * factor), had_lettering)
    if reading is None:
        return None
    walls = spread_out(reading.walls[MARGIN:-MARGIN, MARGIN:-MARGIN], factor, is_ink.shape)
    gone = is_ink & ~walls & ~is_listed
    sheet.kinds[gone] = sheet.paints[gone] = Kind.FLOOR
    if reading.is_drafted:  # red and green lines are then only ink
        is_line = is_tinted & walls & ~widened(widened(is_mark))
        sheet.kinds[is_line] = sheet.paints[is_line] = Kind.WALL
        hollows = spread_out(reading.hollows[MARGIN:-MARGIN, MARGIN:-MARGIN], factor, gone.shape)
        sheet.kinds[hollows & (sheet.kinds == Kind.FLOOR.value)] = Kind.WALL
    corner = (MARGIN - 0.5) * (1 + 1j)
    ways = [
        Way(role, *((end - corner) * factor - (0.5 + 0.5j) for end in ends))
        for role, *ends in reading.ways
    ]
    return Clutter(gone, ways, reading.is_drafted, reading.has_guesses)


def _green_marks(sheet: Sheet) -> Mask:
    """Without the green of a room or a lawn."""
    found: Mask = sheet.paints == Kind.EXIT.value
    greens = Patches(found)
    if greens.count:
        is_wide = opened(found, round(DEEPEST / sheet.cell))[greens.at]
        found[greens.pixels(greens.total(is_wide) > 0)] = False
    return found


def _darkness(pixels: Packed) -> Levels:
    red, green, blue = ((pixels >> shift).astype(np.uint8) for shift in (0, 8, 16))
    return ~np.minimum(np.minimum(red, green), blue)
