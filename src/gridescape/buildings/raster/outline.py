"""How a plan's spaces are read, before it is settled which candidates are exits."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.masks import label
from gridescape.buildings.plan.building import Building
from gridescape.buildings.plan.candidates import exit_for, open_candidates, with_confirmed
from gridescape.buildings.raster.envelope import GAP
from gridescape.buildings.raster.frame import Frame
from gridescape.buildings.raster.layout import frame_of
from gridescape.buildings.raster.painting import mask_of
from gridescape.buildings.raster.site import Site, survey
from gridescape.grid.arrays import Mask


class Outline(NamedTuple):
    """Each mask has the frame's shape."""

    frame: Frame
    walls: Mask
    floor: Mask
    sealed: Mask
    outdoors: Mask
    question: str | None = None  # why the spaces could not be sorted


def outline_of(building: Building) -> Outline:
    """As it would be if every candidate were an exit, so that the space behind each is floor."""
    try:
        site = _with_candidates_open(building)
    except PlanError as error:
        frame = frame_of(building)
        walls = np.stack([mask_of(each.walls, frame, unbroken=True) for each in building.floors])
        nothing = np.zeros_like(walls)
        return Outline(frame, walls, nothing, nothing, nothing, str(error))
    floor, sealed = site.floor.copy(), site.sealed.copy()
    for level in np.flatnonzero(sealed.any(axis=(1, 2)) & ~floor.any(axis=(1, 2))):
        spaces, _ = label(sealed[level])  # no way in is known, so the largest stands for the floor
        floor[level] = spaces == np.bincount(spaces[sealed[level]]).argmax()
    return Outline(site.frame, site.walls, floor, sealed & ~floor, site.outdoors)


def _with_candidates_open(building: Building) -> Site:
    """A gap may lie between two lines out on the paper. Nobody placed it, so it is no fault."""

    def surveyed(numbers: Iterable[int]) -> Site:
        exits = [exit_for(building, number) for number in numbers]
        return survey(with_confirmed(building, exits), building.scenario.people)

    candidates = open_candidates(building)
    doors = [number for number, each in candidates.items() if each.reason != GAP]
    try:
        return surveyed(candidates)
    except PlanError:
        if len(doors) == len(candidates):
            raise
        return surveyed(doors)
