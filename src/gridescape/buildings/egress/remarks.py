"""What an analysis assumes, and what looks amiss in its plan, as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from gridescape.buildings.egress.people import Stance
from gridescape.buildings.egress.ways import Ways
from gridescape.buildings.errors import printable, some_of
from gridescape.buildings.hazards import Hazard, Recorded
from gridescape.buildings.masks import beside, index, middle, patches
from gridescape.buildings.plan.building import Building
from gridescape.buildings.plan.candidates import listed
from gridescape.buildings.plan.things import Thing
from gridescape.buildings.raster.frame import Frame
from gridescape.buildings.raster.openings import Doorway
from gridescape.buildings.raster.raster import Raster
from gridescape.grid.arrays import Mask

SCOPE = (
    "Results are for one unobstructed walker who knows the fire's course, unless they say that "
    "the walker takes the nearest exit. They are not an evacuation time for a crowd, and they "
    "show no compliance with any code."
)


def assumptions(building: Building, raster: Raster, hazard: Hazard | None) -> Iterator[str]:
    settings, site = building.settings, raster.site
    yield SCOPE
    body = f"passes no gap under {settings.width:g} m" if settings.width else "has no width"
    start = f"after {settings.delay:g} s" if settings.delay else "at once"
    yield f"The walker sets off {start}, moves at {settings.speed:g} m/s and {body}."
    if unmeasured := dict.fromkeys(w.name for w in site.ways_out if w.width is None):
        yield f"With no width in the plan, taken to be wide enough: {some_of(list(unmeasured))}."
    yield from about_the_plan(building, raster, hazard)


def about_the_plan(building: Building, raster: Raster, hazard: Hazard | None) -> Iterator[str]:
    """What holds for a crowd too."""
    settings, site = building.settings, raster.site
    if lengths := [stair.length for stair in site.stairs if not stair.ramp]:
        speeds = (1, settings.speed * settings.stair_down, settings.speed * settings.stair_up)
        metres, down, up = (_span(min(lengths) / each, max(lengths) / each) for each in speeds)
        yield f"A stair is {metres} m long, and takes {down} s down and {up} s up."
    yield printable(hazard.description) if hazard else "There is no fire."
    if isinstance(hazard, Recorded) and hazard.unknown_from is not None:
        yield "Where and when the hazard is unknown, no route is taken to be safe."
    yield from _about_doors_and_stairs(building, hazard)
    if closed := sorted(building.scenario.closed):
        yield f"Closed to the walker: {some_of(closed)}."
    yield "The outdoors is not floor, and a gap in the outer wall that is no exit is shut."
    if painted := [floor.name for floor in building.floors if floor.occupied is not None]:
        yield f"On {some_of(painted)}, only the floor that is marked as occupied counts."
    if raster.factor > 1:
        yield (
            f"Cells of {site.frame.cell:g} m are joined into cells of {raster.frame.cell:g} m. "
            "That opens no wall, but may close doors, and a distance may be two cells out."
        )
    yield from map(printable, building.notes)


def _about_doors_and_stairs(building: Building, hazard: Hazard | None) -> Iterator[str]:
    doors = building.doors_as_left
    lists: dict[str, Sequence[Thing]] = {
        "Locked": [door for door in building.doors if door.locked and door in doors],
        "Open one way only": [door for door in doors if door.one_way and not door.locked],
        "Rated, but taken to be open to the fire, as the plan gives no holds_fire": [
            door for door in building.doors if hazard and door.rating and not door.holds_fire
        ],
        "Travel distance ends at each protected stair and refuge": [
            *(stair for stair in building.stairs if stair.protected),
            *building.refuges,
        ],
    }
    for words, things in lists.items():
        if things:
            yield printable(f"{words}: {some_of(list(dict.fromkeys(e.name for e in things)))}.")
    if propped := sorted(building.scenario.propped):
        yield printable(f"Propped open: {some_of(propped)}.")
    if isinstance(hazard, Recorded) and any(door.holds_fire for door in doors):
        yield "No door changes a recorded hazard."
    if building.settings.no_stairs:
        yield "The walker takes ramps, and no stairs."


def warnings(building: Building, ways: Ways, stances: Iterable[Stance]) -> Iterator[str]:
    raster, site, frame = ways.raster, ways.raster.site, ways.raster.frame
    yield from map(printable, building.warnings)
    walker = f"A walker {raster.width:g} m wide" if raster.width > frame.cell else "The walker"
    narrow = {w.name: w.width for w in (*site.ways_out, *site.doors) if not raster.admits(w)}
    if narrow:
        widths = [f"{name} is {width:.2g} m" for name, width in narrow.items()]
        yield f"Too narrow for a walker {raster.width:g} m wide: {some_of(widths)}."
    unreachable = [
        f"{exit.name}, at {frame.describe(middle(exit.cells))}"
        for exit in raster.exits
        if raster.admits(exit) and not _is_approachable(exit, raster.walkable)
    ]
    unreachable += [
        f"the stair at {frame.describe(middle(stair.lower))}"
        for stair in raster.stairs
        if not (raster.walkable[index(stair.lower)] & raster.walkable[index(stair.upper)]).any()
    ]
    if unreachable:
        yield f"{walker} cannot get to {some_of(unreachable)}."
    if building.candidates:
        yield printable(
            f"Nobody leaves by the candidate exits that are not confirmed: {listed(building)}."
        )
    if unfit := [each.person.name for each in stances if not each.start]:
        yield f"{walker} does not fit in the place of {some_of(unfit)}."
    if stranded := _largest(frame, (ways.shares > 0) & (ways.travel == inf)):
        yield f"{walker} has no route from some floor, even with no fire: {stranded}."
    if sealed := _largest(site.frame, site.sealed):
        yield (
            f"Some space has no opening: {sealed}. If it is a room, open its door in the drawing "
            "or with [[doors]]; if it is not, mark it with [[voids]]."
        )


def about_record(building: Building, ways: Ways, record: Recorded) -> Iterator[str]:
    yield from map(printable, record.remarks)
    if (ends := record.unknown_from) is not None:
        unseen = [exit.name for exit in ways.raster.exits if not ends[index(exit.cells)].any()]
        if unseen:
            yield f"The hazard is never known at {some_of(unseen)}, so no route there is safe."
    if building.scenario.fires:
        yield "The fire that is marked on the plan is ignored: the recorded hazard takes its place."


def _is_approachable(exit: Doorway, walkable: Mask) -> bool:
    floor, cells = walkable[exit.cells[0, 0]], exit.cells[:, 1:]
    usable = cells[floor[index(cells)]]
    return bool(set(map(tuple, beside(floor, usable).tolist())) - set(map(tuple, usable.tolist())))


def _span(least: float, most: float) -> str:
    return " to ".join(dict.fromkeys(f"{round(value, 1):g}" for value in (least, most)))


def _largest(frame: Frame, mask: Mask) -> str | None:
    parts = ((level, part) for level, floor in enumerate(mask) for part in patches(floor))
    level, largest = max(parts, key=lambda each: len(each[1]), default=(0, None))
    if largest is None:
        return None
    area, place = len(largest) * frame.cell**2, frame.describe((level, *middle(largest)))
    return f"the largest part is {max(area, 0.1):,.1f} m² around {place}"
