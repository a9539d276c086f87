"""Decides which doubtful doorways stay shut, so that none makes a walk shorter than it is."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from shapely import Geometry

from gridescape.buildings.plan.building import Stairwell
from gridescape.buildings.readers.dxf.doors import THINNEST, Doorway
from gridescape.buildings.readers.dxf.fabric import Fabric
from gridescape.buildings.readers.dxf.segments import Geometries, normal, unit

LEAK = 1.5  # m; half the widest gap that the outdoors does not come in by
BESIDE = 0.15  # m from a doorway, where each side is looked at


class Shortcuts(NamedTuple):
    shut: list[Doorway]  # there is a sure way round each
    rivals: list[Doorway]  # some must be doors, but nothing shows which


def find_shortcuts(
    doubtful: Sequence[Doorway], fabric: Fabric, walls: Geometry, wells: Sequence[Stairwell]
) -> Shortcuts:
    """The only way into a room is a door. One in the outer wall is a candidate in any case."""
    inner = _inner(doubtful, fabric, walls) if doubtful else []
    if not inner:
        return Shortcuts([], [])
    rooms = shapely.STRtree(_spaces(plugged(walls, inner)))
    sides = _rooms_beside(inner, rooms)
    is_shut = sides[:, 0] == sides[:, 1]
    if wells:  # they may meet on another floor
        by_stairs = rooms.query([each.shape for each in wells], "intersects")[1]
        sides[np.isin(sides, by_stairs)] = len(rooms)
    is_rival = [not shut and _has_a_way_round(sides, n) for n, shut in enumerate(is_shut)]
    return Shortcuts(list(compress(inner, is_shut)), list(compress(inner, is_rival)))


def plugged(walls: Geometry, doorways: Sequence[Doorway]) -> Geometry:
    spans = (shapely.LineString([each.at, each.to]) for each in doorways)
    plugs = [shapely.buffer(each, THINNEST, cap_style="square") for each in spans]
    return shapely.union_all([walls, *plugs, *(each.cut for each in doorways)]) if plugs else walls


def _inner(doubtful: Sequence[Doorway], fabric: Fabric, walls: Geometry) -> list[Doorway]:
    shell = plugged(shapely.difference(walls, fabric.fences()), fabric.doorways)
    grown = shapely.union_all(shapely.buffer(shapely.get_parts(shell), LEAK, quad_segs=4))
    filled = shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(grown)))
    indoors = shapely.buffer(shapely.union_all(filled), -LEAK, quad_segs=4)
    return list(compress(doubtful, shapely.contains(indoors, _sides(doubtful)).sum(axis=1) != 1))


def _spaces(walls: Geometry) -> Geometries:
    paper = shapely.buffer(shapely.envelope(walls), 1)
    return np.asarray(shapely.get_parts(shapely.difference(paper, walls)))


def _rooms_beside(doorways: Sequence[Doorway], rooms: shapely.STRtree) -> NDArray[np.intp]:
    """A closet that is so small as to be solid gets a number of its own."""
    points = _sides(doorways).ravel()
    numbers = len(rooms) + 1 + np.arange(len(points))
    near, room = rooms.query_nearest(points, max_distance=BESIDE)
    numbers[near] = room
    return numbers.reshape(-1, 2)


def _sides(doorways: Sequence[Doorway]) -> Geometries:
    """A point before and behind each."""
    found = []
    for each in doorways:
        across = normal(unit(each.to - each.at))
        depth = np.ptp(shapely.get_coordinates(each.cut) @ across)
        found.append(each.middle + np.outer((-1, 1), across) * (depth / 2 + BESIDE))
    return np.asarray(shapely.points(found))


def _has_a_way_round(sides: NDArray[np.intp], number: int) -> bool:
    """`sides` are the two rooms of each doorway."""
    others = np.delete(sides, number, axis=0)
    links = coo_array((np.ones(len(others)), tuple(others.T)), shape=(sides.max() + 1,) * 2)
    one, other = connected_components(links, directed=False)[1][sides[number]]
    return bool(one == other)
