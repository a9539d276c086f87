"""The weighted search: Dijkstra's algorithm over a table of steps, or A* when it has an aim.

Cells are expanded only roughly in order of time, a bucket of a few steps' width at once, which
needs no heap and keeps a batch's memory in the cache. Times are exact all the same, because a
cell that is reached sooner later on is expanded again.

Run backward with a hazard, the same loop finds leave-by times: it then minimises their
negatives, which grow along a route just as arrival times do.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from .aim import Aim
    from .buckets import BucketQueue
    from .hazard import Hazard
    from .links import Links
    from .native import (
        AIMED,
        BATCH,
        CAPS,
        COARSE,
        CORRIDOR_RUN,
        COSTS,
        DEADLINES,
        ENTRIES_BETWEEN_CHECKS,
        INFINITY,
        LIMITED,
        LONG_STRAIGHT,
        MOST_TRIALS,
        NO_PRUNING,
        NO_STEP,
        RAY_RUN,
        RUN,
        STRAIGHT_RUN,
        THIN,
        TOP_ROW,
        TRAILS,
        WIDE,
        Batch,
        Bytes,
        Doubles,
        Entries,
        Entry,
        Ints,
        Longs,
        Trials,
        TrialsPointer,
        Word,
        fabs,
        free,
        larger,
        lowest_bit,
        malloc,
        memcpy,
        smaller,
    )
    from .runtime import check_interrupt
    from .slopes import Slopes
    from .terrain import Terrain

TIE = 2.0**-32  # times closer than this share of the shortest step differ only by rounding
ROUNDING = 2.0**-36  # the same, as a share of a whole route
LATEST = 1 + 2.0**-40  # times a sum of steps, the latest that it may be before rounding
SWALLOWS = 2.0**64  # times `tie`, a time that is not far from swallowing a step when it is added

UNLESS = [INFINITY, -INFINITY]  # `larger(x, UNLESS[b])` is x if b, or else inf, with no branch

# For each byte, the positions of its set bits, packed one to a byte, and how many there are.
_POSITIONS = [bytes(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
SET_BITS = [int.from_bytes(positions, "little") for positions in _POSITIONS]
BIT_COUNTS = [len(positions) for positions in _POSITIONS]


class Search:
    """One search at a time over a terrain. A backward search is given its links reversed.

    `fill_field` and `Router` drive it, and supply the buffers below.
    """

    times: Doubles
    previous: Ints  # the cell that each was reached from; a source's is itself
    visited: Ints  # every cell given a time, so that it can be cleared again
    visited_count: int
    budget: float
    last_check: float
    goals: Bytes  # the search ends on the first of these
    aim: Aim
    slopes: Slopes

    def __init__(self, terrain: Terrain, links: Links | None) -> None:
        self.terrain, self.linked = terrain, links is not None
        if links is not None:
            self.links = links
        self.queue = BucketQueue()
        size = MOST_TRIALS * cython.sizeof(Entry) + 2 * cython.sizeof(Trials)
        self.reached = cython.cast(Entries, malloc(size))  # clearing it would slow small searches
        if not self.reached:
            raise MemoryError
        self.trials = cython.cast(TrialsPointer, self.reached + MOST_TRIALS)

    def begin(self, hazard: Hazard | None, backward: bool, depart: float, limit: float) -> None:
        """Start a search. Backward, the hazard must be contiguous and known on every floor cell."""
        self.hazard, self.depart, self.limit = cython.cast(Hazard, hazard), depart, limit
        self.met_unknown, self.goal, self.to_beat = False, -1, INFINITY
        self.mode = 0 if hazard is None else CAPS if backward else DEADLINES
        self.mode |= WIDE if self.terrain.mask_bytes > 1 else 0
        self.mode |= COSTS if self.terrain.cost else 0
        self.mode |= TRAILS if self.previous else 0
        self.mode |= AIMED if self.goals else 0
        self.mode |= LIMITED if limit < INFINITY else 0
        shortest = self.terrain.shortest_time
        if self.linked:
            shortest = min(shortest, self.links.shortest_time)
        self.tie = TIE * shortest
        self.limit += self.tie
        if self.terrain.longest_time > 2.0**20 * self.terrain.shortest_time:
            self.mode |= COARSE
        self.queue.reset(self._bucket_width(shortest))

    def _bucket_width(self, shortest: float) -> float:
        """As wide as can be while few cells are improved twice; any width gives exact times."""
        if not self.mode & AIMED:
            return (4 if self.mode & WIDE else 8) * shortest
        # To A*, a step toward the aim is free. Only on square cells is every other step dear.
        square = self.terrain.longest_time < 1.5 * shortest
        return shortest / 2 if square and not self.mode & COSTS else 4 * self.tie

    def arrive(self, cell: int, time: float, previous: int) -> int:
        """Arrive on a cell other than by a step: at a source, or through a link."""
        if fabs(time) > SWALLOWS * self.tie and not self.mode & CAPS:
            self.mode |= COARSE
        entry = Entry(self._entering(cell, time, self.mode), cell, NO_STEP)
        if self._improve(cell, entry.time, previous, self.mode):
            self._enqueue(cython.address(entry), 1)
        return 0

    def settle(self) -> int:
        """Work through the queue. False if it stopped on visiting more than `budget` cells."""
        batch, work = self.queue.pop(1), 0
        first_bucket = self.queue.now
        while batch:
            self._dispatch(batch)
            if self.linked:
                self._take_links(batch)
            if self.visited_count > self.budget:
                return False
            work += batch.count
            if work > ENTRIES_BETWEEN_CHECKS:
                work = check_interrupt(cython.address(self.last_check))
            # Until a detour is needed, A* dives along one of its ties instead of trying them all.
            diving = self.mode & AIMED and self.queue.now == first_bucket and self.goal < 0
            batch = self.queue.pop(1 if diving else 2 * BATCH)
        return True

    def give_up_after(self, goals: Longs, count: int) -> None:
        """Drop every route that could reach none of the goals before the hazard."""
        latest = -INFINITY
        for index in range(count):
            hazard = self._hazard_at(goals[index], 0) if self.mode & DEADLINES else INFINITY
            latest = larger(latest, hazard)
        self.to_beat = latest - self.depart + (fabs(latest) * ROUNDING if latest > -INFINITY else 0)

    def _dispatch(self, batch: Batch) -> int:
        """Naming a mode as a constant makes the compiler build a loop for it, without the tests."""
        if self.mode & AIMED:
            self._note_goals(batch)
        if self.mode == 0:
            return self._expand(batch, 0)
        if self.mode == WIDE:
            return self._expand(batch, WIDE)
        if self.mode == CAPS:
            return self._expand(batch, CAPS)
        if self.mode == WIDE | CAPS:
            return self._expand(batch, WIDE | CAPS)
        if self.mode == COSTS:
            return self._expand(batch, COSTS)
        if self.mode == AIMED | TRAILS:
            return self._expand(batch, AIMED | TRAILS)
        return self._expand(batch, self.mode)

    def _note_goals(self, batch: Batch) -> None:
        for index in range(batch.count):
            cell = batch.entries[index].cell
            if self.goals[cell] and self.times[cell] < self.to_beat:
                self.goal, self.to_beat = cell, self.times[cell] * (1 - ROUNDING)

    def _expand(self, batch: Batch, mode: int) -> int:
        """Try the steps from a batch of cells, and queue those that arrive sooner than before."""
        entries, reached, calm, kept = batch.entries, self.reached, 0, 0
        if not mode & NO_PRUNING:
            calm = self._put_calm_first(entries, batch.count) if mode & CAPS else batch.count
            kept = self._step_from(entries, calm, reached, mode & ~CAPS)
        if not mode & (NO_PRUNING | AIMED):
            kept = self._run_ahead(kept, mode, in_corridors=False)
        if mode & (NO_PRUNING | CAPS) and calm < batch.count:
            more = self._step_from(entries + calm, batch.count - calm, reached + kept, mode)
            slides = mode & CAPS and self.slopes is not None
            kept += self.slopes.slide(reached + kept, more) if slides else more
        if kept <= THIN:
            kept = self._run_ahead(kept, mode, in_corridors=True)
        return self._enqueue(reached, kept)

    def _put_calm_first(self, entries: Entries, count: int) -> int:
        """Return how many are calm. Their steps are tried as if there were no hazard."""
        calm = 0
        for index in range(count):
            entry = entries[index]
            entries[index] = entries[calm]
            entries[calm] = entry
            calm += self._is_calm(cython.address(entry), CAPS)
        return calm

    def _step_from(self, entries: Entries, count: int, reached: Entries, mode: int) -> int:
        """Each pass is a loop with no unpredictable branch, so its cache misses overlap."""
        trials, kept = self.trials, 0
        count = self._list_trials(entries, count, mode)
        if mode & (NO_PRUNING | CAPS):
            count, trials = self._drop_hopeless(entries, count, mode), trials + 1
        for trial in range(count):
            origin = entries + trials.owners[trial]
            kept += self._try_step(origin, trials.steps[trial], reached + kept, mode)
        return kept

    def _run_ahead(self, count: int, mode: int, in_corridors: bool) -> int:
        """Move reached entries on for as long as they need no queue; return how many are left."""
        reached, kept = self.reached, 0
        for index in range(count):
            entry = reached[index]
            if in_corridors:
                alive = self._follow_corridor(cython.address(entry), mode)
            else:
                alive = self._follow_ray(cython.address(entry), mode)
            reached[kept] = entry
            kept += alive
        return kept

    def _follow_ray(self, entry: Entry, mode: int) -> bool:
        """Go straight on while nothing else is worth trying. False if the ray is overtaken."""
        step = entry.step
        for _ in range(RAY_RUN):
            if not self._is_ray(entry, mode) or self._is_special(entry.cell, mode):
                break
            if not self._try_step(entry, step, entry, mode & ~CAPS):
                return False
        return True

    def _is_ray(self, entry: Entry, mode: int) -> bool:
        return (
            self._legal_steps(entry.cell, mode) == self.terrain.every_step
            and self.terrain.steps[entry.step].onward_if_clear == cython.cast(Word, 1) << entry.step
            and self._is_calm(entry, mode)
        )

    def _is_calm(self, entry: Entry, mode: int) -> bool:
        """Is the hazard too late to matter around here, so that steps count by length alone?"""
        if not mode & CAPS:
            return True
        soonest = self.hazard.soonest_near[entry.cell // RUN]
        moderate = fabs(entry.time) <= SWALLOWS * self.tie
        return moderate & (self.terrain.longest_time - entry.time < soonest)

    def _go_straight(self, entry: Entry, legal: int, mode: int) -> bool:
        """Repeat the last step while the corridor stays the same. False if the way ends."""
        step = entry.step
        for _ in range(STRAIGHT_RUN):
            if self._legal_steps(entry.cell, mode) != legal or self._is_special(entry.cell, mode):
                break
            if not self._try_step(entry, step, entry, mode):
                return False
        return True

    def _list_trials(self, entries: Entries, owners: int, mode: int) -> int:
        """List each step to try and the entry that it starts from, eight at a time."""
        trials, count = self.trials, 0
        groups = self.terrain.mask_bytes if mode & WIDE else 1
        for owner in range(owners):
            entry = entries + owner
            mask = self._steps_to_try(entry, mode) * self._is_live(entry, mode)
            for group in range(groups):
                word = TOP_ROW * owner
                memcpy(cython.address(trials.owners[count]), cython.address(word), 8)
                word = SET_BITS[mask & 255] + TOP_ROW * 8 * group
                memcpy(cython.address(trials.steps[count]), cython.address(word), 8)
                count += BIT_COUNTS[mask & 255]
                mask >>= 8
        return count

    def _is_live(self, entry: Entry, mode: int) -> bool:
        """Is it still worth expanding? For A*, this also puts its own time back in the entry."""
        if not mode & AIMED:
            return entry.time <= self.times[entry.cell]
        estimate, entry.time = entry.time, self.times[entry.cell]
        return estimate < self.to_beat

    def _steps_to_try(self, entry: Entry, mode: int) -> int:
        legal = self._legal_steps(entry.cell, mode)
        if mode & (NO_PRUNING | CAPS):
            return legal & self.terrain.steps[entry.step].onward_if_uniform
        onward = self.terrain.table.onward_given[entry.step][legal & 255]
        if mode & WIDE:
            if_clear = self.terrain.steps[entry.step].onward_if_clear
            onward = if_clear if legal == self.terrain.every_step else onward
        return legal & onward

    def _drop_hopeless(self, entries: Entries, count: int, mode: int) -> int:
        """Copy to the second list the trials that might succeed, judged by their least time."""
        times, offsets, least_times = self.times, self.terrain.offsets, self.terrain.least_times
        trials, kept, tie = self.trials, 0, self.tie
        hazard = self.hazard.contiguous if mode & CAPS else times
        for trial in range(count):
            owner, step = trials.owners[trial], trials.steps[trial]
            origin = entries + owner
            cell, soonest = origin.cell + offsets[step], origin.time + least_times[step] + tie
            if mode & CAPS:
                soonest = larger(soonest, -hazard[cell])
            trials[1].owners[kept], trials[1].steps[kept] = owner, step
            kept += soonest < times[cell]
        return kept

    def _follow_corridor(self, entry: Entry, mode: int) -> bool:
        """Move an entry on while there is only one way to go. False if that way ends."""
        straight = 0
        for _ in range(CORRIDOR_RUN):
            legal = self._legal_steps(entry.cell, mode)
            onward = legal & self.terrain.steps[entry.step].onward
            if onward & (onward - 1) or self._is_special(entry.cell, mode):
                break
            straight = (straight + 1) * (onward == cython.cast(Word, 1) << entry.step)
            if straight == LONG_STRAIGHT:
                alive = self._go_straight(entry, legal, mode)
            else:
                alive = onward != 0 and self._try_step(entry, lowest_bit(onward), entry, mode)
            if not alive:
                return False
        return True

    def _take_links(self, batch: Batch) -> int:
        for index in range(batch.count):
            cell, time = batch.entries[index].cell, batch.entries[index].time
            if self.links.start_here[cell] and time <= min(self.times[cell], self.to_beat):
                for link in range(self.links.first_from(cell), self.links.first_from(cell + 1)):
                    self.arrive(self.links.ends[link], time + self.links.times[link], cell)
        return 0

    def _try_step(self, origin: Entry, step: int, result: Entry, mode: int) -> bool:
        """Take a step and describe its end in `result`. Does it arrive sooner than before?"""
        start, end, time = origin.cell, origin.cell + self.terrain.offsets[step], origin.time
        if mode & CAPS:
            time = larger(time, -self._hazard_between(start, step, mode))
        time += self._duration(start, step, mode)
        if mode & DEADLINES and self._too_late(time, self._hazard_between(start, step, mode)):
            time = INFINITY
        time = self._entering(end, time, mode)
        result.time, result.cell, result.step = time, end, step
        return self._improve(end, time, start, mode)

    def _duration(self, cell: int, step: int, mode: int) -> float:
        if not mode & COSTS:
            return self.terrain.least_times[step]
        cost, shape = self.terrain.cost, cython.address(self.terrain.steps[step])
        total = cost[cell] + cost[cell + self.terrain.offsets[step]]
        if not mode & WIDE:
            return shape.length * (total / 2)
        for index in range(shape.crossed_count):
            total += cost[cell + shape.touched[index]]
        return shape.length * (total / (shape.crossed_count + 2))

    def _hazard_between(self, cell: int, step: int, mode: int) -> float:
        """The soonest hazard on the cells that a step touches between its ends.

        Every step reads as many cells, so the loop is predictable. The cell that the walker
        enters makes up the number, since its hazard binds anyway.
        """
        shape, soonest = cython.address(self.terrain.steps[step]), INFINITY
        entered = 0 if mode & CAPS else self.terrain.offsets[step]
        for index in range(self.terrain.most_touched if mode & WIDE else 2):
            offset = shape.touched[index]
            touched = cell + (offset if offset else entered)
            soonest = smaller(soonest, self._hazard_at(touched, mode))
        return soonest

    def _entering(self, cell: int, time: float, mode: int) -> float:
        """What a cell's own hazard makes of a time: a deadline forward, a cap backward."""
        if mode & CAPS:
            return larger(time, -self._hazard_at(cell, mode))
        if mode & DEADLINES and self._too_late(time, self._hazard_at(cell, mode)):
            return INFINITY
        return time

    def _too_late(self, time: float, hazard: float) -> bool:
        """The hazard wins a tie, also one that rounding would have given to the walker."""
        return not self.depart + time * LATEST < hazard

    def _hazard_at(self, cell: int, mode: int) -> float:
        if mode & CAPS:
            return self.hazard.contiguous[cell]
        time = self.hazard.contiguous[cell] if self.hazard.contiguous else self.hazard.at(cell)
        self.met_unknown |= time != time
        return time

    def _improve(self, cell: int, time: float, previous: int, mode: int) -> bool:
        known = self.times[cell]
        better = time + self.tie < known
        if mode & LIMITED:
            better &= time <= self.limit
        self.times[cell] = smaller(known, larger(time, UNLESS[better]))
        if mode & TRAILS:
            self.previous[cell] += (previous - self.previous[cell]) * better
        if mode & AIMED:
            self.visited[self.visited_count] = cell
            self.visited_count += better & (known == INFINITY)
        return better

    def _enqueue(self, entries: Entries, count: int) -> int:
        if self.mode & AIMED:
            self.aim.add_time_left(entries, count)
        return self.queue.push(entries, count)

    def _legal_steps(self, cell: int, mode: int) -> int:
        if not mode & WIDE:
            return self.terrain.legal[cell]
        mask = 0
        memcpy(cython.address(mask), self.terrain.legal + cell * self.terrain.mask_bytes, 4)
        return mask & self.terrain.every_step

    def _is_special(self, cell: int, mode: int) -> bool:
        if mode & AIMED and self.goals[cell]:
            return True
        return self.linked and self.links.start_here[cell] != 0

    def __dealloc__(self) -> None:
        free(self.reached)
