"""Plans as images, read as they look on a white page."""

import numpy as np

from gridescape.buildings.readers.legend import Kind, Kinds, Legend
from gridescape.buildings.readers.pictures.clutter import Clutter, take_off_clutter
from gridescape.buildings.readers.pictures.colors import (
    Packed,
    Paints,
    Swatch,
    channels,
    is_dark,
    paints_of,
    swatches_of,
)
from gridescape.buildings.readers.pictures.dark_fills import ask_about_dark_fills
from gridescape.buildings.readers.pictures.decoding import Scan
from gridescape.buildings.readers.pictures.exits import read_greens
from gridescape.buildings.readers.pictures.fires import read_reds
from gridescape.buildings.readers.pictures.lines import cracks, masonry, pale_lines
from gridescape.buildings.readers.pictures.listed import read_swatch
from gridescape.buildings.readers.pictures.marks import FILLS, Sheet
from gridescape.buildings.readers.pictures.patches import Mask, among


def read_scan(scan: Scan, legend: Legend) -> tuple[Kinds, Clutter | None]:
    """What each pixel means, and what is drawn there besides."""
    pixels, cell, swatches = scan.pixels, scan.cell, swatches_of(legend)
    paints, is_wall = _by_color(pixels, swatches)
    is_floor = np.zeros_like(is_wall)
    for swatch in swatches:
        if swatch.kind == Kind.FLOOR:
            is_floor |= pixels == swatch.packed
    lines = pale_lines(pixels, is_wall, is_floor, cell)
    lines = masonry(pixels, is_wall, lines, cell)
    is_wall[lines] = True
    sheet = Sheet(pixels, paints, is_wall.view(np.uint8), cell)  # FLOOR is 0 and WALL is 1
    for swatch in swatches:
        read_swatch(sheet, swatch, lines)
    clutter = take_off_clutter(sheet, swatches, scan.had_lettering)
    read_reds(sheet, swatches)
    read_greens(sheet, swatches)
    if clutter and clutter.is_drafted:
        ask_about_dark_fills(sheet)
    slits = cracks(sheet.kinds == Kind.WALL.value, lines, cell)
    sheet.kinds[among(slits, np.isin(sheet.kinds[slits], FILLS))] = Kind.WALL
    return sheet.kinds, clutter


def _by_color(pixels: Packed, swatches: list[Swatch]) -> tuple[Paints, Mask]:
    """Each pixel's paint, and whether it is a wall unless it proves part of a mark."""
    flat = pixels.ravel()
    starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))  # of the runs of one colour
    runs, lengths = flat[starts], np.diff(starts, append=len(flat))
    table = np.zeros(1 << 24, np.uint8)
    table[runs] = 1
    colors = np.flatnonzero(table.view(bool)).astype(np.uint32)

    def spread(values: Paints) -> Paints:
        table[colors] = values
        return table[runs].repeat(lengths).reshape(pixels.shape)

    rgb = channels(colors)
    paints = paints_of(rgb, swatches)
    is_wall = is_dark(rgb) | (paints == Kind.WALL)
    return spread(paints), spread(is_wall.view(np.uint8)).view(bool)
