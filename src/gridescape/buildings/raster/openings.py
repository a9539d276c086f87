"""Cuts exits and doors into the walls of a floor, and finds how wide they are."""

from dataclasses import dataclass
from math import dist

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.masks import (
    SIDES,
    Indices,
    beside,
    cells_of,
    index,
    middle,
    on_floor,
    window,
    within,
)
from gridescape.buildings.plan.shapes import Bitmap, Picture, Shape
from gridescape.buildings.plan.things import Door, Opening
from gridescape.buildings.raster.frame import Cells, Frame
from gridescape.buildings.raster.gaps import gap_at
from gridescape.buildings.raster.painting import cells_along, cells_in, line
from gridescape.grid.arrays import Mask

DEEPEST = 0.5  # m from the face of a wall, at which an opening may be buried
NEAR_GAP = 0.3  # m by which a point may miss the doorway that it is meant for
NEAR_WALL = 0.15  # m by which it may miss a wall, which can be as thin as a line
USUAL_DOOR = 0.9  # m that a door at a point cuts out of a solid wall
LARGEST_BURIED = 1_000_000  # cells times depth; anything larger is no doorway


@dataclass(frozen=True, eq=False)
class Doorway:
    """An exit or a door, as cells."""

    name: str
    cells: Cells
    width: float | None  # metres; None for a mark that stands free, or a point in a solid wall

    def __repr__(self) -> str:
        return f"<Doorway {self.name!r}>"


def cut(opening: Opening, walls: Mask, frame: Frame) -> Doorway:
    """`walls` are those of its floor as drawn, and are as they were when this returns."""
    floor, cell, widths = frame.floors.index(opening.floor), frame.cell, []
    is_line = opening.to not in (None, opening.at)
    cells = np.empty((0, 2), np.int64)
    if opening.shape is not None:
        cells, width = _drawn(opening.shape, walls, frame)
        widths.append(width)
    if opening.to and is_line:
        along = _off_jambs(cells_along(frame, opening.floor, opening.at, opening.to), walls)
        cells = np.vstack([cells, _through_wall(along, walls, cell)])
        widths.append(max(dist(opening.at, opening.to), cell))
    elif opening.shape is None:
        cells = np.array([frame.locate(opening.floor, opening.at)[1:]])
        if gap := gap_at(walls, cells[0].astype(float), cell, NEAR_GAP / cell):
            cells = line(gap.first[0], gap.last[0])[1:-1]
            widths.append(float(gap.widths[0]) * cell)
        elif isinstance(opening, Door) and len(
            near := _walls_around(cells, walls, NEAR_WALL / cell)
        ):
            cells = near[[np.hypot(*(near - cells).T).argmin()]]
            widths.append(opening.width or max(USUAL_DOOR, cell))
            cells = _walls_around(cells, walls, (opening.width or USUAL_DOOR) / 2 / cell)
        cells = _through_wall(cells, walls, cell)
    cells = np.unique(cells, axis=0)
    if opening.shape is None and not _has_face(walls, cells):
        raise PlanError(
            f"{frame.describe((floor, *middle(cells)))} is in a wall, with no floor near it"
        )
    measured = max(filter(None, widths), default=None)
    return Doorway(opening.name, on_floor(floor, cells), opening.width or measured)


def _drawn(mark: Shape, walls: Mask, frame: Frame) -> tuple[Indices, float | None]:
    """The cells of a mark, and the width of the gap that it lies in or of the wall that it cuts."""
    cells, cell = cells_in(mark, frame), frame.cell
    if not len(cells):
        raise PlanError("it lies outside the plan")
    is_typed = type(mark) is Bitmap
    extent, was_wall = float(np.hypot(*np.ptp(cells, axis=0))) + 1, walls[index(cells)]
    walls[index(cells)] = False
    gap = gap_at(walls, cells.mean(axis=0), cell, max(NEAR_GAP / 2 / cell, 0.75), 0.4 * extent)
    leans = len(cells) > 2 and len(beside(walls, cells)) > 0
    walls[index(cells)] = True
    is_buried = not is_typed and not _has_face(walls, cells)
    deepened = _through_wall(cells, walls, cell) if is_buried else cells
    walls[index(cells)] = was_wall
    if gap is None:
        return deepened, extent * cell if leans else None
    if isinstance(mark, Picture):
        deepened = np.vstack([deepened, line(gap.first[0], gap.last[0])[1:-1]])
    return deepened, float(gap.widths[0]) * cell


def _walls_around(centre: Indices, walls: Mask, radius: float) -> Indices:
    low, box = window(walls.shape, centre, int(radius))
    cells = cells_of(walls[box]) + low
    near: Indices = cells[np.hypot(*(cells - centre).T) <= radius]
    return near


def _off_jambs(line: Indices, walls: Mask) -> Indices:
    """A line from jamb to jamb must not pierce them: another room may lie behind."""
    if len(line) < 4:
        return line
    is_wall = walls[index(line)]
    return line[int(is_wall[0] > is_wall[1]) : len(line) - int(is_wall[-1] > is_wall[-2])]


def _has_face(walls: Mask, cells: Indices) -> bool:
    """Is any cell beside these free?"""
    around = (cells[:, None] + SIDES).reshape(-1, 2)
    return not walls[index(around[within(walls.shape, around)])].all()


def _through_wall(cells: Indices, walls: Mask, cell: float) -> Indices:
    """Cells that lie in a wall, with those that lead straight from them to the wall's faces."""
    depths, buried = np.arange(1, int(DEEPEST / cell) + 2), walls[index(cells)]
    if 2 * buried.sum() <= len(cells) or len(cells) * len(depths) > LARGEST_BURIED:
        return cells
    # Indexed by cell, axis, direction and depth.
    rays = cells[:, None, None, None] + SIDES[[[0, 3], [1, 2]]][:, :, None] * depths[:, None]
    flat = np.ravel_multi_index(tuple(np.moveaxis(rays, -1, 0)), walls.shape, "clip")
    is_free = ~walls.take(flat) & within(walls.shape, rays)
    to_face = np.where(is_free.any(axis=-1), is_free.argmax(axis=-1), len(depths))
    axis = np.median(to_face.min(axis=2), axis=0).argmin()  # across the wall, and not along it
    to_face = to_face[:, axis, :, None]
    return np.vstack([cells, rays[:, axis][(depths <= to_face) & (to_face < len(depths))]])
