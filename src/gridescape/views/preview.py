"""A picture of how a plan's drawings were read, with its candidate exits numbered."""

from collections.abc import Iterable
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np

from gridescape.buildings import Building, Floor, open_candidates
from gridescape.buildings.errors import needing_extra
from gridescape.buildings.plan.candidates import open_doubts
from gridescape.buildings.plan.placement import Positions
from gridescape.buildings.plan.shapes import Bitmap, Shape
from gridescape.buildings.plan.things import Opening
from gridescape.buildings.planfile.drawings import NO_SCALE, STAND_IN
from gridescape.buildings.raster.coarse import pooled
from gridescape.buildings.raster.outline import Outline, outline_of
from gridescape.buildings.raster.painting import mask_of
from gridescape.files import StrPath, replacing
from gridescape.views.scenes import palette

with needing_extra():
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.transforms import Affine2D

    from gridescape.views.poster import house_style

DPI = 120
WIDTH, TALLEST, SMALLEST = 14.0, 10.0, 6.0  # inches: of the page, and of a floor
LARGEST_IMAGE = 1500  # cells along a side
MOST_FLOORS, MOST_NUMBERED = 40, 150
CANDIDATE, DOOR, STAIR = "#d9480f", palette.BLUES[-1], palette.PURPLES[-1]
# Each is painted over those before it.
GROUND = {
    "No floor": "#c9ccd2",
    "Outdoors": palette.PAPER,
    "Floor": palette.BLUES[0],
    "Sealed": palette.SEALED,
    "Wall": palette.INK,
}
LEFT_OUT = "#8d94a166"
MARKS = {
    "Left out": LEFT_OUT,
    "Door": DOOR,
    "Stair": STAIR,
    "Exit": palette.WAY_OUT,
    "Candidate exit": CANDIDATE,
}


class _Panel(NamedTuple):
    axes: Axes
    floor: Floor
    per_metre: float  # of the axes' unit


def write_preview(building: Building, path: StrPath, outline: Outline | None = None) -> None:
    """Draw each floor as PNG. Until a picture has its scale, the axes count its pixels."""
    outline = outline or outline_of(building)
    with house_style(), replacing(path, building.inputs) as stream:
        figure = _figure(building, outline)
        figure.savefig(stream, format="png", pil_kwargs={"compress_level": 4})


def _figure(building: Building, outline: Outline) -> Figure:
    floors, is_scaled = building.floors[:MOST_FLOORS], NO_SCALE not in building.questions
    left, right, low, high = outline.frame.extent
    shape = min(max((high - low) / (right - left), 0.15), 4)
    abreast = min(len(floors), 1 if len(floors) * shape < 1.3 else int(WIDTH // SMALLEST))
    lines = ceil(len(floors) / abreast)
    height = lines * (min(WIDTH / abreast * shape, TALLEST) + 0.9) + 1.1
    figure = Figure(figsize=(WIDTH, height), dpi=DPI, layout="constrained")
    heading = f"How {building.name:.100} was read"
    if len(floors) < len(building.floors):
        heading += f": the lowest {len(floors)} floors"
    figure.suptitle("\n".join([heading, *wrap(outline.question or "", 140)]), size=13)
    for level, floor in enumerate(floors):
        axes = figure.add_subplot(lines, abreast, level + 1, aspect="equal")
        panel = _Panel(axes, floor, 1 if is_scaled else 1 / STAND_IN)
        _draw_ground(panel, outline, level)
        _draw_things(panel, building)
        unit = "m" if is_scaled else "pixels"
        axes.set(title=f"{floor.name:.80}", xlabel=f"x, {unit}", ylabel=f"y, {unit}")
    key = [Patch(fc=color, ec=palette.MUTED, label=name) for name, color in GROUND.items()]
    lines_key = [Line2D([], [], color=color, lw=4, label=name) for name, color in MARKS.items()]
    figure.legend(handles=[*key, *lines_key], loc="outside lower center", ncols=10, frameon=False)
    return figure


def _draw_ground(panel: _Panel, outline: Outline, level: int) -> None:
    frame, kinds = outline.frame, np.zeros(outline.frame.shape[1:], np.uint8)
    colors = list(GROUND.values())
    for kind, mask in enumerate(
        [outline.outdoors, outline.floor, outline.sealed, outline.walls], 1
    ):
        kinds[mask[level]] = kind
    if isinstance(left_out := panel.floor.left_out, Bitmap):
        kinds[outline.walls[level]] += 1
        kinds[mask_of(left_out, frame) & ~outline.walls[level]] = len(GROUND) - 1
        colors.insert(-1, LEFT_OUT[:7])
    factor = ceil(max(kinds.shape) / LARGEST_IMAGE)  # shrunk here, so that no thin wall is lost
    kinds, frame = pooled(np.maximum, kinds, factor, 0), frame.coarsened(factor)
    placed = Affine2D().rotate_deg(frame.placement.rotation).translate(*frame.placement.origin)
    panel.axes.imshow(
        palette.rgb(colors)[kinds],
        extent=(0, frame.columns * frame.cell, 0, frame.rows * frame.cell),
        transform=placed.scale(panel.per_metre) + panel.axes.transData,
    )
    left, right, low, high = np.multiply(frame.extent, panel.per_metre)
    margin = 0.04 * max(right - left, high - low)
    panel.axes.set(xlim=(left - margin, right + margin), ylim=(low - margin, high + margin))
    panel.axes.set_facecolor(palette.PAPER)
    panel.axes.minorticks_on()
    panel.axes.grid(color=palette.MUTED, alpha=0.18, linewidth=0.6)


def _draw_things(panel: _Panel, building: Building) -> None:
    def here(things: Iterable[Any]) -> list[Any]:
        return [thing for thing in things if thing.floor == panel.floor.name]

    if isinstance(lines := panel.floor.left_out, np.ndarray):  # one broken line is far faster
        _draw_lines(panel, [np.insert(lines, 2, np.nan, axis=1).reshape(-1, 2)], LEFT_OUT, 0.5)
    doors, exits = here(building.doors), here(building.exits)
    for openings, color in ((doors, DOOR), (exits, palette.WAY_OUT)):
        _draw_lines(panel, map(_line_of, openings), color, 3)
    _draw_lines(panel, map(_line_of, here(building.candidates)), CANDIDATE, 4)
    _draw_lines(panel, (_ring_of(each.shape) for each in panel.floor.stairwells), STAIR, 1)
    feet = [stair.at for stair in here(building.stairs)]
    heads = [stair.top_at for stair in building.stairs if stair.top_floor == panel.floor.name]
    for ends, marker in ((feet, "^"), (heads, "v")):
        places = np.reshape(ends, (-1, 2)) * panel.per_metre
        panel.axes.scatter(places[:, 0], places[:, 1], s=70, color=STAIR, marker=marker, zorder=3)
    for door in doors[:MOST_NUMBERED]:
        if not door.is_named:
            _label(panel, door, door.name.removeprefix("Door "), DOOR, size=7)
    for doubt in here(open_doubts(building))[:MOST_NUMBERED]:
        x, y = np.multiply(doubt.at, panel.per_metre)
        panel.axes.text(x, y, "?", size=8, ha="center", va="center", **_badge("circle", DOOR))
    for exit in exits[:MOST_NUMBERED]:
        _label(panel, exit, f"{exit.name:.30}", palette.WAY_OUT, size=9, box="round")
    for number, candidate in open_candidates(building).items():
        if candidate.floor == panel.floor.name and number <= MOST_NUMBERED:
            _label(panel, candidate, str(number), CANDIDATE, size=11, box="circle")


def _draw_lines(panel: _Panel, lines: Iterable[Positions], color: str, width: float) -> None:
    scaled = [line * panel.per_metre for line in lines]
    drawn = LineCollection(scaled, colors=color, linewidths=width, capstyle="projecting")
    panel.axes.add_collection(drawn, autolim=False)


def _line_of(opening: Opening) -> Positions:
    if opening.to is None and opening.shape is not None:
        return _ring_of(opening.shape)
    return np.array([opening.at, opening.to or np.add(opening.at, 1e-3)])


def _ring_of(shape: Shape) -> Positions:
    if isinstance(shape, Bitmap):
        return shape.corners[[0, 1, 2, 3, 0]]
    import shapely

    return shapely.get_coordinates(shapely.convex_hull(shape))


def _badge(box: str, color: str) -> dict[str, Any]:
    return {"color": "white", "weight": "bold", "bbox": {"boxstyle": box, "color": color}}


def _label(
    panel: _Panel, opening: Opening, words: str, color: str, size: float, box: str | None = None
) -> None:
    """Beside an opening, on its side that is farther from the middle of the floor."""
    at = np.add(opening.at, opening.to or opening.at) / 2 * panel.per_metre
    outward = at - np.mean([panel.axes.get_xlim(), panel.axes.get_ylim()], axis=1)
    across = np.subtract(opening.to, opening.at)[::-1] * (1, -1) if opening.to else outward
    across = across * (1 if across @ outward >= 0 else -1) / (np.hypot(*across) or 1)
    style = _badge(box, color) if box else {"color": color}
    reach = size * np.array([1 + 0.35 * len(words), 1.4])
    panel.axes.annotate(
        words,
        tuple(at),
        tuple(across * reach),
        textcoords="offset points",
        size=size,
        ha="center",
        va="center",
        in_layout=False,
        **style,
    )
