"""Asks about a dark fill as large as a room. It may be a floor's finish, or solid."""

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.questions import Answer, Question
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.pictures.colors import LISTED, TOLERANCE, channels
from gridescape.buildings.readers.pictures.lines import grown, opened
from gridescape.buildings.readers.pictures.marks import Sheet
from gridescape.buildings.readers.pictures.patches import (
    Patches,
    Places,
    among,
    described,
    is_on_edge,
)

NARROWEST, SMALLEST = 1.5, 6.0  # m and m²; a bed or a logo is smaller
BLACK = 60  # in RGB, from which a colour may be a floor's


def ask_about_dark_fills(sheet: Sheet) -> None:
    """Black is solid, and so is the colour of the walls."""
    is_wall = sheet.kinds == Kind.WALL.value
    fills = Patches(opened(is_wall & (sheet.paints < LISTED), round(NARROWEST / sheet.cell)))
    if not fills.count:
        return
    masonry = opened(is_wall, 3) & ~grown(fills.mask, 2)
    own = np.median(channels(sheet.pixels[masonry]), axis=0) if masonry.any() else 0
    for at in fills.each(fills.areas * sheet.cell**2 >= SMALLEST):
        colors = channels(sheet.pixels[at])
        usual = np.median(colors, axis=0)
        is_unlike = usual.max() > BLACK and np.linalg.norm(usual - own) > TOLERANCE
        if is_unlike and not is_on_edge(at, is_wall.shape):  # or it is the page
            offsets = np.linalg.norm(colors - usual, axis=1)
            raise PlanError(_question(sheet, among(at, offsets <= np.median(offsets))))


def _question(sheet: Sheet, at: Places) -> Question:
    place, color = described(sheet.pixels, at, sheet.cell)
    message = (
        f"the dark fill at {place} is as large as a room, so it may be floor and no wall. "
        f'Add {color} = "floor" or {color} = "wall" to the [legend] of a plan'
    )
    answers = [Answer(e.title(), "legend", {color.strip('"'): e}) for e in ("wall", "floor")]
    return Question(message, f"what is the dark fill at {place}?", answers)
