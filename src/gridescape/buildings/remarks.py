"""What an analysis assumes, and what looks amiss in its plan, as sentences."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from gridescape.buildings.building import Building, Cells, Field, Hazard, Mask, index
from gridescape.buildings.errors import printable
from gridescape.buildings.masks import beside, middle, patches
from gridescape.buildings.survey import Survey

SCOPE = (
    "Results are for one unobstructed walker who knows the fire's course. They are not an "
    "evacuation time for a crowd, and they show no compliance with any code."
)
MOST_LISTED = 6
SMALLEST_ROOM = 2.0  # m²; a smaller void is a duct or a column, and not worth a warning


def assumptions(source: Building, hazard: Hazard | None) -> Iterator[str]:
    settings = source.settings
    yield SCOPE
    body = f"passes no gap under {settings.width:g} m" if settings.width else "has no width"
    start = f"after {settings.delay:g} s" if settings.delay else "at once"
    yield f"The walker sets off {start}, moves at {settings.speed:g} m/s and {body}."
    if lengths := [stair.length for stair in source.stairs]:
        speeds = (1, settings.speed * settings.stair_down, settings.speed * settings.stair_up)
        metres, down, up = (_span(min(lengths) / each, max(lengths) / each) for each in speeds)
        yield f"A stair is {metres} m long, and takes {down} s down and {up} s up."
    yield printable(hazard.source) if hazard else "There is no fire."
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
            f"{source.cell * settings.coarsen:g} m. That opens no wall, but may close doors, "
            "and it leaves out narrow floor and the strip beside walls."
        )


def warnings(survey: Survey, travel: Field) -> Iterator[str]:
    yield from survey.building.warnings
    yield from _out_of_reach(survey, travel)
    yield from _doubtful_floor(survey)


def _out_of_reach(survey: Survey, travel: Field) -> Iterator[str]:
    building, walkable = survey.building, survey.walkable
    width = building.settings.width
    walker = f"A walker {width:g} m wide" if width > building.cell else "The walker"
    exits = [
        f"{exit.name}, at {building.describe(middle(exit.cells))}"
        for exit in building.exits
        if not _is_approachable(exit.cells, walkable)
    ]
    stairs = [
        f"the stair at {building.describe(middle(stair.lower))}"
        for stair in building.stairs
        if not (walkable[index(stair.lower)] & walkable[index(stair.upper)]).any()
    ]
    if exits or stairs:
        yield f"{walker} cannot get to {some_of(exits + stairs)}."
    if unfit := [p.name for p, at in zip(building.people, survey.starts, strict=True) if not at]:
        yield f"{walker} does not fit in the place of {some_of(unfit)}."
    if stranded := _largest(building, survey.counted & np.isinf(travel), 0):
        yield f"{walker} has no route from some floor, even with no fire: {stranded}."


def _doubtful_floor(survey: Survey) -> Iterator[str]:
    building = survey.building
    if apart := list(compress(building.floors, (not each.any() for each in survey.walkable))):
        yield f"All of {some_of(apart)} is left out: the walker finds no stair or exit there."
    if building.occupied is None and (void := _largest(building, survey.sealed, SMALLEST_ROOM)):
        yield f"Sealed space is left out: {void}. If it is a room, draw its door."
    counted, has_walls = survey.counted, building.walls.any(axis=(1, 2))
    all_round = counted[:, [0, -1]].all(axis=(1, 2)) & counted[..., [0, -1]].all(axis=(1, 2))
    if open_air := list(compress(building.floors, np.ravel(all_round & has_walls))):
        yield (
            f"The floor runs all round the edge of the drawing on {some_of(open_air)}. If that is "
            "outdoors, close each gap in the outer wall with a wall or an exit."
        )


def about_hazard(
    source: Building, building: Building, walkable: Mask, hazard: Hazard
) -> Iterator[str]:
    if hazard.fires and hazard.arrival.min(where=walkable, initial=np.inf) == np.inf:
        place = building.describe(middle(hazard.fires[0].cells))
        yield f"The fire at {place} is walled in: it reaches none of the floor."
    if (ends := hazard.unknown_from) is not None:
        unseen = [exit.name for exit in building.exits if not ends[index(exit.cells)].any()]
        if unseen:
            yield f"The hazard is never known at {some_of(unseen)}, so no route there is safe."
    if not hazard.fires and source.fires:
        yield "The fire that is marked on the plan is ignored: the recorded hazard takes its place."


def some_of(items: Sequence[str]) -> str:
    others = len(items) - MOST_LISTED
    return "; ".join(items[:MOST_LISTED]) + (f"; and {others:,} more" if others > 0 else "")


def _is_approachable(cells: Cells, walkable: Mask) -> bool:
    usable = cells[walkable[index(cells)]]
    return len(usable) > 0 and bool(walkable[index(beside(walkable.shape, usable))].any())


def _span(least: float, most: float) -> str:
    return " to ".join(dict.fromkeys(f"{round(value, 1):g}" for value in (least, most)))


def _largest(building: Building, mask: Mask, least_area: float) -> str | None:
    largest = max(patches(mask), key=len, default=None)
    if largest is None or (area := len(largest) * building.cell**2) < least_area:
        return None
    return (
        f"the largest part is {max(area, 0.1):,.1f} m² around {building.describe(middle(largest))}"
    )
