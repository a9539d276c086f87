"""The geometry of each neighbourhood, as the table that drives the weighted search."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from math import gcd, hypot

from gridescape.kernels.terrain import StepTable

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
    lengths = {
        shift: hypot(*map(float.__mul__, spacing, map(float, shift)))
        for shift in _shifts(neighbors)
    }
    detours = _shortest_pairs(lengths)
    table = StepTable()
    for shift, length in lengths.items():
        crossed, grazed = _between(shift)
        ends = [(_add(shift, then), length + lengths[then]) for then in lengths]
        table.add_step(
            shift,
            length,
            crossed,
            grazed,
            _mask(end != HERE for end, _ in ends),
            _mask(sum(map(abs, end)) > 1 for end, _ in ends),
            _mask(total <= detours[shift][end] * (1 + ROUNDING) for end, total in ends),
        )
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
    crossed, grazed = [], []
    floors, rows, columns = (range(min(0, part), max(0, part) + 1) for part in shift)
    for cell in product(floors, rows, columns):
        moving = [(abs(at), abs(part)) for at, part in zip(cell, shift, strict=True) if part]
        enters = max((at - 0.5) / part for at, part in moving)
        leaves = min((at + 0.5) / part for at, part in moving)
        if cell not in (HERE, shift) and enters <= leaves:
            (crossed if enters < leaves else grazed).append(cell)
    return crossed, grazed


def _touched(start: Shift, shift: Shift) -> set[Shift]:
    crossed, grazed = _between(shift)
    return {_add(start, cell) for cell in (HERE, *crossed, *grazed, shift)}


def _shortest_pairs(lengths: dict[Shift, float]) -> dict[Shift, dict[Shift, float]]:
    """For each step into a cell with every step open, the shortest known way on from its origin.

    It covers ways of up to two steps over the cells that are then known to be floor. A step out
    of that cell is useless if its end is nearer to the origin by such a way.
    """
    clear = set().union(*(_touched(HERE, shift) for shift in lengths))
    open_steps = {
        cell: [
            (_add(cell, s), length) for s, length in lengths.items() if _touched(cell, s) <= clear
        ]
        + [(cell, 0.0)]
        for cell in clear
    }
    shortest: dict[Shift, dict[Shift, float]] = {}
    for shift in lengths:
        ways = shortest[shift] = {}
        for middle, first in open_steps[-shift[0], -shift[1], -shift[2]]:
            for end, second in open_steps[middle]:
                end = _add(end, shift)
                ways[end] = min(first + second, ways.get(end, first + second))
    return shortest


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
