"""Places doors in walls: from their swings, and from what is drawn in a gap that has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree

from gridescape.buildings.readers.dxf.segments import (
    Segments,
    Vector,
    directions,
    lengths,
    lines,
    merged,
    normal,
    strip,
    unit,
)
from gridescape.buildings.readers.dxf.swings import Swing
from gridescape.buildings.readers.dxf.walls import Probe

FRAME = 0.16  # m between a leaf and its jamb, or the other leaf
THICKEST = 0.75  # m, of a wall that a door is cut through
THINNEST = 0.06  # m; half of what is cut where no jamb shows the wall's thickness
GAP = 0.5, 6.5  # m; the least and the most that a door without a swing fills
OFFSETS = (0, 0.05, -0.05, 0.1, -0.1, 0.18, -0.18)  # m; such a door may hang before its wall
BEFORE = 0.25  # m; likewise, with its thickness
SHORTEST_LEAF = 0.3  # m
HALF_OPEN, SHUT = 0.45, 0.8  # the shares of its gap that a door fills, and that a window does


@dataclass(frozen=True, eq=False)
class Doorway:
    at: Vector  # from jamb to jamb, in the middle of the wall
    to: Vector
    width: float
    cut: shapely.Polygon  # what it clears of any line that is drawn across it
    strokes: NDArray[np.intp]  # the segments that draw it, by number
    leaf: float = 0  # the radius of its swing, if it has one

    @property
    def middle(self) -> Vector:
        return (self.at + self.to) / 2


class _Leaf(NamedTuple):
    """As it stands when the door is shut."""

    hinge: Vector
    latch: Vector


def swing_doors(swings: Sequence[Swing], walls: Probe) -> tuple[list[Doorway], list[Swing]]:
    """The doorways, and the swings that fit no wall. Two leaves that meet are one door."""
    if not swings:
        return [], []
    tips, leaves = KDTree(np.vstack([swing.ends for swing in swings])), []
    placed, unplaced = [], []
    for swing in swings:
        met = (tips.query_ball_point(end, FRAME) for end in swing.ends)
        hinges = [[swings[tip // 2].hinge for tip in some] for some in met]
        if leaf := _shut(swing, hinges, walls):
            leaves.append(leaf)
            placed.append(swing)
        else:
            unplaced.append(swing)
    doorways = [
        replace(_between_jambs(*ends, walls, swing.strokes), leaf=swing.radius)
        for swing, ends in zip(placed, _paired(leaves, walls), strict=True)
    ]
    return _distinct(doorways), unplaced


def _shut(swing: Swing, others: list[list[Vector]], walls: Probe) -> _Leaf | None:
    """A door shuts against a jamb or another leaf, and its own leaf is drawn open."""
    if not walls.touches(swing.hinge, FRAME):
        return None
    scores, is_walled = [], []
    for end, hinges, own, other in zip(
        swing.ends, others, swing.leaves, swing.leaves[::-1], strict=True
    ):
        heading = unit(end - swing.hinge)
        has_twin = any(unit(hinge - end) @ heading > 0.95 for hinge in hinges)
        has_stop = has_twin or walls.touches(end + heading * FRAME / 2, FRAME * 0.6)
        is_walled.append(walls.touches((swing.hinge + end) / 2, 0.03))
        scores.append((has_stop, own < other, not is_walled[-1]))
    # With a wall along both its sides, it may as well be a shower or a counter in a corner.
    if scores[0] == scores[1] or not max(scores)[0] or all(is_walled):
        return None
    return _Leaf(swing.hinge, swing.ends[scores.index(max(scores))])


def _paired(leaves: Sequence[_Leaf], walls: Probe) -> Iterator[tuple[Vector, Vector]]:
    """Two leaves in line may meet at their latches, or hang on one post with no wall behind it."""
    ends = np.reshape(leaves, (-1, 2))
    tree = KDTree(ends)
    for hinge, latch in leaves:
        heading, doorway = unit(latch - hinge), [hinge, latch]
        for side, outward in enumerate((-heading, heading)):
            end = doorway[side]
            for number in tree.query_ball_point(end, FRAME):
                far = ends[number ^ 1]
                if unit(far - ends[number]) @ outward > 0.95:
                    behind = walls.spans((end + ends[number]) / 2, normal(heading), 2 * THICKEST)
                    if all(high - low <= THICKEST for low, high in behind):
                        doorway[side] = far
        yield doorway[0], doorway[1]


def _between_jambs(at: Vector, to: Vector, walls: Probe, strokes: NDArray[np.intp]) -> Doorway:
    heading, width = unit(to - at), float(np.hypot(*(to - at)))
    low, high = _thickness(at, to, walls) or (-THINNEST, THINNEST)
    cut = strip(at, to, (low - 0.02, high + 0.02))
    middle = (at + to) / 2 + normal(heading) * (low + high) / 2
    back, ahead = -width / 2, width / 2
    spans = walls.spans(middle, heading, ahead + FRAME)
    back = min(back, max((high for low, high in spans if low < back), default=back))
    ahead = max(ahead, min((low for low, high in spans if high > ahead), default=ahead))
    return Doorway(middle + back * heading, middle + ahead * heading, width, cut, strokes)


def _thickness(at: Vector, to: Vector, walls: Probe) -> tuple[float, float] | None:
    """Where the faces of the wall lie, to the left of a doorway. None if no wall ends at it."""
    heading, jambs = unit(to - at), []
    for end, outward in ((at, -heading), (to, heading)):
        spans = [
            (low, high)
            for past in (FRAME / 2, FRAME)  # the first may meet a frame, which is thinner
            for low, high in walls.spans(end + past * outward, normal(heading), 2 * THICKEST)
            if low < 0.1 and high > -0.1
        ]
        if spans:
            jambs.append(max(spans, key=lambda span: (np.ptp(span) <= THICKEST, np.ptp(span))))
    # A jamb may be the side of another wall, so it takes what both have in common.
    low, high = max((low for low, _ in jambs), default=0), min((h for _, h in jambs), default=0)
    return (low, high) if 0 < high - low <= THICKEST else None


def _distinct(doorways: Sequence[Doorway]) -> list[Doorway]:
    middles = np.reshape([each.middle for each in doorways], (-1, 2))
    repeats = {second for _, second in KDTree(middles).query_pairs(SHORTEST_LEAF)}
    return [each for number, each in enumerate(doorways) if number not in repeats]


def gap_doors(ink: Segments, of_doors: NDArray[np.bool_], walls: Probe) -> list[Doorway]:
    """Sliding, folding and overhead doors. `ink` that is not `of_doors` may be a window's."""
    size, heading, tree = lengths(ink), directions(ink), shapely.STRtree(lines(ink))
    is_left, found = size >= SHORTEST_LEAF, []
    for number in np.argsort(-size, kind="stable"):
        if not is_left[number] or (gap := _gap_along(ink[number], walls)) is None:
            continue
        at, to = gap
        inside = tree.query(strip(at, to, (-BEFORE, BEFORE)), "intersects")
        inside = inside[np.abs(heading[inside] @ unit(to - at)) > 0.98]
        is_left[inside] = False
        is_door = of_doors[inside].any() or not looks_fixed(ink[inside], at, to)
        if is_door and _filled(_shares(ink[inside], at, to)) >= HALF_OPEN:
            found.append(_between_jambs(at, to, walls, inside))
    return _distinct(found)


def looks_fixed(ink: Segments, at: Vector, to: Vector) -> bool:
    """Do some lines fill a gap from jamb to jamb, as a window's would?"""
    shares = _shares(ink, at, to)
    return _filled(shares) >= SHUT and not _overlap(shares)


def _shares(ink: Segments, at: Vector, to: Vector) -> NDArray[np.float64]:
    """How far across a gap each line begins and ends, from 0 to 1."""
    return np.sort((ink - at) @ (to - at) / np.square(to - at).sum()).clip(0, 1)


def _filled(shares: NDArray[np.float64]) -> float:
    return float(sum(high - low for low, high in merged(map(tuple, shares.tolist()))))


def _gap_along(segment: Segments, walls: Probe) -> tuple[Vector, Vector] | None:
    """The narrowest gap in a wall that a line lies in, or just before."""
    heading, half = unit(segment[1] - segment[0]), float(lengths(segment[None])[0]) / 2
    gaps = []
    for offset in OFFSETS:
        middle = segment.mean(axis=0) + offset * normal(heading)
        for (_, back), (ahead, _) in pairwise(walls.spans(middle, heading, GAP[1])):
            covered = min(ahead, half) - max(back, -half)
            if GAP[0] <= ahead - back <= min(GAP[1], covered / 0.2):
                ends = middle + back * heading, middle + ahead * heading
                gaps.append((round(ahead - back, 2), ends))
    ordered = (ends for _, ends in sorted(gaps, key=lambda gap: gap[0]))
    return next((ends for ends in ordered if _is_doorway(*ends, walls)), None)


def _is_doorway(at: Vector, to: Vector, walls: Probe) -> bool:
    """A wall ends there, and none runs alongside: a door without a swing opens no wall."""
    if (faces := _thickness(at, to, walls)) is None:
        return False
    inset = FRAME * unit(to - at)
    across = min(faces[0] - 0.03, -BEFORE), max(faces[1] + 0.03, BEFORE)
    return not shapely.intersects(walls.walls, strip(at + inset, to - inset, across))


def _overlap(shares: NDArray[np.float64]) -> bool:
    """Do two leaves pass one another? The panes of a window lie end to end."""
    leaves = shares[(np.ptp(shares, axis=1) > 0.25) & (np.ptp(shares, axis=1) < 0.75)]
    (starts, ends), (other_starts, other_ends) = leaves.T[:, :, None], leaves.T
    overlap = np.minimum(ends, other_ends) - np.maximum(starts, other_starts)
    return bool(((overlap > 0.1) & (np.abs(starts - other_starts) > 0.1)).any())
