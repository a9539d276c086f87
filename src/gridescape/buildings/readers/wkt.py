"""Well-known text, as JuPedSim writes it: the walkable area as polygons with holes, in metres."""

import re
import warnings
from itertools import accumulate

import numpy as np

from gridescape.buildings.errors import PlanError, needing_extra
from gridescape.buildings.plan.building import Building, Source
from gridescape.buildings.readers.text import read_text
from gridescape.buildings.readers.walkable import walkable_plan

with needing_extra():
    import shapely

MAX_BYTES = 50_000_000
MAX_NESTING = 16  # GEOS reads by recursion, and would overflow its stack


def read(source: Source) -> Building:
    assert source.file
    text = read_text(source.file, MAX_BYTES).strip()
    text = re.sub(r"\ASRID=\d+;", "", text)  # as PostGIS writes it
    if not text:
        raise PlanError("the file is empty")
    depths = accumulate(1 if each == "(" else -1 for each in re.findall("[()]", text))
    if any(depth > MAX_NESTING for depth in depths):
        raise PlanError(f"brackets are nested over {MAX_NESTING} deep, which is the limit")
    try:
        with warnings.catch_warnings(action="ignore"):
            parts = shapely.get_parts(shapely.force_2d(shapely.from_wkt(text)))
    except (shapely.errors.ShapelyError, NotImplementedError) as error:
        raise PlanError(f"not valid WKT: {error!s:.200}") from None
    for _ in range(MAX_NESTING):
        parts = shapely.get_parts(parts)
    for part in parts:
        if not isinstance(part, shapely.Polygon):
            raise PlanError(f"expected polygons of the walkable area, got a {part.geom_type}")
    areas = [_area(part) for part in parts]
    _refuse_nested(areas)
    return walkable_plan(source, shapely.union_all(areas))


def _area(polygon: shapely.Polygon) -> shapely.Geometry:
    """Its holes may touch its edge or one another, as walls do."""
    outer, *holes = map(shapely.Polygon, (polygon.exterior, *polygon.interiors))
    for each in (outer, *holes):
        if not each.is_valid:
            raise PlanError(f"a polygon is not valid: {shapely.is_valid_reason(each)}")
    return shapely.difference(outer, shapely.union_all(holes))


def _refuse_nested(areas: list[shapely.Geometry]) -> None:
    """A polygon within another adds no floor, so it is likely meant as an obstacle."""
    for outer, inner in shapely.STRtree(areas).query(np.array(areas, object), "contains").T:
        if areas[inner].area < areas[outer].area:
            x, y = shapely.get_coordinates(areas[inner])[0]
            raise PlanError(
                f"the polygon at x {x:g}, y {y:g} m lies within another: "
                "make it a hole in that one if it is an obstacle, or else remove it"
            )
