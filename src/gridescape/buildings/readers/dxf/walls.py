"""Turns the lines of walls into solid walls."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.readers.dxf.segments import (
    Segments,
    Vector,
    directions,
    lengths,
    lines,
    merged,
    normal,
)
from gridescape.grid.arrays import Mask

LINE = 0.01  # m; half the thickness that a single line is given
FILLED = 0.19  # m; half the space between two lines that is filled. Nobody walks there
HOLLOW = 0.35  # m; likewise, where the lines enclose that space
HAIRLINE = 0.035  # m; half the thickness under which a wall is a mere line
PAIRED = 0.05, 0.5  # m between the two faces of a wall
PRECISION = 0.002  # m


def solid(segments: Segments) -> Geometry:
    """Lines, with the space between the faces of each wall filled."""
    if not len(segments):
        return shapely.Polygon()
    distinct = np.unique((segments / PRECISION).round().reshape(-1, 4), axis=0) * PRECISION
    strokes = shapely.line_merge(shapely.multilinestrings(lines(distinct.reshape(-1, 2, 2))))
    strokes = shapely.simplify(shapely.get_parts(strokes), LINE / 2)
    grown = shapely.union_all(
        shapely.buffer(strokes, FILLED, cap_style="square", join_style="mitre", mitre_limit=1.5)
    )
    closed = _offset(_without_hollows(grown), LINE - FILLED)
    # Shrinking can eat through a line at a sharp corner, so the lines themselves are put back.
    lost = strokes[~shapely.covers(_prepared(closed), strokes)]
    return shapely.union_all(
        [closed, *shapely.buffer(lost, LINE, cap_style="square", join_style="bevel")]
    )


def hairlines(walls: Geometry) -> Geometry:
    """The single lines among double walls, such as the outline of a porch or a plot."""
    thick = _offset(_offset(walls, -HAIRLINE), HAIRLINE + LINE / 2)
    thin = shapely.difference(walls, thick)
    return thin if shapely.length(thin) < 3 * shapely.length(thick) else shapely.Polygon()


def without_frames(walls: Geometry, doors: Sequence[Geometry]) -> Geometry:
    """Less each rectangle of single lines that has no door, and runs round some that are."""
    parts, tree = shapely.get_parts(walls), shapely.STRtree(doors)
    shells, boxes = shapely.polygons(shapely.get_exterior_ring(parts)), shapely.envelope(parts)
    is_frame = shapely.area(shells) > 0.99 * shapely.area(boxes)
    is_frame &= shapely.area(parts) < HAIRLINE * shapely.length(parts)
    is_frame &= np.isin(np.arange(len(parts)), tree.query(shells, "contains")[0])
    is_frame[tree.query(parts, "dwithin", LINE)[0]] = False
    return shapely.union_all(parts[~is_frame]) if is_frame.any() else walls


def looks_like_walls(segments: Segments) -> bool:
    """Is most of a layer long lines in pairs, as far apart as the faces of a wall?"""
    size = lengths(segments)
    long = segments[size >= 1.0]
    return bool(len(long) and lengths(long)[are_paired(long)].sum() >= 0.6 * size.sum())


def are_paired(segments: Segments) -> Mask:
    heading, middles = directions(segments), segments.mean(axis=1)
    probes = middles[:, None] + normal(heading)[:, None] * PAIRED[1] * np.array([[-1], [1]])
    one, other = shapely.STRtree(lines(segments)).query(lines(probes), "intersects")
    is_parallel = np.abs((heading[one] * heading[other]).sum(axis=1)) > 0.999
    apart = np.abs(((middles[other] - middles[one]) * normal(heading[one])).sum(axis=1))
    return np.isin(np.arange(len(segments)), one[is_parallel & (apart >= PAIRED[0])])


class Probe:
    """Finds where straight lines pass through some walls."""

    def __init__(self, walls: Geometry) -> None:
        self.walls = _prepared(walls)
        rings = shapely.get_rings(shapely.get_parts(walls))
        points, ring = shapely.get_coordinates(rings, return_index=True)
        self.edges = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
        self.tree = shapely.STRtree(lines(self.edges))

    def spans(self, at: Vector, heading: Vector, reach: float) -> list[tuple[float, float]]:
        """The distances from a point, ahead and behind, between which its line is in a wall."""
        near = self.edges[
            self.tree.query(shapely.LineString([at - reach * heading, at + reach * heading]))
        ]
        along, aside = (near - at) @ heading, (near - at) @ normal(heading)
        crosses = (aside[:, 0] > 0) != (aside[:, 1] > 0)
        (first, last), (left, right) = along[crosses].T, aside[crosses].T
        hits = first + (last - first) * left / (left - right)
        stops = np.unique([-reach, *hits[np.abs(hits) < reach], reach])
        middles = at + np.outer(stops[:-1] + stops[1:], heading) / 2
        inside = shapely.contains_xy(self.walls, *middles.T)
        return merged(zip(stops[:-1][inside].tolist(), stops[1:][inside].tolist(), strict=True))

    def touches(self, at: Vector, within: float) -> bool:
        return bool(shapely.dwithin(self.walls, shapely.Point(at), within))


def _offset(area: Geometry, distance: float) -> Geometry:
    return shapely.buffer(area, distance, join_style="mitre", mitre_limit=2)


def _without_hollows(grown: Geometry) -> Geometry:
    spaces = shapely.get_parts(shapely.difference(_offset(shapely.envelope(grown), 1), grown))
    is_hollow = shapely.is_empty(shapely.buffer(spaces, FILLED - HOLLOW, quad_segs=2))
    return (
        shapely.union(grown, shapely.MultiPolygon(list(spaces[is_hollow])))
        if is_hollow.any()
        else grown
    )


def _prepared(geometry: Geometry) -> Geometry:
    shapely.prepare(geometry)
    return geometry
