"""Writes a first TOML plan around a user's drawings. What is a guess is left as a comment."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from string import Template
from typing import NamedTuple

import numpy as np

from gridescape.buildings.errors import PlanError, naming, printable
from gridescape.buildings.plan.building import Building, Source
from gridescape.buildings.plan.candidates import open_candidates, open_doubts
from gridescape.buildings.plan.shapes import Bitmap, corners_of
from gridescape.buildings.plan.stacking import stacked
from gridescape.buildings.plan.things import Numbered, Opening
from gridescape.buildings.planfile.drawings import NO_SCALE, STAND_IN, lacks_scale, read_part
from gridescape.buildings.readers import READERS, is_text
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.text import unknown_symbols
from gridescape.files import StrPath

MOST_COLORS = 12
NO_CELL = """\
# cell = ?  # REQUIRED: divide a known length in metres by its count of pixels
# Or give two points in pixels, as on the preview, and the metres between them:
# scale = { at = [?, ?], to = [?, ?], length = ? }"""
LEGEND = """
# In an image, dark is wall, green is exit and red is fire. A colour or a symbol can instead mean
# floor, wall, exit, person, fire, occupied, void, stair_up or stair_down.
# Floors meet where a stair_down lies over a stair_up.
# Each colour found is listed with how it is read now.
[legend]
"""
LAYERS = """
# Each layer is listed with how it is read now. It can instead hold wall, railing, window, door,
# opening (doors and windows), stair, void, or be set to ignore. In a name, * is any letters.
[layers]
"""
PART = "of the plans side by side, from the left; 0 reads them all as one floor"


class _Entry(NamedTuple):
    file: Path
    part: Building
    keys: str  # of its table, beyond the name and the file
    has_units: bool = True


class Starter(NamedTuple):
    text: str
    draft: Building  # as the text reads, with whatever it leaves open among its questions


def starter_plan(paths: Sequence[StrPath], folder: StrPath = ".", cell: float | None = None) -> str:
    """The text of a commented plan, to be saved in `folder`. Floors go from the ground up."""
    return start_plan(paths, folder, cell).text


def start_plan(
    paths: Sequence[StrPath],
    folder: StrPath,
    cell: float | None,
    units: str | None = None,
    page: int | None = None,
) -> Starter:
    if not paths:
        raise PlanError("name a drawing for each floor")
    files = list(map(Path, paths))
    floors: list[_Entry] = []
    layers: dict[str, str] = {}
    sources = [Source(file=path, cell=cell, units=units, page=page) for path in files]
    for source in sources:
        with naming(source.file):
            floors += _floors(source, layers)
    parts = [floor.part for floor in floors]
    draft = _stacked(printable(", ".join(path.name for path in files)), parts)
    x, y = corners_of(draft.floors[0].walls).mean(axis=0)
    text = Template(Path(__file__).with_name("starter.toml").read_text("utf-8")).substitute(
        scale=_scale(draft, cell),
        floors="\n".join(_floor_tables(floors, folder)),
        meanings=_legend(draft, sources) + _layers(layers.values()),
        candidates="".join(_candidate_tables(draft, all(each.has_units for each in floors))),
        doors="".join([*_doubt_tables(draft), *_rated_door_tables(draft)]),
        middle=f"[{x:.1f}, {y:.1f}]",
    )
    return Starter(text, draft)


def _floors(source: Source, layers: dict[str, str]) -> Iterator[_Entry]:
    """The entries under [[floors]] for one drawing. It adds a line for each of its `layers`."""
    path, sheet = source.file, None
    assert path
    if source.ending == ".dxf":
        from gridescape.buildings.readers.dxf import sheet_of
        from gridescape.buildings.readers.dxf.parts import floor_order

        sheet = sheet_of(source)
    if sheet is None:
        units = f"units = {_quoted(source.units)}\n" if source.units else ""
        page = f"page = {source.page}\n" if source.page else ""
        yield _Entry(path, read_part(source, draft=True), units + page)
        return
    for name, (role, why) in sheet.layers.items():
        layers.setdefault(name, f'# {_quoted(name)} = "{role}"{f"  # {why}" * bool(why)}\n')
    found = sheet.units
    keys = f'{"# " * (not found.is_shown)}units = "{found.name}"  # {found.evidence}\n'
    source = replace(source, units=found.name) if found.is_shown else source
    for number in floor_order(sheet.parts) if len(sheet.parts) > 1 else [None]:
        part = read_part(replace(source, part=number))
        yield _Entry(
            path, part, keys + f"part = {number}  # {PART}\n" * (number is not None), found.is_shown
        )


def _stacked(name: str, parts: Sequence[Building]) -> Building:
    try:
        return stacked(name, parts)
    except PlanError as error:  # a stair may meet its other end once the plan is filled in
        unjoined = [
            replace(
                part, floors=tuple(replace(f, stairs_up=(), stairs_down=()) for f in part.floors)
            )
            for part in parts
        ]
        draft = stacked(name, unjoined)
        return replace(draft, questions=(*draft.questions, str(error)))


def _has_bitmap(draft: Building) -> bool:
    """Is any floor made of symbols or pixels?"""
    endings = {floor.source.ending for floor in draft.floors}
    is_bitmap = any(isinstance(floor.walls, Bitmap) for floor in draft.floors)
    return is_bitmap and not all(READERS.get(each) in ("ifc", "fds") for each in endings)


def _scale(draft: Building, cell: float | None) -> str:
    if cell is not None:
        line = f"cell = {cell:.10g}"
    elif NO_SCALE in draft.questions:
        line = NO_CELL
    elif _has_bitmap(draft):
        line = "# cell = 1  # for text; a ROS map states its own"
    else:
        return ""
    return f"\n# Metres for each pixel or symbol.\n{line}\n"


def _floor_tables(entries: Sequence[_Entry], folder: StrPath) -> Iterator[str]:
    from gridescape.buildings.planfile.writing import relative_name

    floors = 0
    for file, part, keys, _ in entries:
        floors += len(part.floors)
        is_unnamed = len(part.floors) == 1 and isinstance(part.floors[0].name, Numbered)
        name = f'name = "Floor {floors}"\n' * is_unnamed
        yield f"[[floors]]\n{name}file = {_quoted(relative_name(file, folder))}\n{keys}"


def _legend(draft: Building, sources: Sequence[Source]) -> str:
    symbols = dict.fromkeys(chain(*map(unknown_symbols, filter(is_text, sources))))
    colors = _colors([each for each in sources if lacks_scale(replace(each, cell=None))])
    lines = [*(f'{_quoted(symbol)} = "?"\n' for symbol in symbols), *colors]
    return LEGEND + "".join(lines) if _has_bitmap(draft) else ""


def _layers(lines: Collection[str]) -> str:
    return LAYERS + "".join(lines) if lines else ""


def _candidate_tables(draft: Building, has_units: bool) -> Iterator[str]:
    """By place where that is known, which stays right if the drawing is read another way."""
    for number, each in open_candidates(draft).items():
        yield f"\n# Candidate {number}, {printable(each.reason or 'in doubt')}. If it is an exit:\n"
        yield "# [[exits]]\n"
        if NO_SCALE in draft.questions or not has_units:
            yield f"# candidate = {number}\n"
            continue
        yield from _place_keys(draft, each)


def _doubt_tables(draft: Building) -> Iterator[str]:
    for door in open_doubts(draft):
        yield "\n# Only a thin line parts two spaces here. If people can cross it:\n# [[doors]]\n"
        yield from _place_keys(draft, door)


def _rated_door_tables(draft: Building) -> Iterator[str]:
    for door in (each for each in draft.doors if each.rating):
        yield f"\n# {printable(door.name)} has a fire rating. If it is kept shut:\n# [[doors]]\n"
        yield from _place_keys(draft, door)
        yield f"# holds_fire = {door.rating:g}\n"


def _place_keys(draft: Building, opening: Opening) -> Iterator[str]:
    if len(draft.floors) > 1:
        yield f"# floor = {_quoted(opening.floor)}\n"
    x, y = np.add(opening.at, opening.to or opening.at) / 2
    yield f"# at = [{x:.2f}, {y:.2f}]\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _colors(images: Sequence[Source]) -> Iterator[str]:
    """A line of the legend for each colour that marks something, with its present meaning."""
    if not images:
        return
    from gridescape.buildings.readers.picture import scanned
    from gridescape.buildings.readers.pictures.colors import (
        COLORFUL,
        TOLERANCE,
        by_look,
        channels,
        is_among,
    )

    areas: Counter[int] = Counter()
    for source in images:
        with naming(source.file):
            pixels = scanned(source, source.cell or STAND_IN).pixels
        inner = pixels[1:-1, 1:-1]  # a blurred edge has no pixel that is like those around it
        sides = (pixels[:-2, 1:-1], pixels[2:, 1:-1], pixels[1:-1, :-2], pixels[1:-1, 2:])
        solid = inner[np.logical_and.reduce([inner == side for side in sides])]
        colors, counts = np.unique(solid, return_counts=True)
        is_mark = np.ptp(channels(colors), axis=1) >= COLORFUL
        areas.update(dict(zip(colors[is_mark].tolist(), counts[is_mark].tolist(), strict=True)))
    listed = np.empty((0, 3), np.int16)
    for color, _ in areas.most_common():
        rgb = channels(np.array([color], np.uint32))
        if not is_among(rgb, listed, TOLERANCE).any():
            listed, kind = np.vstack([listed, rgb]), Kind(by_look(rgb)[0]).name.lower()
            yield f'# "#{bytes(rgb[0].tolist()).hex()}" = "{kind}"\n'
        if len(listed) == MOST_COLORS:
            return
