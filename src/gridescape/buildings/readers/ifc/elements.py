"""Sorts the elements of a file by what they are to someone walking, and meshes them."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from statistics import median
from typing import Any

import numpy as np
from ifcopenshell.util import element as relations
from ifcopenshell.util.placement import get_local_placement
from ifcopenshell.util.unit import calculate_unit_scale

from gridescape.buildings.errors import PlanError, some_of
from gridescape.buildings.progress import report
from gridescape.buildings.readers.ifc.footprints import raise_footprints
from gridescape.buildings.readers.ifc.infill import Wall, walled_up
from gridescape.buildings.readers.ifc.labels import cleaned, fire_rating, unique
from gridescape.buildings.readers.ifc.meshing import incomplete, mesh, sheets, uncut
from gridescape.buildings.readers.ifc.model import Mesh, Model, Portal, Role, Solid, Space, Storey
from gridescape.buildings.readers.ifc.portals import distinct, fills, portal

ROLES = {
    Role.FURNITURE: ("IfcFurnishingElement",),
    Role.WALL: ("IfcWall", "IfcCurtainWall"),
    Role.SLAB: ("IfcSlab",),
    Role.WINDOW: ("IfcWindow",),
    Role.RAILING: ("IfcRailing",),
    Role.STAIR: ("IfcStair", "IfcStairFlight", "IfcRamp", "IfcRampFlight"),
    Role.LIFT: ("IfcTransportElement",),
    Role.TERRAIN: ("IfcSite", "IfcGeographicElement"),
}
# Doors are read apart. The others are no matter, or lie within something else.
NO_SOLID = ("IfcDoor", "IfcFeatureElement", "IfcVirtualElement", "IfcReinforcingElement")
BODIES = ("Body", "Facetation", "Body-FallBack", None)
SHORT_NAME = 24  # letters; a door's longer name is that of its type
MOST_IDS = 50  # in one message
MESHED = 0.8  # of the whole job, when this is done


def read_model(file: Any, furniture: bool, without: Collection[str] = ()) -> Model:
    """`without` has the GlobalId of each lost wall that the plan can do without."""
    unit = _unit(file)
    storeys, datum = _storeys(file, unit)
    model = Model(sorted(storeys.values(), key=lambda storey: storey.elevation), datum)
    _shut_windows(file)
    roles = {each: role for each in file.by_type("IfcProduct") if (role := _role(each))}
    if not furniture:
        left_out = [each for each, role in roles.items() if role is Role.FURNITURE]
        if pieces := sum(_has_body(each) for each in left_out if roles.pop(each)):
            model.notes.append(f"Furniture is left out ({pieces:,} pieces); --furniture adds it.")
    spaces = [each for each in file.by_type("IfcSpace") if _kind(each) != "GFA"]
    raise_footprints(file, [each for each in spaces if not _has_body(each)], unit)
    doors = file.by_type("IfcDoor")
    holes = {door: rel.RelatingOpeningElement for door in doors for rel in door.FillsVoids}
    wanted = [each for each in (*roles, *spaces, *set(holes.values())) if each.Representation]
    meshes = mesh(file, wanted, tick := _ticker(len(wanted)))

    def width(door: Any) -> float | None:
        return door.OverallWidth * unit if door.OverallWidth else None

    def height(door: Any) -> float:
        return float(door.OverallHeight or 0) * unit

    def around(door: Any) -> tuple[Mesh | None, Mesh | None]:
        """Its opening, and the wall that this is cut in."""
        hole = holes.get(door)
        return meshes.get(hole.id()) if hole else None, meshes.get(_host(hole) or 0)

    # A door's own mesh is slow to make, and only needed where it does not fill an opening.
    loose = [
        door
        for door in doors
        if not fills(*around(door), width(door), height(door))
        or (not width(door) and len(holes[door].HasFillings) > 1)
    ]
    parts = {door: [each for each in _with_parts(door) if each.Representation] for door in loose}
    meshes |= mesh(file, [each for some in parts.values() for each in some], tick)
    cut = [
        Wall(meshes[each.id()], {whole.id() for whole in _lineage(each, False)})
        for each in roles
        if each.id() in meshes and any(whole.is_a("IfcWall") for whole in _lineage(each, False))
    ]
    meshes |= uncut(file, [each for each in roles if each.id() not in meshes and _is_pierced(each)])
    lost = [each for each in (*roles, *spaces) if each.id() not in meshes and _is_lost(each)]
    meshes |= sheets(file, [each for each in lost if each.is_a("IfcWall") and each.Representation])

    def storey(element: Any) -> Storey | None:
        return next((storeys[each] for each in _lineage(element) if each in storeys), None)

    model.solids += (Solid(roles[each], meshes[each.id()]) for each in roles if each.id() in meshes)
    for space, name in zip(spaces, unique(map(_space_name, spaces)), strict=True):
        if shape := meshes.get(space.id()):
            use, is_external = cleaned(space.LongName), _kind(space) == "EXTERNAL"
            model.spaces.append(Space(name, use, storey(space), shape, is_external))
    placed: dict[Portal, Any] = {}
    for door, name in zip(doors, _door_names(doors), strict=True):
        own = [meshes[each.id()] for each in parts.get(door, ()) if each.id() in meshes]
        rating = fire_rating(relations.get_pset(door, "Pset_DoorCommon", "FireRating"))
        if found := portal(name, storey(door), rating, own, *around(door), width(door)):
            placed[found] = door
        else:
            lost.append(door)
    model.portals = list(placed)
    _merge_doors(model, {each for each, door in placed.items() if width(door)})
    _shut_walled_up(model, {each: _host(holes.get(placed[each])) for each in model.portals}, cut)
    walls = [each for each in lost if each.id() not in meshes and roles.get(each) is Role.WALL]
    walls += _partly_meshed(file, [e for e in roles if roles[e] is Role.WALL and e.id() in meshes])
    model.with_lost_walls.update(map(storey, walls))
    model.warnings += _losses(lost, meshes)
    model.questions += _missing_walls([each for each in walls if each.GlobalId not in without])
    return model


def _merge_doors(model: Model, sized: Collection[Portal]) -> None:
    """Or one door would count as several ways out, with the width of them all."""
    model.portals, parts = distinct(model.portals, sized)
    if parts:
        names = some_of([each.name for each in parts])
        model.notes.append(f"Taken for parts of other doors, in whose place they lie: {names}.")


def _shut_walled_up(model: Model, hosts: dict[Portal, int | None], walls: Sequence[Wall]) -> None:
    if shut := list(walled_up(hosts, walls)):
        model.portals = [each for each in model.portals if each not in shut]
        model.warnings.append(
            f"Shut, as another wall stands in their openings: {some_of([e.name for e in shut])}. "
            "Add any that is in use with [[doors]] or [[exits]]."
        )


def _host(hole: Any) -> int | None:
    """The number of the element that an opening is cut in."""
    return (
        next((rel.RelatingBuildingElement.id() for rel in hole.VoidsElements), None)
        if hole
        else None
    )


def _unit(file: Any) -> float:
    projects = file.by_type("IfcProject")
    units = projects[0].UnitsInContext.Units if projects and projects[0].UnitsInContext else ()
    if not any(getattr(each, "UnitType", None) == "LENGTHUNIT" for each in units):
        raise PlanError("the model has no project with a unit of length; export it again")
    return float(calculate_unit_scale(file))


def _storeys(file: Any, unit: float) -> tuple[dict[Any, Storey], float]:
    """A storey's Elevation is from the building's zero, and its placement from the model's."""
    storeys, zeros = {}, []
    for each in file.by_type("IfcBuildingStorey"):
        stated, placement = each.Elevation, each.ObjectPlacement
        placed = float(get_local_placement(placement)[2, 3]) if placement else stated or 0.0
        storeys[each] = Storey(cleaned(each.Name) or cleaned(each.LongName), placed * unit)
        zeros.append(0.0 if stated is None else (placed - stated) * unit)
    if len({each.elevation for each in storeys.values()}) == 1 and len(set(zeros)) > 1:
        # They share one placement, and their elements are placed without it.
        return {k: v._replace(elevation=(k.Elevation or 0) * unit) for k, v in storeys.items()}, 0
    return storeys, median(zeros or [0.0])


def _shut_windows(file: Any) -> None:
    """A wall stays whole where a window is, which is safe and saves most of the meshing."""
    for rel in file.by_type("IfcRelVoidsElement"):
        fillings = getattr(rel.RelatedOpeningElement, "HasFillings", ())
        is_window = [each.RelatedBuildingElement.is_a("IfcWindow") for each in fillings]
        if is_window and all(is_window) and rel.RelatingBuildingElement.is_a("IfcWall"):
            file.remove(rel)


def _role(element: Any) -> Role | None:
    """A part takes the role of its whole."""
    if not (element.is_a("IfcElement") or element.is_a("IfcSite")):
        return None
    wholes = [element, *(each for each in _lineage(element, False) if each.is_a("IfcElement"))]
    if any(each.is_a(kind) for each in wholes for kind in NO_SOLID):
        return None
    if element.is_a("IfcGeographicElement") and _kind(element) != "TERRAIN":
        return None
    if element.is_a("IfcCovering") and _kind(element) == "CEILING":  # few have a hole for a stair
        return None
    roles = (role for each in wholes for role in ROLES if any(map(each.is_a, ROLES[role])))
    return next(roles, Role.OTHER)


def _lineage(element: Any, contained: bool = True) -> Iterator[Any]:
    """What it is a part of, or is contained in, from the inside out."""
    seen = set()
    while element is not None and element not in seen:
        seen.add(element)
        yield element
        places = getattr(element, "ContainedInStructure", ()) if contained else ()
        parents = [rel.RelatingStructure for rel in places]
        element = next(iter(parents or [rel.RelatingObject for rel in element.Decomposes]), None)


def _with_parts(element: Any) -> list[Any]:
    return [element, *(part for rel in element.IsDecomposedBy for part in rel.RelatedObjects)]


def _kind(element: Any) -> object:
    return getattr(element, "PredefinedType", getattr(element, "InteriorOrExteriorSpace", None))


def _has_body(element: Any) -> bool:
    shapes = element.Representation.Representations if element.Representation else ()
    return any(each.RepresentationIdentifier in BODIES for each in shapes)


def _is_lost(element: Any) -> bool:
    """Should this have had a mesh? A whole needs none if it has parts."""
    is_vital = element.is_a("IfcSpace") or _role(element) in (Role.WALL, Role.SLAB, Role.STAIR)
    if element.is_a("IfcSite") or (element.IsDecomposedBy and not element.is_a("IfcSpace")):
        return False
    return is_vital or _has_body(element)


def _partly_meshed(file: Any, walls: Sequence[Any]) -> list[Any]:
    solids = {
        wall: len(body.Items)
        for wall in walls
        for body in wall.Representation.Representations
        if body.RepresentationIdentifier == "Body" and len(body.Items) > 1
    }
    return incomplete(file, solids)


def _is_pierced(element: Any) -> bool:
    """Is it safe to leave its openings uncut? A slab would then cover its well."""
    holes = [rel.RelatedOpeningElement for rel in getattr(element, "HasOpenings", ())]
    is_filled = all(getattr(each, "HasFillings", ()) for each in holes)
    return bool(holes) and _has_body(element) and (is_filled or _role(element) is Role.WALL)


def _named(elements: Sequence[Any]) -> str:
    words = ((each.is_a(), each.GlobalId, each.Name) for each in elements)
    return some_of([" ".join(map(cleaned, some)).strip() for some in words])


def _missing_walls(walls: Sequence[Any]) -> Iterator[str]:
    if walls:
        ids = json.dumps([each.GlobalId for each in walls[:MOST_IDS]])
        yield (
            "these walls could not be meshed, whole or in part, so routes might pass through "
            f"them: {_named(walls)}. Mend the model. Or, in a TOML plan, draw them with [[walls]] "
            f"and add to `without` under [[floors]]: without = {ids}"
        )


def _losses(lost: Sequence[Any], meshes: dict[int, Mesh]) -> Iterator[str]:
    if thin := [each for each in lost if each.id() in meshes]:
        yield f"Some walls could not be meshed, so each is a line along its axis: {_named(thin)}."
    absent = [each for each in lost if each.id() not in meshes]
    if walls := [each for each in absent if _role(each) is Role.WALL]:
        yield (
            f"Some walls have no shape that could be meshed: {_named(walls)}. They are left out, "
            "but the gaps between spaces on their storeys are shut."
        )
    if others := [each for each in absent if _role(each) is not Role.WALL]:
        yield f"Left out, with no shape that could be meshed: {_named(others)}."


def _space_name(space: Any) -> str:
    words = dict.fromkeys(filter(None, map(cleaned, (space.Name, space.LongName))))
    return " ".join(words) or "Room"


def _door_names(doors: Sequence[Any]) -> list[str]:
    """Its own name if that is short and no other has it, or else its tag or its number."""
    uses = Counter(cleaned(text) for door in doors for text in {door.Name, door.Tag})

    def name(number: int, door: Any) -> str:
        labels = map(cleaned, (door.Name, door.Tag))
        own = next((x for x in labels if 0 < len(x) <= SHORT_NAME and uses[x] == 1), str(number))
        return own if own[0].isalpha() else f"Door {own}"

    return unique(name(*each) for each in enumerate(doors, 1))


def _ticker(total: int) -> Callable[[], None]:
    done = count(1)
    return lambda: report("meshing", float(np.interp(next(done), (0, total), (0.1, MESHED))))
