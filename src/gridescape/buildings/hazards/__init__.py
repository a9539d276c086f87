"""Hazards whose course is on record: arrays of arrival times, and fire simulations."""

from dataclasses import replace
from pathlib import Path

from gridescape.buildings.building import Building, Hazard
from gridescape.buildings.errors import PlanError, naming
from gridescape.buildings.hazards.arrays import hazard_from_times, read_times
from gridescape.files import StrPath

__all__ = ["hazard_from_times", "read_hazard", "read_in_place_of_own"]


def read_hazard(
    path: StrPath,
    building: Building,
    *,
    quantity: str | None = None,
    threshold: float | None = None,
    height: float | None = None,
    until: float | None = None,
) -> Hazard:
    """Read arrival times (.npy or .npz), or the output of FDS (its .smv file or its folder).

    Args:
        quantity: for FDS, "extinction" (the default), "temperature" or "visibility".
        threshold: for FDS, the value at which a place turns deadly.
        height: for FDS, that of the slice above each floor; 2 m by default.
        until: for arrival times, the time at which their record ends.
    """
    path = Path(path)
    path.stat()  # a missing file is reported as such, whatever its ending
    given = {"quantity": quantity, "threshold": threshold, "height": height, "until": until}
    options = {key: value for key, value in given.items() if value is not None}
    with naming(path):
        if _holds_times(path):
            if options.keys() - {"until"}:
                raise PlanError("quantity, threshold and height apply to FDS output only")
            return replace(read_times(path, building, until), options=options)
        if not path.is_dir() and path.suffix.lower() != ".smv":
            raise PlanError("expected .npy or .npz times, or the .smv file that FDS wrote")
        if until is not None:
            raise PlanError("'until' applies to arrival times only; a simulation has its own end")
        from gridescape.buildings.hazards.fds import read_fds

        return replace(read_fds(path, building, quantity, threshold, height), options=options)


def read_in_place_of_own(path: StrPath, building: Building) -> Hazard:
    """Read a file with the options of the building's own hazard, as far as they apply to it."""
    own = building.hazard.options if building.hazard else {}
    keys = [key for key in own if (key == "until") == _holds_times(Path(path))]
    return read_hazard(path, building, **{key: own[key] for key in keys})


def _holds_times(path: Path) -> bool:
    return path.suffix.lower() in (".npy", ".npz")
