"""Builds the walls of a drawing, and cuts its doors through them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.errors import PlanError
from gridescape.buildings.readers.dxf.doors import gap_doors, swing_doors
from gridescape.buildings.readers.dxf.ink import Ink
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.segments import Segments, lengths
from gridescape.buildings.readers.dxf.stairs import find_treads
from gridescape.buildings.readers.dxf.swings import Swing
from gridescape.buildings.readers.dxf.walls import Probe, hairlines, solid
from gridescape.grid.arrays import Mask

MAX_WALL_LINES = 500_000
MAX_SPAN = 100_000  # m
SOLID = (Role.WALL, Role.OBSTACLE, Role.WINDOW, Role.RAILING)
OPENINGS = (Role.DOOR, Role.OPENING)


class Fabric:
    """Whatever is not shown to be a door is shut."""

    def __init__(self, ink: Ink, swings: Sequence[Swing]) -> None:
        self.ink, lines = ink, ink.segments
        self.is_tread = ink.has(Role.STAIR) & ~ink.is_guide
        self.is_tread[ink.has(Role.WALL)] = find_treads(lines[ink.has(Role.WALL)])
        is_solid = ink.has(*SOLID) & ~self.is_tread & ~ink.is_guide
        self.is_swing = is_swing = self._drawing(swings)
        _check_size(lines[is_solid])
        walls = solid(lines[is_solid & ~is_swing])
        self.uncut = Probe(walls)
        self.doorways, self.unplaced = swing_doors(swings, self.uncut)

        is_left = ink.has(*OPENINGS) & ~is_swing & ~self._in_doorways()
        shut, numbers = Probe(shapely.union(walls, self._cuts())), np.flatnonzero(is_left)
        for each in gap_doors(lines[is_left], ink.has(Role.DOOR)[is_left], shut):
            self.doorways.append(replace(each, strokes=numbers[each.strokes]))

        is_left &= ~self._in_doorways()
        self.is_pane = ink.has(Role.OPENING) & is_left
        self.is_spare = ink.has(Role.DOOR) & is_left  # of doors, but in no swing and no doorway
        is_back = self.is_pane | (self._drawing(self.unplaced) & (is_solid | ink.has(Role.OPENING)))
        self.is_wall = (is_solid & ~is_swing) | is_back
        self.walls = shapely.difference(shapely.union(walls, solid(lines[is_back])), self._cuts())

    def fences(self) -> Geometry:
        lines = self.ink.segments
        fences = shapely.union(hairlines(self.walls), solid(lines[self.ink.has(Role.RAILING)]))
        return shapely.difference(fences, solid(lines[self.is_pane | self.ink.has(Role.WINDOW)]))

    def _cuts(self) -> Geometry:
        return shapely.union_all([each.cut for each in self.doorways])

    def _drawing(self, swings: Iterable[Swing]) -> Mask:
        is_stroke = np.zeros(len(self.ink.segments), bool)
        for swing in swings:
            is_stroke[swing.strokes] = True
        return is_stroke

    def _in_doorways(self) -> Mask:
        zones = shapely.buffer(self._cuts(), 0.1, quad_segs=1)
        shapely.prepare(zones)
        return np.asarray(shapely.contains_xy(zones, *self.ink.segments.mean(axis=1).T))


def _check_size(walls: Segments) -> None:
    if len(walls) > MAX_WALL_LINES:
        raise PlanError(f"its walls have over {MAX_WALL_LINES:,} lines, which is the limit")
    if lengths(walls).max(initial=0) > MAX_SPAN:
        raise PlanError(f"one of its walls is over {MAX_SPAN:,} m long; check its units")
