"""Puts exits, people and fires into a building by their positions in metres."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, pairwise
from math import dist, hypot

import numpy as np

from gridescape.buildings.building import (
    Building,
    Cells,
    Exit,
    Fire,
    Mask,
    Person,
    Point,
    Stair,
    find,
    index,
)
from gridescape.buildings.errors import PlanError
from gridescape.buildings.masks import beside, painted

STAIR_LENGTH_PER_RISE = 2.0  # a pitch of 30 degrees
DEEPEST_EXIT = 0.5  # m from the face of a wall
NEAR_EXIT = 0.25  # m by which a name may miss the exit that it is meant for
LARGEST_BURIED = 1_000_000  # cells times depth; anything larger is no doorway
SIDES = np.array([[(0, 1, 0), (0, -1, 0)], [(0, 0, 1), (0, 0, -1)]])  # by axis, then direction


def fire_at(building: Building, point: Point, start: float = 0.0) -> Fire:
    """A fire that begins at one point, at time `start`."""
    return Fire(np.array([building.locate_on_floor(point)]), start)


def stairs_at(
    building: Building,
    floors: Sequence[str | int],
    at: tuple[float, float],
    top_at: tuple[float, float] | None = None,
    length: float | None = None,
) -> list[Stair]:
    """A stair between each two of `floors`, with its foot `at` and its head above or `top_at`."""
    levels = sorted({find("floor", floor, building.floors) for floor in floors})
    if len(levels) < len(floors):
        raise PlanError("a floor is listed twice")
    stairs, top_at = [], top_at or at
    for lower, upper in pairwise(levels):
        foot = building.locate_on_floor((*at, building.floors[lower]))
        head = building.locate_on_floor((*top_at, building.floors[upper]))
        rise = building.elevations[upper] - building.elevations[lower]
        straight = hypot(rise, dist(at, top_at))
        if length is not None and length < straight:
            raise PlanError(f"a length of {length:g} m cannot join ends {straight:.3g} m apart")
        real = length or max(rise * STAIR_LENGTH_PER_RISE, straight)
        stairs.append(Stair(np.array([foot]), np.array([head]), real))
    return stairs


def with_people(building: Building, people: Iterable[Person]) -> Building:
    """Add people. One who stands on an unnamed person's cell takes their place."""
    added = list(people)
    taken = {person.cell for person in added}
    kept = (each for each in building.people if _is_named(each) or each.cell not in taken)
    everyone = sorted([*kept, *added], key=lambda person: person.cell)
    names = {person.name for person in everyone if _is_named(person)}
    spare = (name for n in count(len(everyone) + 1) if (name := f"Person {n}") not in names)
    for place, person in enumerate(everyone):
        if not _is_named(person):
            name = f"Person {place + 1}"
            everyone[place] = Person(Numbered(next(spare) if name in names else name), person.cell)
    return replace(building, people=tuple(everyone))


class Numbered(str):
    """A name that the plan did not give. A person's follows the reading order."""


def _is_named(thing: Person | Exit) -> bool:
    return bool(thing.name) and not isinstance(thing.name, Numbered)


def with_exit(
    building: Building, at: Point, to: Point | None = None, name: str | None = None
) -> Building:
    """Add an exit at a point or along a line. One that meets another extends and names it."""
    ends = np.array([building.locate(at), building.locate(to or at)])
    line = np.linspace(ends[0], ends[1], np.abs(ends[1] - ends[0]).max() + 1).round()
    cells, exits = line.astype(np.int64), list(building.exits)
    rivals = [exit for exit in exits if name and _is_named(exit) and exit.name != name]
    cells = _apart_from(building, cells, rivals)
    others = [exit for exit in exits if exit not in rivals]
    if not (met := _within(0, building, cells, others)):
        met = _just_missed(building, cells, others) if name else []
        cells = through_wall(building, cells)
    if met:
        cells = np.unique(np.concatenate([cells, *(exit.cells for exit in met)]), axis=0)
        exits[exits.index(met[0])] = replace(met[0], name=name or met[0].name, cells=cells)
        exits = [exit for exit in exits if exit not in met]
    else:
        if not _touches_floor(building, cells):
            raise PlanError(f"{building.describe(ends[0])} is in a wall, with no floor near it")
        names = {exit.name for exit in exits}
        unused = (each for n in count(len(exits) + 1) if (each := f"Exit {n}") not in names)
        exits.append(Exit(name or Numbered(next(unused)), cells))
    walls = building.walls.copy()
    walls[index(cells)] = False
    return replace(building, walls=walls, exits=tuple(exits))


def _apart_from(building: Building, cells: Cells, exits: Sequence[Exit]) -> Cells:
    free: Cells = cells[~painted(building.shape, *(exit.cells for exit in exits))[index(cells)]]
    if not len(free):
        raise PlanError(f"it lies on {_within(0, building, cells, exits)[0].name!r}")
    return free


def _just_missed(building: Building, cells: Cells, exits: Sequence[Exit]) -> list[Exit]:
    """The exit, if any, that a line touches or has near both of its ends."""
    reach = round(NEAR_EXIT / building.cell)
    near = _within(reach, building, cells[:1], _within(reach, building, cells[-1:], exits))
    found = _within(1, building, cells, exits) or near
    if len(found) > 1:
        raise PlanError(f"it lies between {found[0].name!r} and {found[1].name!r}; put it on one")
    return found


def _within(reach: int, building: Building, cells: Cells, exits: Sequence[Exit]) -> list[Exit]:
    """The exits that come within `reach` cells of some on one floor."""
    around = np.zeros(building.shape, bool)
    for floor, row, column in cells:
        rows, columns = (slice(max(at - reach, 0), at + reach + 1) for at in (row, column))
        around[floor, rows, columns] = True
    return [exit for exit in exits if around[index(exit.cells)].any()]


def with_closed(building: Building, names: Iterable[str | int]) -> Building:
    closed = {find("exit", name, [exit.name for exit in building.exits]) for name in names}
    exits = (replace(e, closed=e.closed or n in closed) for n, e in enumerate(building.exits))
    return replace(building, exits=tuple(exits))


def through_wall(building: Building, cells: Cells) -> Cells:
    """An exit that is buried in a wall, deepened to reach that wall's faces. Others are kept."""
    depths = np.arange(1, int(DEEPEST_EXIT / building.cell) + 2)
    is_drawn = not building.walls[index(cells)].all()
    if len(cells) * len(depths) > LARGEST_BURIED or (is_drawn and _touches_floor(building, cells)):
        return cells
    # Indexed by cell, axis, direction and depth.
    rays = cells[:, None, None, None] + SIDES[:, :, None] * depths[:, None]
    is_floor = _is_floor(building, rays) & ~np.isin(_flat(building, rays), _flat(building, cells))
    to_face = np.where(is_floor.any(axis=-1), is_floor.argmax(axis=-1), len(depths))
    axis = to_face.min(axis=(0, 2)).argmin()  # across the wall, rather than along it
    to_face = to_face[:, axis, :, None]
    cut = rays[:, axis][(depths <= to_face) & (to_face < len(depths))]
    return np.unique(np.concatenate([cells, cut]), axis=0)


def _touches_floor(building: Building, cells: Cells) -> bool:
    return not building.walls[index(beside(building.shape, cells))].all()


def _flat(building: Building, cells: Cells) -> Cells:
    return np.asarray(
        np.ravel_multi_index(tuple(np.moveaxis(cells, -1, 0)), building.shape, "clip")
    )


def _is_floor(building: Building, cells: Cells) -> Mask:
    """For cells in an array of any shape, which may lie outside the plan."""
    within = ((cells >= 0) & (cells < building.shape)).all(axis=-1)
    return ~building.walls.take(_flat(building, cells)) & within
