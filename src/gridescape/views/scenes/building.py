"""The analysis of a building as a scene."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings import Analysis, Building, Outcome, Status
from gridescape.buildings.building import Cell, Cells, index
from gridescape.buildings.masks import middle
from gridescape.views.scenes.layers import HAZARD, LEAVE_BY, METRES, SECONDS, TRAVEL, Layer
from gridescape.views.scenes.scale import rounded_down, rounded_up
from gridescape.views.scenes.scene import EXIT, FLOOR, WALL, Fact, Frame, Marker, Scene, Walker


def building_scene(analysis: Analysis) -> Scene:
    building = analysis.building
    layers = list(_layers(analysis))
    walkers = [_walker(building, outcome) for outcome in analysis.people]
    ends = [walker.times[-1] for walker in walkers]
    for layer in layers:
        if layer.quantity is HAZARD:
            ends.append(layer.values.max(initial=0, where=analysis.walkable & (layer.values < inf)))
    return Scene(
        title=building.name,
        subtitle=_scope(analysis),
        floors=building.floors,
        ground=_ground(analysis),
        layers=layers,
        opening_layer=layers[-1].quantity.name,
        duration=max(ends, default=0),
        hazard_name="fire" if building.fires else "hazard",
        frame=Frame(*building.position((0, 0, 0)), building.cell, -building.cell),
        following=analysis.leave_by_next,
        exits=[exit.name for exit in building.exits],
        markers=list(_markers(analysis)),
        walkers=walkers,
        facts=list(_facts(analysis)),
        warnings=analysis.warnings,
        assumptions=analysis.assumptions,
    )


def flat(building: Building, cell: Cell | Cells) -> int:
    return int(np.ravel_multi_index(tuple(cell), building.shape))


def _scope(analysis: Analysis) -> str:
    knows = "the way out" if analysis.hazard is None else "the fire's course"
    delay = analysis.settings.delay
    return (
        f"For one unobstructed walker who knows {knows}"
        + bool(delay) * f", and sets off after {delay:g} s"
    )


def _ground(analysis: Analysis) -> NDArray[Any]:
    building = analysis.building
    ground = np.zeros(building.shape, np.min_scalar_type(EXIT + len(building.exits)))
    ground[building.walls] = WALL
    ground[analysis.walkable] = FLOOR
    for number, exit in enumerate(building.exits):
        usable = exit.cells[analysis.walkable[index(exit.cells)]]
        ground[index(exit.cells if exit.closed else usable)] = (
            WALL if exit.closed else EXIT + number
        )
    return ground


def _layers(analysis: Analysis) -> Iterator[Layer]:
    settings, arrival, leave_by = analysis.settings, analysis.hazard, analysis.leave_by
    yield Layer(TRAVEL, METRES, analysis.travel, limit=settings.max_travel)
    if arrival is None:
        return
    unseen = in_doubt = None
    if analysis.unknown_from is not None:
        unseen, in_doubt = analysis.unknown_from < arrival, leave_by < analysis.leave_by_at_best
        arrival = np.minimum(arrival, analysis.unknown_from)
    yield Layer(HAZARD, SECONDS, arrival, unseen)
    yield Layer(LEAVE_BY, SECONDS, leave_by, in_doubt, limit=settings.delay or None)


def _markers(analysis: Analysis) -> Iterator[Marker]:
    building, totals = analysis.building, analysis.totals
    for exit in building.exits:
        if len(exit.cells):
            cell = flat(building, middle(exit.cells))
            yield Marker("closed" if exit.closed else "exit", cell, exit.name)
    for stair in building.stairs:
        yield Marker("up", flat(building, middle(stair.lower)))
        yield Marker("down", flat(building, middle(stair.upper)))
    for fire in building.fires:
        yield Marker("fire", flat(building, middle(fire.cells)))
    if totals.farthest and totals.farthest_travel:
        label = f"Farthest: {rounded_up(totals.farthest_travel)} m"
        yield Marker("worst", flat(building, totals.farthest), label, TRAVEL.name)


def _walker(building: Building, outcome: Outcome) -> Walker:
    route, times = outcome.route, outcome.times
    if not outcome.escapes:
        route, times = np.array([outcome.person.cell]), np.zeros(1)
    cells = np.ravel_multi_index(index(route), building.shape)
    return Walker(outcome.person.name, _fate(outcome), outcome.escapes, cells, times)


def _fate(outcome: Outcome) -> str:
    if outcome.status is Status.NO_ROUTE:
        return "No route to an exit, even with no fire."
    bound = outcome.leave_by
    deadline = f"leave by {rounded_down(bound)} s" if 0 < bound < inf else ""
    if outcome.exit:
        way = f"Out by {outcome.exit.name} in {rounded_up(outcome.time)} s"
        return f"{way}; {deadline}." if deadline else f"{way}."
    if outcome.status is Status.UNKNOWN:
        return "No route is known to be safe."
    return f"Cut off; had to {deadline}." if deadline else "Cut off from the start."


def _facts(analysis: Analysis) -> Iterator[Fact]:
    totals, limit = analysis.totals, analysis.settings.max_travel
    if totals.farthest_travel is not None:
        yield Fact("Farthest from an exit", f"{rounded_up(totals.farthest_travel)} m")
    if totals.beyond_max_travel is not None:
        yield area_fact(f"Floor beyond {limit:g} m", totals.beyond_max_travel)
    if totals.no_route:
        yield area_fact("Floor with no way out", totals.no_route)
    if analysis.hazard is not None:
        yield area_fact("Floor cut off", totals.cut_off)
    if totals.unknown:
        yield area_fact("Not known to be safe", totals.unknown)
    if analysis.people:
        out, marked = sum(outcome.escapes for outcome in analysis.people), len(analysis.people)
        yield Fact("Marked people out", f"{out:,} of {marked:,}", alarming=out < marked)


def area_fact(label: str, area: float) -> Fact:
    return Fact(label, f"{rounded_up(area)} m²", alarming=area > 0)
