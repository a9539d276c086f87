"""A priority queue for a search whose priorities never fall.

Priorities within one bucket's width of each other leave in any order (newest first), which makes
both push and pop O(1). The next 64 buckets are at hand; later entries wait in levels that are
each 64 times coarser, so priorities may span any range without empty buckets being scanned.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import LEVELS, Entries, Entry, Ints, Pointer, Word, Words, fabs, lowest_bit, memcpy
    from .runtime import Block


class BucketQueue:
    """Each bucket is a linked list in one pool of entries. Entry 0 stands for none."""

    occupied: Words
    heads: Pointer[Ints]
    entries: Entries
    capacity: int

    def __init__(self) -> None:
        self.memory = Block()

    def reset(self, width: float) -> None:
        """Empty the queue and set the width of its buckets."""
        self.per_width, self.now, self.used, self.spare = 1 / width, 0, 0, 0
        for level in range(LEVELS):
            self.occupied[level] = 0

    def push(self, priority: float, time: float, cell: int, step: int) -> int:
        index = self.spare
        if index:
            self.spare = self.entries[index].next
        else:
            index = self._fresh_entry()
        entry = self.entries + index
        entry.key = max(self._key(priority), self.now)
        entry.time, entry.cell, entry.step = time, cell, step
        self._file(index)
        return 0

    def pop(self) -> Entries:
        """An entry of the lowest bucket, valid until the next push; NULL when none is left."""
        if not self.occupied[0] and not self._refill():
            return cython.NULL
        slot = lowest_bit(self.occupied[0])
        index = self.heads[0][slot]
        entry = self.entries + index
        self.heads[0][slot] = entry.next
        self.occupied[0] ^= cython.cast(Word, entry.next == 0) << slot
        self.now, entry.next, self.spare = entry.key, self.spare, index
        return entry

    def _key(self, priority: float) -> Word:
        """The bucket's number. Past 2**52 buckets from zero, each float is a bucket of its own.

        Adding 2**52 rounds to a whole number, and the bits of positive floats are in order.
        """
        rounded, bits = fabs(priority) * self.per_width + 2.0**52, 0
        memcpy(cython.address(bits), cython.address(rounded), 8)
        bits -= cython.cast(Word, 1023 + 52) << 52
        zero = cython.cast(Word, 1) << 63
        return zero - bits if priority < 0 else zero + bits

    def _fresh_entry(self) -> int:
        self.used += 1
        if self.used >= self.capacity:
            capacity = 2 * self.capacity + 256
            self.entries = cython.cast(
                Entries, self.memory.reserve(capacity * cython.sizeof(Entry))
            )
            self.capacity = capacity
        return self.used

    def _file(self, index: int) -> None:
        """Put an entry on the level of the highest digit in which its key differs from now."""
        digits, level = self.entries[index].key, 0
        difference = digits ^ self.now
        while difference >= 64:
            digits, difference, level = digits >> 6, difference >> 6, level + 1
        slot = digits & 63
        in_use = self.occupied[level] >> slot & 1
        self.entries[index].next = self.heads[level][slot] * in_use
        self.heads[level][slot] = index
        self.occupied[level] |= cython.cast(Word, 1) << slot

    def _refill(self) -> bool:
        """Jump to the lowest waiting key and spread its coarse bucket over the finer levels."""
        level = 1
        while not self.occupied[level]:
            level += 1
            if level == LEVELS:
                return False
        first = self.heads[level][lowest_bit(self.occupied[level])]
        self.occupied[level] &= self.occupied[level] - 1
        self.now, index = self.entries[first].key, self.entries[first].next
        while index:
            self.now, index = min(self.now, self.entries[index].key), self.entries[index].next
        while first:
            index, first = first, self.entries[first].next
            self._file(index)
        return True
