"""Straight segments, as arrays and as Shapely geometry."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from gridescape.grid.arrays import Field

Segments = NDArray[np.float64]  # (n, 2, 2): the x and y of both ends
Vector = NDArray[np.float64]
Geometries = NDArray[Any]


def joined(groups: Iterable[Segments]) -> Segments:
    return np.concatenate([np.empty((0, 2, 2)), *groups])


def lengths(segments: Segments) -> Field:
    found: Field = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    return found


def directions(segments: Segments) -> Vector:
    return (segments[:, 1] - segments[:, 0]) / lengths(segments)[:, None]


def unit(vector: Vector) -> Vector:
    return vector / float(np.hypot(*vector))


def normal(vector: Vector) -> Vector:
    return vector[..., ::-1] * (-1, 1)


def lines(segments: Segments) -> Geometries:
    return np.asarray(shapely.linestrings(segments)) if len(segments) else np.empty(0, object)


def enclosed(segments: Segments) -> list[shapely.Geometry]:
    """The areas within some lines."""
    faces = shapely.polygonize([_noded(segments)])
    return list(shapely.get_parts(shapely.union_all(shapely.get_parts(faces))))


def outlined(segments: Segments) -> shapely.Geometry:
    """Likewise, but an outline within another is a hole in it, even where they touch."""
    rings = np.array(list(_rings(segments)), object)
    outer, inner = shapely.STRtree(rings).query(rings, "covers")
    holes = rings[inner[shapely.area(rings[inner]) < 0.99 * shapely.area(rings[outer])]]
    return shapely.difference(shapely.build_area(_noded(segments)), shapely.union_all(holes))


def _rings(segments: Segments) -> Iterator[shapely.Polygon]:
    """The runs of segments that end where they began."""
    first = 0
    for number, (start, end) in enumerate(segments):
        if number and (start != segments[number - 1, 1]).any():
            first = number
        if number >= first + 2 and (end == segments[first, 0]).all():
            if (ring := shapely.Polygon(segments[first : number + 1, 0])).is_valid:
                yield ring
            first = number + 1


def _noded(segments: Segments) -> shapely.Geometry:
    return shapely.union_all(lines(segments), grid_size=1e-6)


def strip(at: Vector, to: Vector, across: tuple[float, float]) -> shapely.Polygon:
    """The rectangle between two offsets to the left of a line."""
    low, high = np.outer(across, normal(unit(to - at)))
    return shapely.Polygon([at + low, to + low, to + high, at + high])


def merged(spans: Iterable[tuple[float, float]], slack: float = 1e-6) -> list[tuple[float, float]]:
    """Intervals in order, with those that overlap made one."""
    found: list[tuple[float, float]] = []
    for low, high in sorted(spans):
        if found and low <= found[-1][1] + slack:
            found[-1] = found[-1][0], max(found[-1][1], high)
        else:
            found.append((low, high))
    return found
