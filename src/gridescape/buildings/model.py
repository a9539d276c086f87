"""The analysis, in two stages: all that does not depend on the fire, then one fire at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf

import numpy as np

from gridescape.buildings import remarks
from gridescape.buildings.analysis import Analysis, Outcome, Status
from gridescape.buildings.building import Building, Cell, Cells, Field, Fire, Hazard, Person, index
from gridescape.buildings.coarse import coarse_hazard, coarse_survey
from gridescape.buildings.errors import PlanError
from gridescape.buildings.links import Links, stair_links, triples
from gridescape.buildings.masks import painted
from gridescape.buildings.routes import is_clearly_safe, progress_along
from gridescape.buildings.spread import Spread
from gridescape.buildings.survey import footing, nook_depth, survey
from gridescape.grid import Flow, Grid

Progress = Callable[[str], object]  # told the name of each stage as it begins
STAGES = ("clearance", "travel", "hazard", "leave-by", "routes")


def _quietly(stage: str) -> None:
    pass


class Model:
    """A building made ready for any number of fires. It is safe to share and to pickle.

    `source` is the building as given, and fires are placed on its cells. `building` is the one
    that results refer to: the same, unless its settings coarsen it.
    """

    def __init__(self, source: Building, progress: Progress = _quietly) -> None:
        if not source.exits:
            raise PlanError(
                f"{source.name} has no exit: mark one with E in text or green in an image, "
                "or place one with --exit X,Y or in a TOML plan"
            )
        progress("clearance")
        settings, site = source.settings, survey(source)
        self._spread = Spread(source, site.outdoors)
        if settings.coarsen > 1:
            site = coarse_survey(site, settings.coarsen)
        building = site.building
        closed = painted(building.shape, *(exit.cells for exit in building.exits if exit.closed))
        self.source, self.building = source, building
        self.walkable, self.counted = site.walkable & ~closed, site.counted
        self.starts = tuple(  # whoever stands on a closed exit steps off it
            start and footing(start, self.walkable, site.walkable, nook_depth(building))
            for start in site.starts
        )
        people = zip(source.people, building.people, self.starts, strict=True)
        moves = [(given.cell, at) for given, person, at in people if at and at != person.cell]
        self._moves = np.array(moves, np.int64).reshape(-1, 2, 3)
        doors = [exit.cells[self.walkable[index(exit.cells)]] for exit in building.exits]
        self._exits = np.concatenate(doors)
        self._exit_numbers = np.zeros(building.shape, np.min_scalar_type(len(doors)))
        for number, cells in enumerate(doors):
            self._exit_numbers[index(cells)] = number

        progress("travel")
        down, up = settings.speed * settings.stair_down, settings.speed * settings.stair_up
        self._stair_times = stair_links(building.stairs, self.walkable, down, up)
        self._stair_lengths = stair_links(building.stairs, self.walkable)
        self._in_seconds = self._grid(settings.speed, self._stair_times)
        shortest = self._grid(1, self._stair_lengths).flow_to(self._exits)
        self.travel, self.travel_next = shortest.field, shortest.next
        self.warnings = tuple(remarks.warnings(site, self.travel))
        for shared in (self.walkable, self.counted, self.travel):
            shared.setflags(write=False)

    def spread(self, fires: Iterable[Fire]) -> Hazard:
        """The course of one or more fires. It costs one search."""
        return self._on_own_cells(self._spread.from_fires(list(fires)))

    def leave_by(self, hazard: Hazard) -> Field:
        """Until when each cell can be left. It costs one search."""
        return self._in_seconds.leave_by(self._exits, hazard=hazard.deadline)

    def margins(self, leave_by: Field) -> Field:
        """Each person's seconds to spare after the delay. They escape if it is above zero."""
        bounds = [leave_by[start] if start else -inf for start in self.starts]
        return np.array(bounds, np.float64) - self.source.settings.delay

    def analyze(self, hazard: Hazard | None = None, progress: Progress = _quietly) -> Analysis:
        """Every result, for a hazard from `spread` or by default for the building's own."""
        progress("hazard")
        hazard = hazard or self._own_hazard()
        if hazard and not hazard.fires:
            hazard = hazard.off_walls(self.building.walls)
        progress("leave-by")
        deadline = hazard.deadline if hazard else None
        if deadline is None:
            flow = self._in_seconds.flow_to(self._exits)
            leave_by = np.where(flow.field < inf, inf, -inf)
        else:
            flow = self._in_seconds.safest_flow(self._exits, hazard=deadline)
            leave_by = flow.field
        at_best = leave_by
        if hazard and hazard.unknown_from is not None:
            at_best = self.leave_by(replace(hazard, unknown_from=None))
        progress("routes")
        routes = self._routes(flow, leave_by, deadline)
        people = zip(self.building.people, self.starts, strict=True)
        warnings = self.warnings
        if hazard:
            warnings += tuple(
                remarks.about_hazard(self.source, self.building, self.walkable, hazard)
            )
        inputs = (*self.source.inputs, *(hazard.inputs if hazard else ()))
        return Analysis(
            building=replace(self.building, fires=hazard.fires if hazard else (), inputs=inputs),
            walkable=self.walkable,
            counted=self.counted,
            travel=self.travel,
            travel_next=self.travel_next,
            hazard=hazard.arrival if hazard else None,
            unknown_from=hazard.unknown_from if hazard else None,
            leave_by=leave_by,
            leave_by_next=flow.next,
            leave_by_at_best=at_best,
            people=tuple(self._outcome(*each, routes, leave_by, at_best) for each in people),
            assumptions=tuple(remarks.assumptions(self.source, hazard)),
            warnings=warnings,
        )

    def _grid(self, speed: float, stairs: Links) -> Grid:
        cell, links = self.building.cell, triples(stairs)
        return Grid(self.walkable, neighbors=32, spacing=cell, cost=1 / speed, links=links)

    def _own_hazard(self) -> Hazard | None:
        if self.source.hazard:
            return self._on_own_cells(self.source.hazard)
        return self.spread(self.source.fires) if self.source.fires else None

    def _on_own_cells(self, given: Hazard) -> Hazard:
        """Whoever starts beside the place where they stand meets the hazard of that place too."""
        hazard = coarse_hazard(given, self.source.settings.coarsen)
        if not len(self._moves):
            return hazard

        def brought_along(times: Field, as_given: Field) -> Field:
            times = times.copy()
            np.minimum.at(times, index(self._moves[:, 1]), as_given[index(self._moves[:, 0])])
            return times

        ends = hazard.unknown_from
        if ends is not None and given.unknown_from is not None:
            ends = brought_along(ends, given.unknown_from)
        return replace(
            hazard, arrival=brought_along(hazard.arrival, given.arrival), unknown_from=ends
        )

    def _routes(self, safest: Flow, leave_by: Field, deadline: Field | None) -> dict[Cell, Cells]:
        """The fastest safe route from each start that has one."""
        delay = self.source.settings.delay
        starts = [start for start in self.starts if start and delay < leave_by[start]]
        if deadline is None or not starts:
            return {start: safest.route(start) for start in starts}
        # One search serves everyone whom the hazard does not turn aside.
        fastest = self._in_seconds.flow_to(self._exits)
        routes = {start: fastest.route(start) for start in starts}
        unsure = [
            start
            for start, route in routes.items()
            if not is_clearly_safe(route, delay + self._times(route), deadline)
        ]
        found = self._in_seconds.escape_many(unsure, self._exits, hazard=deadline, depart=delay)
        for start, route in zip(unsure, found, strict=True):
            # Within rounding of the bound, only the route that set the bound may remain.
            routes[start] = route.cells if route else safest.route(start)
        return routes

    def _outcome(
        self,
        person: Person,
        start: Cell | None,
        routes: dict[Cell, Cells],
        leave_by: Field,
        at_best: Field,
    ) -> Outcome:
        if start is None or self.travel[start] == inf:
            return Outcome(person, Status.NO_ROUTE, -inf, inf)
        bound, travel = float(leave_by[start]), float(self.travel[start])
        delay = self.source.settings.delay
        if (route := routes.get(start)) is None:
            status = Status.UNKNOWN if delay < at_best[start] else Status.CAUGHT
            return Outcome(person, status, bound, travel)
        times = self._times(route)
        return Outcome(
            person,
            Status.ESCAPES,
            bound,
            travel,
            exit=self.building.exits[self._exit_numbers[tuple(route[-1])]],
            time=float(times[-1]),
            distance=float(progress_along(route, self.building.cell, self._stair_lengths)[-1]),
            route=route,
            times=delay + times,
        )

    def _times(self, route: Cells) -> Field:
        per_cell = self.building.cell / self.source.settings.speed
        return progress_along(route, per_cell, self._stair_times)
