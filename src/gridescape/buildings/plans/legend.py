"""What the symbols and colours of a drawing can mean."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Kinds = NDArray[np.uint8]  # a Kind for each cell


class Kind(IntEnum):
    FLOOR = 0
    WALL = 1
    EXIT = 2
    PERSON = 3
    FIRE = 4
    STAIR_UP = 5
    STAIR_DOWN = 6
    OCCUPIED = 7


Legend = dict[str, Kind]  # by symbol, or by colour as "#rrggbb"


@dataclass(frozen=True, eq=False)
class Drawing:
    """One floor, as its file shows it."""

    kinds: Kinds
    inputs: tuple[Path, ...] = ()
    first_line: int | None = None  # of a floor in text; None for an image
    cell: float | None = None  # a ROS map states its own scale and origin
    origin: tuple[float, float] | None = None
    warnings: tuple[str, ...] = ()

    def describe(self, row: int, column: int) -> str:
        """A cell as an editor would show it."""
        if self.first_line is None:
            return f"pixel {column}, {row} from the top left"
        return f"line {self.first_line + row}, cell {column + 1}"
