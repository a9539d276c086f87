"""What the reader assumed, and what a model lacks, as sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridescape.buildings.errors import some_of
from gridescape.buildings.plan.building import Building
from gridescape.buildings.readers.ifc.lattice import LAYER
from gridescape.buildings.readers.ifc.model import Role
from gridescape.buildings.readers.ifc.surface import HEADROOM, STEP, STOOP
from gridescape.buildings.readers.ifc.survey import Survey
from gridescape.buildings.readers.ifc.ways_out import BELOW_GROUND

HARDLY = 0.1  # of a space's outline
THRESHOLD_AREA = 0.6  # m²
SMALLEST_STEPS = 1.0  # m²


def notes(survey: Survey) -> Iterator[str]:
    yield (
        f"Floor is what has {HEADROOM * LAYER:g} m clear above it, or {STOOP * LAYER:g} m on a "
        f"stair, with steps of up to {STEP * LAYER:g} m. Windows and lifts are no way out. A door "
        "is as wide as its opening, frame included."
    )
    yield from survey.model.notes
    balconies = [door.name for door, verdict in survey.verdicts.items() if verdict.is_balcony]
    yield from _listed("No way out, as they lead to balconies or terraces", balconies)
    roofs = [each.space.name for each in survey.chambers if survey.roofs[each.spots].any()]
    yield from _listed("No floor, as they are open roofs that no door or stair leads to", roofs)


def warnings(survey: Survey, plan: Building, floors: dict[int, str]) -> Iterator[str]:
    model = survey.model
    yield from model.warnings
    if not model.spaces:
        yield "The model has no spaces, so its rooms have no names."
    doors, thresholds = Counter(survey.doors.values()), survey.lattice.count(THRESHOLD_AREA)
    yield from _listed(
        "The model has doors, but no slab or space to stand on",
        [floors[n] for n in floors if survey.levels.groups.sizes[n] < doors[n] * thresholds],
    )
    joined = {name for stair in plan.stairs for name in (stair.floor, stair.top_floor)}
    joined |= {exit.floor for exit in plan.exits}
    joined |= {floors[n] for n in floors if _is_roof(survey, n)}
    if plan.exits and (apart := [name for name in floors.values() if name not in joined]):
        has_stairs = plan.stairs or model.meshes(Role.STAIR)
        lack = "No stair in the model reaches" if has_stairs else "The model has no stairs to"
        yield f"{lack} {some_of(apart)}. Add any that it lacks with [[stairs]]."
    yield from _listed("Left out, as they lead to no other floor", [*_dead_ends(survey, floors)])
    yield from _listed(
        "With no floor to stand on, taken for shafts or wells",
        [
            each.space.name
            for each in survey.chambers
            if len(each.spots) <= HARDLY * len(each.cells)
        ],
    )
    yield from _listed(
        "Left out, as they are too low to walk through, or on no floor",
        [door.name for door in model.portals if door not in survey.doors],
    )
    yield from _listed(
        "Nobody can pass these doors, as one side has no floor within a step",
        [door.name for door in survey.impassable if door in survey.doors],
    )
    yield from _listed(
        "Distances end at these exits, and leave out the outside stairs beyond",
        [
            d.name
            for d, v in survey.verdicts.items()
            if not v.doubt and abs(v.descent) > BELOW_GROUND
        ],
    )


def _is_roof(survey: Survey, level: int) -> bool:
    is_roof = survey.roofs[survey.levels.groups.spots(level)]
    return bool(is_roof.any() and is_roof.all())


def _listed(words: str, names: Sequence[str]) -> Iterator[str]:
    if names:
        yield f"{words}: {some_of(names)}."


def _dead_ends(survey: Survey, floors: dict[int, str]) -> Iterator[str]:
    for slope in survey.levels.dead_ends:
        if len(slope.spots) >= survey.lattice.count(SMALLEST_STEPS):
            spot = slope.edges[0, 1]
            x, y = survey.lattice.positions(survey.surface.cells[spot])
            yield f"the steps at x {x:.1f}, y {y:.1f} m on {floors[survey.levels.numbers[spot]]}"
