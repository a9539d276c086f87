"""Joins the cells of a surveyed building into larger ones. It may close a door, never open one."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.building import Cell, Cells, Exit, Hazard, Mask, Stair, index
from gridescape.buildings.masks import nearby, painted
from gridescape.buildings.survey import Survey, footing, nook_depth

Scalar = TypeVar("Scalar", bound=np.generic)


def coarse_survey(fine: Survey, factor: int) -> Survey:
    """A large cell is walkable only if all of it was. What counted as floor still does."""
    building, (_, rows, columns) = fine.building, fine.building.shape
    walkable = _pooled(np.logical_and, fine.walkable, factor, False)
    kept = walkable.repeat(factor, axis=1).repeat(factor, axis=2)[:, :rows, :columns]
    reach = 2 * factor + nook_depth(building)
    starts = (start and footing(start, kept, fine.walkable, reach) for start in fine.starts)
    left, bottom = building.origin
    coarse = replace(
        building,
        walls=_pooled(np.logical_or, building.walls, factor, True),
        cell=building.cell * factor,
        origin=(left, bottom - (-rows % factor) * building.cell),
        exits=tuple(_coarse_exit(exit, fine.walkable, kept, factor) for exit in building.exits),
        stairs=tuple(_coarse_stair(stair, factor) for stair in building.stairs),
        people=tuple(replace(each, cell=_block(each.cell, factor)) for each in building.people),
        fires=(),
        hazard=None,
        occupied=None,
    )
    exits = painted(walkable.shape, *(exit.cells for exit in coarse.exits))
    return Survey(
        coarse,
        walkable,
        _pooled(np.logical_or, fine.counted, factor, False) & walkable & ~exits,
        _pooled(np.logical_and, fine.outdoors, factor, True),
        _pooled(np.logical_and, fine.sealed, factor, False),
        tuple(start and _block(start, factor) for start in starts),
    )


def coarse_hazard(fine: Hazard, factor: int) -> Hazard:
    """A large cell turns deadly as soon as any of it does."""
    if factor == 1:
        return fine
    unknown = fine.unknown_from
    return replace(
        fine,
        arrival=_pooled(np.minimum, fine.arrival, factor, np.inf),
        unknown_from=None if unknown is None else _pooled(np.minimum, unknown, factor, np.inf),
        fires=tuple(replace(fire, cells=_blocks(fire.cells, factor)) for fire in fine.fires),
    )


def _pooled(join: np.ufunc, fine: NDArray[Scalar], factor: int, beyond: Any) -> NDArray[Scalar]:
    """Join each block's values. `beyond` stands for what lies past the bottom and right edges."""
    for axis in (1, 2):
        size = fine.shape[axis]
        fine = join.reduceat(fine, np.arange(0, size, factor), axis)
        if size % factor:
            last = fine.swapaxes(0, axis)[-1]
            join(last, beyond, out=last)
    return fine


def _block(cell: Cell, factor: int) -> Cell:
    return cell[0], cell[1] // factor, cell[2] // factor


def _blocks(cells: Cells, factor: int) -> Cells:
    return np.unique(cells // (1, factor, factor), axis=0)


def _coarse_exit(exit: Exit, walkable: Mask, kept: Mask, factor: int) -> Exit:
    """An exit whose cells all join a wall moves to the floor just in front of it."""
    for cells in (exit.cells, nearby(walkable, exit.cells, factor)):
        if (clear := kept[index(cells)]).any():
            return replace(exit, cells=_blocks(cells[clear], factor))
    return replace(exit, cells=_blocks(exit.cells, factor))


def _coarse_stair(stair: Stair, factor: int) -> Stair:
    pairs = np.unique(np.hstack([stair.lower, stair.upper]) // ((1, factor, factor) * 2), axis=0)
    return Stair(pairs[:, :3], pairs[:, 3:], stair.length)
