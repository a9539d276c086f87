"""Times along a route, and a quick proof that one is safe."""

import numpy as np

from gridescape.buildings.building import Cells, Field
from gridescape.buildings.links import Links

LONGEST_STEP = 3  # cells along one axis, among 32 neighbours


def progress_along(route: Cells, per_cell: float, on_stairs: Links) -> Field:
    """The metres or seconds from a route's start to each of its cells."""
    climbs, down, across = np.diff(route, axis=0, prepend=route[:1]).T
    steps = np.hypot(down, across) * per_cell
    for step in np.flatnonzero(climbs):
        start, end = map(tuple, route[step - 1 : step + 1].tolist())
        steps[step] = on_stairs[start, end]
    return np.cumsum(steps)


def is_clearly_safe(route: Cells, times: Field, deadline: Field) -> bool:
    """Is the whole box around each step safe until it ends? If not, the route may still be."""
    ends, back = route[1:], route[:-1] - route[1:]
    back[back[:, 0] != 0] = 0  # a stair touches only the cell that it leads to
    offsets = np.arange(LONGEST_STEP + 1)
    rows, columns = (
        ends[:, axis, None]
        + np.sign(back[:, axis, None]) * offsets.clip(0, abs(back[:, axis, None]))
        for axis in (1, 2)
    )
    around = deadline[ends[:, 0, None, None], rows[:, :, None], columns[:, None, :]]
    return bool((times[1:, None, None] < around).all())
