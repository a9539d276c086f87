"""A scene as one still picture: for each layer, its floors side by side and its key."""

import warnings
from collections.abc import Sequence
from typing import BinaryIO

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from gridescape.views.poster.floors import draw_floor
from gridescape.views.poster.key import draw_key
from gridescape.views.poster.layout import DPI, MARGIN, Layout, write
from gridescape.views.scenes import palette
from gridescape.views.scenes.layers import Layer
from gridescape.views.scenes.scale import Scale
from gridescape.views.scenes.scene import FLOOR, Scene

# For the scripts that Matplotlib's own font lacks.
MORE_FONTS = ("Noto Sans CJK JP", "NanumGothic", "Malgun Gothic", "Arial Unicode MS")


def draw_poster(scene: Scene, layers: Sequence[Layer], stream: BinaryIO) -> None:
    fonts = ["DejaVu Sans", *sorted(set(MORE_FONTS) & set(get_font_names()))]
    settings = {"font.family": fonts, "text.parse_math": False, "text.color": palette.INK}
    with style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box
        figure = _figure(scene, layers)
        figure.savefig(stream, format="png", pil_kwargs={"compress_level": 4})


def _figure(scene: Scene, layers: Sequence[Layer]) -> Figure:
    layout = Layout(scene.ground.shape, len(layers))
    figure = Figure(figsize=(layout.width / DPI, layout.height / DPI), dpi=DPI)
    page = figure.add_axes((0, 0, 1, 1), xlim=(0, layout.width), ylim=(layout.height, 0))
    page.set_axis_off()
    room = layout.width - 2 * MARGIN
    write(page, MARGIN, 58, scene.title, 17, room, weight="bold")
    write(page, MARGIN, 100, scene.subtitle, 9.5, room, color=palette.MUTED)
    for block, layer in enumerate(layers):
        scale = Scale(layer, scene.ground >= FLOOR)
        for floor in range(len(scene.floors)):
            draw_floor(page, scene, scale, floor, layout.panel(block, floor))
        draw_key(page, scene, scale, layout, layout.key_top(block))
    return figure
