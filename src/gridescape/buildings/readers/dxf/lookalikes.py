"""Finds the doorways that may be something else: fixed glazing, a casement, or a cupboard."""

import numpy as np
import shapely

from gridescape.buildings.readers.dxf.doors import FRAME, Doorway, looks_fixed
from gridescape.buildings.readers.dxf.fabric import OPENINGS, SOLID, Fabric
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.segments import Vector, directions, lines, unit

CUPBOARD = 0.65  # m; the widest leaf of one
MIDWAY = 0.03  # m by which a pane may miss the middle of its wall


def lookalikes(fabric: Fabric) -> list[Doorway]:
    """A way of drawing that most of the doors share casts no doubt on any."""
    swung = [each for each in fabric.doorways if each.leaf]
    if not swung:
        return []
    ink, marks = fabric.ink, _Marks(fabric)
    crossed = [each for each in swung if marks.is_unbroken(each) or marks.has_a_pane(each)]
    is_usual = 2 * len(crossed) > len(swung)
    found = [each for each in crossed if not is_usual or each.leaf <= CUPBOARD]
    found += [each for each in swung if ink.role_of(each.strokes[0]) is Role.WINDOW]
    found += [each for each in fabric.doorways if not each.leaf and marks.is_glazed(each)]
    return list(dict.fromkeys(found))


class _Marks:
    """What is drawn in a doorway, apart from a swing."""

    def __init__(self, fabric: Fabric) -> None:
        self.ink, self.walls = fabric.ink, fabric.uncut
        is_mark = self.ink.has(*SOLID, *OPENINGS) & ~self.ink.is_guide & ~fabric.is_swing
        self.headings = directions(self.ink.segments[is_mark])
        self.tree = shapely.STRtree(lines(self.ink.segments[is_mark]))
        self.may_be_glass = self.ink.has(Role.OPENING, Role.WINDOW)[is_mark]

    def is_unbroken(self, door: Doorway) -> bool:
        """Does its wall run on, with no jambs drawn in it?"""
        heading = unit(door.to - door.at)
        has_jambs = self._is_jamb(door.at, -heading) and self._is_jamb(door.to, heading)
        return self.walls.touches(door.middle, 0) and not has_jambs

    def has_a_pane(self, door: Doorway) -> bool:
        near = self.tree.query(shapely.Point(door.middle), "dwithin", MIDWAY)
        return bool(self.may_be_glass[near].any())

    def is_glazed(self, door: Doorway) -> bool:
        """Is it filled as a window would be, with no dashes or block to say that it opens?"""
        pens = (self.ink.pens[number] for number in self.ink.pen_of[door.strokes])
        is_plain = not any(pen.dashed or pen.block is Role.DOOR for pen in pens)
        return is_plain and looks_fixed(self.ink.segments[door.strokes], door.at, door.to)

    def _is_jamb(self, end: Vector, outward: Vector) -> bool:
        axis = shapely.LineString([end - MIDWAY * outward, end + FRAME * outward])
        met = self.headings[self.tree.query(axis, "intersects")]
        return bool((np.abs(met @ outward) < 0.1).any())
