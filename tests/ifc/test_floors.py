"""Floors, walls and stairs, in models whose measures are known."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from ifcopenshell.util.element import copy_deep

from examples.ifc.builder import rectangle
from examples.ifc.office import office
from gridescape.buildings import PlanError, analyze, read_plan, write_plan
from gridescape.buildings.readers.ifc.elements import read_model
from gridescape.buildings.readers.ifc.labels import fire_rating, unique
from gridescape.buildings.readers.ifc.lattice import Lattice
from gridescape.buildings.readers.ifc.model import Role

WELL = rectangle(5.4, 4.6, 9, 5.9)


@pytest.fixture(scope="module")
def plan(plan_of):
    return plan_of(office())


@pytest.fixture
def two_storeys(house):
    """With a well in the upper floor, and no stair yet. Heights are from that floor."""
    return lambda well=WELL, **options: (
        house().add("G", 0, roof=False, **options).front_door().add("U", 3, holes=[well], **options)
    )


def test_the_example_is_what_its_script_makes(tmp_path):
    made, kept = (
        office().write(tmp_path / "a.ifc"),
        Path(__file__).parents[2] / "examples/office.ifc",
    )
    assert made.read_text().partition("DATA;")[2] == kept.read_text().partition("DATA;")[2]


def test_the_office(plan):
    levels = [("Ground -0.60 m", -0.6), ("Ground", 0), ("Level 1", 3)]
    assert [(each.name, each.elevation) for each in plan.floors] == levels
    assert {e.name: e.width for e in plan.exits} == {"Main entrance": 1.6, "Hall exit": 1.8}
    assert (len(plan.rooms), len(plan.doors), plan.candidates, plan.warnings) == (27, 28, (), ())
    room = next(each for each in plan.rooms if each.name == "103 Office")
    assert (room.floor, room.use) == ("Level 1", "Office")
    assert room.shape.bounds == pytest.approx((5.1, 0.1, 9.9, 4.9))
    ratings = {door.name: door.rating for door in plan.doors if door.rating}
    assert ratings == {"Hall door": 1800, **dict.fromkeys(["D002", "D012", "D102", "D112"], 3600)}
    assert not any(door.holds_fire for door in plan.doors)
    assert analyze(plan).totals.unreached == 0


def test_stairs_and_ramps_are_measured_along_their_middle(plan):
    ramp, *stairs = plan.stairs
    assert (ramp.ramp, ramp.floor, ramp.top_floor) == (True, "Ground -0.60 m", "Ground")
    assert (ramp.length, ramp.width) == pytest.approx((math.hypot(7.2, 0.6), 1.5), rel=0.04)
    walking_line = 2 * math.hypot(2.1, 1.5) + math.pi * 0.7
    measures = [(each.ramp, each.length, each.width) for each in stairs]
    assert measures == [pytest.approx((False, walking_line, 1.2), rel=0.04)] * 2


@pytest.mark.parametrize(
    "options",
    [
        {"turn": 37.9, "unit": "mm", "schema": "IFC2X3"},
        {"turn": -120, "shift": (5e6, -5e6, 321.123), "unit": "ft"},
    ],
)
def test_the_same_model_turned_moved_or_in_feet(plan, plan_of, options):
    other, (x, y, _) = plan_of(office(**options)), options.get("shift", (0, 0, 0))
    ours, theirs = analyze(plan).totals, analyze(other).totals
    assert theirs.area == pytest.approx(ours.area, rel=0.005)
    assert theirs.farthest_travel == pytest.approx(ours.farthest_travel, rel=0.01)
    assert [each.name for each in other.floors] == [each.name for each in plan.floors]
    turn = cmath.rect(1, math.radians(options["turn"]))
    for first, second in zip(plan.exits, other.exits, strict=True):
        middles = [(complex(*each.at) + complex(*each.to)) / 2 for each in (first, second)]
        assert abs(middles[0] * turn + complex(x, y) - middles[1]) < 0.001


@pytest.mark.parametrize("angle", [0, 3, 30, 45, 77])
def test_voxels_hold_a_wall_at_any_angle(house, angle):
    model = house().add("G", 0)
    lattice = Lattice(read_model(model.file, False), 0.05)
    tip = 5 + 3j + cmath.rect(2.5, math.radians(angle))
    model.wall((5, 3), (tip.real, tip.imag), thickness=0.6)
    triangles = read_model(model.file, False).meshes(Role.WALL)[-1].triangles
    lattice.paint(triangles)
    lattice.pour(triangles)
    solid = lattice.solid(lattice.layer(1), lattice.layer(1)).ravel()
    outline = shapely.multipoints(triangles[..., :2].reshape(-1, 2)).convex_hull
    gaps = shapely.distance(outline, shapely.points(lattice.positions(np.arange(solid.size))))
    assert solid[gaps == 0].all()
    assert not solid[gaps > 0.05].any()
    assert solid.sum() == pytest.approx(lattice.count(outline.area), rel=0.03)


@pytest.mark.parametrize("slant", [0, 0.07, 1.3, 3])
def test_no_thin_wall_is_lost(house, plan_of, slant):
    model = house().add("G", 0).front_door()
    model.wall((6.01, 0), (6.01 + slant, 6), thickness=0.004, kind="IfcBuildingElementProxy")
    totals = analyze(plan_of(model), width=0).totals
    assert totals.no_route == pytest.approx((3.89 - slant / 2) * 5.8, rel=0.04)


@pytest.mark.parametrize("kind", ["IfcStairFlight", "IfcBuildingElementProxy"])
@pytest.mark.parametrize("spaces", [True, False])
def test_a_stair_is_known_by_its_shape(two_storeys, plan_of, kind, spaces):
    model = two_storeys(spaces=spaces)
    model.flight((5.7, 5.25), (9, 5.25), -3, 0, 1.3, risers=15, kind=kind)
    plan = plan_of(model)
    (stair,) = plan.stairs
    assert (stair.length, stair.width) == pytest.approx((math.hypot(3.3, 3), 1.3), rel=0.03)
    for coarsen in (1, 3):
        assert analyze(plan, coarsen=coarsen).totals.no_route < 1


def test_a_crack_or_a_ceiling_does_not_break_a_stair(two_storeys, plan_of):
    model = two_storeys()
    model.flight((5.7, 5.25), (8.88, 5.25), -3, -0.18, 1.3, risers=14)
    model.prism("IfcCovering", rectangle(5, 0, 10, 6), -0.5, -0.48).PredefinedType = "CEILING"
    assert analyze(plan_of(model)).totals.no_route == 0


def test_a_spiral_of_loose_treads(two_storeys, plan_of):
    model = two_storeys([(7.5, 3.5), (8.8, 3.5), (8.8, 4.8), (6.2, 4.8), (6.2, 2.2), (7.5, 2.2)])
    for step in range(15):
        corners = [
            (r, (step + t) * math.pi / 10) for r, t in ((0.2, 0), (1.3, 0), (1.3, 1.1), (0.2, 1.1))
        ]
        outline = [(7.5 + r * math.cos(a), 3.5 + r * math.sin(a)) for r, a in corners]
        top = (step + 1) * 3 / 16 - 3
        model.prism("IfcStair", outline, top - 0.04, top)
    (stair,) = plan_of(model).stairs
    assert stair.length == pytest.approx(math.hypot(1.5 * math.pi * 0.75, 3), rel=0.06)


@pytest.mark.parametrize(
    "flight",
    [
        {"foot": (8, 5.25), "width": 1.3, "risers": 15},  # a ladder
        {"foot": (5.7, 5.25), "width": 0.15, "risers": 15},  # a string alone
        {"foot": (5.7, 5.25), "width": 1.3, "risers": 15, "kind": "IfcTransportElement"},
    ],
)
def test_what_is_no_stair_joins_no_floors(two_storeys, plan_of, flight):
    model = two_storeys()
    model.flight(head=(9, 5.25), low=-3, high=0, **flight)
    plan = plan_of(model)
    assert not plan.stairs
    assert analyze(plan).totals_by_floor[1].no_route > 50


def test_a_model_without_stairs_says_so_and_keeps_its_well(two_storeys, plan_of):
    plan = plan_of(two_storeys())
    assert "The model has no stairs to U" in " ".join(plan.warnings)
    assert analyze(plan).totals.no_route == pytest.approx(56 - 3.6 * 1.3, rel=0.02)
    assert [void.floor for void in plan.voids] == ["U"]


def test_a_fire_rises_through_a_well_and_not_through_a_slab(two_storeys, plan_of):
    model = two_storeys()
    result = analyze(plan_of(model), fires=[(7, 5.2, "G")], fire_speed=1)
    assert result.hazard[result.frame.locate("U", (7, 3.2))] == pytest.approx(3 + 2, abs=0.2)
    model.slab(WELL, -0.6)
    result = analyze(plan_of(model), fires=[(7, 5.2, "G")])
    assert result.hazard[result.frame.locate("U", (7, 3.2))] == math.inf


def test_a_model_without_slabs_stands_on_its_spaces(two_storeys, plan_of):
    model = two_storeys(slab=False)
    model.flight((5.7, 5.25), (9, 5.25), -3, 0, 1.3, risers=15)
    plan = plan_of(model)
    assert "no floor slab on G; U" in " ".join(plan.warnings)
    assert (len(plan.stairs), analyze(plan).totals.no_route < 1) == (1, True)


def test_a_stage_is_floor_and_is_left_by_its_steps(house, plan_of):
    model = house().add("G", 0).front_door()
    model.prism("IfcSlab", rectangle(8, 0.1, 9.9, 5.9), 0, 0.6)
    model.flight((7.4, 5.4), (8, 5.4), 0, 0.6, 1, risers=3)
    totals = analyze(plan_of(model)).totals
    assert (totals.area, totals.no_route) == pytest.approx((56, 0), abs=1.2)
    assert totals.farthest_travel > 5 + math.hypot(2.4, 2.9) + math.hypot(1.9, 4.8)


def test_furniture_is_in_the_way_only_when_asked_for(house, plan_of):
    model = house().add("G", 0).front_door()
    model.prism("IfcFurniture", rectangle(6, 0.1, 7, 5), 0, 0.8)
    bare, furnished = plan_of(model), plan_of(model, furniture=True)
    assert "Furniture is left out" in " ".join(bare.notes)
    assert "Furniture is left out" not in " ".join(furnished.notes)
    assert analyze(furnished).totals.farthest_travel > analyze(bare).totals.farthest_travel + 3


def test_a_lost_wall_still_parts_its_spaces(house, plan_of):
    model = house().add("G", 0).front_door()
    whole = analyze(plan_of(model)).totals.farthest_travel
    model.middle.Representation = None
    answered = replace(plan_of(model), questions=())
    assert analyze(answered).totals.farthest_travel == pytest.approx(whole, abs=0.15)


@pytest.mark.parametrize("has_walls", [False, True])
def test_a_space_on_a_bare_roof_is_no_floor(house, plan_of, has_walls):
    model = house().add("G", 0).front_door()
    model.storey("Top", 3)
    model.space("Deck", None, rectangle(0.1, 0.1, 9.9, 5.9))
    for ends in pairwise([*rectangle(0, 0, 10, 6), (0, 0)]):
        model.wall(*ends, high=2.8 if has_walls else 0.6)
    analysis = analyze(plan_of(model))
    assert analysis.totals.no_route == pytest.approx(has_walls * 9.8 * 5.8, rel=0.03)
    assert any("open roofs" in each for each in analysis.assumptions) != has_walls
    assert bool(analysis.building.warnings) == has_walls


def test_a_wall_that_its_door_fills_is_not_lost(house, plan_of):
    model = house().add("G", 0)
    model.opening(model.west, (0, 1), (0, 2))
    model.door(model.prism("IfcWall", rectangle(-0.05, 1, 0.05, 2), 0, 2.1), (0, 1), (0, 2))
    plan = plan_of(model)
    assert (len(plan.exits), plan.questions, plan.warnings) == (1, (), ())


def test_a_space_may_be_a_mere_footprint(house, plan_of):
    model = house(unit="mm").add("G", 0).front_door()
    for space in model.file.by_type("IfcSpace"):
        (shape,) = space.Representation.Representations
        shape.RepresentationIdentifier, shape.RepresentationType = "FootPrint", "GeometricCurveSet"
        shape.Items = [model.new("IfcGeometricCurveSet", [shape.Items[0].SweptArea.OuterCurve])]
    assert [room.shape.area for room in plan_of(model).rooms] == pytest.approx([4.8 * 5.8] * 2)


def test_a_skirting_that_runs_on_from_a_stair_is_not_its_end(house, plan_of):
    model = house().add("G", 0, roof=False).front_door()
    model.flight((5.5, 4), (8.5, 4), 0, 3, 1, risers=15)
    model.add("U", 3, holes=[rectangle(5.5, 3.5, 8.5, 4.5)])
    model.prism("IfcMember", rectangle(8.3, 3.5, 9.2, 3.55), -0.1, 0.05)
    (stair,) = plan_of(model).stairs
    assert (stair.width, stair.top_at[1]) == pytest.approx((1, 4), abs=0.12)


@pytest.mark.parametrize(("edge", "stairs"), [(6.7, 1), (7.4, 0)])
def test_a_stair_may_be_a_little_short_of_headroom(house, plan_of, edge, stairs):
    model = house().add("G", 0, roof=False).front_door()
    model.flight((5.3, 4), (8.3, 4), 0, 3, 1, risers=15)
    model.add("U", 3, holes=[rectangle(edge, 3.5, 8.3, 4.5)])
    assert len(plan_of(model).stairs) == stairs


def test_what_cannot_be_meshed_is_named(house, plan_of, tmp_path):
    model = house().add("G", 0).front_door()
    wall, stair = model.wall((7, 0), (7, 6)), model.flight((1, 4), (3, 4), 0, 1, 1, risers=5)
    stair.Representation = None
    wall.Representation.Representations[0].Items[0].Depth = 0.0
    plan = plan_of(model)
    text = " ".join(plan.warnings)
    assert f"no shape that could be meshed: IfcWall {wall.GlobalId}" in text
    assert f"IfcStairFlight {stair.GlobalId}" in text
    with pytest.raises(PlanError, match="routes might pass through"):
        analyze(plan)
    assert f'without = ["{wall.GlobalId}"]' in plan.questions[0]
    model.write(tmp_path / "a.ifc")
    text = f'[[floors]]\nfile = "a.ifc"\nwithout = ["{wall.GlobalId}"]\n'
    (tmp_path / "a.toml").write_text(text + "[[walls]]\nat = [7, 0]\nto = [7, 6]")
    write_plan(read_plan(tmp_path / "a.toml"), tmp_path / "b.toml")
    assert analyze(tmp_path / "b.toml").totals.no_route == pytest.approx(2.9 * 5.8, rel=0.04)

    axis = model.new("IfcPolyline", [model.new("IfcCartesianPoint", (7.0, y)) for y in (0.0, 6.0)])
    shape = model.new("IfcShapeRepresentation", model.context, "Axis", "Curve2D", [axis])
    wall.Representation.Representations += (shape,)
    plan = plan_of(model)
    assert "a line along its axis" in " ".join(plan.warnings)
    assert analyze(plan).totals.no_route == pytest.approx(2.9 * 5.8, rel=0.04)


def test_a_wall_that_is_meshed_in_part_is_a_question(house, plan_of):
    model = house().add("G", 0).front_door()
    first, second = model.wall((7, 0), (7, 1)), model.wall((7, 1), (7, 5))
    (body,), (other,) = (each.Representation.Representations for each in (first, second))
    body.Items += (copy_deep(model.file, other.Items[0]),)
    assert not plan_of(model).questions
    body.Items[1].Depth = 0.0
    assert first.GlobalId in plan_of(model).questions[0]


@pytest.mark.parametrize(
    ("label", "minutes"),
    [
        *[(60, 60), ("90 MIN", 90), ("T30-RS", 30), ("FD30S", 30), ("EI2 60-C5 S200", 60)],
        *[("EI230-C", 30), ("-/60/30", 30), ("1 HR", 60), ("1.5 hours", 90), ("3/4 hr", 45)],
        *[("1-1/2 HR", 90), ("REI120", 120), ("2h", 120)],
        *[(each, None) for each in (None, "", "Fire Rating", "0", "1", "Class A", "0 HR")],
    ],
)
def test_fire_ratings(label, minutes):
    assert fire_rating(label) == (minutes and 60 * minutes)


def test_names_are_made_unique():
    assert unique(["WC", "wc", "WC (2)", "WC"]) == ["WC", "wc (2)", "WC (2) (2)", "WC (3)"]
