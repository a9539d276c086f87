"""Candidate exits, and the plan and preview that `gridescape init` writes."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from gridescape.buildings import (
    Candidate,
    Door,
    PlanError,
    analyze,
    needs,
    open_candidates,
    parse_plan,
    read_plan,
    starter_plan,
    what_if,
    write_plan,
)
from gridescape.views.preview import CANDIDATE, GROUND

NORTH, EAST, SOUTH = (4.5, 7.9), (11.9, 4.5), (3.5, 2.1)


@pytest.fixture
def flat(tmp_path):
    """Two rooms at 5 cm a pixel, with three gaps in the outer wall and one between them."""

    def draw(zoom=1, angle=0, framed=False):
        image = Image.new("L", (280, 200), 255)
        pen = ImageDraw.Draw(image)
        pen.rectangle((40, 40, 239, 159), outline=0, width=4)
        pen.rectangle((138, 40, 141, 159), fill=0)
        pen.rectangle((20, 60, 21, 61), fill=0)
        for gap in ((80, 40, 99, 43), (236, 100, 239, 119), (60, 156, 79, 159), (138, 60, 141, 79)):
            pen.rectangle(gap, fill=255)
        if framed:
            pen.rectangle((4, 4, 275, 195), outline=0)
        image = image.resize((280 * zoom, 200 * zoom), Image.Resampling.NEAREST)
        image.rotate(angle, expand=True, fillcolor=255).save(tmp_path / "flat.png")
        return tmp_path / "flat.png"

    return draw


def middles(openings):
    return np.array([np.add(each.at, each.to) / 2 for each in openings])


@pytest.mark.parametrize(("zoom", "framed"), [(1, False), (1, True), (4, False)])
def test_the_gaps_in_the_outer_wall_are_offered_clockwise(flat, zoom, framed):
    building = read_plan(flat(zoom, framed=framed), cell=0.05 / zoom)
    assert middles(building.candidates) == pytest.approx(np.array([NORTH, EAST, SOUTH]), abs=0.15)
    assert not building.exits


def test_gaps_are_found_in_slanting_walls(flat):
    gaps = read_plan(flat(3, angle=25), cell=0.05 / 3).candidates
    assert [np.hypot(*np.subtract(gap.at, gap.to)) for gap in gaps] == pytest.approx(
        [1] * 3, abs=0.1
    )


def test_the_numbers_do_not_depend_on_the_scale(flat):
    small, large = (middles(read_plan(flat(), cell=cell).candidates) for cell in (0.02, 0.2))
    assert large == pytest.approx(10 * small, abs=0.01)


def test_nothing_is_analysed_until_an_exit_is_confirmed(flat):
    building = read_plan(flat(), cell=0.05)
    with pytest.raises(PlanError, match=r"--exit NUMBER.*2, at x 1[12].*a gap in the outer wall"):
        analyze(building)
    assert needs(building)
    assert not needs(what_if(building, exits=[2]))


@pytest.mark.parametrize("exit", [2, "2", "candidate 2", EAST])
def test_only_the_confirmed_candidate_is_a_way_out(flat, exit):
    analysis = analyze(flat(), cell=0.05, exits=[exit, exit])
    assert [each.name for each in analysis.building.exits] == [f"Exit {1 if exit is EAST else 2}"]
    assert list(open_candidates(analysis.building)) == [1, 3]
    assert analysis.totals.farthest_travel == pytest.approx(11.3, abs=0.4)
    assert any("not confirmed: 1, at x 4.5" in each for each in analysis.warnings)


def test_a_number_that_no_candidate_has_is_refused(flat):
    with pytest.raises(PlanError, match="no candidate 4; they are 1, at"):
        analyze(flat(), cell=0.05, exits=[4])


def test_a_candidate_is_shut_even_over_a_door():
    building = parse_plan("#######\nE.....#\n#######")
    line = {"floor": "Floor 1", "at": (3.5, 0.5), "to": (3.5, 2.5)}
    shut = replace(building, doors=(Door(**line),), candidates=(Candidate(**line),))
    assert analyze(shut).totals.farthest_travel == 2


def test_a_door_on_a_candidate_settles_it(flat, write):
    plan = f'cell = 0.05\n[[floors]]\nfile = "{flat().name}"\n[[doors]]\nat = {list(NORTH)}'
    assert list(open_candidates(read_plan(write("plan.toml", plan)))) == [2, 3]


def test_a_saved_plan_keeps_what_was_confirmed(flat, tmp_path):
    building = what_if(flat(), cell=0.05, exits=[3])
    write_plan(building, tmp_path / "saved.toml")
    saved = read_plan(tmp_path / "saved.toml")
    assert (saved.exits, open_candidates(saved)) == (building.exits, open_candidates(building))


@pytest.mark.parametrize("scale", [[], ["--cell", "0.05"]])
def test_init_leads_from_a_picture_to_a_result(cli, flat, tmp_path, scale):
    plan = tmp_path / "plan.toml"
    status, output, _ = cli("init", flat(), "-o", plan, *scale)
    assert (status, output.count("a gap in the outer wall")) == (0, 3)
    assert ("set 'cell'" in output) == (not scale)
    preview = Image.open(tmp_path / "plan.preview.png").convert("RGB")
    shown = {"#{:02x}{:02x}{:02x}".format(*rgb): n for n, rgb in preview.getcolors(1 << 24)}
    assert shown[GROUND["Floor"]] > 10 * shown[CANDIDATE] > 20_000
    assert cli("analyze", plan)[0] == 2

    before, block, after = plan.read_text().partition("# Candidate 2")
    confirmed = after.replace("# [[exits]]\n# ", "[[exits]]\n", 1)
    plan.write_text(edited := before.replace("# cell = ?", "cell = 0.05") + block + confirmed)
    exits = json.loads(cli("analyze", plan, "--exit", "1", "--json")[1])["exits"]
    assert [each["name"] for each in exits] == ["Exit 2", "Exit 1"][:: -1 if scale else 1]

    status, output, _ = cli("init", plan)
    assert (status, output.count("a gap in the outer wall"), plan.read_text()) == (0, 2, edited)


def test_the_windows_of_a_floor_with_a_stair_down_are_not_offered(flat, write, tmp_path):
    for name, stair in (("ground", "#ff9600"), ("upper", "#006eff")):
        pen = ImageDraw.Draw(image := Image.open(flat()).convert("RGB"))
        pen.rectangle((100, 100, 120, 120), fill=stair)
        if name == "ground":
            pen.rectangle((80, 40, 99, 43), fill="#00c800")
        image.save(tmp_path / f"{name}.png")
    plan = """cell = 0.05
        legend = { "#ff9600" = "stair_up", "#006eff" = "stair_down" }
        floors = [{ file = "ground.png" }, { file = "upper.png" }]
    """
    assert not read_plan(write("plan.toml", plan)).candidates
    confirmed = read_plan(write("plan.toml", f"{plan}exits = [{{ candidate = 2 }}]"))
    assert [each.floor for each in confirmed.exits] == ["Floor 1", "Floor 2"]


def test_no_numbers_are_given_out_that_the_scale_would_change(tmp_path):
    """At 5 mm a pixel, the bars before the west gap are the treads of a stair."""
    pen = ImageDraw.Draw(image := Image.new("RGB", (1200, 700), "white"))
    pen.rectangle((500, 50, 1150, 650), outline="black", width=40)
    pen.rectangle((700, 50, 880, 90), fill="white")
    pen.rectangle((500, 260, 540, 460), fill="white")
    for top in (220, 461):
        pen.rectangle((60, top, 500, top + 39), fill="black")
    for x in range(90, 500, 56):
        pen.rectangle((x, 260, x + 4, 460), fill="black")
    image.save(path := tmp_path / "steps.png")
    assert [len(read_plan(path, cell=cell).candidates) for cell in (0.02, 0.005)] == [1, 2]
    assert "candidate =" not in starter_plan([path], tmp_path)


def test_the_tables_of_a_terrace_make_no_candidates(corpus):
    building = read_plan(corpus / "pdf/oakfire_v3.pdf", cell=0.0163)
    assert not [each for each in building.candidates if 15 < each.at[0] < 35 and each.at[1] > 28]
    assert sum(each.at[1] < 5 for each in building.candidates) == 2  # the entrance's two leaves
    assert not building.scenario.fires  # its logo has a red flame
