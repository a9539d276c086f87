"""What joins the spaces of a drafted picture, and what leads out of it."""

from dataclasses import replace

import numpy as np
import pytest
from buildings.lettered_hall import Hall

from gridescape.buildings import analyze, read_plan, write_plan
from gridescape.buildings.plan.candidates import open_doubts
from gridescape.buildings.plan.things import Candidate
from gridescape.buildings.planfile.starter import starter_plan
from gridescape.buildings.raster.envelope import GAP
from gridescape.buildings.raster.outline import outline_of
from gridescape.cli import main


def with_sliding_door():
    return Hall(gap=(3, 5)).line(6.96, 3, 6.96, 4.1).line(7.04, 3.9, 7.04, 5).line(7, 3.9, 7, 4.1)


def with_steps(hall):
    for x in np.arange(7.28, 8.5, 0.28):
        hall.line(x, 3, x, 4.2)
    return hall


def west_room(**options):
    """It stands alone, so its only opening is the gap."""
    hall = Hall(**options)
    hall.pen.rectangle((20, 85, 24, 114), "black")
    hall.pen.rectangle((178, 15, 335, 185), "white")
    return hall


def with_porch():
    """The east room is only outlined, and the west one has an outer door and no exit."""
    hall = Hall().swing()
    hall.pen.rectangle((180, 15, 335, 185), "white")
    hall.pen.rectangle((175, 22, 260, 177), outline="black")
    hall.pen.rectangle((175, 90, 176, 110), "white")
    hall.pen.rectangle((20, 85, 24, 114), "white")
    return hall.swing().line(1, 3.4, 2.2, 3.4).arc(1, 3.4, 1.2, 0, 90)


def test_half_of_a_sliding_door_is_open(tmp_path):
    (door,) = (plan := with_sliding_door().plan(tmp_path)).doors
    assert abs(door.at[1] - door.to[1]) == pytest.approx(1, abs=0.1)
    assert analyze(plan).totals.sealed == 0


def test_a_sliding_leaf_is_no_short_cut(tmp_path):
    hall = with_sliding_door().line(7, 6, 7, 6.95, width=5, color="white")
    assert hall.totals(tmp_path).farthest_travel > 14


def test_a_sliding_leaf_stays_shut_beside_another_line_that_may_be_the_door(tmp_path):
    hall = with_sliding_door().line(7, 5.6, 7, 6.6, width=5, color="white")
    plan = hall.line(6.92, 5.6, 6.92, 6.6).line(7.08, 5.6, 7.08, 6.6).plan(tmp_path)
    assert analyze(plan).totals.sealed > 25
    assert len(open_doubts(plan)) == 2


def test_a_window_with_a_desk_against_it_does_not_slide(tmp_path):
    hall = Hall(gap=(3, 5)).line(6.96, 3, 6.96, 5).line(7.04, 3, 7.04, 5)
    assert hall.line(7.12, 3, 7.12, 4, 7.8, 4, 7.8, 3, 7.12, 3).totals(tmp_path).sealed > 25


def test_steps_lead_over_the_edge_of_a_split_level(tmp_path):
    assert with_steps(Hall(gap=(1, 7)).line(7, 1, 7, 7)).totals(tmp_path).sealed < 0.2


def test_steps_do_not_lead_through_two_lines(tmp_path):
    hall = Hall(gap=(1, 7)).line(7, 1, 7, 7).line(6.84, 1, 6.84, 7)
    assert with_steps(hall).totals(tmp_path).sealed > 25


def test_a_thin_line_is_in_doubt_until_a_door_is_placed_on_it(tmp_path, write):
    path = Hall(gap=(3, 5)).line(7, 3, 7, 5).save(tmp_path)
    text = starter_plan([path], tmp_path, 0.04)
    (doubt,) = open_doubts(read_plan(write("shut.toml", text)))
    assert doubt.at == pytest.approx((7, 4), abs=0.1)
    plan = read_plan(write("open.toml", text.replace("# [[doors]]\n# at", "[[doors]]\nat")))
    assert not open_doubts(plan)
    assert analyze(plan).totals.sealed == 0


@pytest.mark.parametrize("x", [6.92, 7.1])
def test_a_door_may_miss_a_thin_line(tmp_path, write, x):
    Hall(gap=(1, 7)).line(7, 1, 7, 7).save(tmp_path)
    plan = f'cell = 0.04\n[[floors]]\nfile = "hall.png"\n[[doors]]\nat = [{x}, 4]'
    assert analyze(write("plan.toml", plan)).totals.sealed == 0


def test_init_names_the_lines_in_doubt(tmp_path, capsys):
    path = Hall(gap=(3, 5)).line(7, 3, 7, 5).save(tmp_path)
    main(["init", str(path), "--cell", "0.04", "-o", str(tmp_path / "plan.toml")])
    assert "add [[doors]] to the plan: at x 7, y 4 m" in " ".join(capsys.readouterr().out.split())


def test_a_door_to_a_porch_is_offered_last_and_stays_a_door(tmp_path):
    plan = with_porch().plan(tmp_path)
    assert ["porch" in each.reason for each in plan.candidates] == [False, True]
    by_the_front, by_both = (analyze(plan, exits=e).totals for e in ([1], [1, 2]))
    assert (by_the_front.sealed, by_the_front.no_route) == (0, 0)
    assert by_both.farthest_travel < 7.5 < by_the_front.farthest_travel


def test_a_porch_door_that_is_confirmed_is_saved(tmp_path):
    result = analyze(with_porch().plan(tmp_path), exits=[2])
    write_plan(result.building, tmp_path / "saved.toml")
    assert analyze(tmp_path / "saved.toml").totals == result.totals


@pytest.mark.parametrize(
    ("door", "sealed"), [("", 35), ("[[doors]]\nat = [7.02, 4]\nname = 'A'", 0)]
)
def test_a_wall_shuts_a_drawn_door_unless_the_plan_has_that_door(tmp_path, write, door, sealed):
    (drawn,) = Hall().swing().plan(tmp_path).doors
    wall = f"[[walls]]\nat = {list(drawn.at)}\nto = {list(drawn.to)}"
    plan = write("plan.toml", f'cell = 0.04\n[[floors]]\nfile = "hall.png"\n{wall}\n{door}')
    assert analyze(plan).totals.sealed == pytest.approx(sealed, abs=1.5)


def test_a_door_on_a_recessed_porch_is_offered_if_no_other_leads_out(tmp_path):
    hall = west_room().swing().line(9.4, 2.5, 9.4, 5.5)
    hall.line(7, 2.5, 9.5, 2.5, width=5).line(7, 5.5, 9.5, 5.5, width=5)
    assert ["porch" in each.reason for each in hall.plan(tmp_path).candidates] == [True]


def test_a_gap_out_on_the_paper_stops_no_preview(tmp_path):
    plan = with_porch().plan(tmp_path)
    stray = Candidate(floor="Floor 1", at=(12, 3), to=(12, 4), width=1, reason=GAP)
    outline = outline_of(replace(plan, candidates=(*plan.candidates, stray)))
    assert outline.question is None
    assert (outline.floor == outline_of(plan).floor).all()


def test_a_wide_door_that_swings_outward_is_offered(tmp_path):
    hall = west_room(gap=(3.2, 4.55))
    plan = hall.line(7.1, 3.2, 8.45, 3.2).arc(7.1, 3.2, 1.35, 0, 90).plan(tmp_path)
    assert [each.reason for each in plan.candidates] == ["a door in the outer wall"]
