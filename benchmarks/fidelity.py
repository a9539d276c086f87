"""Compares how a drafter's sheet was read with what is truly on it."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from benchmarks.drafter import FINE, Sheet
from gridescape.buildings import analyze


def widest_breach(sheet, plan):
    """How far a point of a true wall lies from any that was read, in metres."""
    walls, cell = plan.floors[0].walls.mask, sheet.style.cell
    barriers = sheet.metres(sheet.office.barriers()) / cell
    at = (len(walls) - barriers.imag).astype(int), barriers.real.astype(int)
    return ndimage.distance_transform_edt(~walls)[at].max() * cell


def joined_rooms(sheet, plan):
    """How many rooms are open to another, or to the outdoors, with all the doors shut."""
    office, cell = sheet.office, sheet.style.cell

    def drawn(lines):
        image = Image.new("1", sheet.size)
        for start, end, *_ in lines:
            past = 0.25 * (end - start) / abs(end - start)
            ends = np.divide(sheet.pixels([start - past, end + past]), FINE)
            ImageDraw.Draw(image).line(ends.ravel().tolist(), 1, round(0.6 / cell))
        return np.array(image)

    rooms, _ = ndimage.label(~drawn(office.walls + office.windows + office.screens + office.doors))
    spaces, _ = ndimage.label(~plan.floors[0].walls.mask & ~drawn(office.doors))
    is_both = (rooms > 0) & (spaces > 0)
    (owners, _), areas = np.unique([spaces[is_both], rooms[is_both]], axis=1, return_counts=True)
    owners = owners[areas * cell**2 > 1]
    return len(owners) - len(set(owners))


def read_and_true(sheet, plan, folder):
    way_out = sheet.metres(sheet.office.exit)
    bare = Sheet(sheet.office, sheet.style).bare().save(folder / "bare")
    exits = [(way_out.real, way_out.imag)]
    truth = analyze(bare, cell=sheet.style.cell, exits=exits)
    return analyze(plan, exits=exits).totals, truth.totals
