"""What was assumed of a drawing, and what someone must confirm, as sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import shapely

from gridescape.buildings.errors import some_of
from gridescape.buildings.plan.building import Source
from gridescape.buildings.questions import Answer, Question
from gridescape.buildings.readers.dxf.document import MISSING, REFERENCE, Document
from gridescape.buildings.readers.dxf.doors import Doorway
from gridescape.buildings.readers.dxf.ink import GUESSES, HIDDEN, STATED, UNLIKE_WALLS, UNNAMED
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.parts import floor_order, is_labelled, named_storeys
from gridescape.buildings.readers.dxf.sheet import Sheet
from gridescape.buildings.readers.dxf.units import Units

UNIT_NAMES = {
    "mm": "millimetres",
    "cm": "centimetres",
    "m": "metres",
    "inch": "inches",
    "ft": "feet",
}


def notes(source: Source, document: Document, sheet: Sheet) -> Iterator[str]:
    assert source.file
    name, units, layers = source.file.name, sheet.units, sheet.layers
    if units.is_settled:
        yield f"The units of {name} are {units.name}: {units.evidence}."
    walls = [key for key, layer in layers.items() if layer.role is Role.WALL]
    if any(layers[key].why == UNNAMED for key in walls):
        yield f"Every line on {_layers(walls)} is wall, unless it is a door, a stair or a frame."
    else:
        yield f"Its walls are on {_layers(walls)}. Furniture on other layers is left out."
    if unknown := [key for key, layer in layers.items() if layer.why == UNLIKE_WALLS]:
        yield f"Left out, as of unknown meaning and unlike walls: {_layers(unknown)}."
    if hidden := [key for key, layer in layers.items() if layer.why == HIDDEN]:
        yield f"Left out, as hidden: {_layers(hidden)}."
    if document.references:
        yield f"Left out, as external references: {_some(sorted(document.references))}."
    if area := shapely.area(sheet.voids):
        x, y = shapely.get_coordinates(shapely.point_on_surface(sheet.voids))[0]
        yield (
            f"Voids, which their layer or a cross marks, are no floor: {area:,.0f} m², "
            f"as at x {x:.1f}, y {y:.1f} m in the drawing."
        )
    if sheet.unplaced:
        x, y = sheet.unplaced[0].hinge
        yield (
            f"Door swings that fit no wall open none: {len(sheet.unplaced)}, "
            f"the first at x {x:.1f}, y {y:.1f} m in the drawing."
        )
    if sheet.breaches:
        x, y = sheet.breaches[0].at
        yield (
            f"Door swings that open a wall which is drawn across them: {len(sheet.breaches)}, "
            f"the first at x {x:.1f}, y {y:.1f} m in the drawing."
        )
    if not shapely.union_all([part.region for part in sheet.parts]).covers(sheet.walls):
        yield "Left out, as far from the building: some small things on the layers of walls."
    if len(sheet.parts) > 1 and source.part is None and floor_order(sheet.parts) == [0]:
        yield "Its separate plans are unlike, so they are read as buildings on one floor."
    if source.part and len(sheet.parts) > 1 and not is_labelled(sheet.parts):
        yield "No titles say which of its plans is the lower: they are in the order of [[floors]]."
    if sheet.stairwells:
        yield (
            "Treads are walked as level floor. Where they lie over those of the floor below, "
            "a stair joins the two at their middle."
        )


def warnings(sheet: Sheet) -> Iterator[str]:
    if sheet.shut:
        yield (
            "Shut, as there is a way round and they may be glazing or cupboards: what is drawn "
            f"like doors at {_places(sheet.shut)}. Open any that is a door with [[doors]]."
        )


def questions(source: Source, document: Document, sheet: Sheet) -> Iterator[str]:
    assert source.file
    name = source.file.name
    if not sheet.units.is_settled:
        yield _about_units(source.file, sheet.units)
    if source.part is None and len(floor_order(sheet.parts)) > 1 and not is_labelled(sheet.parts):
        yield (
            f"{name} has {len(sheet.parts)} plans side by side. List them from the ground up with "
            "'part' under [[floors]], as `gridescape init` does"
        )
    if sheet.doubtful:
        yield _about_lines(name, sheet)
    unstated = {key: role for key, (role, why) in sheet.layers.items() if why != STATED}
    if rivals := [(layer, each) for layer, each in sheet.rivals if layer in unstated]:
        layer = rivals[0][0]
        yield _about_rivals(name, layer, unstated[layer], [each for _, each in rivals])
    walls = (key for key, role in unstated.items() if role is Role.WALL)
    if len(storeys := named_storeys(walls)) > len(sheet.parts):
        yield _about_storeys(name, storeys)
    elif stacked := [key for key in sheet.stacked if key in unstated]:
        yield _about_heights(name, stacked)
    for (layer, kind), count in document.unread.items():
        role, why = sheet.layers[layer]
        if why in (STATED, HIDDEN):
            continue
        if kind == REFERENCE:
            doubt = f"refers to another drawing on layer {layer!r:.80}. That is never opened"
            remedy = "bind it"
        elif kind == MISSING:
            doubt = f"uses a block on layer {layer!r:.80} that it does not hold"
            remedy = "save it again"
        elif role in (Role.WALL, Role.WINDOW) or why in GUESSES or "WALL" in kind:
            doubt = f"has {count:,} {kind:.40} on layer {layer!r:.80}. They cannot be read"
            remedy = "explode them to lines"
        else:
            continue
        asked = f"{name} {doubt}, so walls may be missing: {remedy}"
        go_on = Answer("No wall is missing", "layers", {layer: str(role)})
        yield Question(f"{asked}, or list the layer under [layers]", asked, [go_on])


def _about_units(file: Path, units: Units) -> Question:
    likeliest, asked = units.name, f"confirm the units of {file.name}: {units.evidence}"
    advice = f'give --units {likeliest}, or units = "{likeliest}" under [[floors]]'
    choices = dict.fromkeys([likeliest, *UNIT_NAMES])
    answers = [Answer(UNIT_NAMES.get(u, u), "floors", {"units": u}, file) for u in choices]
    return Question(f"{asked}. If {likeliest} is right, {advice}", asked, answers)


def _about_lines(name: str, sheet: Sheet) -> Question:
    """Its answers settle the first layer."""
    layers = sheet.doubtful
    crossed = str(sheet.layers[layers[0]].role)
    roles = {"They are walls": "wall", "They may be crossed": crossed}
    return Question(
        f"say whether {_layers(layers)} of {name} may be crossed, as lines there "
        f'stand out from the walls: list each under [layers] as "wall" or "{crossed}"',
        f"lines on {_layers(layers[:1])} of {name} stand out from the walls",
        [Answer(label, "layers", {layers[0]: role}) for label, role in roles.items()],
    )


def _about_storeys(name: str, layers: list[str]) -> Question:
    """The doors of one storey would open the walls of another."""
    asked = f"{_layers(layers)} of {name} name different storeys, but lie in one plan"
    return Question(
        f"{asked}. Save a file for each storey, or list the layers under [layers], with those of "
        'other storeys as "ignore"',
        asked,
        [Answer("They are one floor", "layers", dict.fromkeys(layers, "wall"))],
    )


def _about_heights(name: str, layers: list[str]) -> Question:
    asked = f"the walls on {_layers(layers)} of {name} lie at the heights of several storeys"
    return Question(
        f"{asked}. Save a file for each storey, or if they are one floor, list each layer under "
        '[layers] as "wall"',
        asked,
        [Answer("They are one floor", "layers", dict.fromkeys(layers, "wall"))],
    )


def _about_rivals(name: str, layer: str, role: Role, doorways: list[Doorway]) -> Question:
    asked = f"what {name} shows like doors at {_places(doorways)} may be glazing or cupboards"
    return Question(
        f"{asked}. Give any that is no door a [[doors]] entry with locked = true, and then list "
        f'{_layers([layer])} under [layers] as "{role}"',
        asked,
        [Answer("They are doors", "layers", {layer: str(role)})],
    )


def _places(doorways: list[Doorway]) -> str:
    places = ["x {:.1f}, y {:.1f} m".format(*each.middle) for each in doorways]
    return f"{some_of(places)} in the drawing"


def _layers(names: list[str]) -> str:
    return f"layer{'s' * (len(names) > 1)} {_some(names)}"


def _some(names: Iterable[str]) -> str:
    shown = [f"{name:.60}" for name in names]
    return ", ".join(shown[:6]) + (f" and {len(shown) - 6} more" if len(shown) > 6 else "")
