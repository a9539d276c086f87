"""Checks on callers' numbers and arrays. Each error names the argument and the value."""

from math import inf, isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]


def as_array(name: str, values: object) -> NDArray[Any]:
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise ValueError(f"{name}: masked entries are unknown; fill them in first")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name}: expected a rectangular array, got {values!r:.80}") from error
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name}: expected numbers, got {values!r:.80}")
    return array


def as_mask(name: str, array: NDArray[Any]) -> Mask:
    """A new C-ordered boolean array whose bytes are all 0 or 1."""
    if array.dtype == bool:  # Pillow's booleans, for one, are 0 and 255
        return np.not_equal(array.view(np.uint8), 0, order="C")
    mask: Mask = np.equal(array, 1, order="C")
    if np.count_nonzero(mask) != np.count_nonzero(array):
        refuse_first(name, array, mask | (array == 0), "True, False, 1 or 0")
    return mask


def require_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        hint = "; arrays are in (row, column) order" if array.shape[::-1] == shape else ""
        raise ValueError(f"{name}: expected shape {shape}, got {array.shape}{hint}")


def refuse_first(name: str, array: NDArray[Any], valid: Mask, expected: str) -> None:
    """Raise for the first value that is not valid, if there is one."""
    if not valid.all():
        place = tuple(map(int, np.unravel_index(valid.argmin(), array.shape)))
        at = f" at {place[0] if len(place) == 1 else place}" if place else ""
        raise ValueError(f"{name}: expected {expected}, got {array[place]}{at}")


def as_number(name: str, value: Any, infinite: bool = False) -> float:
    try:
        if isfinite(value) or (infinite and value == inf):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"{name}: expected a {'' if infinite else 'finite '}number, got {value!r:.80}")


def one_for_each(name: str, values: ArrayLike, count: int) -> Field:
    """Finite numbers, from one for all or one for each."""
    array = as_array(name, values).astype(np.float64)
    if array.ndim:
        require_shape(name, array, (count,))
    refuse_first(name, array, np.isfinite(array), "a finite number")
    return np.full(count, array)
