"""Finds the doors that were walled up, but are still in the model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from gridescape.buildings.readers.ifc.model import Mesh, Portal

PROUD = 0.1  # m by which a wall in an opening may stand out from the one round it
LINTEL = 0.1  # m over a door, where its wall is looked for


class Wall(NamedTuple):
    mesh: Mesh
    wholes: set[int]  # its own number, and those of what it is a part of


def walled_up(hosts: Mapping[Portal, int | None], walls: Sequence[Wall]) -> Iterator[Portal]:
    """`hosts` has the number of the wall that each door is cut in, if it is."""
    corners = np.reshape([_box(each.mesh) for each in walls], (-1, 4))
    tree = shapely.STRtree(shapely.box(*corners.T))
    for door, host in hosts.items():
        near = tree.query(shapely.Point(door.centre), "dwithin", door.depth / 2 + PROUD)
        others = [_faces(walls[n].mesh, door) for n in near if host not in walls[n].wholes]
        # A model may cut no openings at all. A lintel of another wall shows that it did.
        lintel = (door.head - door.sill) / 2 + LINTEL
        is_cut = host is not None or any(
            _covers(each, door, lintel) and not _covers(each, door, 0) for each in others
        )
        if is_cut and any(_covers(each, door, 0) for each in others):
            yield door


def _box(mesh: Mesh) -> list[float]:
    plan = mesh.points[:, :2]
    return [*plan.min(axis=0), *plan.max(axis=0)]


def _faces(wall: Mesh, door: Portal) -> shapely.STRtree:
    """Those in a door's plane, as they are seen from before its middle."""
    x, y = door.along
    middle = [*door.centre, (door.sill + door.head) / 2]
    local = ((wall.points - middle) @ [[x, 0, -y], [y, 0, x], [0, 1, 0]])[wall.faces]
    within = local[np.abs(local[..., 2]).max(axis=1) <= door.depth / 2 + PROUD]
    return shapely.STRtree(np.asarray(shapely.polygons(within[..., :2])))


def _covers(faces: shapely.STRtree, door: Portal, up: float) -> bool:
    """Both halves of a door, at some height over its middle."""
    probes = (shapely.Point(side * door.width / 4, up) for side in (-1, 1))
    return all(len(faces.query(each, "intersects")) for each in probes)
