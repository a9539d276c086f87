"""Output of the Fire Dynamics Simulator: when each place first passes a threshold."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf, isfinite
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridescape.buildings.building import Building, Field, Hazard, Mask
from gridescape.buildings.errors import PlanError, needing_extra, suggestion

with needing_extra("fds"):
    import fdsreader  # type: ignore[import-untyped]


class Quantity(NamedTuple):
    ending: str  # of its name in FDS
    threshold: float
    unit: str
    passes: np.ufunc


QUANTITIES = {
    "extinction": Quantity("EXTINCTION COEFFICIENT", 0.23, "/m", np.greater_equal),
    "temperature": Quantity("TEMPERATURE", 60, "°C", np.greater_equal),
    "visibility": Quantity("VISIBILITY", 10, "m", np.less_equal),
}
HEIGHT = 2.0  # m above each floor
HEIGHT_TOLERANCE = 0.3  # m; FDS moves a slice to the nearest cell
TOUCH = 1e-4  # m; FDS writes coordinates in single precision


def read_fds(
    path: Path,
    building: Building,
    quantity: str | None,
    threshold: float | None,
    height: float | None,
) -> Hazard:
    name = (quantity or "extinction").lower()
    if name not in QUANTITIES:
        raise PlanError(f"unknown quantity {name!r:.80}; {suggestion(name, QUANTITIES)}")
    rule = QUANTITIES[name]
    rule = rule if threshold is None else rule._replace(threshold=threshold)
    height = HEIGHT if height is None else height
    if not isfinite(rule.threshold + height):
        raise PlanError("the threshold and the height must be finite")

    arrival, unknown_from = np.full(building.shape, inf), np.zeros(building.shape)
    with _reading():
        simulation = _simulation(path)
        smv = Path(simulation.smv_file_path)
        inputs = [smv]
        for floor, part in _slice_parts(simulation, rule, building, height):
            inputs.append(smv.with_name(Path(part.filename).name))
            _record(part, rule, building, arrival[floor], unknown_from[floor])
    if not unknown_from[~building.walls].any():
        raise PlanError(
            "the slices cover none of the plan's floor, which spans x {:g} to {:g} and "
            "y {:g} to {:g} m; check its 'cell' and 'origin'".format(*building.extent)
        )
    source = (
        f"The hazard is where {name} passes {rule.threshold:g} {rule.unit} at {height:g} m above "
        f"the floor in {smv.name}, which ends at {unknown_from.max():.1f} s. After that, and "
        "outside its meshes, it is unknown."
    )
    return Hazard(arrival, source, unknown_from, inputs=tuple(inputs))


@contextmanager
def _reading() -> Iterator[None]:
    """Keep fdsreader from writing beside the data or logging, and word whatever it raises."""
    caching, silenced = fdsreader.settings.ENABLE_CACHING, logging.root.manager.disable
    fdsreader.settings.ENABLE_CACHING = False
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (PlanError, MemoryError):
        raise
    except FileNotFoundError as error:
        raise PlanError(f"a file of the simulation is missing: {error.filename}") from None
    except Exception as error:
        raise PlanError(f"fdsreader cannot read this simulation: {error}") from None
    finally:
        fdsreader.settings.ENABLE_CACHING = caching
        logging.disable(silenced)


def _simulation(path: Path) -> Any:
    # Its __new__ would unpickle, or else delete, any cache that it finds beside the data.
    simulation = object.__new__(fdsreader.Simulation)
    simulation.__init__(str(path))
    if not len(simulation.slices):
        raise PlanError(
            "fdsreader finds no slices here. Either the simulation has none, or it is from a "
            "version of FDS that is too old for fdsreader"
        )
    return simulation


def _slice_parts(
    simulation: Any, rule: Quantity, building: Building, height: float
) -> list[tuple[int, Any]]:
    """For each floor, each mesh's part of the level slice that is nearest to the height."""
    level = [each for each in simulation.slices if each.orientation == 3]
    named = [each for each in level if each.quantity.name.endswith(rule.ending)]
    parts = []
    for floor, elevation in enumerate(building.elevations):
        misses = [abs(_height(each) - elevation - height) for each in named]
        allowed = min([HEIGHT_TOLERANCE, *misses]) + TOUCH
        for each, miss in zip(named, misses, strict=True):
            parts += [(floor, part) for part in each.subslices if miss <= allowed]
    if not parts:
        found = ", ".join(f"{each.quantity.name} at {_height(each):.3g} m" for each in level)
        raise PlanError(
            f"there is no level slice of {rule.ending} at {height:g} m above a floor; "
            f"the simulation has {found or 'none that is level':.400}"
        )
    return parts


def _height(fds_slice: Any) -> float:
    return float(fds_slice.subslices[0].get_coordinates()["z"][0])


def _record(part: Any, rule: Quantity, building: Building, arrival: Field, ends: Field) -> None:
    """Enter one mesh's slice into a floor. Each cell takes the earliest time that it overlaps."""
    times, values = np.asarray(part.times, np.float64), part.data
    deadly = rule.passes(values, rule.threshold) | np.isnan(values)
    first = np.where(deadly.any(axis=0), times[deadly.argmax(axis=0)], inf)
    part.clear_cache()
    (left, _, bottom, _), (_, rows, columns) = building.extent, building.shape
    xs, ys = (
        left + np.arange(columns + 1) * building.cell,
        bottom + np.arange(rows + 1) * building.cell,
    )
    by_column, within_x = _earliest(first, _edges(part, "x"), xs)
    by_cell, within_y = _earliest(by_column.T, _edges(part, "y"), ys)
    np.minimum(arrival, by_cell[::-1], out=arrival)
    ends[np.ix_(within_y[::-1], within_x)] = times[-1]


def _edges(part: Any, axis: str) -> Field:
    """The bounds of the stretch that each value of a slice stands for."""
    nodes = np.asarray(part.get_coordinates(ignore_cell_centered=True)[axis], np.float64)
    if part.cell_centered:
        return nodes
    return np.concatenate([nodes[:1], (nodes[:-1] + nodes[1:]) / 2, nodes[-1:]])


def _earliest(times: Field, edges: Field, cells: Field) -> tuple[Field, Mask]:
    """Resample the first axis from one set of edges to another. Which centres does it cover?"""
    first = (np.searchsorted(edges, cells[:-1] + TOUCH, "right") - 1).clip(0, len(times))
    stop = np.searchsorted(edges, cells[1:] - TOUCH, "left").clip(0, len(times))
    earliest = np.full((len(first), times.shape[1]), inf)
    for cell in np.flatnonzero(first < stop):
        earliest[cell] = times[first[cell] : stop[cell]].min(axis=0)
    centres = (cells[:-1] + cells[1:]) / 2
    return earliest, (edges[0] - TOUCH <= centres) & (centres <= edges[-1] + TOUCH)
