"""What a sweep found."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from gridescape.buildings.analysis import Analysis
from gridescape.buildings.building import Building, Cell, Field, Fire, Person
from gridescape.buildings.sweep.ignitions import level_grid
from gridescape.buildings.sweep.trials import Tally, Trials

LONE_REACH = 2.0  # m around a listed point that `severity` lets it stand for


@dataclass(frozen=True)
class Trial:
    """One fire, and what it does to whoever sets off after the delay."""

    x: float  # metres
    y: float
    floor: str
    cell: Cell
    area: float  # m² of floor that it cuts off
    people: tuple[Person, ...]  # those that it cuts off
    margin: float  # the fewest seconds that any marked person has to spare; inf if none is pressed


class Sweep:
    """For one unobstructed walker who knows each fire's course. Units are metres and seconds.

    Floor and people that have no route even without a fire count against none of the fires.
    """

    def __init__(self, trials: Trials, tally: Tally, every: float | None) -> None:
        self._model = model = trials.model
        self.building: Building = model.building
        self.every = every  # None where the points were listed
        ranking = sorted(tally.scores, key=lambda number: (*_rank(tally, number), number))
        self._ignitions = trials.ignitions[ranking]
        self.trials = tuple(self._trial(trials, tally, number) for number in ranking)  # worst first
        self.worst_leave_by: Field = np.full(self.building.shape, -inf)
        self.worst_leave_by[model.walkable] = tally.worst
        people = zip(self.building.people, trials.have_route, strict=True)
        self.stranded = tuple(person for person, has_route in people if not has_route)
        self.warnings = model.warnings

    def __repr__(self) -> str:
        return f"<Sweep of {self.building.name!r} with {len(self.trials)} fires>"

    @cached_property
    def area(self) -> float:
        """Of all the floor that counts."""
        return int(np.count_nonzero(self._model.counted)) * self.building.cell**2

    @cached_property
    def no_route(self) -> float:
        """The part of `area` that has no route even without a fire."""
        stranded = self._model.counted & (self._model.travel == inf)
        return int(np.count_nonzero(stranded)) * self.building.cell**2

    @cached_property
    def worst_case(self) -> Analysis:
        """The whole analysis of the worst fire."""
        return self._model.analyze(self._model.spread([Fire(self._ignitions[:1])]))

    @cached_property
    def severity(self) -> Field:
        """The area cut off by the fire nearest to each cell on its floor; -inf if none is near."""
        placed = [trial for trial in self.trials if self._model.walkable[trial.cell]]
        cells = np.array([trial.cell for trial in placed], np.int64).reshape(-1, 3)
        reach = LONE_REACH if self.every is None else inf
        nearest = level_grid(self._model).flow_from(cells, limit=reach).nearest
        return np.array([*(trial.area for trial in placed), -inf])[nearest]

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        where = "at each listed point" if self.every is None else f"every {self.every:g} m"
        tried = f"One fire at a time starts {where}; a fire between them may be worse."
        return (*self.worst_case.assumptions, tried)

    def _trial(self, trials: Trials, tally: Tally, number: int) -> Trial:
        source, score = self._model.source, tally.scores[number]
        floor, row, column = ignition = trials.ignitions[number].tolist()
        factor = source.settings.coarsen
        return Trial(
            *source.position(ignition),
            floor=source.floors[floor],
            cell=(floor, row // factor, column // factor),
            area=score.cells * self.building.cell**2,
            people=tuple(self.building.people[each] for each in score.people),
            margin=score.margin,
        )


def _rank(tally: Tally, number: int) -> tuple[float, ...]:
    score = tally.scores[number]
    return -score.cells, -len(score.people), score.margin
