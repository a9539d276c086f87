"""One floor of one layer: its colours, routes, symbols and names."""

from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from gridescape.views.poster.layout import Panel, write
from gridescape.views.poster.symbols import SYMBOLS
from gridescape.views.scenes import palette
from gridescape.views.scenes.scale import Scale
from gridescape.views.scenes.scene import EXIT, FLOOR, WALL, Marker, Scene

MOST_NAMED = 24  # with more walkers, neither names nor routes would be readable
LABEL_BOX = {"boxstyle": "round,pad=0.25", "facecolor": "#ffffffe8", "linewidth": 0}
Pixels = NDArray[np.uint8]


def draw_floor(page: Axes, scene: Scene, scale: Scale, floor: int, panel: Panel) -> None:
    bottom = round(page.get_ylim()[0]) - panel.top - panel.height
    picture = _picture(scene, scale, floor, panel)
    cast(Figure, page.figure).figimage(picture, panel.left, bottom, zorder=-1)
    write(page, panel.left, panel.top - 16, scene.floors[floor], 9.5, panel.width, weight="bold")
    if not scale.layer.quantity.of_sweep and len(scene.walkers) <= MOST_NAMED:
        for walker in scene.walkers:
            color = palette.INK if walker.escapes else palette.LOST
            halo = [withStroke(linewidth=2.8, foreground="white")]
            route = _points(scene, walker.cells, floor, panel)
            page.plot(*route, color=color, lw=1.2, solid_capstyle="round", path_effects=halo)
    _draw_markers(page, scene, markers_on(scene, scale), floor, panel)


def markers_on(scene: Scene, scale: Scale) -> list[Marker]:
    """Those that the layer shows, with the walkers among them."""
    quantity = scale.layer.quantity
    markers = [marker for marker in scene.markers if marker.layer in ("", quantity.name)]
    if quantity.of_sweep:
        return [marker for marker in markers if marker.kind != "fire"]
    named = len(scene.walkers) <= MOST_NAMED
    return markers + [
        Marker("escapes" if escapes else "stranded", cells[0], name if named else "")
        for name, _, escapes, cells, _ in scene.walkers
    ]


def _picture(scene: Scene, scale: Scale, floor: int, panel: Panel) -> Pixels:
    layer, ground = scale.layer, scene.ground[floor]
    firsts, colors = zip(*scale.bands(), strict=True)
    table = palette.rgb([palette.PAPER, *colors, palette.INK, palette.WAY_OUT])
    shades = np.where(ground == WALL, np.uint8(len(table) - 2), np.uint8(0))
    inside = ground >= FLOOR
    shades[inside] = np.searchsorted(firsts, scale.levels(layer.values[floor][inside]), "right")
    shades[ground >= EXIT] = len(table) - 1
    image = Image.fromarray(shades)
    image.putpalette(table.tobytes())
    pixels = _resized(image.convert("RGB"), panel)
    if layer.unknown is not None:
        unknown = _resized(Image.fromarray((layer.unknown[floor] & inside) * np.uint8(255)), panel)
        rows, columns = np.nonzero(unknown)
        stripes = palette.rgb([palette.UNKNOWN, palette.UNKNOWN_STRIPE])[
            1 * ((rows + columns) % 12 < 3)
        ]
        pixels[rows, columns] = 0.45 * pixels[rows, columns] + 0.55 * stripes
    return pixels


def _resized(image: Image.Image, panel: Panel) -> Pixels:
    """Shrinking averages, so that no thin wall is skipped."""
    return np.array(image.resize((panel.width, panel.height), Image.Resampling.BOX))


def _points(scene: Scene, cells: ArrayLike, floor: int, panel: Panel) -> NDArray[Any]:
    """The x and y of each cell. They are NaN on other floors, which breaks a line at a stair."""
    _, height, width = scene.ground.shape
    floors, rows, columns = np.unravel_index(np.asarray(cells, int), scene.ground.shape)
    x = panel.left + (columns + 0.5) * panel.width / width
    y = panel.top + (rows + 0.5) * panel.height / height
    return np.where(floors == floor, [x, y], np.nan)


def _draw_markers(
    page: Axes, scene: Scene, markers: list[Marker], floor: int, panel: Panel
) -> None:
    here = [marker for marker in markers if marker.cell // scene.ground[0].size == floor]
    labelled: list[tuple[float, float, float]] = []
    for kind, symbol in SYMBOLS.items():
        alike = [marker for marker in here if marker.kind == kind]
        points = _points(scene, [marker.cell for marker in alike], floor, panel)
        page.plot(*points, **symbol.style)
        for marker, (x, y) in zip(alike, points.T, strict=True):
            if marker.label and (place := _free_place(x, y, marker.label, panel, labelled)):
                style: dict[str, Any] = {"ha": "center", "weight": "bold", "bbox": LABEL_BOX}
                write(page, *place, marker.label, 7, color=symbol.color, **style)


def _free_place(
    x: float, y: float, label: str, panel: Panel, taken: list[tuple[float, float, float]]
) -> tuple[float, float] | None:
    """Above or below a point, within the panel and clear of other labels."""
    reach = min(4.8 * len(label), 240) + 5
    x = max(min(x, panel.left + panel.width - reach), panel.left + reach)
    for level in (y - 26, y + 26):
        clear = all(abs(level - at) > 22 or abs(x - mid) > reach + own for mid, at, own in taken)
        if clear and level > panel.top + 8:
            taken.append((x, level, reach))
            return x, level
    return None
