"""A plan on its finest cells, with its spaces sorted. Nothing here depends on the walker."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import ndimage

from gridescape.buildings.errors import PlanError, naming
from gridescape.buildings.masks import (
    Indices,
    Labels,
    among,
    beside,
    index,
    label,
    looked_up,
    on_floor,
    painted,
)
from gridescape.buildings.plan.building import Building, Floor
from gridescape.buildings.plan.settings import Settings
from gridescape.buildings.plan.shapes import Bitmap, Picture
from gridescape.buildings.plan.things import Candidate, Person, Stair, Thing, Void
from gridescape.buildings.questions import Answer, Question
from gridescape.buildings.raster.clearance import has_standing_room
from gridescape.buildings.raster.frame import Cell, Cells, Frame
from gridescape.buildings.raster.gates import Gates, find_gates
from gridescape.buildings.raster.layout import frame_of
from gridescape.buildings.raster.links import Flight
from gridescape.buildings.raster.openings import Doorway, cut
from gridescape.buildings.raster.outdoors import Sheet, outdoors_around, outdoors_of
from gridescape.buildings.raster.painting import cells_along, cells_in, mask_of
from gridescape.buildings.raster.paper import SMALLEST_ROOM
from gridescape.grid.arrays import Mask
from gridescape.parallel import ordered_map, usable_cores

Result = TypeVar("Result")
LARGEST_OFFCUT = 0.75  # m²
WELL_BLOCK = 0.3  # m
WORTH_THREADS = 1 << 18  # cells on a floor


@dataclass(frozen=True, eq=False)
class Site:
    """Each mask has the frame's shape."""

    frame: Frame
    exits: tuple[Doorway, ...]
    doors: tuple[Doorway, ...]
    stairs: tuple[Flight, ...]
    free: Mask  # drawn, and no wall
    outdoors: Mask  # with all that lies beyond a floor's drawing
    floor: Mask  # the spaces that have an exit, a stair or a use, and the exits
    counted: Mask  # the part of that which the figures cover
    sealed: Mask  # rooms with no opening, which the plan does not call voids
    vented: Mask  # where a fire would not be shut in by a mere outline
    wells: tuple[Flight, ...] = ()  # only a fire takes these

    @property
    def walls(self) -> Mask:
        return ~self.free & ~self.outdoors

    @cached_property
    def gates(self) -> tuple[Gates, ...]:
        """For each floor."""
        exits = painted(self.frame.shape, *(exit.cells for exit in self.exits))
        stairs = painted(
            self.frame.shape, *(end for s in self.stairs for end in (s.lower, s.upper))
        )

        def on(level: int) -> Gates:
            doors = {n: door for n, door in enumerate(self.doors) if door.cells[0, 0] == level}
            floor = self.floor[level] | self.sealed[level]
            return find_gates(floor, exits[level], stairs[level], doors, self.frame.cell)

        return tuple(by_floor(on, self.frame))

    @property
    def ways_out(self) -> tuple[Doorway | Flight, ...]:
        return (*self.exits, *self.stairs)

    def stand(self, thing: Thing) -> Cell:
        """The cell of something that cannot be in a wall."""
        return _stand(self.frame, self.free, thing)


class _Spaces(NamedTuple):
    outdoors: Mask
    floor: Mask
    counted: Mask
    sealed: Mask
    vented: Mask


def survey(building: Building, people: Iterable[Person] = ()) -> Site:
    """Wherever one of `people` stands is floor."""
    frame = frame_of(building)
    beyond = np.stack([_beyond(floor, frame) for floor in building.floors])
    walls = np.stack([mask_of(floor.walls, frame, unbroken=True) for floor in building.floors])
    levels = {name: number for number, name in enumerate(frame.floors)}
    added = _added_walls(building, frame)
    walls[index(added)] = True

    def doorways(openings: Sequence[Thing]) -> tuple[Doorway, ...]:
        found = []
        for opening in openings:
            with naming(title(opening)):
                found.append(cut(opening, walls[levels[opening.floor]], frame))  # type: ignore[arg-type]
        return tuple(found)

    doors = doorways(building.doors)
    drawn = set(building.drawn) if building.walls else set()
    is_drawn = [door in drawn for door in building.doors]
    walls &= ~painted(frame.shape, *(door.cells for door in compress(doors, is_drawn)))
    walls[index(added)] = True  # the plan's walls shut a drawing's doors, and its doors open them
    walls &= ~painted(
        frame.shape, *(e.cells for e, old in zip(doors, is_drawn, strict=True) if not old)
    )
    for candidate in building.candidates:
        _shut(candidate, building.floors[levels[candidate.floor]], walls, frame)
    exits = doorways(building.exits)
    on_exits = painted(frame.shape, *(exit.cells for exit in exits))
    free = (~walls & ~beyond) | on_exits
    stairs = tuple(_flight(stair, frame, free) for stair in building.stairs)

    def marks(things: Iterable[Thing]) -> Mask:
        cells = np.array([_stand(frame, free, thing) for thing in things], np.int64)
        return painted(frame.shape, cells.reshape(-1, 3))

    on_stairs = painted(frame.shape, *(end for each in stairs for end in (each.lower, each.upper)))
    in_use = on_stairs | marks(people)
    rooms = marks(room for room in building.rooms if room.shape is None)
    voids = marks(void for void in building.voids if void.shape is None)
    holes = painted(frame.shape, *_areas(building.voids, frame))
    in_rooms = painted(frame.shape, *_areas(building.rooms, frame))
    exits_on = defaultdict(list)
    for exit in exits:
        exits_on[int(exit.cells[0, 0])].append(exit.cells[:, 1:])

    def spaces(level: int) -> _Spaces:
        floor = building.floors[level]
        occupied = None if floor.occupied is None else mask_of(floor.occupied, frame)
        sheet = Sheet(
            free=free[level] & ~on_exits[level],
            beyond=beyond[level],
            exits=exits_on[level],
            in_use=in_use[level] if occupied is None else in_use[level] | occupied,
            rooms=rooms[level] | in_rooms[level],
            voids=voids[level],
            is_picture=type(floor.walls) is not Bitmap,
            cell=frame.cell,
            refuse=partial(_refusal, frame, level),
            ask=partial(_question, frame, level),
        )
        if floor.indoors is None:
            outdoors = outdoors_of(sheet)
        else:
            outdoors = outdoors_around(sheet, mask_of(floor.indoors, frame))
        found = _sorted(sheet, outdoors, on_stairs[level], holes[level], occupied)
        return found._replace(floor=found.floor | on_exits[level])

    masks = _Spaces(*map(np.stack, zip(*by_floor(spaces, frame), strict=True)))
    masks = masks._replace(
        outdoors=masks.outdoors | (beyond & ~free), vented=masks.vented | on_exits
    )
    wells = tuple(_well(void, frame) for void in building.voids if void.over in levels)
    return Site(frame, exits, doors, stairs, free, **masks._asdict(), wells=wells)


def by_floor(work: Callable[[int], Result], frame: Frame) -> Iterator[Result]:
    """Work on each floor, on threads if they are large."""
    threads = usable_cores() if frame.rows * frame.columns >= WORTH_THREADS else 1
    return ordered_map(work, range(len(frame.floors)), threads)


def title(thing: Thing) -> str:
    """What to call a thing in a message."""
    kind = type(thing).__name__.lower()
    return thing.entry or (f"{kind} {thing.name!r}" if thing.is_named else kind)


def _added_walls(building: Building, frame: Frame) -> Cells:
    found = [np.empty((0, 3), np.int64)]
    for wall in building.walls:
        with naming(title(wall)):
            cells = cells_along(frame, wall.floor, wall.at, wall.to)
        found.append(on_floor(frame.floors.index(wall.floor), cells))
    return np.vstack(found)


def _shut(candidate: Candidate, floor: Floor, walls: Mask, frame: Frame) -> None:
    """On a picture the paper beyond a gap shuts it, unless the plan has that paper as floor."""
    on_its_floor = walls[frame.floors.index(floor.name)]
    if candidate.shape is not None:
        on_its_floor[index(cells_in(candidate.shape, frame))] = True
    if candidate.to and not isinstance(floor.walls, Picture):
        on_its_floor[index(cells_along(frame, floor.name, candidate.at, candidate.to))] = True


def _beyond(floor: Floor, frame: Frame) -> Mask:
    if not isinstance(floor.walls, Bitmap):
        return np.zeros(frame.shape[1:], bool)
    return ~mask_of(replace(floor.walls, mask=np.ones_like(floor.walls.mask)), frame)


def _stand(frame: Frame, free: Mask, thing: Thing) -> Cell:
    with naming(title(thing)):
        if not free[cell := frame.locate(thing.floor, thing.at)]:
            raise PlanError(f"{thing.place} is in a wall")
    return cell


def _areas(things: Iterable[Thing], frame: Frame) -> list[Cells]:
    return [
        on_floor(frame.floors.index(thing.floor), cells_in(thing.shape, frame))
        for thing in things
        if thing.shape is not None
    ]


def _flight(stair: Stair, frame: Frame, free: Mask) -> Flight:
    if stair.shape is None or stair.top_shape is None:
        head = replace(stair, floor=stair.top_floor, at=stair.top_at)
        lower, upper = (np.array([_stand(frame, free, end)]) for end in (stair, head))
    else:
        foot, top = (
            cells_in(shape, frame) @ (frame.columns, 1) for shape in (stair.shape, stair.top_shape)
        )
        shared = np.stack(np.divmod(np.intersect1d(foot, top), frame.columns), axis=1)
        if not len(shared):
            shared = np.array([frame.locate(stair.floor, stair.at)[1:]])
        floors = map(frame.floors.index, (stair.floor, stair.top_floor))
        lower, upper = (on_floor(floor, shared) for floor in floors)
    return Flight(stair.name, lower, upper, stair.length, stair.width, stair.ramp, stair.protected)


def _well(void: Void, frame: Frame) -> Flight:
    """It joins one cell of each small block to the one below."""
    assert void.shape is not None
    assert void.over is not None
    cells, block = cells_in(void.shape, frame), max(int(WELL_BLOCK / frame.cell), 1)
    cells = cells[np.unique(cells // block @ (frame.columns, 1), return_index=True)[1]]
    lower, upper = map(frame.floors.index, (void.over, void.floor))
    rise = frame.elevations[upper] - frame.elevations[lower]
    return Flight(void.name, on_floor(lower, cells), on_floor(upper, cells), rise, None)


def _refusal(frame: Frame, level: int, cell: Indices, words: str) -> PlanError:
    return PlanError(words.format(place=frame.describe((level, *cell))))


def _question(frame: Frame, level: int, cell: Indices, words: str, other: str) -> PlanError:
    """Is a space floor, or `other`? Without that, it can only be declared floor."""
    doubt = str(_refusal(frame, level, cell, words))
    x, y = (round(each, 3) for each in frame.position((level, *cell)))
    floor = f' and floor = "{frame.floors[level]}"' * (len(frame.floors) > 1)
    at = f"at = [{x:.10g}, {y:.10g}]{floor} in a TOML plan"
    keys = {"floor": frame.floors[level], "at": [x, y]}
    answers = [Answer("It is floor", "rooms", keys)]
    advice = f"If that space is floor, add [[rooms]] with {at}"
    if other:
        answers.insert(0, Answer(f"It is {other}", "voids", keys))
        advice = f"If it is {other}, add [[voids]] with {at}; if floor, add [[rooms]] with that"
    return PlanError(Question(f"{doubt}. {advice}", doubt, answers))


def _sorted(
    sheet: Sheet, outdoors: Mask, stairs: Mask, holes: Mask, occupied: Mask | None
) -> _Spaces:
    """Walls and exits part a floor into spaces. Each is floor, sealed, or a void."""
    indoors = sheet.free & ~outdoors
    spaces, count = label(indoors)
    sides = [spaces[index(beside(indoors, exit))] for exit in sheet.exits]
    sides = _without_offcuts(list(map(np.unique, sides)), spaces, sheet.cell)
    is_void = among(count, spaces[sheet.voids])
    is_used = among(count, spaces[sheet.in_use | sheet.rooms])
    is_only_side = among(count, *(labels for labels in sides if is_void[labels].all()))
    if (wrong := sheet.voids & looked_up(is_used | is_only_side, spaces)).any():
        raise sheet.refuse(
            np.argwhere(wrong)[0],
            "the void at {place} is open to floor that is in use. Close it with [[walls]], or "
            "paint it in a colour that the legend calls void",
        )
    is_vented = among(count, spaces[stairs], *sides)
    is_floor = (is_vented | is_used) & ~is_void
    floor = looked_up(is_floor, spaces) & ~holes
    if occupied is None:
        sealed = _rooms_among(spaces, ~is_floor & ~is_void, holes, sheet.cell)
    else:
        sealed = np.zeros_like(floor)
    vented = looked_up(is_vented if sheet.is_picture else is_vented | is_floor, spaces)
    return _Spaces(outdoors, floor, floor if occupied is None else floor & occupied, sealed, vented)


def _without_offcuts(sides: list[Labels], spaces: Labels, cell: float) -> list[Labels]:
    """The spaces beside each exit, less any sliver that it leaves between itself and its wall."""
    if all(len(some) <= 1 for some in sides):
        return sides
    is_large = np.bincount(spaces.ravel()) * cell**2 >= LARGEST_OFFCUT
    return [some[is_large[some]] if is_large[some].any() else some for some in sides]


def _rooms_among(spaces: Labels, is_shut: Mask, holes: Mask, cell: float) -> Mask:
    """The shut spaces that are large enough to be rooms, unlike ducts and hollow walls."""
    is_shut[0] = False
    shut, rooms = looked_up(is_shut, spaces) & ~holes, np.zeros_like(holes)
    large = np.flatnonzero(np.bincount(spaces[shut]) * cell**2 >= SMALLEST_ROOM - 1e-9)
    boxes = ndimage.find_objects(spaces) if len(large) else []
    for number in large:
        box = boxes[number - 1]
        space = (spaces[box] == number) & shut[box]
        if has_standing_room(space, Settings.width, cell):
            rooms[box] |= space
    return rooms
