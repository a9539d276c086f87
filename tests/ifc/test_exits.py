"""Which doors are exits. A false one is the worst mistake that the reader can make."""

from itertools import pairwise

import pytest

from examples.ifc.builder import rectangle
from gridescape.buildings import PlanError, analyze

with_and_without_spaces = pytest.mark.parametrize("spaces", [True, False])


def names(things):
    return {each.name for each in things}


def reasons(plan):
    return {each.name: each.reason for each in plan.candidates}


@with_and_without_spaces
@pytest.mark.parametrize("roof", [True, False])
def test_only_the_door_in_the_envelope_is_an_exit(house, plan_of, spaces, roof):
    model = house().add("G", 0, spaces, roof=roof).front_door()
    model.window(model.east, (10, 1), (10, 3), low=0)
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())
    assert names(plan.doors) == {"Front", "Inner G"}
    assert analyze(plan).totals.farthest_travel == pytest.approx(4.9 + 6.4, rel=0.02)


@with_and_without_spaces
@pytest.mark.parametrize("roof", [True, False])
def test_a_gap_in_the_outer_wall_makes_no_inner_door_an_exit(house, plan_of, spaces, roof):
    model = house().add("G", 0, spaces, roof=roof).front_door()
    model.opening(model.south, (6, 0), (7.5, 0))
    plan = plan_of(model)
    assert names(plan.exits) == {"Front"}
    (gap,) = (each for each in plan.candidates if "no door" in each.reason)
    assert gap.at == pytest.approx((6.75, 0), abs=0.3)
    assert analyze(plan).totals.area == pytest.approx(56, rel=0.03)
    confirmed = analyze(plan, exits=[plan.candidates.index(gap) + 1])
    assert confirmed.totals.farthest_travel < 7.5


@with_and_without_spaces
def test_a_door_upstairs_is_no_exit(house, plan_of, spaces):
    model = house().add("G", 0, spaces, roof=False).add("U", 3, spaces)
    model.door(model.east, (10, 1), (10, 2), "To nothing")
    model.door(model.south, (1, 0), (2, 0), "Balcony")
    model.slab(rectangle(0, -2, 4, -0.1))
    model.railing((0, 0), (0, -2), (4, -2), (4, 0))
    plan = plan_of(model)
    assert not plan.exits
    assert reasons(plan) == {"To nothing": "it is 3.0 m above the ground, with no way down"}
    assert "balconies or terraces: Balcony" in " ".join(plan.notes)
    with pytest.raises(PlanError, match="has no exit"):
        analyze(plan)


def test_a_balcony_that_is_a_space_is_no_exit(house, plan_of):
    model = house().add("G", 0, roof=False).front_door().add("U", 3)
    model.door(model.south, (1, 0), (2, 0), "Balcony")
    model.slab(outline := rectangle(0, -2, 4, -0.1))
    model.space("Loggia", None, outline)
    model.railing((0, 0), (0, -2), (4, -2), (4, 0))
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())


def test_a_railed_terrace_on_the_ground_is_a_question(house, plan_of):
    model = house().add("G", 0).front_door()
    model.door(model.south, (1, 0), (2, 0), "Terrace")
    model.slab(rectangle(0, -2, 4, -0.1))
    model.railing((0, 0), (0, -2), (4, -2), (4, 0))
    plan = plan_of(model)
    assert names(plan.exits) == {"Front"}
    assert reasons(plan) == {"Terrace": "the space outside it is fenced in"}


def test_a_walled_court_is_a_question(house, plan_of):
    model = house().add("G", 0).front_door()
    model.door(model.south, (1, 0), (2, 0), "Court")
    for ends in (((0, 0), (0, -6)), ((0, -6), (10, -6)), ((10, -6), (10, 0))):
        model.wall(*ends)
    plan = plan_of(model)
    assert names(plan.exits) == {"Front"}
    assert "court" in reasons(plan)["Court"]


def test_an_outside_stair_makes_an_exit(house, plan_of):
    model = house().add("G", 0, roof=False).front_door().add("U", 3)
    model.door(model.east, (10, 0.5), (10, 1.5), "Escape")
    model.slab(rectangle(10.1, 0, 11.5, 2))
    model.flight((10.8, 6.5), (10.8, 2), -3, 0, 1.2, risers=17)
    model.railing((10, 0), (11.5, 0), (11.5, 2))
    plan = plan_of(model)
    assert names(plan.exits) == {"Front", "Escape"}
    assert "outside stairs beyond: Escape" in " ".join(plan.warnings)
    assert analyze(plan).totals.area == pytest.approx(112, rel=0.02)


def test_a_cellar_door_into_the_earth_is_a_question(house, plan_of):
    model = house().add("B", -3, roof=False)
    model.door(model.east, (10, 1), (10, 2), "Tunnel")
    plan = plan_of(model.add("G", 0).front_door())
    assert names(plan.exits) == {"Front"}
    assert "3.0 m below the ground" in reasons(plan)["Tunnel"]


def test_storeys_may_count_from_sea_level(house, plan_of):
    model = house().add("B", 409, roof=False).add("G", 412, roof=False).front_door()
    model.window(model.east, (10, 3), (10, 4))
    model.add("U", 415).door(model.east, (10, 1), (10, 2), "To nothing")
    plan = plan_of(model)
    assert (names(plan.exits), names(plan.candidates)) == ({"Front"}, {"To nothing"})
    assert [floor.elevation for floor in plan.floors] == [409, 412, 415]


def test_the_terrain_says_where_the_ground_is(house, plan_of):
    model = house().add("G", 0, roof=False).front_door()
    model.door(model.south, (1, 0), (2, 0), "Cliff")
    model.prism("IfcSite", rectangle(-9, -9, 9, -0.2), -5, -4)
    model.add("U", 3).door(model.east, (10, 1), (10, 2), "Hillside")
    model.prism("IfcSite", rectangle(10.1, -9, 20, 9), -1, -0.1)
    plan = plan_of(model)
    assert (names(plan.exits), names(plan.candidates)) == ({"Front", "Hillside"}, {"Cliff"})


@with_and_without_spaces
def test_a_door_under_a_canopy_is_an_exit_and_paving_is_no_floor(house, plan_of, spaces):
    model = house().add("G", 0, spaces).front_door()
    model.slab(rectangle(-3, -1, 0, 5), 2.7)
    model.slab(rectangle(-20, -20, 30, 30), -0.1)
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())
    assert analyze(plan).totals.area == pytest.approx(56, rel=0.02)


def test_a_door_with_no_opening_is_cut_through_its_wall(house, plan_of):
    model = house().add("G", 0)
    model.file.remove(model.west)
    model.wall((0, 0), (0, 6), thickness=0.02, kind="IfcPlate")
    model.door(None, (0, 1), (0, 2), "Glass")
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Glass"}, ())
    assert analyze(plan).totals.no_route == 0


def test_a_frame_and_a_sill_that_are_called_doors_make_no_more_exits(house, plan_of):
    model = house().add("G", 0)
    model.prism("IfcDoor", rectangle(-0.1, 0.9, 0.1, 2.6), 0, 2.2, "Frame")
    model.front_door().prism("IfcDoor", rectangle(-0.15, 1, 0, 2), -0.04, 0, "Sill")
    plan = plan_of(model)
    assert ([(each.name, each.width) for each in plan.exits], plan.candidates) == (
        [("Front", 1)],
        (),
    )
    assert "parts of other doors, in whose place they lie: Frame; Sill" in " ".join(plan.notes)


def test_a_frame_round_two_leaves_is_no_third_door(house, plan_of):
    model = house().add("G", 0)
    model.prism("IfcDoor", rectangle(-0.1, 0.9, 0.1, 3.2), 0, 2.2, "Frame")
    for y in (1, 2.1):
        model.door(model.west, (0, y), (0, y + 0.9))
    assert [each.width for each in plan_of(model).exits] == pytest.approx([0.9, 0.9])


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_door_that_is_walled_up_is_shut(house, plan_of, is_linked):
    model = house().add("G", 0).front_door()
    if not is_linked:
        model.opening(model.east, (10, 4), (10, 5))
    model.door(model.east if is_linked else None, (10, 4), (10, 5), "Old")
    model.wall((10, 4), (10, 5))
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())
    assert "another wall stands in their openings: Old" in plan.warnings[0]


@pytest.mark.parametrize("width", [1.0, None])
def test_a_door_that_stands_open_is_where_its_frame_is(house, plan_of, width):
    model = house().add("G", 0)
    model.opening(model.west, (0, 1), (0, 2))
    door = model.root("IfcDoor", "Front", OverallWidth=width)
    parts = [
        model.prism("IfcMember", rectangle(*box), low, 2.1)
        for *box, low in ((0, 1, 1.05, 1.04, 0), (-0.1, 1.96, 0.1, 2, 0), (-0.1, 1, 0.1, 2, 2.05))
    ]
    model.root("IfcRelAggregates", RelatingObject=door, RelatedObjects=parts)
    (exit,) = plan_of(model).exits
    assert (exit.width, exit.at[0], exit.to[0]) == pytest.approx((1, 0, 0), abs=0.06)


def test_a_door_of_no_stated_width_leaves_the_window_in_its_opening_shut(house, plan_of):
    model = house().add("G", 0)
    opening, door = model.opening(model.east, (10, 2), (10, 5)), model.door(None, (10, 2), (10, 3))
    door.OverallWidth = None
    for each in (door, model.prism("IfcWindow", rectangle(9.99, 3, 10.01, 5), 0, 2.1)):
        model.root(
            "IfcRelFillsElement", RelatingOpeningElement=opening, RelatedBuildingElement=each
        )
    assert [each.width for each in plan_of(model).exits] == [1]


def test_a_window_in_a_frame_that_is_called_a_door_is_no_exit(house, plan_of):
    model = house().add("G", 0).front_door()
    model.window(model.east, (10, 4), (10, 5), low=0)
    model.prism("IfcDoor", rectangle(9.85, 4, 10.15, 5), 0, 2.1, "Frame")
    assert names(plan_of(model).exits) == {"Front"}


def test_a_door_over_a_sunken_yard_is_a_question(house, plan_of):
    model = house().add("G", 0).front_door()
    model.door(model.east, (10, 4), (10, 5), "Dock")
    model.slab(rectangle(10.1, 0, 20, 6), -2)
    assert reasons(plan_of(model)) == {"Dock": "it is 2.0 m above the ground, with no way down"}


def test_a_wing_whose_walls_are_proxies_is_indoors(house, plan_of):
    model = house().add("G", 0, spaces=False, roof=False).front_door()
    model.door(model.east, (10, 1), (10, 2), "To the wing")
    model.slab(rectangle(10, -0.1, 20, 6.1))
    for ends in pairwise(rectangle(10, 0, 20, 6)):
        model.wall(*ends, kind="IfcBuildingElementProxy")
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())
    assert analyze(plan).totals.farthest_travel > 20


def test_a_hatch_is_no_exit(house, plan_of):
    model = house().add("G", 0).front_door()
    model.prism("IfcDoor", rectangle(9.9, 1, 10.1, 2), 0, 0.9, "Hatch")
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Front"}, ())
    assert "too low to walk through, or on no floor: Hatch" in " ".join(plan.warnings)


@pytest.mark.parametrize("y", [-0.08, -0.2])
def test_a_railing_across_a_door_bars_it(house, plan_of, y):
    model = house().add("G", 0).front_door()
    model.door(model.south, (1, 0), (2, 0), "French")
    model.railing((0.9, y), (2.1, y))
    plan = plan_of(model)
    assert (names(plan.exits), names(plan.candidates)) == ({"Front"}, {"French"})


def test_a_door_over_a_window_is_not_at_the_ground(house, plan_of):
    model = house().add("Garden", -3, roof=False)
    model.window(model.east, (10, 1), (10, 2))
    model.add("G", 0).front_door().door(model.east, (10, 1), (10, 2), "To nothing")
    plan = plan_of(model)
    assert (names(plan.exits), names(plan.candidates)) == ({"Front"}, {"To nothing"})


@pytest.mark.parametrize("covered", [True, False])
def test_a_space_outside_a_door(house, plan_of, covered):
    model = house().add("G", 0).front_door()
    model.space("Porch", None, outline := rectangle(-2.5, 0, -0.1, 3))
    for z in (0, 3)[: 1 + covered]:
        model.slab(outline, z)
    plan = plan_of(model)
    assert "Front" in names(plan.candidates if covered else plan.exits)


def test_a_door_in_a_slanting_wall(house, plan_of):
    model = house().add("G", 0)
    model.file.remove(model.west)
    model.door(model.wall((0, 0), (3, 6)), (1.3, 2.6), (1.7, 3.4), "Slant")
    for space in model.file.by_type("IfcSpace"):
        model.file.remove(space)
    plan = plan_of(model)
    assert (names(plan.exits), plan.candidates) == ({"Slant"}, ())
    assert analyze(plan).totals.unreached == 0
