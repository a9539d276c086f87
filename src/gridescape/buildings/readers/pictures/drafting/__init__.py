"""Sees through what drafters draw besides walls.

Only a drawing with door swings or lettering is taken to have furniture and annotations too.
In any other, every line is a wall, bar the treads of a stair.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridescape.buildings.masks import among, label, widened
from gridescape.buildings.readers.pictures.drafting.annotations import (
    is_dash,
    is_dimension,
    outdoor_lines,
    setting_out,
)
from gridescape.buildings.readers.pictures.drafting.border import find_border
from gridescape.buildings.readers.pictures.drafting.doorways import only_ways_in
from gridescape.buildings.readers.pictures.drafting.ink import Ink, Points, places_of, sampled
from gridescape.buildings.readers.pictures.drafting.lettering import find_words
from gridescape.buildings.readers.pictures.drafting.patterns import (
    Stairs,
    find_stairs,
    is_tiling,
    ruled_areas,
)
from gridescape.buildings.readers.pictures.drafting.pockets import pocket_fronts
from gridescape.buildings.readers.pictures.drafting.shading import (
    PALE,
    find_shading,
    ruled_walls,
    tinted_floor,
)
from gridescape.buildings.readers.pictures.drafting.spaces import Spaces, breaches, cracks
from gridescape.buildings.readers.pictures.drafting.strokes import (
    Stroke,
    crossings,
    find_strokes,
    painted,
)
from gridescape.buildings.readers.pictures.drafting.swings import Swing, find_swings
from gridescape.buildings.readers.pictures.drafting.thin_walls import is_window, thin_walls
from gridescape.buildings.readers.pictures.drafting.tiles import untiled
from gridescape.buildings.readers.pictures.drafting.ways import Way, find_ways, openings
from gridescape.buildings.readers.pictures.lines import closed, grown, opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches

CRUMB = 0.3  # m; what is left between the two leaves of a door
RIM, NEAR = 6, 2  # pixels
WIDEST_HOLLOW = 0.5  # m, within a wall


class Reading(NamedTuple):
    walls: Mask
    hollows: Mask
    ways: list[Way]
    is_drafted: bool = False
    has_guesses: bool = False


def read_ink(ink: Ink, had_lettering: bool) -> Reading | None:
    """None if all of it is wall."""
    if not (ink.light.any() or had_lettering):
        return None
    unshaded = untiled(_unshaded(_unframed(ink)))
    swings, words = find_swings(unshaded), find_words(unshaded)
    if swings or had_lettering or words.any():
        border = find_border(wordless := unshaded.without(words), swings)
        swings = [each for each in swings if not sampled(border, np.array(each.arc.centre))]
        words_known = None if had_lettering else words
        return _read_drafted(wordless.without(border), swings, words_known, ink.mask & ~border)
    strokes = find_strokes(ink, ruled_areas(ink))
    treads, flights = find_stairs(ink, strokes, fewest=5)
    if not treads:
        return None
    walls = _without(ink, set(treads), strokes, ink.solid).mask & ~(flights & ~ink.solid)
    return Reading(walls, np.zeros_like(walls), [])


def _unframed(ink: Ink) -> Ink:
    """Less a light border that runs all along the edge of the sheet."""
    sides = (ink.light[:RIM], ink.light[-RIM:], ink.light[:, :RIM].T, ink.light[:, -RIM:].T)
    if not (all(side.any(axis=0).mean() > 0.9 for side in sides) and ink.has_structure):
        return ink
    rim = np.ones_like(ink.mask)
    rim[RIM:-RIM, RIM:-RIM] = False
    return ink.without(rim)


def _unshaded(ink: Ink) -> Ink:
    if not (shading := find_shading(ink)).any():
        return ink
    by_walls = find_strokes(ink, shading & grown(ink.solid, ink.pixels(0.3)))
    windows = painted(ink, [each for each in by_walls if is_window(ink, each)])
    return replace(ink.without(shading & ~windows))  # afresh, as shading disturbs the grain


def _read_drafted(ink: Ink, swings: list[Swing], words: Mask | None, drawn: Mask) -> Reading:
    ink = ink.without(tinted_floor(ink))
    doors = _Doors.of(ink, swings)
    # Strokes are traced while the swings still hang together with whatever they cross.
    strokes = find_strokes(ink, ink.light & ~doors.symbols)
    stairs = find_stairs(ink, strokes, fewest=3)
    drawn = drawn & ~doors.symbols & ~painted(ink, stairs.treads)  # these may lie outdoors
    masonry = ink.firm  # before windows are counted with it
    ink, strokes = _without_notes(ink, strokes, doors, stairs, words)
    mends = cracks(ink, doors.shut)
    walls = _walls(ink, strokes, doors, mends)
    walls |= breaches(ink, drawn, walls, doors.shut)
    for way in (guessed := only_ways_in(ink, walls, doors.shut, swings)):
        walls[way] = ink.fixed[way]
    hollows = _hollows(ink, walls, doors.shut)
    # Where no door has been found, any line may stand for one, and any pocket be a room.
    if swings or guessed:
        walls &= ~pocket_fronts(ink, walls, hollows, doors.shut, strokes)
        hollows = _hollows(ink, walls, doors.shut)
    hollows |= walls & mends  # like them, these are wall where the sheet has no ink
    ink = replace(ink, firm=masonry & ink.firm)
    ways = find_ways(ink, walls, hollows, doors.shut, swings, stairs.treads)
    cleared = openings(ink, ways)
    return Reading(walls & ~cleared, hollows & ~cleared, ways, True, bool(guessed or cleared.any()))


class _Doors(NamedTuple):
    """Where those that swing are on the sheet."""

    symbols: Mask
    jambs: Mask
    shut: Mask
    sides: Points  # before and behind each one that is shut

    @classmethod
    def of(cls, ink: Ink, swings: list[Swing]) -> "_Doors":
        symbols, jambs, shut = np.zeros((3, *ink.mask.shape), bool)
        for swing in swings:
            symbols[places_of(swing.symbol(ink), shut.shape)] = True
        for swing in (in_gaps := [each for each in swings if not each.is_walled]):
            jambs[places_of(swing.jambs(ink), shut.shape)] = True
            shut[places_of(swing.shutter(ink), shut.shape)] = True
        return cls(symbols, jambs, shut, np.reshape([each.sides(ink) for each in in_gaps], (-1, 2)))


def _without_notes(
    ink: Ink, strokes: list[Stroke], doors: _Doors, stairs: Stairs, words: Mask | None
) -> tuple[Ink, list[Stroke]]:
    """Less the doors' symbols, and the strokes that are patterns or annotations."""
    fine = [each for each in strokes if sampled(ink.firm, each.axis).mean() < 0.5]
    notes = {*stairs.treads, *(each for each in fine if _is_note(ink, each, words))}
    notes = {each for each in notes | setting_out(ink, fine) if not is_window(ink, each)}
    ink = ink.without((doors.symbols & ~ink.solid) | _solid_leaves(ink, doors.symbols))
    ruled = ruled_walls(ink) | (doors.jambs & ink.mask)
    ink = ink.without(stairs.flights & ~ink.firm & ~ruled).firmed(ruled)
    ink = _without(ink, notes, strokes, ink.solid | ruled)
    return ink, [each for each in strokes if each not in notes]


def _solid_leaves(ink: Ink, symbols: Mask) -> Mask:
    """Solid ink that is no part of a wall, and lies within the symbol of a door."""
    pieces, found = Patches(ink.solid & ~ink.fixed), np.zeros_like(symbols)
    found[pieces.pixels(pieces.total(symbols[pieces.at]) > 0.8 * pieces.areas)] = True
    return found


def _walls(ink: Ink, strokes: list[Stroke], doors: _Doors, mends: Mask) -> Mask:
    spaces = Spaces(ink, doors.shut, doors.sides)
    walls = thin_walls(ink, strokes, spaces) | (widened(ink.firm) & ink.mask)
    if mends.any():
        # Both readings count: a mend may shut a strip, and the wall beside it then looks like
        # furniture.
        mended = ink.mended(mends)
        walls |= thin_walls(mended, strokes, Spaces(mended, doors.shut, doors.sides))
    indoors = ink.structure | doors.shut | (spaces.rooms & (spaces.labels != spaces.paper))
    return walls & ~outdoor_lines(ink, walls, indoors) & ~_crumbs(ink, walls)


def _crumbs(ink: Ink, walls: Mask) -> Mask:
    """Bits that stand alone. A faint wall is in bits too, but they lie close together."""
    pieces, found = Patches(grown(walls, NEAR)), np.zeros_like(walls)
    is_light = pieces.total(ink.solid[pieces.at]) == 0
    found[pieces.pixels(is_light & ((pieces.lengths - 2 * NEAR) * ink.cell < CRUMB))] = True
    return found


def _is_note(ink: Ink, stroke: Stroke, words: Mask | None) -> bool:
    return is_tiling(ink, stroke) or is_dimension(ink, stroke, words) or is_dash(ink, stroke)


def _without(ink: Ink, gone: set[Stroke], strokes: list[Stroke], fast: Mask) -> Ink:
    """Where a stroke that goes crosses a line that stays, the ink stays. So does what is `fast`."""
    if not gone:
        return ink
    kept = painted(ink, [each for each in strokes if each not in gone])
    erased = painted(ink, list(gone)) & ~kept & ~fast
    # What is left of pale tiles is no line that stays.
    tone = min(np.percentile(ink.darkness[erased], 95), PALE) if erased.any() else 0
    others = ink.mask & ~erased & (ink.darkness > tone)
    return ink.without(erased & ~crossings(ink, list(gone), others))


def _hollows(ink: Ink, walls: Mask, shut: Mask) -> Mask:
    """The insides of walls that are drawn as two lines."""
    spaces, count = label(free := ~walls & ~shut)
    is_open = among(count, spaces[opened(free, ink.pixels(WIDEST_HOLLOW))], spaces[0])
    is_hollow = ~is_open.take(spaces)
    if not ink.has_structure:  # then they are many, and open where a door was cut
        is_hollow |= closed(walls, ink.pixels(0.4))
    return is_hollow & free
