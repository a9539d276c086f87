"""Arrival times in seconds, one for each cell of the plan: inf for never, NaN for unknown."""

from dataclasses import replace
from functools import reduce
from math import inf, prod
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike, NDArray

from gridescape.buildings.building import Building, Field, Hazard
from gridescape.buildings.errors import PlanError

ENDS = ("until", "unknown_from")  # what a .npz file may call the end of its record


def hazard_from_times(times: ArrayLike, building: Building, until: ArrayLike = inf) -> Hazard:
    """`until` is when the record ends, as one time or one for each cell."""
    arrival = _as_times(times, building)
    ends = _as_times(until if np.ndim(until) else np.full(building.shape, until), building)
    unknown = np.isnan(arrival) | np.isnan(ends)
    unknown_from = np.where(unknown, 0.0, ends)
    arrival[unknown] = inf
    source = "The hazard's arrival times were given as an array."
    return Hazard(arrival, source, None if (unknown_from == inf).all() else unknown_from)


def read_times(path: Path, building: Building, until: float | None) -> Hazard:
    try:
        arrays = _arrays(path, building)
    except (PlanError, MemoryError):
        raise
    except Exception as error:  # a damaged header or archive raises many kinds
        raise PlanError(f"NumPy cannot read this file: {error}") from None
    times = arrays.pop("hazard")
    ends = reduce(np.minimum, arrays.values(), np.asarray(inf if until is None else until))
    hazard = hazard_from_times(times, building, ends)
    return replace(
        hazard, source=f"The hazard's arrival times are from {path.name}.", inputs=(path,)
    )


def _arrays(path: Path, building: Building) -> dict[str, NDArray[Any]]:
    if path.suffix.lower() == ".npy":
        with path.open("rb") as stream:
            return {"hazard": _read_array(stream, building)}
    with ZipFile(path) as archive:
        members = {name.removesuffix(".npy"): name for name in archive.namelist()}
        if len(members) == 1:
            members = {"hazard": members.popitem()[1]}
        if "hazard" not in members:
            raise PlanError(f"expected an array named 'hazard', got {list(members)!r:.200}")
        return {
            key: _read_array(archive.open(members[key]), building, may_be_one=key in ENDS)
            for key in members.keys() & {"hazard", *ENDS}
        }


def _read_array(stream: IO[bytes], building: Building, may_be_one: bool = False) -> NDArray[Any]:
    """Check the header first: a small file can claim, or unpack to, any size."""
    is_first_version = npy.read_magic(stream) == (1, 0)
    header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = header(stream)
    _check_layout(building.shape if may_be_one and not shape else shape, dtype, building)
    stream.seek(0)
    return npy.read_array(stream, allow_pickle=False)


def _check_layout(shape: tuple[int, ...], dtype: np.dtype[Any], building: Building) -> None:
    if dtype.kind not in "iuf":
        raise PlanError(f"expected times in seconds, got values of type {dtype}")
    if (1, *shape)[-3:] != building.shape or prod(shape) != building.walls.size:
        raise PlanError(
            f"expected times of shape {building.shape}, as (floor, row, column), got {shape}"
        )


def _as_times(values: ArrayLike, building: Building) -> Field:
    array = np.asanyarray(values)
    _check_layout(array.shape, array.dtype, building)
    times: Field = np.ma.filled(array.astype(np.float64), np.nan).reshape(building.shape)
    times[building.walls & (times < 0)] = np.nan
    if (times < 0).any():
        cell = tuple(map(int, np.argwhere(times < 0)[0]))
        raise PlanError(
            f"the time at {building.describe(cell)} is {times[cell]:g}; "
            "use inf for never and NaN for unknown"
        )
    return times
