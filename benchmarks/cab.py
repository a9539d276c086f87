"""A plan of ETH Zurich's CAB building, whose five levels are in the corpus."""

from collections.abc import Sequence
from pathlib import Path

LEVELS = ("E", "EF", "F", "FG", "G")  # EF and FG are landings, half a storey up
CELL = 0.076
FIRE = (50.0, 44.0)  # on E, in the main hall


def images(corpus: Path, levels: Sequence[str] = LEVELS) -> list[Path]:
    return [corpus.resolve() / f"plans/eth_cab/grundCAB_{level}.png" for level in levels]


def write_plan(corpus: Path, folder: Path, levels: Sequence[str] = LEVELS) -> Path:
    stair = "stair_up" if len(levels) > 1 else "floor"
    text = f"""
        name = "CAB"
        cell = {CELL}
        [legend]
        "#00ff00" = "exit"
        "#ff00ff" = "occupied"
        "#ff0000" = "{stair}"
        "#0000ff" = "stair_down"
        "#909090" = "floor"
    """
    for level, image in zip(levels, images(corpus, levels), strict=True):
        text += f"[[floors]]\nname = '{level}'\nfile = '{image}'\nheight = 1.5\n"
    (folder / "cab.toml").write_text(text, "utf-8")
    return folder / "cab.toml"
