"""Settles what joins the spaces of a drawing once its walls are known, and what may lead out."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from gridescape.buildings.masks import among, label
from gridescape.buildings.readers.pictures.drafting.doorways import WIDEST_PAIR, door_lines
from gridescape.buildings.readers.pictures.drafting.ink import Ink, sampled
from gridescape.buildings.readers.pictures.drafting.pockets import THINNEST_WALL
from gridescape.buildings.readers.pictures.drafting.seams import (
    Seam,
    find_seams,
    is_sliding,
    spans_a_gap,
    top_step,
)
from gridescape.buildings.readers.pictures.drafting.spaces import NARROWEST_ROOM
from gridescape.buildings.readers.pictures.drafting.strokes import Stroke
from gridescape.buildings.readers.pictures.drafting.swings import Swing
from gridescape.buildings.readers.pictures.lines import opened
from gridescape.buildings.readers.pictures.patches import Mask, Patches

SMALLEST = 1.5  # m², of a space that people use
THICK_SHARE = 0.7  # of all walls
OUTLINED, RECESSED = 0.38, 0.15  # of the way round a porch, and round one between walls


class Role(Enum):
    DOOR = auto()  # it stands open
    SLIDING = auto()  # to be opened, and a door
    STEP = auto()  # to be opened
    TO_PORCH = auto()
    TO_OUTDOORS = auto()
    DOUBT = auto()  # it stays shut, though it is all that parts two spaces


class Way(NamedTuple):
    role: Role
    at: complex
    to: complex


def find_ways(
    ink: Ink, walls: Mask, hollows: Mask, shut: Mask, swings: list[Swing], treads: list[Stroke]
) -> list[Way]:
    doors = door_lines(ink, walls, swings)
    ways = [Way(Role.DOOR, *line) for line, _ in doors]
    if not ink.has_structure:
        thick = opened(walls | hollows, ink.pixels(THINNEST_WALL, 4))
        if np.count_nonzero(thick) < THICK_SHARE * np.count_nonzero(walls | hollows):
            return ways  # its walls are single lines, so no seam stands out from them
        ink = ink.firmed(thick)
    floor = _Floor(ink, walls, hollows, shut, swings)
    ways += [Way(Role.TO_PORCH, *line) for line, e in doors if floor.is_to_porch(floor.beside(e))]
    for seam in floor.seams:
        ways += floor.through(seam, treads, has_swings=bool(swings))
    return ways + [Way(Role.DOUBT, each.middle, each.middle) for each in floor.doubts()]


class _Floor:
    """Its spaces with the doors shut, and which of them are known to be joined."""

    def __init__(
        self, ink: Ink, walls: Mask, hollows: Mask, shut: Mask, swings: list[Swing]
    ) -> None:
        labels, count = label(free := ~walls & ~hollows & ~shut)
        is_used = among(count, labels[opened(free, ink.pixels(NARROWEST_ROOM))])
        is_used &= np.bincount(labels.ravel()) * ink.cell**2 >= SMALLEST
        is_used[labels[0, 0]] = True
        self.ink, self.paper, self.labels = ink, int(labels[0, 0]), labels * is_used.take(labels)
        self.seams = find_seams(ink, self.labels, walls, shut)
        self._joined = DisjointSet(np.flatnonzero(is_used).tolist())
        self.outlined: Counter[int] = Counter()  # how far only a line parts each from the paper
        for seam in (each for each in self.seams if self.paper in each.spaces):
            if seam.is_one_line or not spans_a_gap(ink, seam):
                self.outlined[sum(seam.spaces) - self.paper] += round(seam.length)
        self.porches = set(self._porches(OUTLINED))
        by_doors = [self.beside(each) for each in swings]
        if by_doors and all(map({self.paper, *self.porches}.isdisjoint, by_doors)):
            self.porches = set(self._porches(RECESSED))  # the way in must be somewhere
        for spaces in by_doors:
            self.join(spaces)

    def _porches(self, share: float) -> Iterator[int]:
        """A glazed floor round a core is outlined too, but is most of the building."""
        boxes, areas = ndimage.find_objects(self.labels), np.bincount(self.labels.ravel())
        for number, length in self.outlined.items():
            space = Patches(self.labels[boxes[number - 1]] == number)
            outline = 2 * (space.lengths[0] + space.breadths[0])
            is_small = 2 * areas[number] <= areas[1:].sum() - areas[self.paper]
            if is_small and length >= share * outline:
                yield number

    def beside(self, swing: Swing) -> tuple[int, int]:
        before, behind = sampled(self.labels, swing.sides(self.ink)).tolist()
        return before, behind

    def is_indoors(self, spaces: tuple[int, int]) -> bool:
        return not {0, self.paper} & set(spaces)

    def is_to_porch(self, spaces: tuple[int, int]) -> bool:
        return self.is_indoors(spaces) and len(self.porches & set(spaces)) == 1

    def join(self, spaces: tuple[int, int]) -> bool:
        """False if there is a way between them already, or if one is outdoors."""
        return self.is_indoors(spaces) and bool(self._joined.merge(*spaces))

    def through(self, seam: Seam, treads: list[Stroke], has_swings: bool) -> Iterator[Way]:
        ink, line = self.ink, seam.line
        if slides := is_sliding(ink, seam):
            line = line.part(0.25, 0.75)  # half of it is open at a time
        if slides and self._opens(seam):
            yield Way(Role.SLIDING, line.start, line.end)
        if slides or (not has_swings and _is_like_a_door(ink, seam)):
            if self.is_to_porch(seam.spaces):
                self.join(seam.spaces)  # it is asked about once
                yield Way(Role.TO_PORCH, line.start, line.end)
            elif self.paper in seam.spaces and not self.porches & set(seam.spaces):
                yield Way(Role.TO_OUTDOORS, line.start, line.end)
        elif self._is_between_parts(seam):
            step = top_step(ink, seam, treads)
            if step and self._opens(seam):
                yield Way(Role.STEP, step.start, step.end)

    def _is_between_parts(self, seam: Seam) -> bool:
        return self.is_indoors(seam.spaces) and not self._joined.connected(*seam.spaces)

    def _parts(self, seam: Seam) -> set[int]:
        return {self._joined[each] for each in seam.spaces}

    def _opens(self, seam: Seam) -> bool:
        """Only if no other seam may be the true way, so that a guess is never a short cut.

        A terrace has windows on it besides its door, and nobody's way out leads over it.
        """
        if not self._is_between_parts(seam):
            return False
        others = DisjointSet(self._joined)
        for other in (e for e in self.seams if e is not seam and self._is_between_parts(e)):
            others.merge(*self._parts(other))
        is_to_terrace = any(
            self.outlined[e] and self._joined.subset_size(e) == 1 for e in seam.spaces
        )
        return (is_to_terrace or not others.connected(*self._parts(seam))) and self.join(
            seam.spaces
        )

    def doubts(self) -> list[Seam]:
        """For each part that is cut off, its likeliest way in, and any gap that vies with that."""
        between = [each for each in self.seams if self._is_between_parts(each)]
        between.sort(key=lambda each: (not each.is_one_line, each.length))
        parts = [self._parts(each) for each in between]
        likeliest = [self.join(each.spaces) for each in between]
        chosen = {frozenset(each) for each in compress(parts, likeliest)}
        return [
            seam
            for seam, own, is_likeliest in zip(between, parts, likeliest, strict=True)
            if is_likeliest or (own in chosen and spans_a_gap(self.ink, seam))
        ]


def _is_like_a_door(ink: Ink, seam: Seam) -> bool:
    is_sized = seam.line.length * ink.cell <= WIDEST_PAIR
    return is_sized and spans_a_gap(ink, seam) and seam.is_one_line


def openings(ink: Ink, ways: list[Way]) -> Mask:
    """The ink that some of these ways are to be cleared of."""
    found = np.zeros_like(ink.mask)
    for role, at, to in ways:
        if role in (Role.SLIDING, Role.STEP):
            reach = ink.pixels(0.25 if role is Role.SLIDING else 0.07, 3)
            Stroke(at, (to - at) / abs(to - at), abs(to - at)).paint(found, reach)
    return found & ~ink.firm
