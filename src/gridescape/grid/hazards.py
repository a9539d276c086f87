"""Checks callers' hazard arrays, copying them only where it must."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.grid.arrays import Field, Mask, as_array, refuse_first, require_shape

CHEAP_TO_CHECK = 1 << 16  # cells


def whole_hazard(hazard: object, walkable: Mask) -> Field:
    """Contiguous float64 times, checked on every floor cell."""
    array = as_array("hazard", hazard)
    require_shape("hazard", array, walkable.shape)
    if array.dtype == bool:
        raise ValueError("hazard: expected the time at which each cell turns deadly, got a mask")
    times: Field = np.require(array, np.float64, ["C", "A"])
    if np.isnan(times.min()):
        refuse_first("hazard", times, ~np.isnan(times) | ~walkable, "a time or inf")
    return times


def hazard_in_place(hazard: object, walkable: Mask) -> NDArray[Any]:
    """For a single route. A large array is left as it is: the search checks what it reads."""
    array = as_array("hazard", hazard)
    readable = array.dtype in (np.float64, np.float32) and array.flags.aligned
    if readable and array.size > CHEAP_TO_CHECK and array.shape == walkable.shape:
        return array
    return whole_hazard(array, walkable)
