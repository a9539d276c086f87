"""Decides which doors are exits. A file's own IsExternal is wrong too often to be read.

An exit has the open air on just one side, and leads to the ground. Where either is in doubt, the
door is a candidate.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from gridescape.buildings.masks import Indices
from gridescape.buildings.plan.placement import Positions
from gridescape.buildings.readers.ifc.footing import Doorstep
from gridescape.buildings.readers.ifc.lattice import LAYER
from gridescape.buildings.readers.ifc.model import Model, Portal, Role, normals
from gridescape.buildings.readers.ifc.outside import Outside, Slice
from gridescape.buildings.readers.ifc.zones import Zones
from gridescape.grid.arrays import Mask

PORCH = 3.0  # m from an exit, within which the open air begins
BESIDE = (0.15, 0.3)  # m from the face of a door, where its side is looked at
FAN = np.radians(np.arange(-75, 76, 15))
ABOVE_GROUND, BELOW_GROUND = 0.62, 1.52  # m by which an exit may miss the ground's level
STOREY = 4.5  # m of outside stairs, at the most, that a distance may leave out
BASEMENT_SILL = 1.8  # m below a door, at the most, for a window in a light well


class Verdict(NamedTuple):
    """On a door in the envelope."""

    outer: int  # which of its sides
    doubt: str = ""  # none for an exit
    is_balcony: bool = False  # or a terrace with no way down, so that it is no candidate either
    descent: float = 0.0  # m, outdoors


class _Side(NamedTuple):
    is_vented: bool
    is_room: bool
    is_covered: bool
    faces_open_air: bool
    is_near_air: bool  # in some direction


def is_at_ground(z: float, ground: float) -> bool:
    return -BELOW_GROUND <= z - ground <= ABOVE_GROUND


class Judge:
    def __init__(self, model: Model, zones: Zones, outside: Outside, doors: Sequence[Doorstep]):
        self._zones, self._outside, self._lattice = zones, outside, zones.surface.lattice
        self._terrain = _Terrain(model)
        windows = (each.points for each in model.meshes(Role.WINDOW))
        self._sills = np.reshape(
            [[*p[:, :2].mean(axis=0), p[:, 2].min()] for p in windows], (-1, 3)
        )
        found = {door.portal: self._envelope(door) for door in doors}
        outer = [door for door in doors if found[door.portal]]
        self.ground = self._ground(model, outer)
        self.verdicts = {
            door.portal: self._grounded(door, verdict)
            for door in outer
            if (verdict := found[door.portal])
        }

    def _envelope(self, door: Doorstep) -> Verdict | None:
        around = self._outside.at(door.layer)
        sides = [self._side(door.portal, around, sign) for sign in (-1, 1)]
        ranks = [
            (s.is_vented, not s.is_room, s.faces_open_air, not (s.is_vented or s.is_covered))
            for s in sides
        ]
        if ranks[0] == ranks[1]:
            return None
        number = int(ranks[1] > ranks[0])
        outer, inner = sides[number], sides[1 - number]
        if not outer.is_vented:
            is_court = not (outer.is_room or outer.is_covered) and inner.is_covered
            return Verdict(number, "it opens on a court with walls all round") if is_court else None
        if outer.is_room:
            is_porch = around.airy.take(self._beside(door.portal, 2 * number - 1)).any()
            return Verdict(number, "it opens on a space in the open air") if is_porch else None
        if inner.is_vented and not inner.is_room and not inner.is_covered:
            return None  # a gate
        if outer.faces_open_air or (outer.is_near_air and inner.is_room):
            return Verdict(number)
        is_hall = not around.wide.take(self._beside(door.portal, 2 * number - 1)).any()
        if is_hall and not self._zones.is_blind(door):
            return None  # the gap in the hall's wall is the candidate
        return Verdict(number, f"it is open to the outdoors, but over {PORCH:g} m from them")

    def _side(self, portal: Portal, around: Slice, sign: int) -> _Side:
        cells = self._beside(portal, sign)

        def sees(air: Mask, angle: float) -> bool:
            reach = np.arange(0, PORCH, self._lattice.cell / 2)
            out = sign * (portal.depth / 2 + BESIDE[0] + reach * np.cos(angle))
            ray = self._lattice.cells_at(portal.at(reach * np.sin(angle), out))
            is_clear = np.logical_and.accumulate(~(around.head.take(ray) | around.rooms.take(ray)))
            return bool(air.take(ray[is_clear]).any())

        is_vented = bool(around.vented.take(cells).any())
        return _Side(
            is_vented,
            bool(around.rooms.take(cells).mean() >= 0.5),
            bool(around.covered.take(self._lattice.cells_at(portal.at(0, sign * 1.5)))),
            is_vented and sees(around.open, 0),
            is_vented and any(sees(around.airy, angle) for angle in FAN),
        )

    def _beside(self, portal: Portal, sign: int) -> Indices:
        along, out = np.meshgrid(np.array([-0.3, 0, 0.3]) * portal.width, BESIDE)
        places = portal.at(along.ravel(), sign * (portal.depth / 2 + out.ravel()))
        return self._lattice.cells_at(places)

    def _ground(self, model: Model, outer: Sequence[Doorstep]) -> float:
        """The building's zero if a storey is there; else that of the lowest door or low window."""
        if any(abs(each.elevation - model.datum) <= BELOW_GROUND for each in model.storeys):
            return model.datum
        lowest = min((self._lattice.z(door.layer) for door in outer), default=model.datum)
        storeys = [each.elevation for each in model.storeys] or [model.datum]
        glazed = [z for z in storeys if (np.abs(self._sills[:, 2] - z - 0.6) < 0.7).any()]
        return min(lowest, *(glazed or storeys))

    def _grounded(self, door: Doorstep, verdict: Verdict) -> Verdict:
        surface, z = self._zones.surface, self._lattice.z(door.layer)
        spots = self._zones.spots(self._zones.of(door.sides[verdict.outer]))
        heights = z + (surface.layers[spots] - door.layer) * LAYER

        def leads_off(height: float) -> bool:
            """Can one walk from the door to that height, and then away?"""
            if not len(cells := surface.cells[spots[np.abs(heights - height) <= ABOVE_GROUND]]):
                return False
            return bool(self._outside.at(self._lattice.layer(height)).way_off.take(cells).any())

        ground = self._ground_at(door.portal, verdict.outer, z, float(heights.min(initial=z)))
        rise = z - ground
        if is_at_ground(z, ground) and leads_off(z):
            return verdict
        if leads_off(ground):
            far = f"it is {abs(rise):.1f} m from the ground, by outside stairs"
            return verdict._replace(descent=rise, doubt=verdict.doubt or far * (abs(rise) > STOREY))
        if rise > BELOW_GROUND and not leads_off(z):
            return verdict._replace(doubt="a balcony", is_balcony=True)
        if rise > ABOVE_GROUND:
            doubt = f"it is {rise:.1f} m above the ground, with no way down"
        elif rise < -BELOW_GROUND:
            doubt = f"it is {-rise:.1f} m below the ground, with no way up"
        else:
            doubt = verdict.doubt or "the space outside it is fenced in"
        return verdict._replace(doubt=doubt)

    def _ground_at(self, portal: Portal, side: int, z: float, lowest: float) -> float:
        """Before a door at height `z`, from which one can walk down to `lowest`."""
        place = portal.at(0, (2 * side - 1) * (portal.depth / 2 + 1))
        if (terrain := self._terrain.under(place)) is not None:
            if lowest - terrain > BELOW_GROUND:
                return terrain
            return z if abs(z - terrain) <= ABOVE_GROUND else self.ground
        if (paving := self._paving(place, z)) is not None and lowest - paving > BELOW_GROUND:
            return paving  # a sunken yard, or a light well
        is_near = np.hypot(*(self._sills[:, :2] - portal.centre).T) < PORCH
        sill = float(self._sills[is_near, 2].min(initial=np.inf))  # the ground is below a window
        return min(sill, self.ground) if lowest - sill > BASEMENT_SILL else self.ground

    def _paving(self, place: Positions, z: float) -> float | None:
        """The highest surface at a place that is not overhead, for someone at height `z`."""
        surface, lattice = self._zones.surface, self._lattice
        spots = surface.on(lattice.cells_at(place[None]), 0, lattice.layer(z + BELOW_GROUND))
        return lattice.z(int(surface.layers[spots].max())) if len(spots) else None


class _Terrain:
    def __init__(self, model: Model) -> None:
        meshes = model.meshes(Role.TERRAIN)
        triangles = np.vstack([np.empty((0, 3, 3)), *(each.triangles for each in meshes)])
        self._triangles = triangles[np.abs(normals(triangles)[:, 2]) > 1e-6]
        self._tree = shapely.STRtree(np.asarray(shapely.polygons(self._triangles[..., :2])))

    def under(self, at: Positions) -> float | None:
        """Its height at a place, if the model has any there."""
        over = self._triangles[self._tree.query(shapely.Point(at), "intersects")]
        facing = normals(over)
        heights = over[:, 0, 2] - ((at - over[:, 0, :2]) * facing[:, :2]).sum(axis=1) / facing[:, 2]
        return float(heights.max()) if len(heights) else None
