"""Sorts a building's open cells into floor, outdoors and sealed voids, and stands people on it."""

from dataclasses import dataclass

import numpy as np

from gridescape.buildings.building import Building, Cell, Mask, index
from gridescape.buildings.clearance import body_span, passable
from gridescape.buildings.masks import Labels, crept, label_rooms, nearby, painted, widened


@dataclass(frozen=True, eq=False)
class Survey:
    building: Building
    walkable: Mask  # indoor floor that is wide enough, and the exits
    counted: Mask  # the part of it that areas and worst places are taken over
    outdoors: Mask
    sealed: Mask
    starts: tuple[Cell | None, ...]  # where each person stands; None if they do not fit


def survey(building: Building) -> Survey:
    shape, free = building.shape, ~building.walls
    exits = painted(shape, *(exit.cells for exit in building.exits))
    stairs = painted(shape, *(end for each in building.stairs for end in (each.lower, each.upper)))
    width, cell = building.settings.width, building.cell
    usable = np.stack(
        [passable(*floor, width, cell) for floor in zip(free, exits, stairs, strict=True)]
    )
    starts = tuple(footing(p.cell, usable, free, nook_depth(building)) for p in building.people)
    in_use = stairs if building.occupied is None else stairs | building.occupied
    for start in filter(None, starts):
        in_use[start] = True
    outdoors, sealed = np.empty(shape, bool), np.empty(shape, bool)
    for floor, masks in enumerate(zip(free, usable, exits, in_use, strict=True)):
        outdoors[floor], sealed[floor] = _left_out(*masks, body_span(width, cell) - 1)
    walkable = usable & ~outdoors & ~sealed
    counted = walkable & ~exits
    if building.occupied is not None:
        counted &= building.occupied
    return Survey(building, walkable, counted, outdoors, sealed, starts)


def footing(cell: Cell, usable: Mask, over: Mask, reach: float) -> Cell | None:
    """A cell if it is usable, or else the nearest that is, within a short walk over other cells."""
    if usable[cell]:
        return cell
    cells = nearby(over, np.array([cell]), reach)
    return next(map(tuple, cells[usable[index(cells)]].tolist()), None)


def nook_depth(building: Building) -> float:
    """How many cells someone may stand from where they fit: about half a body."""
    return body_span(building.settings.width, building.cell) / 2 + 1


def _left_out(free: Mask, usable: Mask, exits: Mask, in_use: Mask, slack: int) -> tuple[Mask, Mask]:
    """The outdoors and the sealed voids of one floor.

    Exits part indoors from outdoors, even if they stop `slack` cells short of their walls.
    """
    slack *= bool((exits & usable).any())
    doorways = crept(exits, usable, slack)
    rooms, count = label_rooms(usable & ~doorways)
    used = _among(count, rooms[in_use])
    at_edge = _among(count, rooms[0], rooms[-1], rooms[:, 0], rooms[:, -1])
    doors, served = _served(rooms, doorways)
    # If floor in use, or all the floor beside an exit, is open to the edge, that is the outer wall.
    has_outer_walls = not used[at_edge].any() and np.isin(doors, doors[~at_edge[served]]).all()
    indoors = ~(at_edge & has_outer_walls)
    outdoors, porches = ~indoors.take(rooms), doorways & ~exits
    inside = crept((usable & ~doorways & ~outdoors) | in_use, porches, slack)
    outdoors = crept(outdoors, porches & ~inside, slack)

    # A room behind a gap that is too narrow is not sealed: it is floor with no way out.
    reached = (used | _among(count, served)) & indoors
    spaces, space_count = label_rooms(free & ~exits & ~outdoors)
    live = _among(space_count, spaces[reached.take(rooms)])
    return outdoors, usable & ~doorways & ~outdoors & ~live.take(spaces)


def _among(count: int, *labels: Labels) -> Mask:
    """For each label up to `count`, whether it is listed. The background, 0, never is."""
    listed = np.zeros(count + 1, bool)
    listed[np.concatenate(labels)] = True
    listed[0] = False
    return listed


def _served(rooms: Labels, doorways: Mask) -> tuple[Labels, Labels]:
    """Pairs of a doorway's number and the label of a room that it shares a side with."""
    if not doorways.any():
        return np.empty(0, np.int32), np.empty(0, np.int32)
    rows, columns = np.divmod(np.flatnonzero(doorways & widened(~doorways)), doorways.shape[1])
    doors, padded = label_rooms(widened(doorways))[0][rows, columns], np.pad(rooms, 1)
    sides = ((0, 1), (1, 0), (1, 2), (2, 1))
    served = np.concatenate([padded[rows + down, columns + across] for down, across in sides])
    return np.tile(doors, 4)[served > 0], served[served > 0]
