"""Chooses and runs the kernel for each question. Its arguments are already checked."""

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
from gridescape.kernels.readout import spread_times, write_route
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
        self._shape = (1, *walkable.shape)[-3:]
        self._step_time = self._uniform_step_time()
        self._flood_worth = walkable.size // 128 + 128  # cells that A* visits in about that time
        self._links_forward = links and self._sorted_links(*links)
        self._links_backward = links and self._sorted_links(links.ends, links.starts, links.times)
        self._board: Board | None = None
        self._terrain: Terrain | None = None
        self._idle_routers: list[Router] = []

    def __reduce__(self) -> tuple[type["Engine"], tuple[object, ...]]:
        definition = self.walkable, self.neighbors, self.spacing, self.cost, self.least_cost
        return Engine, (*definition, self.links)

    def times(
        self, sources: Indices, start_times: Field | None, limit: float, backward: bool
    ) -> Field:
        if start_times is None and limit == inf and self._step_time:
            return self._flood_field(sources)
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
        # A flood is several times faster for each cell, but must first clear the whole grid.
        budget = self._flood_worth if hazard is None and self._step_time else self.walkable.size
        length, route = router.find(start, exits, burning, depart, budget), None
        if length < 0:
            route = self._flood_route(start, exits)
        elif not router.search.met_unknown:
            route = Route(router.time, np.empty((length, self.walkable.ndim), np.int64))
            router.write_cells(route.cells, self.walkable.ndim)
        self._idle_routers.append(router)
        return route

    @property
    def terrain(self) -> Terrain:
        if self._terrain is None:
            steps = step_table(self.neighbors, self.spacing)
            self._terrain = Terrain(self.walkable, self._shape, steps, self.cost, self.least_cost)
        return self._terrain

    def _wavefront(self) -> Wavefront:
        if self._board is None:
            board = Board(*self._shape)
            board.paint(self.walkable, 1, 0, 0)
            self._board = board
        return Wavefront(self._board, self.neighbors == 6)

    def _flood_field(self, sources: Indices) -> Field:
        flood, field = self._wavefront(), np.empty(self.walkable.shape)
        flood.ignite(sources)
        spread_times(flood, field, self._step_time)
        return field

    def _flood_route(self, start: int, exits: Indices) -> Route:
        flood, axes = self._wavefront(), self.walkable.ndim
        flood.place_walker(start)
        flood.aim_at(exits)
        flood.keep_trail()
        flood.run()
        if not flood.escaped:
            return Route(inf, np.empty((0, axes), np.int64))
        cells = np.empty((flood.tick + 1, axes), np.int64)
        write_route(flood, cells, axes)
        return Route(flood.tick * self._step_time, cells)

    def _uniform_step_time(self) -> float:
        """The time of every step, where all are alike and the wavefront can serve; otherwise 0."""
        floor, row, column = self.spacing
        even = row == column and (self.neighbors == 4 or (self.neighbors == 6 and floor == row))
        return row * self.least_cost if even and self.cost is None and self.links is None else 0

    def _sorted_links(self, starts: Indices, ends: Indices, times: Field) -> Links:
        order = np.argsort(starts, kind="stable")
        return Links(starts[order], ends[order], times[order], self.walkable.size)
