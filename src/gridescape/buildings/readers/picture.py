"""Plans as pictures, and as pages of a PDF."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Building, Source
from gridescape.buildings.plan.shapes import Picture
from gridescape.buildings.plan.things import Candidate, Door
from gridescape.buildings.readers.marks import marked_plan
from gridescape.buildings.readers.pictures.clutter import Clutter
from gridescape.buildings.readers.pictures.decoding import Scan, checked_crop, decoded, packed
from gridescape.buildings.readers.pictures.drafting.ways import Role
from gridescape.buildings.readers.pictures.image import read_scan

SEEN_THROUGH = (
    "Lettering, door swings, furniture and annotations are read as floor, so routes may cross "
    "furniture. `gridescape init` draws what was left out."
)
TREADS = "Evenly spaced lines are read as the treads of a stair, and so as floor."
GUESSED = "Where a room has one thing like a door and no other way in, that is read as a door."
REASONS = {
    Role.TO_PORCH: "a door to a porch or a balcony",
    Role.TO_OUTDOORS: "a door or a window in the outer wall",
}


def read(source: Source) -> Building:
    assert source.file
    if source.cell is None:
        source.file.stat()  # a missing file is the first thing to say
        name, unit = ("a PDF", "point") if source.ending == ".pdf" else ("an image", "pixel")
        raise PlanError(
            f"{name} needs a scale: give the metres that one {unit} stands for, as in --cell 0.05, "
            f"or two places in {unit}s and the metres between them, as in --scale 40,60,440,60,8. "
            "A TOML plan takes 'cell' or 'scale'; `gridescape init` draws a picture to measure on"
        )
    scan = scanned(source, source.cell)
    kinds, clutter = read_scan(scan, source.legend)
    plan = marked_plan([kinds], source, Picture, scan.cell, source.placement())
    return _with_clutter(plan, clutter) if clutter else plan


def scanned(source: Source, cell: float) -> Scan:
    """`cell` is the metres that a pixel stands for, or in a PDF a point."""
    assert source.file
    if source.ending == ".pdf":
        from gridescape.buildings.readers.pdf import rendered

        return rendered(source.file, cell, source.page, source.crop)
    image = decoded(source.file, source.page)
    if source.crop:
        left, bottom, right, top = checked_crop(source.crop, *image.size)
        image = image.crop((left, image.height - top, right, image.height - bottom))
    return Scan(packed(image), float(cell))


def _with_clutter(plan: Building, clutter: Clutter) -> Building:
    floor = plan.floors[0]
    assert isinstance(floor.walls, Picture)
    left_out = replace(floor.walls, mask=clutter.mask)

    def lines(*roles: Role) -> Iterator[dict[str, Any]]:
        for way in (each for each in clutter.ways if each.role in roles):
            ends = [[end.imag, end.real] for end in (way.at, way.to)]
            at, to = map(tuple, left_out.centres(np.array(ends)).round(4).tolist())
            yield {"floor": floor.name, "at": at, "to": to}

    doors = tuple(Door(**each) for each in lines(Role.DOOR, Role.SLIDING))
    candidates = tuple(
        Candidate(**each, reason=reason) for role, reason in REASONS.items() for each in lines(role)
    )
    doubts = tuple(each["at"] for each in lines(Role.DOUBT))
    notes = [SEEN_THROUGH if clutter.is_drafted else TREADS, *[GUESSED] * clutter.has_guesses]
    return replace(
        plan,
        floors=(replace(floor, left_out=left_out, doubts=doubts),),
        doors=doors,
        candidates=() if plan.exits else candidates,
        notes=tuple(notes),
    )
