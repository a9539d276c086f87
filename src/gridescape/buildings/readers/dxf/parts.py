"""Tells apart the floors that lie side by side in one drawing, and lays them over one another."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from scipy import fft, ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from shapely import Geometry

from gridescape.buildings.readers.dxf.document import Label
from gridescape.buildings.readers.dxf.segments import Geometries, Vector

APART = 1.5  # m between two plans
SMALLEST_FLOOR = 0.15  # of the largest one's area
ALIKE = 0.45
FARTHEST = 30.0  # m from a floor, beyond which a small thing is no part of it
TITLE = 6.0  # m from a floor, within which a label may be its title
STOREYS = [
    (r"\b(?:basement|cellar|keller|kellergeschoss|untergeschoss|ug|kg|sous-sol|s[oó]tano)\b", -1),
    (r"\b(?:ground (?:floor|level)|erdgeschoss|eg|rez-de-chauss[eé]e|rdc|planta baja)\b", 0),
    *(
        (rf"\b{word} (?:floor|level|storey|story)\b", number)
        for number, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)
    ),
    (r"\b(\d+)(?:st|nd|rd|th|er|e|\.)? ?(?:floor|og|obergeschoss|[eé]tage)\b", None),
    (r"\b(?:level|floor|planta|niveau) 0*(\d+)\b", None),
    (r"\b(?:upper (?:floor|level)|obergeschoss|og)\b", 1),
    (r"\b(?:dachgeschoss|dg)\b", 1000),
]


class Part(NamedTuple):
    region: Geometry  # of the drawing
    shift: Vector  # that lays it over the largest
    storey: int | None = None  # as its labels say
    likeness: float = 1.0  # the share of its walls that then lie on those of the largest


def find_parts(drawn: Geometry, labels: Sequence[Label]) -> list[Part]:
    """From the left, and then from the top."""
    groups = _groups(_groups(shapely.convex_hull(shapely.get_parts(drawn))))
    areas = shapely.area(groups)
    is_large, largest = areas >= SMALLEST_FLOOR * areas.max(), groups[areas.argmax()]
    large = sorted(groups[is_large], key=lambda each: (round(each.bounds[0] / 10), -each.bounds[3]))
    nearest, apart = shapely.STRtree(large).query_nearest(
        groups, return_distance=True, all_matches=False
    )
    regions = [
        shapely.buffer(
            shapely.union_all(groups[(nearest[1] == n) & (apart <= FARTHEST)]), APART / 2
        )
        for n in range(len(large))
    ]
    if len(large) == 1:
        return [Part(regions[0], np.zeros(2))]
    base = _points(drawn, largest)
    shifts, likeness = zip(*(_overlay(_points(drawn, each), base) for each in large), strict=True)
    return list(map(Part, regions, shifts, _storeys(large, labels), likeness))


def floor_order(parts: Sequence[Part]) -> list[int]:
    """The numbers of the parts, from the ground up as far as their labels tell.

    It is [0], for all as one floor, if they look like separate buildings.
    """
    numbers = list(range(1, len(parts) + 1))
    if is_labelled(parts):
        return sorted(numbers, key=lambda number: parts[number - 1].storey or 0)
    return numbers if sum(part.likeness >= ALIKE for part in parts) > 1 else [0]


def is_labelled(parts: Sequence[Part]) -> bool:
    return len({part.storey for part in parts} - {None}) == len(parts) > 1


def named_storeys(layers: Iterable[str]) -> list[str]:
    """One layer for each storey that their names tell."""
    storeys = {_storey(re.sub(r"[_$|-]", " ", name)): name for name in layers}
    return [name for storey, name in storeys.items() if storey is not None]


def _groups(hulls: Geometries) -> Geometries:
    one, other = shapely.STRtree(hulls).query(hulls, "dwithin", APART)
    _, group = connected_components(coo_array((np.ones(len(one)), (one, other))))
    order = np.argsort(group, kind="stable")
    return np.asarray(
        shapely.convex_hull(shapely.geometrycollections(hulls[order], indices=group[order]))
    )


def _points(drawn: Geometry, region: Geometry) -> Vector:
    return shapely.get_coordinates(shapely.segmentize(shapely.intersection(drawn, region), 0.04))


def _overlay(points: Vector, base: Vector) -> tuple[Vector, float]:
    """The shift that puts most of some points on others, and the share that it puts there."""
    cell = max(0.05, np.ptp(base, axis=0).max() / 1000, np.ptp(points, axis=0).max() / 1000)
    own, under = (((each - each.min(axis=0)) / cell).round().astype(int) for each in (points, base))
    images = np.zeros((2, *(own.max(axis=0) + under.max(axis=0) + 2)), np.float32)
    images[0][tuple(own.T)] = images[1][tuple(under.T)] = 1
    near = ndimage.maximum_filter(images[1], 5)
    spectra = fft.rfft2(images)
    matches = fft.irfft2(spectra[1] * spectra[0].conj(), images.shape[1:])
    best = np.array(np.unravel_index(matches.argmax(), matches.shape))
    steps = np.where(best > under.max(axis=0), best - matches.shape, best)
    shift = base.min(axis=0) - points.min(axis=0) + steps * cell
    matched = near[tuple(((np.unique(own, axis=0) + steps) % near.shape).T)].sum()
    return shift, float(matched / images.sum(axis=(1, 2)).min())


def _storeys(floors: Sequence[Geometry], labels: Sequence[Label]) -> list[int | None]:
    """The storey that most of the labels on and around each floor name."""
    votes: list[Counter[int]] = [Counter() for _ in floors]
    for words, at in labels:
        if (storey := _storey(words)) is not None:
            distances = shapely.distance(floors, shapely.Point(at))
            if distances.min() <= TITLE:
                votes[distances.argmin()][storey] += 1
    return [each.most_common(1)[0][0] if each else None for each in votes]


def _storey(words: str) -> int | None:
    for pattern, storey in STOREYS:
        if found := re.search(pattern, words[:200].casefold()):
            return int(found[1]) if storey is None else storey
    return None
