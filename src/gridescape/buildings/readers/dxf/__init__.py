"""CAD drawings in DXF: walls, doors and stairs from their layers, blocks and shapes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely
from shapely import Geometry

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Building, Floor, Source, Stairwell
from gridescape.buildings.plan.placement import Placement
from gridescape.buildings.plan.things import NEXT_BELOW, Door, Numbered, Void
from gridescape.buildings.readers.dxf import remarks
from gridescape.buildings.readers.dxf.document import Document, open_document
from gridescape.buildings.readers.dxf.ink import Layer
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.parts import Part, floor_order
from gridescape.buildings.readers.dxf.segments import Segments, enclosed, joined, lines, outlined
from gridescape.buildings.readers.dxf.sheet import Drawing, Sheet
from gridescape.buildings.readers.dxf.units import stated_units
from gridescape.buildings.readers.walkable import walkable_plan


def read(source: Source) -> Building:
    drawing = _opened(source)
    if drawing.is_walkable:
        return _walkable(source, drawing.document, drawing.named)
    document, sheet = drawing.document, drawing.sheet(source.units)
    assert source.file
    numbers = floor_order(sheet.parts) if source.part is None else [source.part]
    parts = [_part(sheet, number) for number in numbers]
    names = [Numbered(f"Floor {number}") for number in range(1, len(parts) + 1)]
    placements = [Placement(tuple(part.shift.tolist())).then(source.placement()) for part in parts]
    floors: list[Floor] = []
    doors: list[Door] = []
    voids: list[Void] = []
    for level, (name, part, placement) in enumerate(zip(names, parts, placements, strict=True)):
        floor = _floor(sheet, part.region, placement, name, source)
        floors.append(replace(floor, elevation=level * source.height))
        doors += _doors(sheet, part.region, placement, name)
        voids += _voids(sheet, part.region, placement, name)
    return Building(
        name="",
        floors=tuple(floors),
        doors=tuple(doors),
        voids=tuple(voids),
        inputs=(source.file,),
        layers=tuple(sheet.layers),
        notes=tuple(remarks.notes(source, document, sheet)),
        warnings=tuple(remarks.warnings(sheet)),
        questions=tuple(remarks.questions(source, document, sheet)),
    )


def sheet_of(source: Source) -> Sheet | None:
    """How a drawing is understood; None for JuPedSim's, which leaves nothing to decide."""
    drawing = _opened(source)
    return None if drawing.is_walkable else drawing.sheet(source.units)


def _opened(source: Source) -> Drawing:
    assert source.file
    status = source.file.stat()
    stamp = status.st_mtime_ns, status.st_size, status.st_ino
    return _drawing(source.file.resolve(), stamp, tuple(source.layers.items()))


@lru_cache(1)  # a plan may name one file for each of its floors
def _drawing(path: Path, stamp: object, layers: tuple[tuple[str, str], ...]) -> Drawing:
    return Drawing(open_document(path), dict(layers))


def _part(sheet: Sheet, number: int) -> Part:
    if number == 0:
        return Part(shapely.union_all([part.region for part in sheet.parts]), np.zeros(2))
    if number > len(sheet.parts):
        raise PlanError(f"part: the drawing has {len(sheet.parts)}, so there is no part {number}")
    return sheet.parts[number - 1]


def _floor(
    sheet: Sheet, region: Geometry, placement: Placement, name: str, source: Source
) -> Floor:
    def placed(geometry: Geometry) -> Geometry:
        return shapely.transform(geometry, placement.to_plan)

    left, low, right, high = shapely.bounds(region)
    ends = sheet.left_out
    is_near = ((ends >= (left, low)) & (ends <= (right, high))).all(axis=(1, 2))
    return Floor(
        name=name,
        walls=placed(shapely.intersection(sheet.walls, region)),
        source=source,
        fences=placed(shapely.intersection(sheet.fences, region)),
        stairwells=tuple(
            Stairwell(placed(shape), width)
            for shape, width in sheet.stairwells
            if shapely.intersects(region, shape)
        ),
        left_out=placement.to_plan(ends[is_near]),
    )


def _doors(sheet: Sheet, region: Geometry, placement: Placement, floor: str) -> Iterator[Door]:
    for each in sheet.doorways:
        if shapely.intersects(region, each.cut):
            at, to = placement.to_plan([each.at, each.to]).round(4).tolist()
            yield Door(floor=floor, at=tuple(at), to=tuple(to), width=round(each.width, 2))


def _voids(sheet: Sheet, region: Geometry, placement: Placement, floor: str) -> Iterator[Void]:
    for each in shapely.get_parts(shapely.intersection(sheet.voids, region)):
        if each.area:
            shape = shapely.transform(each, placement.to_plan)
            x, y = shapely.get_coordinates(shape.point_on_surface())[0].round(4).tolist()
            yield Void(floor=floor, at=(x, y), shape=shape, over=NEXT_BELOW)


def _walkable(source: Source, document: Document, layers: Mapping[str, Layer | None]) -> Building:
    """JuPedSim works in metres, whatever the header says."""
    metres = stated_units(source.units or "m").metres

    def ink(*roles: Role) -> Segments:
        names = [name for name, layer in layers.items() if layer and layer.role in roles]
        return joined(some for pen, some in document.ink.items() if pen.layer in names) * metres

    barriers = ink(Role.OBSTACLE, Role.WALL)
    obstacles = [*enclosed(barriers), *lines(barriers)]
    area = outlined(ink(Role.WALKABLE))
    plan = walkable_plan(source, area, obstacles, enclosed(ink(Role.EXIT)))
    return replace(plan, layers=tuple(layers))
