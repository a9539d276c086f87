"""The drawings of a plan that is being edited: adding them, and showing them."""

import re
import tomllib
from collections.abc import Sequence
from io import BytesIO
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from gridescape.buildings import Floor, PlanError, starter_plan
from gridescape.buildings.plan.building import Source
from gridescape.buildings.plan.placement import Positions
from gridescape.buildings.plan.shapes import Picture
from gridescape.buildings.planfile.writing import relative_name
from gridescape.buildings.readers import PAGED, PICTURES, READERS
from gridescape.editor.document import Document, Keys, update
from gridescape.editor.floors import is_picture

NAME_OTHER_FILES = (".toml", ".yaml", ".yml", ".smv")
LARGEST_BACKDROP = 3000  # pixels along a side


def with_drawings(text: str, paths: Sequence[Path], folder: Path) -> str:
    """A plan's text with more floors on top."""
    document = Document(text or "version = 1\n")
    update(document.top, {"name": document.top.get("name", paths[0].stem[:200])})
    if shared := {
        key: document.top.pop(key).unwrap() for key in ("cell", "scale") if key in document.top
    }:
        for entry in document.entries("floors"):  # so that a new picture is asked for its own
            update(entry, {} if {"cell", "scale"} & entry.keys() else shared)
    for floor in (floor for path in paths for floor in _floors(path, folder)):
        if "name" in floor:
            taken = [str(each.get("name")) for each in document.entries("floors")]
            names = (f"Floor {n}" for n in count(len(taken) + 1))
            floor["name"] = next(name for name in names if name not in taken)
        document.add("floors", floor)
    return document.text()


def _floors(path: Path, folder: Path) -> list[Keys]:
    """Units are left out, so that the page asks about any that are in doubt."""
    if (ending := path.suffix.lower()) in PICTURES:
        page = 1 if ending in PAGED else None
        return [{"name": "", "file": relative_name(path, folder), "page": page}]
    found = tomllib.loads(starter_plan([path], folder))
    return [floor | {"units": None} for floor in found["floors"]]


def stored(folder: Path, name: str, content: bytes) -> tuple[Path, bool]:
    """Keep an uploaded drawing under a name that no other file has. Say whether it is new."""
    path = Path(re.sub(r"[^\w .()+,-]", "_", name)[-100:].lstrip(". "))
    ending = path.suffix.lower()
    if ending in NAME_OTHER_FILES:
        raise PlanError(f"a {ending} file names other files; open it with `gridescape edit FILE`")
    if ending not in (*READERS, ".txt", ".csv", ".dwg"):
        raise PlanError(f"{path.name}: expected a picture, or a PDF, DXF, IFC or text file")
    for number in count(1):
        target = folder / f"{path.stem}{f'-{number}' * (number > 1)}{path.suffix}"
        try:
            with target.open("xb") as stream:
                stream.write(content)
            return target, True
        except FileExistsError:
            if target.is_file() and not target.is_symlink() and target.read_bytes() == content:
                return target, False
    raise AssertionError


def backdrop_corners(floor: Floor) -> Positions | None:
    """Anticlockwise from the lower left; None if the walls are all that there is to see."""
    if isinstance(floor.walls, Picture) and is_picture(floor):
        return floor.walls.corners
    if not isinstance(floor.left_out, np.ndarray) or not len(floor.left_out):
        return None
    (left, low), (right, high) = (
        floor.left_out.min(axis=(0, 1)),
        floor.left_out.max(axis=(0, 1)) + 0.1,
    )
    return np.array([(left, low), (right, low), (right, high), (left, high)])


def backdrop(floor: Floor) -> bytes:
    """The drawing itself, or the lines of it that were not read, as PNG."""
    if (corners := backdrop_corners(floor)) is None:
        raise PlanError("this floor has no drawing to show")
    lines = floor.left_out
    image = _lines(lines, corners) if isinstance(lines, np.ndarray) else _picture(floor.source)
    image.save(stream := BytesIO(), "png", compress_level=1)
    return stream.getvalue()


def _picture(source: Source) -> Image.Image:
    from gridescape.buildings.readers.picture import scanned
    from gridescape.buildings.readers.pictures.colors import channels

    if source.file and source.ending == ".pdf":
        from gridescape.buildings.readers.pdf import shown

        return shown(source.file, LARGEST_BACKDROP, source.page, source.crop)
    pixels = scanned(source, source.cell or 0).pixels
    image = Image.fromarray(channels(pixels.ravel()).astype(np.uint8).reshape(*pixels.shape, 3))
    image.thumbnail((LARGEST_BACKDROP,) * 2)
    return image


def _lines(ends: Positions, corners: Positions) -> Image.Image:
    per_metre = LARGEST_BACKDROP / np.ptp(corners, axis=0).max()
    width, height = np.ceil(np.ptp(corners, axis=0) * per_metre).astype(int).tolist()
    pen = ImageDraw.Draw(image := Image.new("L", (width, height), 255))
    for line in ((ends - corners[3]) * (per_metre, -per_metre)).reshape(-1, 4).tolist():
        pen.line(line, fill=0, width=2)
    return image
