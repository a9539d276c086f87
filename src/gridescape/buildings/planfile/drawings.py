"""Reads one drawing as a part of a plan."""

from dataclasses import replace

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Building, Floor, Source
from gridescape.buildings.plan.placement import Positions
from gridescape.buildings.plan.shapes import Bitmap
from gridescape.buildings.questions import Answer, Question
from gridescape.buildings.raster.envelope import with_candidates
from gridescape.buildings.readers import PICTURES, READERS, is_text, read_drawing
from gridescape.buildings.readers.legend import Kind
from gridescape.buildings.readers.text import unknown_symbols

STAND_IN = 0.02  # m a pixel, at which to read a picture that has no scale yet
OTHER_SCALES = (0.05, 0.01, 0.005)
SMALLEST_SHEET = 4.0  # m that a plan spans, at the least
NO_SCALE = "set 'cell', the scale: divide a known length in metres by its count of pixels"
NO_LEGEND = "say in the legend what each symbol means"
READ_AGAIN = "run `gridescape init` on the plan once it has its scale, to see its doors and exits"


def read_part(source: Source, draft: bool = False) -> Building:
    return offering_exits(as_drawn(source, draft))


def as_drawn(source: Source, draft: bool = False) -> Building:
    """A `draft` may lack its scale or the meaning of some symbols, which is then a question."""
    if draft and is_text(source) and (symbols := unknown_symbols(source)):
        legend = source.legend | dict.fromkeys(symbols, Kind.WALL)
        return replace(read_drawing(replace(source, legend=legend)), questions=_asked(symbols[0]))
    if draft and lacks_scale(source):
        part = _read_past_colors(replace(source, cell=STAND_IN))
        if _has_fine_lines(part.floors[0]) or _varies_with_scale(source, part):
            floors = (replace(part.floors[0], doubts=()),)
            unscaled = replace(part, floors=floors, doors=(), candidates=())
            return replace(unscaled, questions=(NO_SCALE, READ_AGAIN))
        return replace(part, questions=(NO_SCALE, *part.questions))
    return _read_past_colors(source) if draft else read_drawing(source)


def _read_past_colors(source: Source) -> Building:
    """With each doubt about a colour among its questions, and read by the first answer."""
    try:
        return read_drawing(source)
    except PlanError as error:
        if not (error.question and error.question.answers):
            raise
        _, table, keys, _ = error.question.answers[0]
        if table != "legend" or keys.keys() & source.legend.keys():
            raise
        legend = source.legend | {key: Kind[str(keys[key]).upper()] for key in keys}
        part = _read_past_colors(replace(source, legend=legend))
        return replace(part, questions=(error.question, *part.questions))


def offering_exits(part: Building) -> Building:
    """With the gaps in its outer wall as candidates. What a robot never saw has no such wall."""
    is_map = READERS.get(part.floors[0].source.ending) == "ros"
    return part if is_map or READ_AGAIN in part.questions else with_candidates(part)


def _asked(symbol: str) -> tuple[Question]:
    meanings = (kind.name.lower() for kind in Kind if kind is not Kind.BURNING_WALL)
    answers = [Answer(each.replace("_", " "), "legend", {symbol: each}) for each in meanings]
    return (Question(NO_LEGEND, f"what does {symbol!r} mean in the drawing?", answers),)


def _has_fine_lines(floor: Floor) -> bool:
    """What those mean depends on the scale, and so would the numbers of the candidates."""
    from gridescape.buildings.readers.pictures.lines import fine_share

    assert isinstance(floor.walls, Bitmap)
    return floor.left_out is not None or fine_share(floor.walls.mask) > 0.002


def _varies_with_scale(source: Source, part: Building) -> bool:
    """Do its candidates? Bold lines, too, may be treads or swings at another scale."""

    def pixels(plan: Building, cell: float) -> Positions:
        return np.divide([each.at for each in with_candidates(plan).candidates], cell)

    if part.exits:
        return False
    own, walls = pixels(part, STAND_IN), part.floors[0].walls
    assert isinstance(walls, Bitmap)
    cells = (cell for cell in OTHER_SCALES if cell * max(walls.mask.shape) >= SMALLEST_SHEET)
    others = (pixels(_read_past_colors(replace(source, cell=cell)), cell) for cell in cells)
    return any(own.shape != each.shape or not np.allclose(own, each, atol=3) for each in others)


def lacks_scale(source: Source) -> bool:
    return source.ending in PICTURES and source.cell is None
