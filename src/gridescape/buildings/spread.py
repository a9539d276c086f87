"""A fire that spreads at one speed, through any gap."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gridescape.buildings.building import EARLY, Building, Fire, Hazard, Mask, index
from gridescape.buildings.errors import PlanError
from gridescape.buildings.links import crack_links, stair_links, triples
from gridescape.grid import Grid

WIDEST_CRACK = 0.2  # m; larger cells that meet at a corner were not drawn as a crack


class Spread:
    """It stays indoors unless it starts outdoors."""

    def __init__(self, building: Building, outdoors: Mask) -> None:
        self._building, self._outdoors = building, outdoors

    def from_fires(self, fires: Sequence[Fire]) -> Hazard:
        if not fires:
            raise PlanError("expected at least one fire")
        speed = self._building.settings.spread_speed
        cells = np.concatenate([fire.cells for fire in fires])
        head_starts = np.concatenate([np.full(len(f.cells), f.start * speed) for f in fires])
        grid = self._everywhere if self._outdoors[index(cells)].any() else self._indoors
        arrival = grid.distance(cells, start_times=head_starts)
        arrival *= EARLY / speed
        return Hazard(arrival, self._in_words(), fires=tuple(fires))

    @cached_property
    def _indoors(self) -> Grid:
        return self._grid(~self._building.walls & ~self._outdoors)

    @cached_property
    def _everywhere(self) -> Grid:
        return self._grid(~self._building.walls)

    def _grid(self, free: Mask) -> Grid:
        building = self._building
        links = stair_links(building.stairs, free, down=building.settings.stair_down)
        if building.cell < WIDEST_CRACK:
            links |= crack_links(free, building.cell)
        return Grid(free, neighbors=32, spacing=building.cell, links=triples(links))

    def _in_words(self) -> str:
        settings = self._building.settings
        pace = f"at {settings.spread_speed:g} m/s"
        if settings.fire_speed is None:
            pace = f"as fast as the walker ({settings.speed:g} m/s), as no spread speed was given"
        on_stairs = (
            f" It climbs stairs at that speed and descends them at "
            f"{settings.spread_speed * settings.stair_down:.3g} m/s."
        )
        return f"The fire spreads through any gap, {pace}.{on_stairs * bool(self._building.stairs)}"
