"""The geometry of each neighbourhood, as the table that drives the weighted search."""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, combinations, product
from math import gcd, hypot
from operator import mul

from gridescape.kernels.table import StepTable

Shift = tuple[int, int, int]  # floors, rows, columns
Vector = tuple[float, float, float]
HERE: Shift = (0, 0, 0)

# neighbors: (reach between floors, reach within a floor, most axes that one step changes)
NEIGHBORHOODS = {
    4: (0, 1, 1),
    8: (0, 1, 2),
    16: (0, 2, 2),
    32: (0, 3, 2),
    6: (1, 1, 1),
    26: (1, 1, 3),
}
ROUNDING = 1e-12


@lru_cache(maxsize=64)
def step_table(neighbors: int, spacing: Vector) -> StepTable:
    """The steps of a neighbourhood on cells of the given size along each axis."""
    lengths = {shift: hypot(*map(mul, spacing, shift)) for shift in _shifts(neighbors)}
    table, detours = StepTable(), _Detours(lengths)
    for shift, length in lengths.items():
        crossed, grazed = _between(shift)
        table.add_step(shift, length, crossed, grazed, *detours.worth_trying_after(shift))
    for facet in _facets(lengths):
        table.add_facet(facet)
    return table


def _shifts(neighbors: int) -> list[Shift]:
    climb, reach, axes = NEIGHBORHOODS[neighbors]
    span = range(-reach, reach + 1)
    box = product(range(-climb, climb + 1), span, span)
    shifts = [shift for shift in box if gcd(*shift) == 1 and 3 - shift.count(0) <= axes]
    return sorted(shifts, key=lambda shift: hypot(*shift))


@cache
def _between(shift: Shift) -> tuple[list[Shift], list[Shift]]:
    """The cells other than its ends that a step crosses, and those that it only grazes."""
    crossed: list[Shift] = []
    grazed: list[Shift] = []
    floors, rows, columns = (range(min(0, part), max(0, part) + 1) for part in shift)
    for cell in product(floors, rows, columns):
        moving = [(abs(at), abs(part)) for at, part in zip(cell, shift, strict=True) if part]
        enters = max((at - 0.5) / part for at, part in moving)
        leaves = min((at + 0.5) / part for at, part in moving)
        if cell not in (HERE, shift) and enters <= leaves:
            (crossed if enters < leaves else grazed).append(cell)
    return crossed, grazed


@cache
def _touched(*shifts: Shift) -> set[Shift]:
    """Every cell that a series of steps touches, relative to where its first step starts."""
    at, cells = HERE, {HERE}
    for shift in shifts:
        crossed, grazed = _between(shift)
        cells.update(_add(at, cell) for cell in (*crossed, *grazed, shift))
        at = _add(at, shift)
    return cells


class _Detours:
    """Finds the pairs of steps that the search may skip, because a better way has the same ends.

    Of two ways that tie, the better ends in the earlier step of the table. So among the shortest
    ways to any cell, the one whose last step is earliest is never skipped. On an open floor this
    leaves about one step to try from each cell, however many the neighbourhood has.
    """

    def __init__(self, lengths: dict[Shift, float]) -> None:
        self.lengths, self.order = lengths, {shift: rank for rank, shift in enumerate(lengths)}
        self.ways: dict[Shift, list[tuple[Shift, ...]]] = {HERE: [()]}
        for way in chain(product(lengths), product(lengths, lengths)):
            self.ways.setdefault(reduce(_add, way), []).append(way)

    def worth_trying_after(self, first: Shift) -> tuple[int, int, int, list[int]]:
        """The masks that `StepTable.add_step` takes."""
        ends = [_add(first, then) for then in self.lengths]
        needs = [self._floor_needed(first, then) for then in self.lengths]
        proofs = [_touched(first, then) for then in self.lengths]

        def not_skipped(floor: set[Shift]) -> int:
            return _mask(not any(cells <= floor for cells in options) for options in needs)

        return (
            _mask(end != HERE for end in ends),
            _mask(sum(map(abs, end)) > 1 for end in ends),
            not_skipped(set().union(*proofs)),
            [not_skipped(floor) for floor in [set(), *proofs[:8]]],
        )

    def _floor_needed(self, first: Shift, then: Shift) -> list[set[Shift]]:
        """For each better way, the cells that it touches and this pair does not."""
        length = self.lengths[first] + self.lengths[then]

        def is_better(way: tuple[Shift, ...]) -> bool:
            saving = 1 - sum(map(self.lengths.__getitem__, way)) / length
            ties = abs(saving) <= ROUNDING
            return self.order[way[-1]] < self.order[then] if ties else saving > 0

        better = filter(is_better, self.ways[_add(first, then)])
        return [_touched(*way) - _touched(first, then) for way in better]


def _facets(lengths: dict[Shift, float]) -> list[Vector]:
    """Weights whose largest product with |shift| is the exact distance on an open floor."""
    forward = {shift: length for shift, length in lengths.items() if min(shift) >= 0}
    forward.setdefault((1, 0, 0), 0.0)  # where only links join floors, height says nothing
    facets = {}
    for a, b, c in combinations(forward, 3):
        if volume := _dot(a, _cross(b, c)):
            scale = (forward[a] / volume, forward[b] / volume, forward[c] / volume)
            x, y, z = (
                _dot(scale, parts)
                for parts in zip(_cross(b, c), _cross(c, a), _cross(a, b), strict=True)
            )
            if min(x, y, z) >= 0 and all(
                _dot((x, y, z), shift) <= length * (1 + ROUNDING)
                for shift, length in forward.items()
            ):
                facets[f"{x:.9e} {y:.9e} {z:.9e}"] = (x, y, z)
    return list(facets.values())


def _mask(flags: Iterator[bool]) -> int:
    return sum(flag << bit for bit, flag in enumerate(flags))


def _add(a: Shift, b: Shift) -> Shift:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Shift, b: Shift) -> Shift:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
