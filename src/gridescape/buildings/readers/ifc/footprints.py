"""Gives a body to each space that was exported as a mere outline on the floor."""

from collections.abc import Iterable
from typing import Any

USUAL_ROOM = 2.5  # m high


def raise_footprints(file: Any, spaces: Iterable[Any], unit: float) -> None:
    """Each becomes a prism, as high as its bounding box if it has one."""
    shapes = file.by_type("IfcShapeRepresentation")
    context = next((s.ContextOfItems for s in shapes if s.RepresentationIdentifier == "Body"), None)
    for space in spaces:
        if context and (curves := _outlines(space)):
            boxes = [each for each in _items(space, "Box") if each.is_a("IfcBoundingBox")]
            prism = _prism(file, curves, boxes[0].ZDim if boxes else USUAL_ROOM / unit)
            body = file.createIfcShapeRepresentation(context, "Body", "SweptSolid", [prism])
            space.Representation = file.createIfcProductDefinitionShape(Representations=[body])


def _items(space: Any, identifier: str) -> list[Any]:
    shapes = space.Representation.Representations if space.Representation else ()
    return [item for s in shapes if s.RepresentationIdentifier == identifier for item in s.Items]


def _outlines(space: Any) -> list[Any]:
    sets = (getattr(each, "Elements", [each]) for each in _items(space, "FootPrint"))
    return [each for some in sets for each in some if each.is_a("IfcCurve")]


def _prism(file: Any, curves: list[Any], height: float) -> Any:
    outer, *holes = curves
    profile = (
        file.createIfcArbitraryProfileDefWithVoids("AREA", None, outer, holes)
        if holes
        else file.createIfcArbitraryClosedProfileDef("AREA", None, outer)
    )
    origin = file.createIfcAxis2Placement3D(file.createIfcCartesianPoint((0.0, 0.0, 0.0)))
    up = file.createIfcDirection((0.0, 0.0, 1.0))
    return file.createIfcExtrudedAreaSolid(profile, origin, up, height)
