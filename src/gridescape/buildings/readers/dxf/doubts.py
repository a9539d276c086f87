"""Finds the layers that are left out, though their lines may be walls. A name can mislead."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.readers.dxf.document import Document
from gridescape.buildings.readers.dxf.doors import FRAME, gap_doors, swing_doors
from gridescape.buildings.readers.dxf.fabric import Fabric
from gridescape.buildings.readers.dxf.ink import BY_NAME, HIDDEN, STATED, UNLIKE_WALLS, Layer
from gridescape.buildings.readers.dxf.layers import Role, is_vague
from gridescape.buildings.readers.dxf.segments import (
    Segments,
    Vector,
    directions,
    joined,
    lengths,
    lines,
    normal,
)
from gridescape.buildings.readers.dxf.swings import Swing
from gridescape.buildings.readers.dxf.walls import FILLED, Probe, solid
from gridescape.grid.arrays import Mask

SHORTEST = 1.0  # m, of a partition
SCREEN = 1.5  # m; shorter lines round a door may be its own frame
BUTTS = 0.05  # m from its end to a wall
THICKNESS = 0.04, 0.35  # m between its faces
ALONE = 0.8  # m to each side of it; more lines there make it tiles, boards or treads
MUCH = 0.3  # of a layer's length


def left_out_layers(
    document: Document, layers: Mapping[str, Layer], metres: float
) -> dict[str, Segments]:
    """The unbroken lines of each layer that nobody chose to leave out."""
    found = defaultdict(list)
    for pen, segments in document.ink.items():
        role, why = layers[pen.layer]
        is_left = role in (Role.IGNORE, Role.STAIR) and why not in (STATED, HIDDEN)
        if is_left and not pen.dashed and not pen.block:
            found[pen.layer].append(segments)
    return {name: joined(found[name]) * metres for name in sorted(found)}


def screens(fabric: Fabric) -> dict[str, Segments]:
    """The unbroken lines on each layer of doors that draw no door."""
    ink = fabric.ink
    spare = np.flatnonzero(fabric.is_spare & ink.is_on(BY_NAME) & ~ink.is_dashed)
    groups = (spare[ink.layer_of[spare] == each] for each in np.unique(ink.layer_of[spare]))
    return {ink.layer_name(own[0]): ink.segments[own] for own in groups}


def doubtful_layers(
    left_out: Mapping[str, Segments],
    layers: Mapping[str, Layer],
    shut: Geometry,
    voids: Geometry,
    loose: Sequence[Swing],
) -> Iterator[str]:
    """`shut` is the walls with their doors. `loose` are the swings that fit none of them."""
    walls, holes = Probe(shut), shapely.buffer(voids, 0.1)
    loose = swing_doors(loose, walls)[1]  # one may hang on the jamb of another door
    for name, drawn in left_out.items():
        own = drawn[~shapely.contains_xy(holes, *drawn.mean(axis=1).T)]
        is_unknown, of_doors = layers[name].why == UNLIKE_WALLS, layers[name].role is Role.DOOR
        if (
            _hangs_a_door(own, loose, shut)
            or ((is_unknown or is_vague(name)) and _has_a_partition(own, shut))
            or (of_doors and _has_a_partition(own[lengths(own) >= SCREEN], shut))
            or (is_unknown and (_stands_out(own, shut) or _fills_a_gap(own, walls)))
        ):
            yield name


def _hangs_a_door(segments: Segments, loose: Sequence[Swing], walls: Geometry) -> bool:
    """Would a door that fits no wall fit these lines?"""
    if not loose:
        return False
    reaches = shapely.buffer(
        shapely.points([each.hinge for each in loose]), [each.radius + FRAME for each in loose]
    )
    long = segments[lengths(segments) >= FRAME]
    near = long[np.unique(shapely.STRtree(lines(long)).query(reaches, "intersects")[1])]
    if not (lengths(near) >= SCREEN).any():
        return False
    return bool(swing_doors(loose, Probe(shapely.union(walls, solid(near))))[0])


def _has_a_partition(segments: Segments, walls: Geometry) -> bool:
    """Do two lines stand out from a wall as the faces of another would?"""
    long = segments[lengths(segments) >= SHORTEST]
    tree = shapely.STRtree(lines(long))
    for face in long[_juts(long, walls)]:
        middle, across = face.mean(axis=0), normal(directions(face[None])[0])
        probe = shapely.LineString([middle - ALONE * across, middle + ALONE * across])
        near = long[tree.query(probe, "intersects")]
        parallel = near[np.abs(directions(near) @ across) < 0.02]
        if THICKNESS[0] <= np.ptp((parallel.mean(axis=1) - middle) @ across) <= THICKNESS[1]:
            return True
    return False


def _stands_out(segments: Segments, walls: Geometry) -> bool:
    """Is much of a layer single lines that stand out from the walls?"""
    size = lengths(segments)
    return bool(size[(size >= SHORTEST) & _juts(segments, walls)].sum() > MUCH * size.sum())


def _fills_a_gap(segments: Segments, walls: Probe) -> bool:
    """Does a line run from jamb to jamb, as a window's would?"""
    spanning = segments[_are_near(segments, walls.walls, FRAME).all(axis=1)]
    clear = spanning[~_are_near(spanning.mean(axis=1), walls.walls, FRAME)]
    return bool(len(clear) and gap_doors(clear, np.ones(len(clear), bool), walls))


def _juts(segments: Segments, walls: Geometry) -> Mask:
    """Which lines run from a wall into the building."""
    middles = segments.mean(axis=1)
    juts: Mask = shapely.contains_xy(shapely.convex_hull(walls), *middles.T)
    juts[juts] = ~_are_near(middles[juts], walls, FILLED)
    juts[juts] = _are_near(segments[juts], walls, BUTTS).any(axis=1)
    return juts


def _are_near(points: Vector, walls: Geometry, within: float) -> Mask:
    return np.asarray(shapely.dwithin(walls, shapely.points(points), within))
