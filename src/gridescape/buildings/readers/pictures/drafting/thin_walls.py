"""Chooses the light lines that may be walls or windows. The rest are clutter."""

import numpy as np

from gridescape.buildings.masks import widened
from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import (
    Ink,
    leading,
    met,
    places_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.drafting.patterns import neighbours, wall_lengths
from gridescape.buildings.readers.pictures.drafting.spaces import Spaces
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke, painted
from gridescape.buildings.readers.pictures.patches import Mask, Patches

SCREEN, STUB = 1.0, 0.5  # m: the shortest wall that stands free, and that juts from another
LONGEST_FURNITURE, DEEPEST_FURNITURE = 3.2, 2.3  # m
THICKEST_WALL = 0.7  # m
HOLLOW = 0.4  # m between the two faces of a wall
DASH_GAP = 0.35  # m
PALER = 1.8  # times lighter than a stroke, at which a line behind it is a floor's pattern
IN_LINE = 1.2  # m past a pane, of which most is wall; a wall across it would take less


def is_window(ink: Ink, stroke: Stroke) -> bool:
    """It spans a gap in a solid wall, in line with that wall."""
    is_spanning = _anchored_ends(ink, stroke, ink.solid) == 2
    if not is_spanning or wall_lengths(ink, stroke)[0] > THICKEST_WALL:
        return False
    return any(_continues_a_wall(ink, end) for end in (stroke, stroke.reversed()))


def _continues_a_wall(ink: Ink, stroke: Stroke) -> bool:
    reach = ink.pixels(THICKEST_WALL)
    is_solid = sampled(ink.solid, stroke.onward(steps(-reach, reach), 3, ink.pixels(0.22, 5)))
    if not is_solid[reach - 2 : reach + 3].any(axis=0).all():
        return False
    section = np.asarray(is_solid[:, : ink.pixels(0.05)].any(axis=1))
    return leading(section[reach::-1], 2) + leading(section[reach:], 2) <= reach


def _is_pane(ink: Ink, stroke: Stroke) -> bool:
    """It lies in line with hatched wall at both ends. The hatching may stop short of it."""
    if ink.has_structure:
        return False
    ends = (e.onward(steps(-1, 1), 1, ink.pixels(IN_LINE)) for e in (stroke, stroke.reversed()))
    shorter, longer = sorted(met(ink.firm, points).mean() for points in ends)
    return bool(shorter > 0.15 and longer > 0.55)


def _frames(ink: Ink, panes: list[Stroke]) -> Mask:
    """The lines that join each to its hatched wall."""
    found, reach = np.zeros_like(ink.mask), ink.pixels(HOLLOW)
    for start, heading, length in panes:
        Stroke(start - heading * reach, heading, length + 2 * reach).paint(found, reach / 2 + 1)
    return found & ink.mask


def thin_walls(ink: Ink, strokes: list[Stroke], spaces: Spaces) -> Mask:
    """They come with the firm ones."""
    bare = [each for each in strokes if _is_bare(ink, each, spaces)]
    others = set(strokes) - set(bare)
    screens = [each for each in bare if each.length * ink.cell >= SCREEN]
    panes = [each for each in strokes if _is_pane(ink, each)]
    screens += [*panes, *(each for each in strokes if is_window(ink, each))]
    walls = ink.firm | painted(ink, screens) | _frames(ink, panes)
    anchors = walls | spaces.shut
    stubs = [each for each in bare if _is_stub(ink, each, anchors)]
    backs = _backs(ink, screens, spaces)
    covered = [e for e in others if _may_be_wall(ink, e, anchors)]
    covered = [e for e in covered if not _is_front(ink, e, backs, spaces)]
    walls |= painted(ink, [*stubs, *covered])
    walls |= _curves(ink, walls | spaces.shut, spaces)
    return walls | spaces.partitions(walls)


def _is_bare(ink: Ink, stroke: Stroke, spaces: Spaces) -> bool:
    """Enough of it is no outline of furniture."""
    share = 1 - sampled(spaces.furniture, stroke.axis).mean()
    return bool(share > 0.7 or share * stroke.length * ink.cell >= 0.7)


def _anchored_ends(ink: Ink, stroke: Stroke, anchors: Mask) -> int:
    reach = ink.pixels(0.08, 3)
    ends = (end.onward(steps(-2, 2), -1, reach) for end in (stroke, stroke.reversed()))
    return sum(bool(sampled(anchors, points).any()) for points in ends)


def _is_stub(ink: Ink, stroke: Stroke, anchors: Mask) -> bool:
    if stroke.length * ink.cell >= SCREEN or not (ends := _anchored_ends(ink, stroke, anchors)):
        return False
    if ends == 2:
        return True
    gap = ink.pixels(DASH_GAP)
    onward = (end.onward(steps(0, 0), 3, gap) for end in (stroke, stroke.reversed()))
    is_dash = any((sampled(ink.light, at) & ~sampled(anchors, at)).sum() > 2 for at in onward)
    return stroke.length * ink.cell >= STUB and not is_dash


def _may_be_wall(ink: Ink, stroke: Stroke, anchors: Mask) -> bool:
    """It spans from wall to wall, is too long for furniture, or is one face of a hollow wall."""
    ends, length = _anchored_ends(ink, stroke, anchors), stroke.length * ink.cell
    is_hollow = ends == 1 and length >= SCREEN and _has_other_face(ink, stroke)
    return ends == 2 or length >= LONGEST_FURNITURE or is_hollow


def _has_other_face(ink: Ink, stroke: Stroke) -> bool:
    return len(neighbours(ink, stroke, ink.pixels(HOLLOW))) > 1


def _backs(ink: Ink, screens: list[Stroke], spaces: Spaces) -> Floats:
    """On each wall, the weight of the boldest line that can be furniture before it.

    So a thin wall is no front to a stray line of pale tiles.
    """
    backs = np.where(ink.firm | spaces.shut, np.inf, 0)
    for stroke in screens:
        at = places_of(stroke.points(steps(-1, 1, 0.5)), backs.shape)
        backs[at] = np.maximum(backs[at], PALER * ink.weights(stroke.axis, stroke.heading))
    return backs


def _is_front(ink: Ink, stroke: Stroke, backs: Floats, spaces: Spaces) -> bool:
    """Like that of a wardrobe, it has only furniture between itself and a wall."""
    weight = ink.weights(stroke.axis, stroke.heading)
    for side in (1, -1):
        points = stroke.spaced(side * steps(3, ink.pixels(DEEPEST_FURNITURE)))
        is_wall = sampled(backs, points) > weight
        first = (is_wall | sampled(spaces.rooms, points)).argmax(axis=0)
        is_backed = is_wall[first, np.arange(len(first))] & (first > ink.pixels(0.2))
        if is_backed.mean() >= 0.5:
            return True
    return False


def _curves(ink: Ink, walls: Mask, spaces: Spaces) -> Mask:
    """What is not straight, but is long, or links two walls."""
    lines = Patches(ink.light & ~walls & ~spaces.furniture)
    is_smooth = lines.total(abs(ink.grain[lines.at])) > 0.65 * lines.areas
    contacts = lines.spans(widened(widened(walls))[lines.at])
    is_link = (contacts >= 0.8 * lines.lengths) & (lines.lengths > 5)
    shortest = np.where(is_smooth | (contacts > 0), SCREEN, LONGEST_FURNITURE)
    found = np.zeros_like(walls)
    found[lines.pixels(is_link | (lines.lengths * ink.cell >= shortest))] = True
    return found
