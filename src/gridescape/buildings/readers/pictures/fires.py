"""Red that no legend lists: a blob is a fire, and a stroke is a wall, which may be burning."""

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.masks import widened
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.pictures.colors import (
    Channels,
    Swatch,
    by_look,
    channels,
    is_among,
)
from gridescape.buildings.readers.pictures.marks import Sheet, paint_patch, without_blends
from gridescape.buildings.readers.pictures.patches import (
    Mask,
    Patches,
    Places,
    among,
    color_of,
    described,
    mask_in,
    window_around,
)

BRIGHTEST_MAROON, FIERY = 170, 120  # a fire red's own channel, and its lead over the others
SHORTEST_WALL, THICKEST_WALL = 0.8, 0.7  # m
SLENDER = 7  # area over thickness squared: 3 for a disc, 4 for a square, 7 for a bar of 5 by 1
SMALLEST_ROOM = 2  # m
INLAY = 0.3  # m of ink all round
SAME_RED = 60  # in RGB; JPEG dulls a small piece of wall this much


def read_reds(sheet: Sheet, swatches: list[Swatch]) -> None:
    is_red = sheet.paints == Kind.FIRE.value
    if not is_red.any():
        return
    reds = Patches(without_blends(sheet.pixels, is_red))
    is_fiery = _is_fiery(channels(sheet.pixels[reds.at]))
    is_maroon = _is_stroke(reds, sheet.cell) & (4 * reds.total(is_fiery) < reds.areas)
    maroons = [color_of(sheet.pixels, at) for at in reds.each(is_maroon)]
    if maroons:  # a fire may touch such a wall
        is_wall = is_maroon[reds.owners] & ~is_fiery
        sheet.kinds[among(reds.at, is_wall)] = Kind.WALL
        reds.mask[among(reds.at, is_wall)] = False
        reds = Patches(reds.mask)
    listed = (each.rgb for each in swatches if each.kind == Kind.WALL)
    maroons += [rgb for rgb in listed if by_look(rgb[None])[0] == Kind.FIRE]
    _read_patches(sheet, reds, np.array(maroons, np.int16).reshape(-1, 3))


def _read_patches(sheet: Sheet, reds: Patches, maroons: Channels) -> None:
    is_stroke, is_speck = _is_stroke(reds, sheet.cell), sheet.is_speck(reds)
    others = np.count_nonzero((sheet.kinds == Kind.WALL) & ~reds.mask)
    strokes = reds.pixels(is_stroke)
    is_wall_color = len(strokes[0]) > others and (
        min(map(np.ptp, strokes)) * sheet.cell >= SMALLEST_ROOM
    )
    for at in reds.each(is_stroke):
        paint_patch(sheet, at, Kind.WALL if is_wall_color else Kind.BURNING_WALL)
    for at in reds.each(~is_stroke & ~is_speck):
        if _is_inlaid(sheet, at):
            sheet.kinds[at] = Kind.WALL
        elif not _is_masonry(color_of(sheet.pixels, at), maroons):
            paint_patch(sheet, at, Kind.FIRE)
    is_bright = reds.total(_is_fiery(channels(sheet.pixels[reds.at]))) > 0
    for at in reds.each(is_speck & is_bright):
        _refuse_if_alone(sheet, at)


def _is_fiery(rgb: Channels) -> Mask:
    red, green, blue = rgb.T
    fiery: Mask = (red > BRIGHTEST_MAROON) & (red - np.maximum(green, blue) >= FIERY)
    return fiery


def _is_stroke(patches: Patches, cell: float) -> Mask:
    thickness = patches.thicknesses
    length = patches.areas / thickness
    is_slender = (length >= SLENDER * thickness) & (length * cell >= SHORTEST_WALL)
    return is_slender & (thickness <= max(THICKEST_WALL / cell, 2))


def _is_masonry(color: Channels, maroons: Channels) -> bool:
    """A pillar or a stub in a drawing whose walls are maroon, if it is theirs or yet duller."""
    rgb = color[None]
    return len(maroons) > 0 and (not _is_fiery(rgb)[0] or is_among(rgb, maroons, SAME_RED)[0])


def _is_inlaid(sheet: Sheet, at: Places) -> bool:
    """Small, and deep in solid ink, as in a logo. It touches no floor for a fire to spread to."""
    part = sheet[window := window_around(at, max(round(INLAY / sheet.cell), 3))]
    is_red = mask_in(window, at, part.kinds.shape)
    is_ink = is_red | (part.kinds == Kind.WALL) | (part.paints == Kind.FIRE.value)
    is_small = max(map(np.ptp, at)) * sheet.cell <= THICKEST_WALL / 2
    return bool(is_small and is_ink.mean() > 0.9 and is_ink[widened(is_red)].all())


def _refuse_if_alone(sheet: Sheet, at: Places) -> None:
    """A speck beside a wall or a mark is its noise. On bare floor, someone may have meant it."""
    if np.count_nonzero(sheet.kinds[window_around(at, 2)]) <= len(at[0]):
        place, color = described(sheet.pixels, at, sheet.cell)
        raise PlanError(
            f"the red at {place} is too small to tell a fire from a speck. Erase or enlarge it, "
            f'or add {color} = "fire" or {color} = "floor" to the [legend] of a plan'
        )
