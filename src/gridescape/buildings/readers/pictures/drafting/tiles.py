"""Finds floors that are tiled or boarded in a paler pen than the rest of the drawing.

They go first, and by their tone, since swings and words are hard to make out among them.
"""

import numpy as np
from scipy import ndimage

from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import Ink, met, sampled, steps
from gridescape.buildings.readers.pictures.drafting.patterns import (
    WIDEST_TILE,
    is_tiling,
    neighbours,
)
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke, find_strokes, painted
from gridescape.buildings.readers.pictures.drafting.thin_walls import (
    SCREEN,
    THICKEST_WALL,
    is_window,
)
from gridescape.buildings.readers.pictures.lines import closed, grown, opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches

NARROWEST = 1.2  # m, of a tiled floor
PALER = 1.8  # times, at the least, than most other lines
BOLDER = 1.5  # times the tone of the tiles, from which a line is in another pen
CROSSING = 5  # pixels; two joints are that bold too where they cross


def untiled(ink: Ink) -> Ink:
    """With those floors bare, in their own tint, so that no trace of a joint bends the grain."""
    if not (tiled := _tiled_floor(ink)).any():
        return ink
    floors, darkness = Patches(tiled), ink.darkness.copy()
    for at in floors.each(floors.areas > 0):
        tints = darkness[at][~ink.mask[at]]
        darkness[at] = np.median(tints) if len(tints) else ink.paper
    return Ink.sorted(ink.mask & ~tiled, ink.fixed, darkness, ink.cell)


def _tiled_floor(ink: Ink) -> Mask:
    strokes = find_strokes(ink, _covered(ink, ink.light))
    if not (ruled := {each for each in strokes if is_tiling(ink, each)}):
        return np.zeros_like(ink.mask)
    tones = _tones(ink)
    own = {each: np.median(sampled(tones, each.axis)) for each in strokes}
    others = [each.axis for each in strokes if each not in ruled]
    pen = np.percentile(sampled(tones, np.concatenate(others)), 60) if others else np.inf
    if not (joints := [each for each in ruled if PALER * own[each] < pen]):
        return np.zeros_like(ink.mask)
    bold = BOLDER * np.median([own[each] for each in joints])
    pale = [each for each in strokes if own[each] <= bold]
    edges = [each for each in pale if _ends_joints(ink, each) or is_window(ink, each)]
    heavy = ink.solid | _bold_lines(tones > bold) | painted(ink, edges)
    floors = _floors(ink, painted(ink, pale) | (ink.light & ~grown(heavy, 1)), joints)
    screens = [e for e in pale if e not in ruled and _breaks_the_pitch(ink, e, floors, heavy)]
    return floors & ~heavy & ~painted(ink, screens)


def _floors(ink: Ink, pale: Mask, joints: list[Stroke]) -> Mask:
    """Those that pale lines cover, if a fair share of these lines are surely joints."""
    floors, found = Patches(_covered(ink, pale)), np.zeros_like(ink.mask)
    sure, inked = (floors.total(each[floors.at]) for each in (painted(ink, joints), ink.mask))
    found[floors.pixels(sure > 0.2 * inked)] = True
    return found


def _covered(ink: Ink, lines: Mask) -> Mask:
    """The floors over which some lines lie as close as joints do."""
    return opened(closed(lines, ink.pixels(WIDEST_TILE) + 1), ink.pixels(NARROWEST))


def _tones(ink: Ink) -> Floats:
    """How much darker than its ground a line is, however it falls on the pixels."""
    depths = ink.darkness - opened(ink.darkness, ink.pixels(THICKEST_WALL, 6))
    return np.asarray(ndimage.gaussian_filter(depths.astype(np.float32), 1, truncate=2))


def _bold_lines(is_bold: Mask) -> Mask:
    pieces = Patches(is_bold)
    is_bold[pieces.pixels(pieces.lengths < CROSSING)] = False
    return grown(is_bold, 1)


def _ends_joints(ink: Ink, stroke: Stroke) -> bool:
    """Joints cross one another, and stop at a wall however pale it is."""
    fewer, more = np.sort(sampled(ink.mask, stroke.points(np.array([-3.0, 3]))).mean(axis=1))
    return bool(stroke.length * ink.cell >= SCREEN and (more > 0.6 or fewer < 0.3 * more - 0.01))


def _breaks_the_pitch(ink: Ink, stroke: Stroke, floors: Mask, heavy: Mask) -> bool:
    """It has bare floor beside it, or lies off the middle between two joints."""
    if stroke.length * ink.cell < SCREEN:
        return False
    reach = ink.pixels(WIDEST_TILE)
    offsets, gaps = neighbours(ink, stroke, reach), []
    for side in (1, -1):
        gap = (side * offsets)[side * offsets > 2].min(initial=reach + 1)
        beside = stroke.spaced(side * steps(3, gap + 1))
        if met(heavy, beside).mean() > 0.5:
            continue
        if sampled(floors, beside).mean() < 0.5:
            return True
        gaps += [gap] * int(gap <= reach)
    return len(gaps) == 2 and abs(gaps[0] - gaps[1]) > 2
