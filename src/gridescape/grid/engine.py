"""Chooses and runs the kernel for each question. Its arguments are already checked."""

from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.grid.arrays import Field, Mask
from gridescape.grid.cells import Indices
from gridescape.grid.layout import LinkTable
from gridescape.grid.route import Route
from gridescape.kernels.board import Board
from gridescape.kernels.hazard import Hazard
from gridescape.kernels.links import Links
from gridescape.kernels.readout import write_times
from gridescape.kernels.router import Router
from gridescape.kernels.search import Search
from gridescape.kernels.steps import Vector, step_table
from gridescape.kernels.terrain import Terrain
from gridescape.kernels.wavefront import Wavefront

NextSteps = NDArray[np.int32]


class Engine:
    """Each kernel's form of the grid is built when first needed, and never changes after."""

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
        self._idle_routers: list[Router] = []

    def __reduce__(self) -> tuple[type["Engine"], tuple[object, ...]]:
        definition = self.walkable, self.neighbors, self.spacing, self.cost, self.least_cost
        return Engine, (*definition, self.links)

    def times(
        self, sources: Indices, start_times: Field | None, limit: float, backward: bool
    ) -> Field:
        if start_times is None and limit == inf and self._has_unit_steps():
            return self._flood(sources)
        return self.search(sources, start_times, limit, backward)

    def search(
        self,
        sources: Indices,
        start_times: Field | None,
        limit: float,
        backward: bool,
        hazard: Field | None = None,
        following: NextSteps | None = None,
    ) -> Field:
        field = np.empty(self.walkable.shape)
        search = Search(self.terrain, self._links_backward if backward else self._links_forward)
        burning = None if hazard is None else Hazard(hazard, self.terrain)
        search.fill(field, following, sources, start_times, limit, burning, backward)
        return field

    def route(
        self, start: int, exits: Indices, hazard: NDArray[Any] | None, depart: float
    ) -> Route | None:
        """None if the search met a NaN in the hazard."""
        try:
            router = self._idle_routers.pop()
        except IndexError:
            router = Router(self.terrain, self._links_forward)
        burning = None if hazard is None else Hazard(hazard, self.terrain)
        axes = self.walkable.ndim
        cells = np.empty((router.find(start, exits, burning, depart), axes), np.int64)
        router.write_cells(cells, axes)
        route = None if router.search.met_unknown else Route(router.time, cells)
        self._idle_routers.append(router)
        return route

    @cached_property
    def terrain(self) -> Terrain:
        steps = step_table(self.neighbors, self.spacing)
        return Terrain(self.walkable, self._shape_3d(), steps, self.cost, self.least_cost)

    def _has_unit_steps(self) -> bool:
        floor, row, column = self.spacing
        even = row == column and (self.neighbors == 4 or (self.neighbors == 6 and floor == row))
        return even and self.cost is None and self.links is None

    def _flood(self, sources: Indices) -> Field:
        board = Board(*self._shape_3d())
        board.paint(self.walkable, 1, 0, 0)
        flood = Wavefront(board, self.neighbors == 6)
        flood.ignite(sources)
        flood.keep_ticks()
        flood.run()
        field = np.empty(self.walkable.shape)
        write_times(flood, field, self.spacing[2] * self.least_cost)
        return field

    def _shape_3d(self) -> tuple[int, int, int]:
        floors, rows, columns = (1, *self.walkable.shape)[-3:]
        return floors, rows, columns

    @cached_property
    def _links_forward(self) -> Links | None:
        return self.links and self._sorted_links(*self.links)

    @cached_property
    def _links_backward(self) -> Links | None:
        return self.links and self._sorted_links(
            self.links.ends, self.links.starts, self.links.times
        )

    def _sorted_links(self, starts: Indices, ends: Indices, times: Field) -> Links:
        order = np.argsort(starts, kind="stable")
        return Links(starts[order], ends[order], times[order], self.walkable.size)
