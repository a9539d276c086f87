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
# For each byte, the positions of its set bits, packed one to a byte, and how many there are.
_POSITIONS = [bytes(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
SET_BITS = [int.from_bytes(positions, "little") for positions in _POSITIONS]
BIT_COUNTS = [len(positions) for positions in _POSITIONS]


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
                self.reach(cells[source], starts[source] if starts else 0, cells[source])
            self.settle()

    def begin(self, hazard: Hazard | None, backward: bool, depart: float, limit: float) -> None:
        self.hazard, self.burning, self.met_unknown = hazard, hazard is not None, False
        self.backward, self.depart, self.limit = backward, depart, limit
        shortest = self.terrain.shortest_time
        if self.linked:
            shortest = min(shortest, self.links.shortest_time)
        self.tie = TIE * shortest
        # A step toward the aim costs A* nothing, so its buckets must hold nothing but ties.
        self.queue.reset(4 * self.tie if self.aim else 4 * shortest)

    def reach(self, cell: int, time: float, previous: int) -> int:
        """Arrive on a cell other than by a step: at a source, or through a link."""
        time = self._entering(cell, time) if self.burning else time
        if self._improve(cell, time, previous):
            entry = Entry(time, time, cell, NO_STEP)
            self._enqueue(cython.address(entry), 1)
        return 0

    def settle(self) -> int:
        """Search until a goal is reached and return it, or until nothing is left and return -1."""
        work = 0
        while True:
            batch = self.queue.pop()
            if not batch:
                return -1
            if self.goals and self._first_goal(batch) >= 0:
                return self._first_goal(batch)
            # `plain` is a constant in each call, so the compiler makes two versions of the loop.
            if self.burning or self.terrain.cost:
                self._expand(batch, False)
            else:
                self._expand(batch, True)
            if self.linked:
                self._take_links(batch)
            work += 1
            if work & 0x3FFF == 0:
                check_interrupt()

    def _first_goal(self, batch: Batch) -> int:
        for index in range(batch.count):
            if self.goals[batch.entries[index].cell]:
                return batch.entries[index].cell
        return -1

    def _expand(self, batch: Batch, plain: bool) -> int:
        """Try the steps from a batch of cells, and queue those that arrive sooner than before.

        Each pass is a loop with no unpredictable branch, so its cache misses overlap.
        """
        owners, steps, reached = self.trial_owners, self.trial_steps, self.reached
        count = self._list_trials(batch, owners, steps, plain)
        if not plain:
            count = self._drop_hopeless(batch, owners, steps, count)
        kept = 0
        for trial in range(count):
            origin = cython.address(batch.entries[owners[trial]])
            kept += self._try_step(origin, steps[trial], cython.address(reached[kept]), plain)
        if kept <= THIN:
            count, kept = kept, 0
            for index in range(count):
                reached[kept] = reached[index]
                kept += self._follow_corridor(cython.address(reached[kept]), plain)
        return self._enqueue(reached, kept)

    def _list_trials(self, batch: Batch, owners: Bytes, steps: Bytes, plain: bool) -> int:
        """List each step to try and the entry that it starts from, eight at a time."""
        count, groups = 0, self.terrain.mask_bytes
        for owner in range(batch.count):
            entry = cython.address(batch.entries[owner])
            mask = self._steps_to_try(entry, plain) * (entry.time <= self.times[entry.cell])
            for group in range(groups):
                word = TOP_ROW * owner
                memcpy(owners + count, cython.address(word), 8)
                word = SET_BITS[mask & 255] + TOP_ROW * 8 * group
                memcpy(steps + count, cython.address(word), 8)
                count += BIT_COUNTS[mask & 255]
                mask >>= 8
        return count

    def _drop_hopeless(self, batch: Batch, owners: Bytes, steps: Bytes, count: int) -> int:
        """Drop the trials that fail even at the least cost, before working out their real time."""
        times, offsets, least_times = self.times, self.terrain.offsets, self.terrain.least_times
        caps = self.hazard.contiguous if self.burning and self.backward else cython.NULL
        kept, tie = 0, self.tie
        for trial in range(count):
            owner, step = owners[trial], steps[trial]
            cell = batch.entries[owner].cell + offsets[step]
            soonest = batch.entries[owner].time + least_times[step]
            if caps:
                soonest = max(soonest, -caps[cell])
            owners[kept], steps[kept] = owner, step
            kept += soonest + tie < times[cell]
        return kept

    def _follow_corridor(self, entry: Entry, plain: bool) -> bool:
        """Move an entry on while there is only one way to go. False if that way ends."""
        here = entry[0]
        for run in range(CORRIDOR_RUN):
            onward = self._legal_steps(here.cell) & self.terrain.steps[here.step].onward
            if onward & (onward - 1) or self._is_special(here.cell):
                break
            if not onward or not self._try_step(
                cython.address(here), lowest_bit(onward), cython.address(here), plain
            ):
                return False
        entry[0] = here
        return True

    def _take_links(self, batch: Batch) -> int:
        for index in range(batch.count):
            cell, time = batch.entries[index].cell, batch.entries[index].time
            if self.links.start_here[cell] and time <= self.times[cell]:
                for link in range(self.links.first_from(cell), self.links.first_from(cell + 1)):
                    self.reach(self.links.ends[link], time + self.links.times[link], cell)
        return 0

    def _steps_to_try(self, entry: Entry, plain: bool) -> int:
        legal = self._legal_steps(entry.cell)
        if not plain:
            return legal & self.terrain.steps[entry.step].onward_if_uniform
        onward = self.terrain.table.onward_given[entry.step][legal & 255]
        if self.terrain.mask_bytes > 1:
            if_clear = self.terrain.steps[entry.step].onward_if_clear
            onward = if_clear if legal == self.terrain.every_step else onward
        return legal & onward

    def _try_step(self, origin: Entry, step: int, result: Entry, plain: bool) -> bool:
        """Take a step and describe its end in `result`. Does it arrive sooner than before?"""
        start, end = origin.cell, origin.cell + self.terrain.offsets[step]
        duration = self.terrain.least_times[step]
        if not plain and self.terrain.cost:
            duration = self._duration(start, step)
        time = origin.time + duration
        if not plain and self.burning:
            time = self._entering(end, self._past_hazard(start, step, origin.time, duration))
        result.priority, result.time, result.cell, result.step = time, time, end, step
        return self._improve(end, time, start)

    def _duration(self, cell: int, step: int) -> float:
        cost, shape = self.terrain.cost, cython.address(self.terrain.steps[step])
        total = cost[cell] + cost[cell + self.terrain.offsets[step]]
        if not shape.crossed_count:
            return shape.length * (total / 2)
        for index in range(shape.crossed_count):
            total += cost[cell + shape.touched[index]]
        return shape.length * (total / (shape.crossed_count + 2))

    def _past_hazard(self, cell: int, step: int, time: float, duration: float) -> float:
        """The time after a step, given the hazard on the cells between its ends."""
        shape, deadline = cython.address(self.terrain.steps[step]), INFINITY
        # Every step reads as many cells, so the loop is predictable. The cell that the walker
        # enters makes up the number, as its hazard binds anyway.
        entered = 0 if self.backward else self.terrain.offsets[step]
        for index in range(self.terrain.most_touched):
            offset = shape.touched[index]
            deadline = min(deadline, self._hazard_at(cell + (offset if offset else entered)))
        if self.backward:
            return max(time, -deadline) + duration
        return time + duration if self.depart + (time + duration) < deadline else INFINITY

    def _entering(self, cell: int, time: float) -> float:
        """What a cell's own hazard makes of a time: a deadline forward, a cap backward."""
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
        better = (time + self.tie < known) & (time <= self.limit)
        self.times[cell] = time if better else known
        if self.previous:
            self.previous[cell] += (previous - self.previous[cell]) * better
        if self.visited:
            self.visited[self.visited_count] = cell
            self.visited_count += better & (known == INFINITY)
        return better

    def _enqueue(self, entries: Entries, count: int) -> int:
        if self.aim:
            self.terrain.add_time_left(entries, count, self.aim)
        return self.queue.push(entries, count)

    def _legal_steps(self, cell: int) -> int:
        mask = 0
        memcpy(cython.address(mask), self.terrain.legal + cell * self.terrain.mask_bytes, 4)
        return mask & self.terrain.every_step

    def _is_special(self, cell: int) -> bool:
        if self.goals and self.goals[cell]:
            return True
        return self.linked and self.links.start_here[cell] != 0
