"""Opens a DXF file, and turns its model space into straight segments, with blocks unfolded."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridescape.buildings.errors import PlanError, needing_extra
from gridescape.buildings.readers import SAVE_AS_DXF
from gridescape.buildings.readers.dxf.layers import Role, block_role
from gridescape.buildings.readers.dxf.segments import Segments
from gridescape.grid.arrays import Field, Mask

with needing_extra("dxf"):
    from ezdxf.document import Drawing
    from ezdxf.filemanagement import dxf_stream_info, read, readfile
    from ezdxf.lldxf.const import DXF12, DXFError
    from ezdxf.lldxf.validator import is_binary_dxf_file, is_dxf_stream
    from ezdxf.path import make_path
    from ezdxf.protocols import SupportsVirtualEntities, virtual_entities
    from ezdxf.render.mesh import MeshBuilder
    from ezdxf.render.trace import TraceBuilder

MAX_BYTES = 200_000_000
MAX_NESTING = 32
MAX_SEGMENTS = 5_000_000
LARGEST_SYMBOL = 300  # segments; a larger block may be a whole floor, whatever its name
SAG = 0.002  # of a curve's size, by which its segments may miss it
CURVES = {"ARC", "CIRCLE", "ELLIPSE", "SPLINE", "HATCH", "MPOLYGON", "SOLID", "TRACE", "3DFACE"}
TEXTS = {"TEXT", "MTEXT"}
ANNOTATIONS = {
    *("DIMENSION", "ARC_DIMENSION", "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER"),
    *("ATTDEF", "ATTRIB", "TOLERANCE", "ACAD_TABLE", "POINT", "RAY", "XLINE", "WIPEOUT"),
    *("VIEWPORT", "LIGHT", "SHAPE"),
}
PICTURES = {"IMAGE", "PDFUNDERLAY", "DWFUNDERLAY", "DGNUNDERLAY", "OLE2FRAME"}
REFERENCE, MISSING = "external reference", "missing block"
SOMEWHERE = np.zeros((1, 2, 3))  # stands for a thing that is unread, so that blocks pass it on

logging.getLogger("ezdxf").addHandler(logging.NullHandler())


class Pen(NamedTuple):
    layer: str
    block: Role | None = None  # what the name of its block says that it is
    dashed: bool = False
    unread: str = ""  # the kind of thing, if it has no lines


class Label(NamedTuple):
    """A text, or the name of a block."""

    words: str
    at: tuple[float, float]


@dataclass
class Document:
    """In the drawing's own units."""

    ink: dict[Pen, Segments] = field(default_factory=dict)
    heights: dict[Pen, Field] = field(default_factory=dict)  # of its segments; see `_heights`
    labels: list[Label] = field(default_factory=list)  # those of the model space itself
    hidden: set[str] = field(default_factory=set)  # layers
    unread: Counter[tuple[str, str]] = field(default_factory=Counter)  # by layer and kind
    references: set[str] = field(default_factory=set)  # to other files, which are not opened
    units: int = 0  # the header's code for them


def open_document(path: Path) -> Document:
    with path.open("rb") as stream:
        start = stream.read(4)
    if not start:
        raise PlanError("the file is empty")
    if start == b"AC10":
        raise PlanError(SAVE_AS_DXF)
    if path.stat().st_size > MAX_BYTES:
        raise PlanError(f"the file is larger than {MAX_BYTES:,} bytes, which is the limit")
    try:
        return _Unfolder(_loaded(path)).unfolded()
    except (PlanError, MemoryError, OSError):
        raise
    except Exception as error:  # ezdxf raises many kinds
        cause = str(error).strip() or "it ends too soon"
        raise PlanError(f"the DXF file is damaged or cut short: {cause:.200}") from None


class _Trimmed(TextIOWrapper):
    """Some programs pad their lines with spaces, which ezdxf would take as part of each word."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = super().readline(size)
        return line and line.rstrip(" \t\n").removeprefix("\ufeff") + "\n"


def _loaded(path: Path) -> Drawing:
    if is_binary_dxf_file(str(path)):
        return readfile(path)
    with _Trimmed(path.open("rb"), "utf-8", "surrogateescape") as stream:
        if not is_dxf_stream(stream):
            raise PlanError("this is not a DXF file")
        stream.seek(0)
        encoding = dxf_stream_info(stream).encoding
    with _Trimmed(path.open("rb"), encoding, "surrogateescape") as stream:
        return read(stream)


class _Unfolder:
    """Each block is flattened once, however often it is inserted."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self.document = drawing, Document()
        self.blocks: dict[str, dict[Pen, Segments]] = {}
        self.made = 0  # segments, in blocks and out of them
        self.layers = {layer.dxf.name.casefold(): layer for layer in drawing.layers}
        self.dashed = {
            each.dxf.name.casefold()
            for each in drawing.linetypes
            if len(each.simplified_line_pattern()) > 1
        }

    def unfolded(self) -> Document:
        document, model = self.document, self.drawing.modelspace()
        for pen, segments in self._ink(model, ()).items():
            if not (np.abs(segments) < 1e15).all():
                raise PlanError(
                    f"the DXF file is damaged: layer {pen.layer!r:.80} has no real place"
                )
            flat = segments[..., :2]
            # Ends that differ by rounding alone may be one point in other units.
            is_dot = np.asarray(np.isclose(flat[:, 0], flat[:, 1], rtol=1e-14, atol=0).all(axis=1))
            if pen.unread:
                document.unread[pen.layer, pen.unread] += len(flat)
            elif len(flat := flat[~is_dot]):
                document.ink[pen] = flat
                document.heights[pen] = _heights(segments, is_dot)[~is_dot]
        document.labels = list(_labels(model))
        document.hidden = {
            layer.dxf.name for layer in self.layers.values() if layer.is_off() or layer.is_frozen()
        }
        # For the oldest version, which has no units, ezdxf makes some up.
        document.units = self.drawing.units if self.drawing.dxfversion > DXF12 else 0
        return document

    def _ink(self, entities: Iterable[Any], within: tuple[str, ...]) -> dict[Pen, Segments]:
        parts: defaultdict[Pen, list[Segments]] = defaultdict(list)
        for entity in entities:
            for pen, segments in self._drawn(entity, within):
                parts[pen].append(segments)
        return {pen: np.concatenate(some) for pen, some in parts.items()}

    def _drawn(self, entity: Any, within: tuple[str, ...]) -> Iterator[tuple[Pen, Segments]]:
        kind = entity.dxftype()
        if kind in TEXTS or kind in ANNOTATIONS or _attribute(entity, "invisible", 0):
            return
        pen = self._pen(entity)
        if kind == "INSERT":
            yield from self._inserted(entity, pen, within)
        elif kind in PICTURES:
            self.document.references.add("a picture")
        elif (strokes := _if_sound(_strokes, entity)) is not None:
            for points in filter(len, strokes):
                self._count(len(points))
                yield pen, np.stack([points[:-1], points[1:]], axis=1)
        elif pieces := _if_sound(_pieces, entity):
            yield from self._inherited(self._ink(pieces, _deeper(within, kind)), pen, None)
        else:
            yield pen._replace(unread=kind), SOMEWHERE

    def _pen(self, entity: Any) -> Pen:
        name, linetype = _attribute(entity, "layer", "0"), _attribute(entity, "linetype", "BYLAYER")
        if layer := self.layers.get(name.casefold()):
            name = layer.dxf.name
            linetype = layer.dxf.linetype if linetype.upper() == "BYLAYER" else linetype
        return Pen(name, None, linetype.casefold() in self.dashed)

    def _inserted(
        self, insert: Any, pen: Pen, within: tuple[str, ...]
    ) -> Iterator[tuple[Pen, Segments]]:
        name, block = insert.dxf.name, insert.block()
        if block is None:
            yield pen._replace(unread=MISSING), SOMEWHERE
            return
        if block.block.is_xref or block.block.is_xref_overlay:
            self.document.references.add(name)
            yield pen._replace(unread=REFERENCE), SOMEWHERE
        if name not in self.blocks:
            self.blocks[name] = self._ink(block, _deeper(within, name))
        ink = self.blocks[name]
        size = sum(map(len, ink.values()))
        self._count(insert.mcount * (1 + size))
        role = block_role(name) if size <= LARGEST_SYMBOL else None
        for each in insert.multi_insert() if insert.mcount > 1 else [insert]:
            matrix = np.reshape(list(each.matrix44()), (4, 4))
            placed = {own: some @ matrix[:3, :3] + matrix[3, :3] for own, some in ink.items()}
            yield from self._inherited(placed, pen, role)

    def _inherited(
        self, ink: dict[Pen, Segments], outer: Pen, role: Role | None
    ) -> Iterator[tuple[Pen, Segments]]:
        """Layer 0 in a block is the layer that it is put on. A frozen layer hides all of it."""
        layer = self.layers.get(outer.layer.casefold())
        is_frozen = layer is not None and layer.is_frozen()
        for pen, segments in ink.items():
            name = outer.layer if pen.layer == "0" or is_frozen else pen.layer
            yield pen._replace(layer=name, block=pen.block or role), segments

    def _count(self, segments: int) -> None:
        self.made += segments
        if self.made > MAX_SEGMENTS:
            raise PlanError(
                f"with its blocks unfolded, the drawing has over {MAX_SEGMENTS:,} lines, "
                "which is the limit; save the floor plans in a file of their own"
            )


def _heights(segments: Segments, is_upright: Mask) -> Field:
    """Of the level lines that a wall may stand on. The others, such as its top, have NaN."""
    low, high = np.sort(segments[..., 2].round(3), axis=1).T
    tops = np.setdiff1d(high[is_upright & (low < high)], low[is_upright & (low < high)])
    return np.where((low == high) & ~np.isin(high, tops), low, np.nan)


def _deeper(within: tuple[str, ...], name: str) -> tuple[str, ...]:
    if name in within:
        raise PlanError(f"the block {name!r:.80} contains itself")
    if len(within) >= MAX_NESTING:
        raise PlanError(f"blocks are nested over {MAX_NESTING} deep, which is the limit")
    return (*within, name)


def _attribute(entity: Any, key: str, usual: Any) -> Any:
    """Also of the kinds of entity that ezdxf merely stores."""
    if hasattr(entity, "graphic_properties") and not entity.dxf.is_supported(key):
        return entity.graphic_properties().get(key, usual)
    return entity.dxf.get(key, usual)


def _if_sound(convert: Callable[[Any], list[Any] | None], entity: Any) -> list[Any] | None:
    """One faulty entity need not spoil a drawing. It counts among those that are unread."""
    try:
        return convert(entity)
    except (DXFError, ValueError, ArithmeticError, IndexError):
        return None


def _strokes(entity: Any) -> list[Segments] | None:
    """The points along each of its lines; None if it is not made of lines."""
    kind = entity.dxftype()
    if kind == "LINE":
        return [np.array([entity.dxf.start.xyz, entity.dxf.end.xyz])]
    if kind == "MESH":
        return _rings(MeshBuilder.from_mesh(entity).faces_as_vertices())
    is_flat = kind == "LWPOLYLINE" or (kind == "POLYLINE" and entity.is_2d_polyline)
    if not (is_flat or kind in CURVES or (kind == "POLYLINE" and entity.is_3d_polyline)):
        return None
    strokes = []
    for path in make_path(entity).sub_paths():
        size = np.ptp([point.xyz for point in path.control_vertices()] or [0], axis=0).max()
        if 0 < size < 1e15:
            strokes.append(np.array([point.xyz for point in path.flattening(SAG * size)]))
    if is_flat and entity.has_width and strokes:
        faces = TraceBuilder.from_polyline(entity, segments=16).faces_wcs(entity.ocs(), 0)
        strokes += _rings(faces)
    return strokes


def _rings(faces: Iterable[Any]) -> list[Segments]:
    return [np.array([point.xyz for point in (*face, face[0])]) for face in faces]


def _pieces(entity: Any) -> list[Any]:
    """What a multiline, a polyface or another program's own entity looks like."""
    if entity.dxftype() == "POLYLINE":
        return list(entity.virtual_entities())
    return list(virtual_entities(entity)) if isinstance(entity, SupportsVirtualEntities) else []


def _labels(model: Iterable[Any]) -> Iterator[Label]:
    for entity in model:
        if (kind := entity.dxftype()) in TEXTS:
            x, y, _ = entity.dxf.insert
            yield Label(entity.plain_text(), (x, y))
        elif kind == "INSERT":
            x, y, _ = entity.ocs().to_wcs(entity.dxf.insert)
            yield Label(entity.dxf.name, (x, y))
