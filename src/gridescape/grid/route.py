"""One way out."""

from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray


@dataclass(slots=True, eq=False)
class Route:
    """Falsy when there is no way out: `time` is then infinite and `cells` is empty."""

    time: float  # from departure to the exit
    cells: NDArray[np.int64]  # (n, ndim), from the start to the exit

    def __bool__(self) -> bool:
        return self.time < inf

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self.time == other.time and np.array_equal(self.cells, other.cells)
