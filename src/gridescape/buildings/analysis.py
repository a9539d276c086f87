"""The results of an analysis. Every field has the building's (floor, row, column) shape."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import inf

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.building import Building, Cell, Cells, Exit, Field, Mask, Person, index
from gridescape.buildings.settings import Settings

ROUNDING = 1e-9  # m; floor exactly at the travel limit is not beyond it


class Status(StrEnum):
    ESCAPES = "escapes"
    CAUGHT = "caught"  # the hazard closes every route first
    UNKNOWN = "unknown"  # every route that may be open goes where or when the hazard is unknown
    NO_ROUTE = "no_route"  # none even without a hazard


@dataclass(frozen=True, eq=False)
class Outcome:
    """What becomes of one person. Unless they escape, there is no exit and the route is empty."""

    person: Person
    status: Status
    leave_by: float  # they escape exactly when the delay is less than this
    travel: float  # metres to the nearest exit, whatever the hazard
    exit: Exit | None = None
    time: float = inf  # seconds of walking, after the delay
    distance: float = inf  # metres along the route
    route: Cells = field(default_factory=lambda: np.empty((0, 3), np.int64))  # fastest safe one
    times: Field = field(default_factory=lambda: np.empty(0))  # at each cell, delay included

    @property
    def escapes(self) -> bool:
        return self.status is Status.ESCAPES


@dataclass(frozen=True)
class Totals:
    """Figures over the floor that counts. Areas are in square metres."""

    area: float
    farthest: Cell | None  # from an exit, among cells that have a route
    farthest_travel: float | None
    beyond_max_travel: float | None  # includes floor with no route; None if no limit is set
    no_route: float
    cut_off: float  # has a route, but the hazard closes it for whoever leaves after the delay
    unknown: float  # has a route, but none that is known to be safe after the delay


@dataclass(frozen=True, eq=False)
class Analysis:
    """For one unobstructed walker who knows the fire's course. Units are metres and seconds.

    A next-step field holds the row-major index of the cell to step to: the cell's own on an exit,
    and -1 where there is no route. A step goes up to three cells, or takes a stair.
    """

    building: Building  # as analysed: coarsened, with closed exits marked and the fires used
    walkable: Mask  # floor that has values: not walls, outdoors, voids or too narrow gaps
    counted: Mask  # the part of it that totals are taken over
    travel: Field  # to the nearest open exit; inf where there is no route
    travel_next: NDArray[np.int32]
    hazard: Field | None  # its arrival; inf where it is not seen to arrive; None if there is none
    unknown_from: Field | None  # when the hazard's record ends; None if it is known throughout
    leave_by: Field  # leaving at t is known to get out exactly when t < leave_by; -inf if no route
    leave_by_next: NDArray[np.int32]  # a route that is safe for any such t
    leave_by_at_best: Field  # if all that is unknown were safe; else the same array as `leave_by`
    people: tuple[Outcome, ...]  # in reading order
    assumptions: tuple[str, ...]
    warnings: tuple[str, ...]  # what the plan's author should look at

    def __repr__(self) -> str:
        return f"<Analysis of {self.building.name!r}>"

    @property
    def settings(self) -> Settings:
        return self.building.settings

    def arrival_at(self, cells: Cells) -> float:
        """When the hazard is first seen on any of these cells, such as an exit's; else inf."""
        return inf if self.hazard is None else float(self.hazard[index(cells)].min())

    @cached_property
    def totals(self) -> Totals:
        """Over the whole building."""
        floors = self.totals_by_floor
        worst = max(floors, key=lambda floor: (bool(floor.farthest), floor.farthest_travel or 0))
        beyond = sum(floor.beyond_max_travel or 0.0 for floor in floors)
        return Totals(
            area=sum(floor.area for floor in floors),
            farthest=worst.farthest,
            farthest_travel=worst.farthest_travel,
            beyond_max_travel=None if self.settings.max_travel is None else beyond,
            no_route=sum(floor.no_route for floor in floors),
            cut_off=sum(floor.cut_off for floor in floors),
            unknown=sum(floor.unknown for floor in floors),
        )

    @cached_property
    def totals_by_floor(self) -> tuple[Totals, ...]:
        return tuple(map(self._floor_totals, range(len(self.building.floors))))

    def _floor_totals(self, floor: int) -> Totals:
        def area(cells: Mask) -> float:
            return int(np.count_nonzero(cells)) * self.building.cell**2

        cells, limit = np.flatnonzero(self.counted[floor]), self.settings.max_travel
        travel = self.travel[floor].take(cells)
        has_route, farthest = travel < inf, None
        late = self.leave_by[floor].take(cells) <= self.settings.delay
        surely_late = self.leave_by_at_best[floor].take(cells) <= self.settings.delay
        if has_route.any():
            flat = int(cells[np.where(has_route, travel, -1).argmax()])
            farthest = (floor, *divmod(flat, self.building.shape[2]))
        return Totals(
            area=area(self.counted[floor]),
            farthest=farthest,
            farthest_travel=farthest and float(self.travel[farthest]),
            beyond_max_travel=None if limit is None else area(travel > limit + ROUNDING),
            no_route=area(~has_route),
            cut_off=area(has_route & surely_late),
            unknown=area(late & ~surely_late),
        )
