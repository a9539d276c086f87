"""What an analysis assumes, and what looks amiss in its plan, as sentences."""

from collections.abc import Iterator

import numpy as np

from gridescape.buildings.building import Building, Cells, Field, Hazard, Mask, index
from gridescape.buildings.masks import middle, patches
from gridescape.buildings.survey import Survey

SCOPE = (
    "Results are for one unobstructed walker who knows the fire's course. They are not an "
    "evacuation time for a crowd, and they show no compliance with any code."
)
SMALLEST_ROOM = 2.0  # m²; a smaller void is a duct or a column, and not worth a warning


def assumptions(source: Building, hazard: Hazard | None) -> Iterator[str]:
    settings = source.settings
    yield SCOPE
    body = f"passes no gap under {settings.width:g} m" if settings.width else "has no width"
    start = f"after {settings.delay:g} s" if settings.delay else "at once"
    yield f"The walker sets off {start}, moves at {settings.speed:g} m/s and {body}."
    if lengths := [stair.length for stair in source.stairs]:
        metres, down, up = (
            _span(min(lengths) / speed, max(lengths) / speed)
            for speed in (
                1,
                settings.speed * settings.stair_down,
                settings.speed * settings.stair_up,
            )
        )
        yield f"A stair is {metres} m long, and takes {down} s down and {up} s up."
    yield hazard.source if hazard else "There is no fire."
    if hazard and hazard.unknown_from is not None:
        yield "Where and when the hazard is unknown, no route is taken to be safe."
    if closed := [exit.name for exit in source.exits if exit.closed]:
        yield f"Closed to the walker: {', '.join(closed)}."
    if source.occupied is None:
        yield "Outdoors and sealed voids do not count as floor."
    else:
        yield "Only the floor that is marked as occupied counts toward areas and the worst place."
    if settings.coarsen > 1:
        yield (
            f"Cells of {source.cell:g} m are joined into cells of "
            f"{source.cell * settings.coarsen:g} m, which may close doors and opens no wall."
        )


def warnings(survey: Survey, travel: Field) -> Iterator[str]:
    building = survey.building
    for exit in building.exits:
        if not exit.closed and not _is_approachable(exit.cells, survey.walkable):
            place = building.describe(middle(exit.cells))
            yield f"The walker cannot get to {exit.name}, at {place}."
    for stair in building.stairs:
        if not (survey.walkable[index(stair.lower)] & survey.walkable[index(stair.upper)]).any():
            yield f"The walker cannot get to the stair at {building.describe(middle(stair.lower))}."
    if stranded := _largest(building, survey.counted & np.isinf(travel), 0):
        yield f"Some floor has no route to an exit, even with no fire: {stranded}."
    if building.occupied is None and (void := _largest(building, survey.sealed, SMALLEST_ROOM)):
        yield f"Sealed space is left out: {void}. If it is a room, draw its door."


def hazard_warnings(source: Building, building: Building, hazard: Hazard | None) -> Iterator[str]:
    if hazard and hazard.unknown_from is not None:
        for exit in building.exits:
            if not exit.closed and not hazard.unknown_from[index(exit.cells)].any():
                yield f"The hazard is never known at {exit.name}, so no route to it is safe."
    if hazard and not hazard.fires and source.fires:
        yield "The fire that is marked on the plan is ignored: the recorded hazard takes its place."


def _span(least: float, most: float) -> str:
    return " to ".join(dict.fromkeys(f"{round(value, 1):g}" for value in (least, most)))


def _is_approachable(cells: Cells, walkable: Mask) -> bool:
    """Is there floor beside these cells, other than themselves?"""
    usable = cells[walkable[index(cells)]]
    beside = usable[:, None] + np.array([(0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)])
    flat = np.ravel_multi_index(index(beside.reshape(-1, 3)), walkable.shape, mode="clip")
    own = np.ravel_multi_index(index(cells), walkable.shape)
    return bool(walkable.take(flat[~np.isin(flat, own)]).any())


def _largest(building: Building, mask: Mask, least_area: float) -> str | None:
    largest = max(patches(mask), key=len, default=None)
    if largest is None or (area := len(largest) * building.cell**2) < least_area:
        return None
    return f"the largest part is {area:,.1f} m² around {building.describe(middle(largest))}"
