"""Asks a building 'what if?'."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import TypedDict, Unpack

from numpy.typing import ArrayLike

from gridescape.buildings.analysis import Analysis
from gridescape.buildings.building import Building, Hazard, Person, Point
from gridescape.buildings.errors import PlanError, naming
from gridescape.buildings.hazards import hazard_from_times, read_in_place_of_own
from gridescape.buildings.model import Model
from gridescape.buildings.placing import fire_at, with_closed, with_exit, with_people
from gridescape.buildings.plans import read_plan
from gridescape.files import StrPath


class Changes(TypedDict, total=False):
    """Each overrides the plan, and None leaves it be. The numbers are those of `Settings`."""

    cell: float | None  # metres for each symbol or pixel
    speed: float | None
    width: float | None
    delay: float | None
    stair_down: float | None
    stair_up: float | None
    fire_speed: float | None
    max_travel: float | None
    coarsen: int | None
    exits: Iterable[Point] | None  # in addition to the plan's
    people: Iterable[Point] | None  # in addition to the plan's
    close: Iterable[str | int] | None  # exits, by name or number
    fires: Iterable[Point] | None  # in place of the plan's fires or hazard; empty for none
    hazard: Hazard | StrPath | ArrayLike | None  # likewise: arrival times, or a file of them


def analyze(plan: Building | StrPath, **changes: Unpack[Changes]) -> Analysis:
    """Who gets out of a building, by which way, and how long they can wait."""
    return Model(what_if(plan, **changes)).analyze()


def what_if(plan: Building | StrPath, **changes: Unpack[Changes]) -> Building:
    """A building, or the one in a file, with some things changed."""
    if unknown := changes.keys() - Changes.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    cell = changes.get("cell")
    if not isinstance(plan, Building):
        plan = read_plan(plan, cell=cell)
    elif cell not in (None, plan.cell):
        raise PlanError("cell: a Building has its scale already; give it when reading the plan")
    numbers = {k: v for k, v in changes.items() if hasattr(plan.settings, k) and v is not None}
    building = replace(plan, settings=replace(plan.settings, **numbers))  # type: ignore[arg-type]
    with naming("exit"):
        for point in _listed(changes.get("exits")):
            building = with_exit(building, point)
    with naming("person"):
        cells = map(building.locate_on_floor, _listed(changes.get("people")))
        building = with_people(building, (Person("", cell) for cell in cells))
    close = changes.get("close")
    building = with_closed(building, [close] if isinstance(close, str | int) else close or ())
    return _with_hazard(building, changes.get("fires"), changes.get("hazard"))


def _listed(points: Iterable[Point] | None) -> list[Point]:
    return [] if points is None else list(points)


def _with_hazard(
    building: Building, fires: Iterable[Point] | None, hazard: Hazard | StrPath | ArrayLike | None
) -> Building:
    if fires is not None and hazard is not None:
        raise PlanError("give either fires or a hazard, not both")
    if fires is not None:
        with naming("fire"):
            placed = tuple(fire_at(building, point) for point in fires)
        return replace(building, fires=placed, hazard=None)
    if hazard is None:
        return building
    if isinstance(hazard, str | PathLike):
        hazard = read_in_place_of_own(hazard, building)
    elif not isinstance(hazard, Hazard):
        hazard = hazard_from_times(hazard, building)
    return replace(building, hazard=hazard, inputs=(*building.inputs, *hazard.inputs))
