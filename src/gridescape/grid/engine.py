"""Chooses and runs the kernel for each question. Its arguments are already checked."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.grid.arrays import Field, Mask
from gridescape.grid.cells import INDEX, Indices
from gridescape.grid.definition import LinkTable
from gridescape.grid.flood import Flood
from gridescape.grid.hazards import whole_hazard
from gridescape.grid.route import Route
from gridescape.kernels.fields import fill_field
from gridescape.kernels.hazard import Hazard
from gridescape.kernels.links import Links
from gridescape.kernels.router import Router
from gridescape.kernels.search import Search
from gridescape.kernels.steps import Vector, step_table
from gridescape.kernels.terrain import Terrain

NextSteps = NDArray[np.int32]


class Engine:
    """Each kernel's form of the grid is built when first needed, and never changes after.

    Threads that race to build one make equal copies, so no lock is needed.
    """

    def __init__(
        self,
        walkable: Mask,
        neighbors: int,
        spacing: Vector,
        cost: Field | None,
        least_cost: float,
        links: LinkTable | None,
    ) -> None:
        self.walkable, self.neighbors, self.spacing = walkable, neighbors, spacing
        self.cost, self.least_cost, self.links = cost, least_cost, links
        self._links_forward = self._links_backward = None
        if links is not None:
            self._links_forward = self._sorted_links(links.starts, links.ends, links.times)
            self._links_backward = self._sorted_links(links.ends, links.starts, links.times)
        floor, row, column = spacing
        cubes = row == column and (neighbors == 4 or (neighbors == 6 and floor == row))
        self._has_unit_steps = cubes and cost is None and links is None
        self._flood: Flood | None = None
        self._terrain: Terrain | None = None
        self._idle_routers: list[Router] = []

    def __reduce__(self) -> tuple[type["Engine"], tuple[object, ...]]:
        definition = self.walkable, self.neighbors, self.spacing, self.cost, self.least_cost
        return Engine, (*definition, self.links)

    def times(
        self, sources: Indices, start_times: Field | None, limit: float, backward: bool
    ) -> Field:
        flood = self._faster_flood() if start_times is None and limit == inf else None
        return flood.field(sources) if flood else self.search(sources, start_times, limit, backward)

    def search(
        self,
        sources: Indices,
        start_times: Field | None,
        limit: float,
        backward: bool,
        hazard: Field | None = None,
        following: NextSteps | None = None,
    ) -> Field:
        field, terrain = np.empty(self.walkable.shape), self.terrain()
        search = Search(terrain, self._links_backward if backward else self._links_forward)
        burning = None if hazard is None else Hazard(hazard, terrain)
        fill_field(search, field, following, sources, start_times, limit, burning, backward)
        return field

    def route(
        self, start: int, exits: Indices, hazard: NDArray[Any] | None, depart: float
    ) -> Route:
        size, axes = self.walkable.size, self.walkable.ndim
        flood = self._faster_flood() if hazard is None else None
        burning = None if hazard is None else Hazard(hazard, self.terrain())
        router = self._take_router()
        # A flood is faster for each cell but must first clear the whole grid, so it takes over
        # once A* has spent about as long as that.
        length = router.find(start, exits, burning, depart, size // 512 + 64 if flood else size)
        if router.search.met_unknown:
            whole_hazard(hazard, self.walkable)  # raises, and names the cell
        if flood and length < 0:
            route = flood.route(start, exits)
        else:
            route = Route(router.time, np.empty((length, axes), INDEX))
            router.write_cells(route.cells, axes)
        self._idle_routers.append(router)
        return route

    def terrain(self) -> Terrain:
        if self._terrain is None:
            floors, rows, columns = (1, *self.walkable.shape)[-3:]
            steps = step_table(self.neighbors, self.spacing)
            self._terrain = Terrain(
                self.walkable, (floors, rows, columns), steps, self.cost, self.least_cost
            )
        return self._terrain

    def _faster_flood(self) -> Flood | None:
        if self._has_unit_steps and self._flood is None:
            step_time = self.spacing[2] * self.least_cost
            self._flood = Flood(self.walkable, self.neighbors == 6, step_time)
        return self._flood if self._flood and self._flood.is_faster else None

    def _take_router(self) -> Router:
        try:
            return self._idle_routers.pop()
        except IndexError:
            return Router(self.terrain(), self._links_forward)

    def _sorted_links(self, starts: Indices, ends: Indices, times: Field) -> Links:
        order = np.argsort(starts, kind="stable")
        return Links(starts[order], ends[order], times[order], self.walkable.size)
