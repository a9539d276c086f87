"""The weighted search: Dijkstra's algorithm over a table of steps, or A* when it has an aim.

Buckets are as wide as the shortest step, so nothing in a bucket can improve anything else in it
and no heap is needed. Run backward with a hazard, the same loop finds leave-by times: it then
minimises their negatives, which grow along a route just as arrival times do.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from .buckets import BucketQueue
    from .hazard import Hazard
    from .links import Links
    from .native import (
        INFINITY,
        NO_STEP,
        Box,
        Buffer,
        Bytes,
        Doubles,
        Ints,
        Longs,
        Step,
        lowest_bit,
        memcpy,
    )
    from .runtime import address_of, check_interrupt
    from .terrain import Terrain

TIE = 2.0**-32  # times closer than this share of the shortest step differ only by rounding
CORRIDOR_RUN = 64  # cells followed without queueing; it bounds the work wasted on a short query


class Search:
    """One search at a time over a terrain. A backward search is given its links reversed.

    `fill` computes a field. `Router` supplies the optional buffers below to find a single route.
    """

    times: Doubles
    previous: Ints  # the cell that each was reached from; a source's is itself
    visited: Ints  # every cell given a time, so that it can be cleared again
    visited_count: int
    goals: Bytes  # the search ends on the first of these
    aim: Box  # encloses every goal and the start of every link

    def __init__(self, terrain: Terrain, links: Links | None) -> None:
        self.terrain, self.links, self.linked = terrain, links, links is not None
        self.queue = BucketQueue()

    def fill(
        self,
        field: Buffer,
        previous: Buffer | None,
        sources: Buffer,
        start_times: Buffer | None,
        limit: float,
        hazard: Hazard | None,
        backward: bool,
    ) -> None:
        """Write each cell's time into a float64 `field`, and an int32 `previous` where reached."""
        size, count = self.terrain.size, len(sources)
        self.times = cython.cast(Doubles, address_of(field, 8 * size, True))
        cells = cython.cast(Longs, address_of(sources, 8 * count, False))
        starts = cython.cast(Doubles, cython.NULL)
        if start_times is not None:
            starts = cython.cast(Doubles, address_of(start_times, 8 * count, False))
        if previous is not None:
            self.previous = cython.cast(Ints, address_of(previous, 4 * size, True))
        self.begin(hazard, backward, 0, limit)
        with cython.nogil:
            for cell in range(size):
                self.times[cell] = INFINITY
            for source in range(count):
                self.add_source(cells[source], starts[source] if starts else 0)
            self.settle()

    def begin(self, hazard: Hazard | None, backward: bool, depart: float, limit: float) -> None:
        self.hazard, self.burning, self.met_unknown = hazard, hazard is not None, False
        self.backward, self.depart, self.limit = backward, depart, limit
        shortest = self.terrain.shortest_time
        if self.linked:
            shortest = min(shortest, self.links.shortest_time)
        self.tie = TIE * shortest
        # A step toward the aim costs A* nothing, so its buckets must hold nothing but ties.
        self.queue.reset(4 * self.tie if self.aim else shortest)

    def add_source(self, cell: int, time: float) -> int:
        time = self._entering(cell, time)
        if self._improve(cell, time, cell):
            self._enqueue(cell, time, NO_STEP)
        return 0

    def settle(self) -> int:
        """Search until a goal is reached and return it, or until nothing is left and return -1."""
        work = 0
        while True:
            entry = self.queue.pop()
            if not entry:
                return -1
            if entry.time > self.times[entry.cell]:
                continue
            if self.goals and self.goals[entry.cell]:
                return entry.cell
            self._expand(entry.cell, entry.time, cython.address(self.terrain.steps[entry.step]))
            work += 1
            if work & 0x3FFFF == 0:
                check_interrupt()

    def _expand(self, cell: int, time: float, arrival: Step) -> int:
        steps = self._legal_steps(cell)
        clear = steps == self.terrain.every_step and not self.burning
        steps &= arrival.onward_if_clear if clear else arrival.onward_if_uniform
        while steps:
            self._follow(cell, time, lowest_bit(steps))
            steps &= steps - 1
        if self.linked and self.links.start_here[cell]:
            self._take_links(cell, time)
        return 0

    def _follow(self, cell: int, time: float, index: int) -> int:
        """Take a step, and keep going while there is only one way on: that needs no queue."""
        run = 0
        while True:
            step = cython.address(self.terrain.steps[index])
            if not time + step.least_time < self.times[cell + step.offset] - self.tie:
                return 0
            time = self._time_after(cell, time, step)
            if not self._improve(cell + step.offset, time, cell):
                return 0
            cell, run = cell + step.offset, run + 1
            onward = self._legal_steps(cell) & step.onward
            if onward & (onward - 1) or run == CORRIDOR_RUN or self._is_special(cell):
                return self._enqueue(cell, time, index)
            if not onward:
                return 0
            index = lowest_bit(onward)

    def _take_links(self, cell: int, time: float) -> int:
        link = self.links.first_from(cell)
        while link < self.links.count and self.links.starts[link] == cell:
            end = self.links.ends[link]
            arrival = self._entering(end, time + self.links.times[link])
            if self._improve(end, arrival, cell):
                self._enqueue(end, arrival, NO_STEP)
            link += 1
        return 0

    def _time_after(self, cell: int, time: float, step: Step) -> float:
        """The time at the far end of a step; infinite if the hazard forbids it."""
        duration = self._duration(cell, step)
        if not self.burning:
            return time + duration
        deadline = self._hazard_between(cell, step)
        if self.backward:
            time = max(time, -deadline)
        elif not self.depart + (time + duration) < deadline:
            return INFINITY
        return self._entering(cell + step.offset, time + duration)

    def _duration(self, cell: int, step: Step) -> float:
        cost = self.terrain.cost
        if not cost:
            return step.least_time
        total = cost[cell] + cost[cell + step.offset]
        if not step.crossed_count:
            return step.length * (total / 2)
        for index in range(step.crossed_count):
            total += cost[cell + step.touched[index]]
        return step.length * (total / (step.crossed_count + 2))

    def _hazard_between(self, cell: int, step: Step) -> float:
        soonest = INFINITY
        for index in range(step.touched_count):
            soonest = min(soonest, self._hazard_at(cell + step.touched[index]))
        return soonest

    def _entering(self, cell: int, time: float) -> float:
        """What a cell's own hazard makes of a time: a deadline forward, a cap backward."""
        if not self.burning:
            return time
        hazard = self._hazard_at(cell)
        if self.backward:
            return max(time, -hazard)
        return time if self.depart + time < hazard else INFINITY

    def _hazard_at(self, cell: int) -> float:
        time = self.hazard.contiguous[cell] if self.hazard.contiguous else self.hazard.at(cell)
        if time != time:
            self.met_unknown = True
        return time

    def _improve(self, cell: int, time: float, previous: int) -> bool:
        known = self.times[cell]
        if not (time < known - self.tie and time <= self.limit):
            return False
        self.times[cell] = time
        if self.previous:
            self.previous[cell] = previous
        if self.visited and known == INFINITY:
            self.visited[self.visited_count] = cell
            self.visited_count += 1
        return True

    def _enqueue(self, cell: int, time: float, step: int) -> int:
        priority = time + self.terrain.least_time_to(cell, self.aim) if self.aim else time
        return self.queue.push(priority, time, cell, step)

    def _legal_steps(self, cell: int) -> int:
        mask = 0
        memcpy(cython.address(mask), self.terrain.legal + cell * self.terrain.mask_bytes, 4)
        return mask & self.terrain.every_step

    def _is_special(self, cell: int) -> bool:
        if self.goals and self.goals[cell]:
            return True
        return self.linked and self.links.start_here[cell] != 0
