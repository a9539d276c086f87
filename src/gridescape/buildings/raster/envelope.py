"""Finds the doors and gaps in a building's outer wall. Any of them may be an exit, or not."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gridescape.buildings.masks import (
    Indices,
    among,
    cells_of,
    dilate_within,
    index,
    label,
    looked_up,
    patches,
    widened,
    window,
    within,
)
from gridescape.buildings.plan.building import Building, Floor
from gridescape.buildings.plan.editing import gap
from gridescape.buildings.plan.shapes import Bitmap, Picture
from gridescape.buildings.plan.things import Candidate, Door, Opening
from gridescape.buildings.raster.frame import Frame
from gridescape.buildings.raster.gaps import gap_at
from gridescape.buildings.raster.layout import frame_of
from gridescape.buildings.raster.outdoors import without_frame
from gridescape.buildings.raster.painting import cells_along, mask_of
from gridescape.buildings.raster.paper import open_paper
from gridescape.grid.arrays import Mask

DOOR, GAP = "a door in the outer wall", "a gap in the outer wall"
STRAY_DOORS = 0.2  # of all
BESIDE = (0.3, 0.6)  # m from a door, where its two sides are looked at
SMALLEST_WING = 0.03  # of the largest enclosed space; a smaller one is lettering or a symbol
SMALLEST_WALL = 0.12  # of the ink in the largest stroke, likewise
LONGEST_REMNANT = 2.0  # m
PIER = 0.75  # of its box, which a column or a short wall fills


class Gauge(NamedTuple):
    """The sizes to work at."""

    cell: float
    discs: tuple[float, ...]  # their radii
    narrowest: float  # gap


def with_candidates(plan: Building) -> Building:
    """Offer the openings in the outer wall of each floor that does not say where its ways out are.

    A door there becomes a candidate, and so is shut.
    """
    marked = {exit.floor for exit in plan.exits}
    floors = [
        floor
        for floor in plan.floors
        if floor.indoors is None and type(floor.walls) is not Bitmap and floor.name not in marked
    ]
    found, outer = [], set()
    for floor in floors:
        frame = frame_of(replace(plan, floors=(floor,)))
        doors = [door for door in plan.doors if door.floor == floor.name]
        whole = envelope = _Envelope(floor, frame, [*doors, *plan.candidates])
        if floor.fences and not isinstance(floor.walls, Bitmap):
            # A porch or a yard would hide the doors that lead to it.
            import shapely

            unfenced = replace(floor, walls=shapely.difference(floor.walls, floor.fences))
            envelope = _Envelope(unfenced, frame, [*doors, *plan.candidates])
            if sum(map(envelope.is_astray, doors)) > STRAY_DOORS * len(doors):
                envelope = whole  # those lines were the walls
        outer_doors = [door for door in doors if whole.holds(door) or envelope.holds(door)]
        outer.update(outer_doors)
        gaps = envelope.gaps() if envelope is whole else filter(whole.holds, envelope.gaps())
        known = [*outer_doors, *plan.candidates]
        openings = [*map(_offered, outer_doors), *(e for e in gaps if not _is_among(e, known))]
        found += sorted(openings, key=envelope.bearing)
    doors = [door for door in plan.doors if door not in outer]
    own = [each for each in plan.candidates if not _is_among(each, list(outer))]
    return replace(plan, doors=tuple(doors), candidates=(*found, *own))


class _Envelope:
    """One floor with its openings shut, and the paper around it."""

    def __init__(self, floor: Floor, frame: Frame, shut: list[Door | Candidate]) -> None:
        self.name, self.frame = floor.name, frame
        walls = mask_of(floor.walls, frame, unbroken=True)
        if isinstance(floor.walls, Picture):
            walls = _without_captions(without_frame(walls))
        for each in shut:
            if each.floor == floor.name and each.to:
                walls[index(cells_along(frame, floor.name, each.at, each.to))] = True
        if isinstance(floor.left_out, Bitmap):
            walls = _without_remnants(walls, mask_of(floor.left_out, frame), frame.cell)
        self.walls = np.pad(walls, 1)  # the edge of a sheet is paper
        self.gauge = _by_extent(walls) if isinstance(floor.walls, Picture) else _by_scale(frame)
        spaces, _ = label(~self.walls)
        rim, nothing = np.pad(np.zeros_like(walls), 1, constant_values=True), self.walls & False
        self.paper = open_paper(
            spaces == spaces[0, 0], nothing, rim, nothing, self.gauge.cell, self.gauge.discs
        )

    def holds(self, door: Door | Candidate) -> bool:
        return self._sides_on_paper(door) == 1

    def is_astray(self, door: Door) -> bool:
        return self._sides_on_paper(door) == 2

    def _sides_on_paper(self, door: Door | Candidate) -> int:
        if door.to is None or door.to == door.at:
            return 0
        along = np.subtract(door.to, door.at)
        across = np.outer(BESIDE, along[::-1] * (1, -1) / np.hypot(*along))
        sides = self.frame.to_places(door.at + along / 2 + np.array([across, -across])) + 1
        cells = np.floor(sides).astype(np.int64)
        is_paper = self.paper[tuple(np.moveaxis(cells % self.paper.shape, -1, 0))]
        return int((is_paper | ~within(self.paper.shape, cells)).any(axis=1).sum())

    def gaps(self) -> Iterator[Candidate]:
        spaces, count = label(~self.walls & ~self.paper)
        sizes = np.bincount(spaces.ravel(), minlength=2) * (np.arange(max(count + 1, 2)) > 0)
        large = np.flatnonzero(sizes > SMALLEST_WING * sizes.max()).astype(np.int32)
        inside = looked_up(among(count, large), spaces)
        for mouth in patches(dilate_within(self.paper, inside, 1) & inside):
            first, last = self._between_jambs(mouth)
            cells = float(np.hypot(*(last - first))) + 1
            if cells * self.gauge.cell >= self.gauge.narrowest:
                width = round(cells * self.frame.cell, 4)
                at, to = self.frame.to_metres(np.array([first, last]) - 0.5).round(4).tolist()
                yield Candidate(
                    floor=self.name, at=tuple(at), to=tuple(to), width=width, reason=GAP
                )

    def bearing(self, candidate: Candidate) -> float:
        """Orders openings clockwise from the lower left, so their numbers are easy to follow."""
        middle = np.add(candidate.at, candidate.to or candidate.at) / 2
        down, across = self.frame.to_places(middle) / self.frame.shape[1:] - 0.5
        return float(np.arctan2(across + down, across - down))

    def _between_jambs(self, mouth: Indices) -> tuple[Indices, Indices]:
        """The first and the last free cell across the gap."""
        first = mouth[np.square(mouth - mouth.mean(axis=0)).sum(axis=1).argmax()]
        last = mouth[np.square(mouth - first).sum(axis=1).argmax()]
        length = max(float(np.hypot(*(last - first))), 1)
        # To a search that takes the mouth for a metre wide, any scale is alike.
        chord = gap_at(self.walls, (first + last) / 2, 1 / length, length / 3, length / 2)
        if chord is None or chord.lengths[0] > 1.5 * length + 2:
            return first, last
        step = np.rint((chord.last - chord.first)[0] / chord.lengths[0]).astype(np.int64)
        return chord.first[0] + step, chord.last[0] - step


def _without_captions(ink: Mask) -> Mask:
    """Less the small strokes that lie clear of the large ones: titles, arrows and scale bars."""
    strokes, count = label(ink, corners=True)
    if not count:
        return ink
    sizes = np.bincount(strokes[ink])
    large = cells_of(looked_up(sizes >= SMALLEST_WALL * sizes.max(), strokes))
    _, box = window(ink.shape, large, 0)
    return looked_up(among(count, strokes[box][ink[box]]), strokes)


def _without_remnants(ink: Mask, left_out: Mask, cell: float) -> Mask:
    """Less the bold parts of furniture, so that a gap between two tables is no doorway."""
    strokes, count = label(ink, corners=True)
    is_remnant = among(count, strokes[widened(left_out) & ink])
    boxes = ndimage.find_objects(strokes)
    for number in np.flatnonzero(is_remnant[1:]) + 1:
        stroke = strokes[boxes[number - 1]] == number
        is_small = max(stroke.shape) * cell < LONGEST_REMNANT
        is_remnant[number] = is_small and stroke.mean() < PIER
    return ink & ~looked_up(is_remnant, strokes)


def _by_scale(frame: Frame) -> Gauge:
    return Gauge(frame.cell, (0.75, 1.5, 4.0), 0.55)


def _by_extent(walls: Mask) -> Gauge:
    """As if the ink were 80 m across, so that a picture has the same candidates at any scale."""
    ink = cells_of(walls)
    cell = 80 / (np.ptp(ink, axis=0).max() + 1) if len(ink) else 1.0
    return Gauge(cell, (1.0, 2.0, 4.0, 8.0, 14.0), max(0.6, 3 * cell))


def _is_among(mouth: Candidate, known: list[Opening]) -> bool:
    """One doorway may be found twice, as when its door stops short of a jamb and leaves a gap."""
    x, y = np.add(mouth.at, mouth.to or mouth.at) / 2
    return any(each.floor == mouth.floor and gap(each, (x, y)) <= BESIDE[0] for each in known)


def _offered(door: Door) -> Candidate:
    return Candidate(floor=door.floor, at=door.at, to=door.to, width=door.width, reason=DOOR)
