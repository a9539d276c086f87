"""Opens the one way into a room that would have none, and measures the doors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from gridescape.buildings.masks import Labels, label, widened
from gridescape.buildings.readers.pictures.drafting.ink import (
    AROUND,
    Ink,
    Points,
    leading,
    met,
    places_of,
    points_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke
from gridescape.buildings.readers.pictures.drafting.swings import DEEPEST, LONGEST, Radius, Swing
from gridescape.buildings.readers.pictures.lines import grown
from gridescape.buildings.readers.pictures.patches import Mask, Patches, Places

NARROWEST, WIDEST, WIDEST_PAIR = 0.5, 1.15, 2.0  # m, of a door
SMALLEST_ROOM = 1.0  # m²
BULGE = 0.3  # m by which a door's symbol stands out of its wall

Line = tuple[complex, complex]


class Link(NamedTuple):
    """What parts two spaces, and the pixels to clear if it is a door."""

    rooms: tuple[int, int]
    middle: complex
    door: Places | None


def only_ways_in(ink: Ink, walls: Mask, shut: Mask, swings: list[Swing]) -> list[Places]:
    """Every room has a door. So what looks like one is one, if there is no other way round it."""
    labels, count = label(~walls & ~shut)
    labels *= (np.bincount(labels.ravel()) * ink.cell**2 >= SMALLEST_ROOM).take(labels)
    paper, by_swings = labels[0, 0], [_swing(ink, walls, labels, each) for each in swings]
    # A door to the outdoors leads nowhere until it is confirmed as an exit.
    outer = [e.door for e in by_swings if e.door and all(e.rooms) and e.rooms.count(paper) == 1]
    lines, swung = (
        [link for link in links if len({*link.rooms} - {0, paper}) == 2]
        for links in (_lines(ink, walls, labels), by_swings)
    )
    # A swing is so sure a sign that a line which is unlike a door does not count against it.
    like_doors = [*swung, *(link for link in lines if link.door)]
    return [
        *outer,
        *_bridges(lines, [*lines, *swung], count, ink.cell),
        *_bridges(swung, like_doors, count, ink.cell),
    ]


def _bridges(some: list[Link], ways: list[Link], count: int, cell: float) -> Iterator[Places]:
    """The doors of `some` links, where none of the other `ways` lead round them."""
    pairs, middles = np.array([e.rooms for e in ways]), np.array([e.middle for e in ways])
    for link in some:
        if not link.door:
            continue
        is_same = (pairs == link.rooms).all(axis=1)  # or the other leaf of a pair
        others = pairs[~is_same | (abs(middles - link.middle) * cell > LONGEST)].T
        graph = coo_array((np.ones(others.shape[1]), tuple(others)), shape=(count + 1, count + 1))
        first, second = connected_components(graph, directed=False)[1][list(link.rooms)]
        if first != second:
            yield link.door


def door_lines(ink: Ink, walls: Mask, swings: list[Swing]) -> list[tuple[Line, Swing]]:
    """From jamb to jamb. A pair of leaves gives one."""
    lines = [(_between_jambs(ink, walls, each.doorway, each.depth), each) for each in swings]
    found = [(line, swing) for line, swing in lines if line]
    middles, doors = np.array([sum(line) / 2 for line, _ in found]), []
    for number, ((at, to), swing) in enumerate(found):
        alike = np.flatnonzero(abs(middles - middles[number]) * ink.cell < NARROWEST / 1.5)
        leaves = sum(found[each][1].doorway.length for each in alike)
        if alike[0] == number and abs(to - at) <= leaves + ink.pixels(0.3):
            doors.append(((at, to), swing))
    return doors


def _between_jambs(ink: Ink, walls: Mask, way: Radius, depth: int) -> Line | None:
    reach = round(1.5 * way.length + ink.pixels(0.25))
    points = way.points((way.length / 2 - reach, way.length / 2 + reach), (-3, depth + 2))
    # Each row counts the walls beside it too, or it would pass the end of a single line.
    is_free = ~ndimage.maximum_filter1d(sampled(walls, points), 3, axis=0)
    before, after = (
        np.array([*map(leading, half)]) for half in (is_free[:, reach::-1], is_free[:, reach:])
    )
    widths = np.where((np.maximum(before, after) < reach) & (before > 0), before + after, np.inf)
    widths[widths * ink.cell < 0.8 * way.length * ink.cell] = np.inf
    if np.isinf(widths.min()):
        return None
    rows = np.flatnonzero(widths <= widths.min() + 2)
    row = rows[len(rows) // 2]
    return complex(points[row, reach - before[row] + 1]), complex(
        points[row, reach + after[row] - 1]
    )


def _swing(ink: Ink, walls: Mask, labels: Labels, swing: Swing) -> Link:
    """Some drawings paint a door over an unbroken wall."""
    if not swing.is_walled:
        before, behind = sampled(labels, swing.sides(ink))
        return Link((before, behind), swing.arc.centre, None)
    is_wall = sampled(walls, swing.doorway.middle((0, ink.pixels(DEEPEST)))).mean(axis=1) > 0.3
    depth = (front := int(is_wall.argmax())) + leading(is_wall[front:], gap=ink.pixels(0.08, 2))
    swing = swing._replace(depth=depth + 1)
    middle = complex(swing.sides(ink).mean())
    before, behind = sampled(labels, swing.sides(ink))
    return Link((before, behind), middle, places_of(swing.opening(ink), walls.shape))


def _lines(ink: Ink, walls: Mask, labels: Labels) -> Iterator[Link]:
    pieces = Patches(grown(walls & ~widened(ink.firm), 1) & ~ink.firm)
    for number, at in enumerate(pieces.each(pieces.areas > 0)):
        beside = labels[at]
        rooms, contacts = np.unique(beside[beside > 0], return_counts=True)
        rooms = rooms[contacts * ink.cell >= NARROWEST / 2]
        sizes = pieces.lengths[number] * ink.cell, pieces.breadths[number] * ink.cell
        is_door = ink.has_structure and len(rooms) == 2  # else a piece may hold a thin wall too
        is_door = is_door and _looks_like_a_door(ink, walls, at, *sizes)
        for other in rooms[1:]:
            yield Link((rooms[0], other), complex(points_of(at).mean()), at if is_door else None)


def _looks_like_a_door(ink: Ink, walls: Mask, at: Places, length: float, breadth: float) -> bool:
    """One line across a door's width, or a symbol that stands out. A window has more lines."""
    if breadth < BULGE:
        return NARROWEST <= length <= WIDEST and not _has_panes(ink, points_of(at))
    return NARROWEST <= length <= WIDEST_PAIR and not _has_panes(ink, points_of(at))


def _has_panes(ink: Ink, points: Points) -> bool:
    """Whether two light lines run side by side across most of a gap."""
    # The jambs give its direction, as furniture that stands against a window would skew that.
    by_walls = points[met(ink.firm, points + 3 * AROUND[:, None])]
    is_spanning = len(by_walls) and Stroke.through(by_walls).length * ink.cell >= NARROWEST
    line = Stroke.through(by_walls if is_spanning else points)
    aside = ((points - line.start) / line.heading).imag
    along = np.linspace(0.1, 0.9, 16) * line.length
    grid = line.points(steps(aside.min(), aside.max()), along)
    is_inked = sampled(ink.mask, grid)
    exact, loose = (e.mean(axis=1) > 0.85 for e in (is_inked, is_inked[:-1] | is_inked[1:]))
    lines = max(np.count_nonzero(np.diff(e, prepend=False) & e) for e in (exact, loose))
    return bool(lines > 1 or (loose.sum() - 1) * ink.cell > 0.13)
