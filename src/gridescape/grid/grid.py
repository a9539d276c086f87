"""The Grid and the questions that it answers. docs/library.md has the rules of movement."""

from collections.abc import Iterable
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from gridescape.grid import definition
from gridescape.grid.arrays import (
    Field,
    Mask,
    as_number,
    one_for_each,
)
from gridescape.grid.cells import Cell, Cells, Indices, flat_index, flat_indices
from gridescape.grid.engine import Engine, NextSteps
from gridescape.grid.flow import Flow
from gridescape.grid.hazards import hazard_in_place, whole_hazard
from gridescape.grid.route import Route
from gridescape.parallel import ordered_map, usable_cores

ROUTES_PER_TASK = 16


class Grid:
    """An immutable map of floor and wall, safe to share between threads and to pickle.

    Args:
        walkable: a 2-D or 3-D array that is true, or 1, on floor.
        neighbors: 4, 8, 16 or 32 within a floor, or 6 or 26 in 3-D. By default 4, or 6 in 3-D.
        spacing: the size of a cell, as one number or one for each axis.
        cost: the time that a unit of length takes, as one number or one for each cell.
        links: one-way connections such as stairs, each as (from, to, time).

    Cells are (row, column) or (floor, row, column). Sources, targets and exits are a list of
    cells or a boolean mask. `hazard` is the time from which each cell is deadly; inf means never.
    """

    __slots__ = ("_engine",)

    def __init__(
        self,
        walkable: ArrayLike,
        *,
        neighbors: int | None = None,
        spacing: ArrayLike = 1.0,
        cost: ArrayLike = 1.0,
        links: Iterable[definition.Link] = (),
    ) -> None:
        mask = definition.checked_walkable(walkable)
        self._engine = Engine(
            mask,
            definition.checked_neighbors(neighbors, mask.ndim),
            definition.checked_spacing(spacing, mask.ndim),
            *definition.checked_cost(cost, mask),
            definition.checked_links(links, mask),
        )

    @property
    def walkable(self) -> Mask:
        """A read-only view of the floor."""
        return np.frombuffer(self._engine.walkable.data.toreadonly(), bool).reshape(self.shape)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._engine.walkable.shape

    @property
    def neighbors(self) -> int:
        return self._engine.neighbors

    def __getstate__(self) -> Engine:
        return self._engine

    def __setstate__(self, engine: Engine) -> None:
        self._engine = engine

    def __repr__(self) -> str:
        return f"<Grid of shape {self.shape} with {self.neighbors} neighbors>"

    def distance(
        self, sources: Cells, *, start_times: ArrayLike | None = None, limit: float = inf
    ) -> Field:
        """When something that spreads from the sources reaches each cell.

        It is inf on walls, where nothing reaches, and beyond `limit`. `start_times` has one time
        for each source; by default all start at 0.
        """
        cells = self._indices("sources", sources)
        starts = _start_times(start_times, cells)
        return self._engine.times(cells, starts, _limit(limit), backward=False)

    def distance_to(self, targets: Cells, *, limit: float = inf) -> Field:
        """The time from each cell to its nearest target. Without links, it equals `distance`."""
        return self._engine.times(self._indices("targets", targets), None, _limit(limit), True)

    def leave_by(self, exits: Cells, *, hazard: ArrayLike | None = None) -> Field:
        """For each cell, the bound such that leaving at time t gets out exactly when t < bound.

        It is inf where one can always leave, -inf on walls and where no exit connects, and zero
        or less where it is already too late.
        """
        cells = self._indices("exits", exits)
        if hazard is None:
            return _always_or_never(self._engine.times(cells, None, inf, backward=True))
        return self._leave_by(cells, whole_hazard(hazard, self._engine.walkable), None)

    def escape(
        self, start: Cell, exits: Cells, *, hazard: ArrayLike | None = None, depart: float = 0.0
    ) -> Route:
        """The fastest safe route to any exit, leaving at time `depart`; falsy if there is none."""
        walkable = self._engine.walkable
        return self._engine.route(
            flat_index("start", start, walkable),
            flat_indices("exits", exits, walkable),
            None if hazard is None else hazard_in_place(hazard, walkable),
            as_number("depart", depart),
        )

    def escape_many(
        self,
        starts: Cells,
        exits: Cells,
        *,
        hazard: ArrayLike | None = None,
        depart: ArrayLike = 0.0,
    ) -> list[Route]:
        """`escape` from each of `starts`, across the cores. `depart` may differ for each."""
        origins, goals = self._indices("starts", starts), self._indices("exits", exits)
        deadly = None if hazard is None else hazard_in_place(hazard, self._engine.walkable)
        times = one_for_each("depart", depart, len(origins))
        trips = list(zip(origins.tolist(), times.tolist(), strict=True))
        cores = usable_cores()
        share = max(1, min(ROUTES_PER_TASK, len(trips) // (4 * cores)))

        def escape_some(first: int) -> list[Route]:
            some = trips[first : first + share]
            return [self._engine.route(start, goals, deadly, time) for start, time in some]

        found = ordered_map(escape_some, range(0, len(trips), share), cores)
        return [route for routes in found for route in routes]

    def flow_from(
        self, sources: Cells, *, start_times: ArrayLike | None = None, limit: float = inf
    ) -> Flow:
        """`distance`, with the steps from each cell back to the source that reaches it."""
        cells = self._indices("sources", sources)
        return self._flow(cells, _start_times(start_times, cells), _limit(limit), backward=False)

    def flow_to(self, targets: Cells, *, limit: float = inf) -> Flow:
        """`distance_to`, with the steps of the fastest route from each cell."""
        return self._flow(self._indices("targets", targets), None, _limit(limit), backward=True)

    def safest_flow(self, exits: Cells, *, hazard: ArrayLike | None = None) -> Flow:
        """`leave_by`, with the steps of a route that is safe for any departure before it.

        Where one can always leave, that is the fastest route over cells that never turn deadly.
        """
        cells, following = self._indices("exits", exits), self._no_steps()
        deadly = (
            np.full(self.shape, inf)
            if hazard is None
            else whole_hazard(hazard, self._engine.walkable)
        )
        leave_by = self._leave_by(cells, deadly, following)
        if leave_by.max() == inf:
            # There, every route ties at inf. Search again, with all else deadly from the start.
            never = np.where(deadly == inf, inf, -inf)
            self._engine.search(cells, None, inf, True, never, following)
        return Flow(self._engine, cells, leave_by, following)

    def _indices(self, name: str, cells: Cells) -> Indices:
        return flat_indices(name, cells, self._engine.walkable)

    def _no_steps(self) -> NextSteps:
        return np.full(self.shape, -1, np.int32)

    def _flow(self, ends: Indices, starts: Field | None, limit: float, backward: bool) -> Flow:
        following = self._no_steps()
        field = self._engine.search(ends, starts, limit, backward, None, following)
        return Flow(self._engine, ends, field, following, starts)

    def _leave_by(self, exits: Indices, hazard: Field, following: NextSteps | None) -> Field:
        return self._engine.search(exits, np.full(len(exits), -inf), inf, True, hazard, following)


def _start_times(start_times: ArrayLike | None, cells: Indices) -> Field | None:
    return None if start_times is None else one_for_each("start_times", start_times, len(cells))


def _limit(limit: float) -> float:
    return as_number("limit", limit, infinite=True)


def _always_or_never(distance: Field) -> Field:
    return np.where(distance < inf, inf, -inf)
