"""Makes sense of a whole drawing: its units, its walls, doors and stairs, and its floors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Stairwell
from gridescape.buildings.readers.dxf.document import Document, Label
from gridescape.buildings.readers.dxf.doors import Doorway, gap_doors, swing_doors
from gridescape.buildings.readers.dxf.doubts import doubtful_layers, left_out_layers
from gridescape.buildings.readers.dxf.ink import (
    UNNAMED,
    Ink,
    Layer,
    all_layers,
    named_layers,
    no_walls,
)
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.parts import Part, find_parts
from gridescape.buildings.readers.dxf.segments import Segments, joined, lengths
from gridescape.buildings.readers.dxf.stairs import find_treads, stairwells
from gridescape.buildings.readers.dxf.swings import Swing, find_swings
from gridescape.buildings.readers.dxf.units import Units, found_units, overruled
from gridescape.buildings.readers.dxf.voids import find_voids
from gridescape.buildings.readers.dxf.walls import (
    Probe,
    hairlines,
    solid,
    without_frames,
)
from gridescape.grid.arrays import Mask

MAX_WALL_LINES = 500_000
MAX_SPAN = 100_000  # m
SOLID = (Role.WALL, Role.OBSTACLE, Role.WINDOW, Role.RAILING)
OPENINGS = (Role.DOOR, Role.OPENING)
# The least and the most radius of a swing in metres, by its role. A casement swings too.
LEAVES = {Role.DOOR: (0.3, 2.0), Role.OPENING: (0.5, 2.0), Role.WINDOW: (0.75, 1.5)}
OTHER_LEAVES = (0.55, 1.5)
LANDING = 0.4  # m around a stair or a door, where a void is floor


@dataclass(frozen=True)
class Sheet:
    """In metres."""

    units: Units
    layers: dict[str, Layer]
    walls: Geometry
    fences: Geometry
    doorways: list[Doorway]
    unplaced: list[Swing]  # swings on a layer of doors that fit no wall
    breaches: list[Doorway]  # those that open a wall which is drawn across them
    stairwells: list[Stairwell]
    left_out: Segments
    parts: list[Part]
    voids: Geometry
    doubtful: list[str]  # layers that are left out, though they may hold partitions


class Drawing:
    """A document, with the work on it that holds whatever its units are."""

    def __init__(self, document: Document, layers: Mapping[str, str]) -> None:
        self.document, self.named = document, named_layers(document, layers)
        self.is_walkable = any(each and each.role is Role.WALKABLE for each in self.named.values())
        self._sheets: dict[float, Sheet] = {}

    def sheet(self, stated: str | None) -> Sheet:
        units = overruled(self._units, stated) if stated else self._units
        if units.metres not in self._sheets:
            try:
                self._sheets[units.metres] = self._interpreted(units)
            except shapely.errors.GEOSException as error:
                raise PlanError(f"its lines cannot be joined into walls: {error!s:.200}") from None
        return replace(self._sheets[units.metres], units=units)

    @cached_property
    def _ink(self) -> Ink:
        """All that may matter."""
        layers = {name: each or Layer(Role.WALL, UNNAMED) for name, each in self.named.items()}
        pens = [pen for pen in self.document.ink if layers[pen.layer].role is not Role.IGNORE]
        return Ink(self.document, layers, pens)

    @cached_property
    def _swings(self) -> list[Swing]:
        return find_swings(self._ink.segments, self._ink.layer_of, self._ink.has(*OPENINGS))

    @cached_property
    def _units(self) -> Units:
        """Swings that are known to be doors' outweigh arcs that may be anything."""
        ink, swings = self._ink, self._swings
        named = [swing for swing in swings if ink.role_of(swing.strokes[0]) in OPENINGS]
        low, high = np.quantile(ink.segments.reshape(-1, 2), [0.01, 0.99], 0, method="nearest")
        extent = float(max(*(high - low), lengths(ink.segments).max()))
        return found_units(self.document.units, [each.radius for each in named or swings], extent)

    def _interpreted(self, units: Units) -> Sheet:
        document, metres = self.document, units.metres
        layers = all_layers(document, self.named, metres)
        ink = Ink(document, layers, self._ink.pens, metres)
        swings = [swing.scaled(metres) for swing in self._swings]
        fabric = _Fabric(ink, [swing for swing in swings if _is_a_door(swing, ink)])
        walls: Geometry = fabric.walls
        cuts = [each.cut for each in fabric.doorways]
        if any(layer.why == UNNAMED for layer in layers.values()):
            walls = without_frames(walls, cuts)
        if shapely.is_empty(walls):
            raise no_walls(layers)
        ignored = joined(some for pen, some in document.ink.items() if pen not in ink.pens)
        labels = [Label(words, (x * metres, y * metres)) for words, (x, y) in document.labels]
        wells = stairwells(ink.segments[fabric.is_tread])
        ways = shapely.union_all(shapely.buffer([*cuts, *(each.shape for each in wells)], LANDING))
        voids = find_voids(document, layers, metres, labels, walls)
        shut = shapely.union_all([walls, *cuts])
        loose = [swing for swing in fabric.unplaced if ink.role_of(swing.strokes[0]) is Role.DOOR]
        left_out = left_out_layers(document, layers, metres) | fabric.screens(layers)
        return Sheet(
            units,
            layers,
            walls,
            fabric.fences(),
            fabric.doorways,
            loose,
            fabric.breaches,
            wells,
            joined([ignored * metres, ink.segments[~fabric.is_wall]]),
            find_parts(shut, labels),
            shapely.difference(voids, ways),
            list(doubtful_layers(left_out, layers, shut, voids, loose)),
        )


class _Fabric:
    """The walls, with the doors cut through them. Whatever is not shown to be a door is shut."""

    def __init__(self, ink: Ink, swings: Sequence[Swing]) -> None:
        self.ink, lines = ink, ink.segments
        self.is_tread = ink.has(Role.STAIR) & ~ink.is_guide
        self.is_tread[ink.has(Role.WALL)] = find_treads(lines[ink.has(Role.WALL)])
        is_solid = ink.has(*SOLID) & ~self.is_tread & ~ink.is_guide
        self.is_swing = is_swing = self._drawing(swings)
        _check_size(lines[is_solid])
        walls = solid(lines[is_solid & ~is_swing])
        self.doorways, self.unplaced = swing_doors(swings, probe := Probe(walls))
        self.breaches = [
            each for each in self.doorways if probe.touches((each.at + each.to) / 2, 0)
        ]

        is_left = ink.has(*OPENINGS) & ~is_swing & ~self._in_doorways()
        shut = Probe(shapely.union(walls, self._cuts()))
        self.doorways += gap_doors(lines[is_left], ink.has(Role.DOOR)[is_left], shut)

        self.is_pane = ink.has(Role.OPENING) & is_left & ~self._in_doorways()
        is_back = self.is_pane | (self._drawing(self.unplaced) & (is_solid | ink.has(Role.OPENING)))
        self.is_wall = (is_solid & ~is_swing) | is_back
        self.walls = shapely.difference(shapely.union(walls, solid(lines[is_back])), self._cuts())

    def fences(self) -> Geometry:
        lines = self.ink.segments
        fences = shapely.union(hairlines(self.walls), solid(lines[self.ink.has(Role.RAILING)]))
        return shapely.difference(fences, solid(lines[self.is_pane | self.ink.has(Role.WINDOW)]))

    def screens(self, layers: Mapping[str, Layer]) -> dict[str, Segments]:
        """The lines on each layer of doors that draw no swing, and are in no doorway."""
        ink = self.ink
        is_spare = ink.has(Role.DOOR) & ~self.is_swing & ~self._in_doorways()
        own = np.array([pen.layer for pen in ink.pens])[ink.pen_of[is_spare]]
        names = (name for name, layer in layers.items() if layer == Layer(Role.DOOR))
        return {name: ink.segments[is_spare][own == name] for name in names}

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


def _is_a_door(swing: Swing, ink: Ink) -> bool:
    role = ink.role_of(swing.strokes[0])
    least, most = LEAVES.get(role, OTHER_LEAVES)
    return least <= swing.radius <= most and role not in (Role.STAIR, Role.RAILING)


def _check_size(walls: Segments) -> None:
    if len(walls) > MAX_WALL_LINES:
        raise PlanError(f"its walls have over {MAX_WALL_LINES:,} lines, which is the limit")
    if lengths(walls).max(initial=0) > MAX_SPAN:
        raise PlanError(f"one of its walls is over {MAX_SPAN:,} m long; check its units")
