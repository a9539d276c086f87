"""Measures a stair or a ramp along its middle, from the shape of its walking surface alone."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial import KDTree

from gridescape.buildings.masks import Indices
from gridescape.buildings.readers.ifc.lattice import LAYER
from gridescape.buildings.readers.ifc.levels import Levels, Slope
from gridescape.buildings.readers.ifc.model import Points

NARROWEST = 0.3  # m; less is a string or a ledge
STEEPEST = 1.8  # rise over run; more is a ladder or a roof
STEEPEST_RAMP = 0.26
ONE_END = 0.45  # m; edges that are closer together are one end of a flight
LOWEST = 25  # per cent of an end's edges, by their rise; a few may be on a string
STRAIGHT = 0.08  # m by which the walking line may leave the cells that it follows
EVEN = 0.25  # m, likewise in height: it does not follow each step


class Flight(NamedTuple):
    foot: int  # a spot on each level
    head: int
    length: float
    width: float
    is_ramp: bool


def flights(slope: Slope, levels: Levels) -> Iterator[Flight]:
    """From each end of a slope to each end on the next level that it meets."""
    surface, cell = levels.surface, levels.surface.lattice.cell

    def points(spots: Indices) -> Points:
        rows, columns = np.divmod(surface.cells[spots], surface.lattice.shape[1])
        return np.column_stack([columns * cell, rows * cell, surface.layers[spots] * LAYER])

    pairs, own = _pairs(slope, levels), points(slope.spots)
    slope = _without_ledges(slope, pairs)
    if not len(slope.edges):
        return
    clearance = _clearance(slope, levels, pairs, own)
    costs = (clearance[pairs] ** -2).sum(axis=1)
    graph = csr_array((costs, tuple(pairs.T.astype(np.int32))), shape=(len(own), len(own)))
    met = levels.numbers[slope.edges[:, 1]]
    ends = [
        list(_ends(edges := slope.edges[met == level], points(edges[:, 0]), points(edges[:, 1])))
        for level in np.unique(met)
    ]
    for lower, upper in pairwise(ends):
        for (first, foot), (last, head) in product(lower, upper):
            path = _path(graph, *np.searchsorted(slope.spots, [first, last]).tolist())
            line = points(np.array([foot, *slope.spots[path], head]))
            length, run = _length(line, cell)
            width, steps = _width(clearance[path], cell), np.abs(np.diff(line[:, 2]))
            if width >= NARROWEST and steps.sum() <= STEEPEST * (run + 0.3):
                is_smooth = steps[steps < 1.5 * LAYER].sum() >= 0.7 * steps.sum()
                is_ramp = bool(is_smooth and steps.sum() <= STEEPEST_RAMP * run)
                flight = Flight(foot, head, round(length, 2), round(width, 2), is_ramp)
                yield _whole_ramp(flight, line, levels) if is_ramp else flight


def _whole_ramp(ramp: Flight, line: Points, levels: Levels) -> Flight:
    """At each end, it rises by half a layer before that shows."""
    surface, lattice = levels.surface, levels.surface.lattice
    rises = np.flatnonzero(np.diff(line[:, 2]))
    count = max(int(np.median(np.diff(rises))) // 2, 1) if len(rises) > 1 else 1
    ends, length = [], ramp.length
    for spot, (tip, inner) in ((ramp.foot, line[[0, count]]), (ramp.head, line[[-1, -1 - count]])):
        cell = lattice.cells_at(
            lattice.placement.to_plan((2 * tip - inner)[None, :2] + lattice.cell / 2)
        )
        beyond = surface.on(cell, surface.layers[spot], surface.layers[spot])
        is_floor = levels.groups.of(beyond) == levels.numbers[spot]
        ends.append(int(beyond[0]) if is_floor else spot)
        length += is_floor * np.hypot(*(tip - inner)[:2])
    return Flight(ends[0], ends[1], round(float(length), 2), ramp.width, True)


def _pairs(slope: Slope, levels: Levels) -> Indices:
    """The linked spots, by their places in the slope's list."""
    found = []
    for links in levels.surface.links[:, slope.spots]:
        places = np.searchsorted(slope.spots, links).clip(max=len(links) - 1)
        linked = np.flatnonzero(slope.spots[places] == links)
        found.append(np.column_stack([linked, places[linked]]))
    return np.vstack(found)


def _without_ledges(slope: Slope, pairs: Indices) -> Slope:
    """A string or a skirting that runs on over the floor is no end of its flight."""
    is_inner = np.bincount(pairs.ravel(), minlength=len(slope.spots)) == 4
    broad = slope.spots[pairs[is_inner[pairs].any(axis=1)]]
    return slope._replace(edges=slope.edges[np.isin(slope.edges[:, 0], broad)])


def _clearance(slope: Slope, levels: Levels, pairs: Indices, points: Points) -> Points:
    """From each spot to the nearest side. Only the lowest step to a level is no side."""
    cell, met = levels.surface.lattice.cell, levels.numbers[slope.edges[:, 1]]
    rises = np.ptp(levels.surface.layers[slope.edges], axis=1)
    lowest = np.zeros(met.max() + 1)
    for level in np.unique(met):
        lowest[level] = np.percentile(rises[met == level], LOWEST)
    ends = np.searchsorted(slope.spots, slope.edges[rises <= lowest[met] + 1, 0])
    is_side = np.bincount(np.concatenate([pairs.ravel(), ends]), minlength=len(points)) < 4
    widest = np.ptp(points, axis=0).max() + cell
    found: Points = np.minimum(KDTree(points[is_side]).query(points)[0], widest) + cell / 2
    return found


def _ends(edges: Indices, inner: Points, outer: Points) -> Iterator[list[int]]:
    """The middle edge of each end. The lowest step may be taken from its sides too."""
    tree = KDTree(outer)
    close = tree.sparse_distance_matrix(tree, ONE_END, output_type="coo_matrix")
    count, ends = connected_components(close, directed=False)
    rises = np.abs(inner[:, 2] - outer[:, 2])
    for end in range(count):
        own = np.flatnonzero(ends == end)
        low = own[rises[own] < np.percentile(rises[own], LOWEST) + LAYER / 2]
        off_centre = np.square(outer[low] - outer[low].mean(axis=0)).sum(axis=1)
        yield edges[low[off_centre.argmin()]].tolist()


def _path(graph: csr_array, first: int, last: int) -> Indices:
    _, before = dijkstra(graph, directed=False, indices=[last], return_predecessors=True)
    path = [first]
    while path[-1] != last:
        path.append(int(before[0, path[-1]]))
    return np.array(path)


def _length(line: Points, cell: float) -> tuple[float, float]:
    """Along the slope, and in plan."""
    steps = np.arange(len(line))
    tagged = shapely.linestrings(np.column_stack([line[:, :2], steps]))
    straight = shapely.simplify(tagged, max(STRAIGHT, cell), preserve_topology=False)
    bends = shapely.get_coordinates(straight, include_z=True)
    runs = np.hypot(*np.diff(bends[:, :2], axis=0, prepend=bends[:1, :2]).T).cumsum()
    section = shapely.linestrings(np.interp(steps, bends[:, 2], runs), line[:, 2])
    return float(shapely.length(shapely.simplify(section, EVEN))), float(runs[-1])


def _width(clearance: Points, cell: float) -> float:
    """At its narrowest, away from the ends, where the line may not have found the middle yet."""
    skipped = min(round(0.4 / cell), len(clearance) // 2)
    return 2 * float(clearance[skipped : len(clearance) - skipped + 1].min()) + cell / 2
