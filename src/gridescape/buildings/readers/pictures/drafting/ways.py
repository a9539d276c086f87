"""Settles what joins the spaces of a drawing once its walls are known, and what may lead out."""

from collections import Counter
from enum import Enum, auto
from math import sqrt
from typing import NamedTuple

import numpy as np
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
from gridescape.buildings.readers.pictures.patches import Mask

SMALLEST = 1.5  # m², of a space that people use
THICK_SHARE = 0.7  # of all walls
OPEN_SIDES = 1.2  # of a porch's four, that are only outlined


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
    floor = _Floor(ink, walls, hollows, shut)
    for swing in swings:
        floor.join(floor.beside(swing))
    ways += [Way(Role.TO_PORCH, *line) for line, e in doors if floor.is_to_porch(floor.beside(e))]
    for seam in floor.seams:
        ways += floor.through(seam, treads, has_swings=bool(swings))
    likeliest = sorted(floor.seams, key=lambda e: (not e.is_one_line, e.length))
    return ways + [Way(Role.DOUBT, e.middle, e.middle) for e in likeliest if floor.join(e.spaces)]


class _Floor:
    """Its spaces with the doors shut, and which of them are known to be joined."""

    def __init__(self, ink: Ink, walls: Mask, hollows: Mask, shut: Mask) -> None:
        labels, count = label(free := ~walls & ~hollows & ~shut)
        areas = np.bincount(labels.ravel()) * ink.cell**2
        is_used = among(count, labels[opened(free, ink.pixels(NARROWEST_ROOM))]) & (
            areas >= SMALLEST
        )
        is_used[labels[0, 0]] = True
        self.ink, self.paper, self.labels = ink, int(labels[0, 0]), labels * is_used.take(labels)
        self.seams = find_seams(ink, self.labels, walls, shut)
        self._joined = DisjointSet(np.flatnonzero(is_used).tolist())
        outlined: Counter[int] = Counter()
        for seam in (each for each in self.seams if self.paper in each.spaces):
            if seam.is_one_line or not spans_a_gap(ink, seam):
                outlined[sum(seam.spaces) - self.paper] += round(seam.length)
        self.porches = {
            n for n in outlined if outlined[n] * ink.cell >= OPEN_SIDES * sqrt(areas[n])
        }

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

    def through(self, seam: Seam, treads: list[Stroke], has_swings: bool) -> list[Way]:
        """Only the one way into a space is opened, so that no guess is a short cut."""
        ink, line, found = self.ink, seam.line, []
        if slides := is_sliding(ink, seam):  # of which half is open at a time
            line = Stroke(
                line.start + line.heading * line.length / 4, line.heading, line.length / 2
            )
        ends = line.start, line.reversed().start
        if slides and self.join(seam.spaces):
            found.append(Way(Role.SLIDING, *ends))
        if slides or (not has_swings and _is_like_a_door(ink, seam)):
            if self.is_to_porch(seam.spaces):
                self.join(seam.spaces)  # it is asked about once
                found.append(Way(Role.TO_PORCH, *ends))
            elif self.paper in seam.spaces and not self.porches & set(seam.spaces):
                found.append(Way(Role.TO_OUTDOORS, *ends))
        elif (step := top_step(ink, seam, treads)) and self.join(seam.spaces):
            found.append(Way(Role.STEP, step.start, step.reversed().start))
        return found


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
