"""Single routes by A*, in a workspace that is reused so that a query costs what it explores."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .aim import Aim
    from .hazard import Hazard
    from .links import Links
    from .native import INFINITY, MOST_BOXES, Buffer, Bytes, Doubles, Ints, Longs
    from .runtime import Block, address_of, fill_with_infinity
    from .search import Search
    from .terrain import Terrain
    from .trails import trail_length, write_trail

VISITS_PER_STEP = 3.0  # on an open floor with four neighbours


class Router:
    """Holds 17 bytes for each cell and serves one thread at a time. Discard it after an error."""

    def __init__(self, terrain: Terrain, links: Links | None) -> None:
        self.terrain, self.search = terrain, Search(terrain, links)
        self._lay_out(self.terrain.size)
        self.at_links, self.search.aim = Aim(terrain), Aim(terrain)
        for link in range(self.search.links.count if self.search.linked else 0):
            self.at_links.add(self.search.links.starts[link], MOST_BOXES // 2)

    def find(
        self, start: int, goals: Buffer, hazard: Hazard | None, depart: float, budget: int
    ) -> int:
        """Search for the nearest of an int64 buffer of goals; return how many cells lead there.

        That is 0 if there is no route, and -1 if it gave up, having visited `budget` cells more
        than it would on an open floor.
        """
        count = len(goals)
        cells = cython.cast(Longs, address_of(goals, 8 * count, False))
        self.search.begin(hazard, False, depart, INFINITY)
        with cython.nogil:
            self._mark(cells, count)
            steps = self.search.aim.time_left(start) / self.terrain.shortest_time
            self.search.budget = budget + VISITS_PER_STEP * steps
            self.search.arrive(start, 0, start)
            settled = self.search.settle()
            self.goal = self.search.goal if settled else -1
            self.time = self.search.times[self.goal] if self.goal >= 0 else INFINITY
            self.length = trail_length(self.search.previous, self.goal)
            for index in range(count):
                self.search.goals[cells[index]] = False
            self._forget()
        self.search.hazard = cython.cast(Hazard, None)  # let go of the caller's array
        return self.length if settled else -1

    def write_cells(self, target: Buffer, axes: int) -> None:
        """Write the last route's coordinates, from its start, into an int64 buffer."""
        write_trail(self.terrain, self.search.previous, self.goal, self.length, target, axes, True)

    def _lay_out(self, size: int) -> None:
        self.memory = Block()
        search = self.search
        search.times = cython.cast(Doubles, self.memory.reserve(17 * size + 4))
        search.previous = cython.cast(Ints, search.times + size)
        search.visited = search.previous + size
        search.goals = cython.cast(Bytes, search.visited + (size + 1))
        with cython.nogil:
            fill_with_infinity(search.times, size)

    def _mark(self, goals: Longs, count: int) -> None:
        self.search.give_up_after(goals, count)
        self.search.aim.copy(self.at_links)
        for index in range(count):
            self.search.goals[goals[index]] = True
            self.search.aim.add(goals[index], MOST_BOXES)

    def _forget(self) -> None:
        for index in range(self.search.visited_count):
            self.search.times[self.search.visited[index]] = INFINITY
        self.search.visited_count = 0
