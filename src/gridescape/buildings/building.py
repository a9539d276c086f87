"""A building as cells, with a scale that puts them in metres.

Cells are (floor, row, column): floors from the ground up, rows from the top of the drawing.
In metres, x runs to the right and y runs up the drawing, as in ROS and FDS.
"""

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from math import floor as round_down
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.errors import PlanError, suggestion
from gridescape.buildings.settings import Settings

Cell = tuple[int, int, int]
Cells = NDArray[np.int64]  # (n, 3)
Mask = NDArray[np.bool_]
Field = NDArray[np.float64]
# x and y, and then a floor's name, or its number counting from 1. The default is the lowest.
Point = tuple[float, float] | tuple[float, float, str | int]

MAX_CELLS = 100_000_000
EARLY = 1 - 1e-11  # a hazard wins a tie with the walker, whichever way their sums were rounded
NUDGE = 1e-6  # of a cell: rounding must not move a point on a boundary into the cell before it


@dataclass(frozen=True, eq=False)
class Exit:
    name: str
    cells: Cells
    closed: bool = False


@dataclass(frozen=True, eq=False)
class Stair:
    """Joins each of the `lower` cells to the one at the same position in `upper`."""

    lower: Cells
    upper: Cells
    length: float  # metres along the slope


@dataclass(frozen=True)
class Person:
    name: str
    cell: Cell


@dataclass(frozen=True, eq=False)
class Fire:
    cells: Cells
    start: float = 0.0  # seconds


@dataclass(frozen=True, eq=False)
class Hazard:
    """When each cell turns deadly, in seconds."""

    arrival: Field  # inf where it is not seen to arrive
    source: str  # a sentence that says where the times come from
    unknown_from: Field | None = None  # when the record of each cell ends; None if none does
    fires: tuple[Fire, ...] = ()
    inputs: tuple[Path, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # those given to `read_hazard`

    def off_walls(self, walls: Mask) -> "Hazard":
        """Without the times in walls, which a record keeps in case an exit is cut there."""
        ends = self.unknown_from
        is_whole = ends is None or ((ends == np.inf) | walls).all()
        arrival = np.where(walls, np.inf, self.arrival)
        return replace(self, arrival=arrival, unknown_from=None if is_whole else ends)

    @property
    def deadline(self) -> Field:
        """Until when each cell is known to be safe, less a hair for ties."""
        if self.unknown_from is not None:
            return np.minimum(self.arrival, self.unknown_from) * EARLY
        return self.arrival if self.fires else self.arrival * EARLY  # a spread is early already


@dataclass(frozen=True, eq=False)
class Building:
    name: str
    walls: Mask  # (floor, row, column)
    cell: float  # the side of a cell, in metres
    floors: tuple[str, ...]  # their names
    elevations: tuple[float, ...]  # of each floor above the lowest, in metres
    origin: tuple[float, float] = (0.0, 0.0)  # x and y of the drawing's lower left corner
    exits: tuple[Exit, ...] = ()
    stairs: tuple[Stair, ...] = ()
    people: tuple[Person, ...] = ()  # in reading order
    fires: tuple[Fire, ...] = ()
    hazard: Hazard | None = None  # recorded times, which take the place of `fires`
    occupied: Mask | None = None  # where people may be, if the plan says
    settings: Settings = field(default_factory=Settings)
    inputs: tuple[Path, ...] = ()  # every file that it was read from
    warnings: tuple[str, ...] = ()  # about those files

    def __repr__(self) -> str:
        return f"<Building {self.name!r} of shape {self.shape}, {self.cell:g} m a cell>"

    @property
    def shape(self) -> Cell:
        floors, rows, columns = self.walls.shape
        return floors, rows, columns

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """Left, right, bottom and top, in metres."""
        (left, bottom), (_, rows, columns) = self.origin, self.shape
        return left, left + columns * self.cell, bottom, bottom + rows * self.cell

    def position(self, cell: Sequence[int] | Cells) -> tuple[float, float]:
        """The x and y of a cell's centre."""
        xs, ys = self.positions(np.array([cell]))
        return float(xs[0]), float(ys[0])

    def positions(self, cells: Cells) -> tuple[Field, Field]:
        """The x of each cell's centre, and the y of each."""
        left, _, _, top = self.extent
        return left + (cells[:, 2] + 0.5) * self.cell, top - (cells[:, 1] + 0.5) * self.cell

    def describe(self, cell: Sequence[int] | Cells) -> str:
        """A cell in words, such as 'x 3.5, y 12 m on Floor 2'."""
        x, y = (round(part, 2) + 0.0 for part in self.position(cell))
        on_floor = f" on {self.floors[cell[0]]}" if len(self.floors) > 1 else ""
        return f"x {x:.10g}, y {y:.10g} m{on_floor}"

    def locate(self, point: Point) -> Cell:
        """The cell that holds a point."""
        if not isinstance(point, Sized) or len(point) not in (2, 3):
            raise PlanError(f"expected (x, y) or (x, y, floor), got {point!r:.80}")
        (x, y), (_, rows, columns) = point[:2], self.shape
        left, right, bottom, top = self.extent
        across, up = (x - left) / self.cell + NUDGE, (y - bottom) / self.cell + NUDGE
        if not (isfinite(x + y) and 0 <= across <= columns + 0.01 and 0 <= up <= rows + 0.01):
            raise PlanError(
                f"x {x:g}, y {y:g} m is outside the plan, which spans x {left:g} to {right:g} "
                f"and y {bottom:g} to {top:g} m"
            )
        floor = find("floor", point[2], self.floors) if len(point) == 3 else 0
        return floor, max(rows - 1 - round_down(up), 0), min(round_down(across), columns - 1)

    def locate_on_floor(self, point: Point) -> Cell:
        """Like `locate`, for something that cannot be in a wall."""
        cell = self.locate(point)
        if self.walls[cell]:
            x, y = point[:2]
            raise PlanError(f"x {x:g}, y {y:g} m on {self.floors[cell[0]]} is in a wall")
        return cell


def find(kind: str, key: str | int, names: Sequence[str]) -> int:
    """The position of a name among `names`, or of a number that counts them from 1.

    Where some names are numbers, as with floors G, 1 and 2, a number is only ever a name. One
    that counts to Ground while there is a Level 1 is refused.
    """
    folded, wanted = [name.casefold() for name in names], str(key).strip().casefold()
    if wanted in folded:
        return folded.index(wanted)
    numbers = [str(number + 1) for number in range(len(names))]
    if wanted not in numbers or any(name.lstrip("-").isdecimal() for name in names):
        raise PlanError(f"there is no {kind} {key!r:.80}; {suggestion(wanted, names)}")
    place, in_name = numbers.index(wanted), re.compile(rf"(?<!\d)0*{wanted}(?!\d)")
    if (bearers := list(filter(in_name.search, names))) and names[place] not in bearers:
        raise PlanError(
            f"{kind} {wanted} is {names[place]!r} by count, but {bearers[0]!r} by name; "
            "give the whole name"
        )
    return place


def index(cells: Cells) -> tuple[NDArray[np.int64], ...]:
    """Cells in the form that subscripts an array."""
    return tuple(cells.T)


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise PlanError(f"the plan has {cells:,} cells or more; the limit is {MAX_CELLS:,}")
