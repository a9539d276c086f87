"""Makes sense of a whole drawing: its units, its walls, doors and stairs, and its floors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Stairwell
from gridescape.buildings.readers.dxf.document import Document, Label
from gridescape.buildings.readers.dxf.doors import Doorway
from gridescape.buildings.readers.dxf.doubts import doubtful_layers, left_out_layers, screens
from gridescape.buildings.readers.dxf.fabric import OPENINGS, Fabric
from gridescape.buildings.readers.dxf.heights import stacked_layers
from gridescape.buildings.readers.dxf.ink import (
    UNNAMED,
    Ink,
    Layer,
    all_layers,
    named_layers,
    no_walls,
)
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.lookalikes import lookalikes
from gridescape.buildings.readers.dxf.overlooked import overlooked_walls
from gridescape.buildings.readers.dxf.parts import Part, find_parts
from gridescape.buildings.readers.dxf.segments import Segments, joined, lengths
from gridescape.buildings.readers.dxf.shortcuts import find_shortcuts, plugged
from gridescape.buildings.readers.dxf.stairs import stairwells
from gridescape.buildings.readers.dxf.swings import Swing, find_swings
from gridescape.buildings.readers.dxf.units import Units, found_units, overruled
from gridescape.buildings.readers.dxf.voids import find_voids
from gridescape.buildings.readers.dxf.walls import without_frames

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
    shut: list[Doorway]  # none of `doorways`, as they may be no doors
    rivals: list[tuple[str, Doorway]]  # by layer: not all may be doors, but some must be
    stairwells: list[Stairwell]
    left_out: Segments
    parts: list[Part]
    voids: Geometry
    doubtful: list[str]  # layers that are left out, though they may hold partitions
    stacked: list[str]  # layers whose walls lie at the heights of several storeys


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
        fabric = _fabric(ink, [swing.scaled(metres) for swing in self._swings])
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
        left_out = left_out_layers(document, layers, metres) | screens(fabric)
        shortcuts = find_shortcuts(lookalikes(fabric), fabric, walls, wells)
        doorways = [each for each in fabric.doorways if each not in shortcuts.shut]
        parts = find_parts(shut, labels)
        return Sheet(
            units=units,
            layers=layers,
            walls=plugged(walls, shortcuts.shut),
            fences=fabric.fences(),
            doorways=doorways,
            unplaced=loose,
            breaches=[e for e in doorways if e.leaf and fabric.uncut.touches(e.middle, 0)],
            shut=shortcuts.shut,
            rivals=[(ink.layer_name(each.strokes[0]), each) for each in shortcuts.rivals],
            stairwells=wells,
            left_out=joined([ignored * metres, ink.segments[~fabric.is_wall]]),
            parts=parts,
            voids=shapely.difference(voids, ways),
            doubtful=list(doubtful_layers(left_out, layers, shut, voids, loose)),
            stacked=stacked_layers(document, layers, metres, parts),
        )


def _fabric(ink: Ink, swings: Sequence[Swing]) -> Fabric:
    doors = [swing for swing in swings if _is_a_door(swing, ink)]
    fabric = Fabric(ink, doors)
    if (is_wall := overlooked_walls(fabric)).any():
        ink.take_for_walls(is_wall)
        return Fabric(ink, doors)
    return fabric


def _is_a_door(swing: Swing, ink: Ink) -> bool:
    role = ink.role_of(swing.strokes[0])
    least, most = LEAVES.get(role, OTHER_LEAVES)
    return least <= swing.radius <= most and role not in (Role.STAIR, Role.RAILING)
