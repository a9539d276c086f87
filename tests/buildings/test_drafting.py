"""Drawings with more on them than walls."""

import json

import numpy as np
import pytest
from buildings.lettered_hall import Hall
from PIL import Image, ImageDraw

from benchmarks.drafter import Office, Sheet, Style
from benchmarks.fidelity import joined_rooms, read_and_true, widest_breach
from gridescape.buildings import PlanError, analyze, read_plan
from gridescape.buildings.planfile.starter import start_plan

STYLES = [
    Style(),
    Style("#23406e", cell=0.033, angle=90, floor="#f5efe0", quality=85, sills=True),
    Style("#909090", angle=33, leaf=0.045),
    Style("hollow", cell=0.03, ink="#555"),
    Style("hatched", cell=0.02),
    Style("single", cell=0.04),
]


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)), ids=str)
def test_a_drafted_office_reads_as_its_bare_walls_do(tmp_path, seed, style):
    office = Office(seed)
    sheet = Sheet(office, style).drafted()
    plan = read_plan(sheet.save(tmp_path / "drafted"), cell=style.cell)
    assert widest_breach(sheet, plan) < 0.22
    assert len(plan.doors) >= len(office.rooms) - 1  # one that tiles hide is only a gap
    totals, truth = read_and_true(sheet, plan, tmp_path)
    assert totals.farthest_travel == pytest.approx(truth.farthest_travel, rel=0.04)
    assert totals.area - totals.no_route == pytest.approx(truth.area, rel=0.08)


THIN_WALLS = {
    "a short wall beside tiles": (209, Style("single", angle=90, pen=1.4)),
    "windows that tiles and treads run into": (213, Style("hatched", 0.04, 12.1406338)),
    "hatching like a swing": (219, Style("hatched", ink="#555")),
    "fine hatching like a swing": (327, Style("hatched", 0.05, sills=True)),
    "a wall between stray tile lines": (311, Style("single", 0.05, 90)),
    "a wall before a stray tile line": (
        1117,
        Style("single", 0.025, angle=90, quality=85, leaf=0.045),
    ),
    "ends of tiles like dashes": (1071, Style("single", 0.033, angle=77, ink="#555")),
    "a hatched corner like a swing": (
        1108,
        Style("hatched", 0.04, ink="#555", leaf=0.045, sills=True),
    ),
    "a coarse hatched corner": (1094, Style("hatched", 0.05, angle=90, ink="#555")),
    "faint hatching at a slant": (1131, Style("hatched", 0.033, angle=11, ink="#555")),
    "windows in faint hatching": (
        1124,
        Style(
            "hatched",
            0.04,
            angle=65,
            ink="#555",
            floor="#f5efe0",
            quality=85,
            leaf=0.045,
            sills=True,
        ),
    ),
    "a dimension along the outer wall": (20, Style("single", 0.05, 70.08379073975145, ink="#555")),
    "treads that are no pale tiles": (133, Style("hatched", 0.05, 73.77923376540295, sills=True)),
    "a crack beside a window": (1014, Style("hatched", 0.04, quality=85)),
    "a wall beside a cracked tile line": (2109, Style("single", 0.04, 65, leaf=0.045)),
    "a screen that tiles end on": (20245, Style("#23406e", 0.033, leaf=0.045)),
    "a wall a tread away from a stair": (20707, Style("single", floor="#f5efe0", sills=True)),
    "a blurred window beside tiles": (20837, Style("hollow", 0.05)),
    "an outer window taken for furniture": (20363, Style("hatched", 0.04)),
    "a wall that extension lines meet": (20189, Style("single", chains=True)),
    "a window between a counter and a dimension": (
        20171,
        Style("hatched", 0.033, 59.636579, floor="#f5efe0", leaf=0.045, chains=True),
    ),
    "a hatched wall in bits": (
        1047,
        Style("hatched", 0.06, angle=90, floor="#f5efe0", quality=85, leaf=0.045),
    ),
}


@pytest.mark.parametrize(("seed", "style"), THIN_WALLS.values(), ids=THIN_WALLS)
def test_thin_walls_stay_whole_and_offer_no_false_exit(tmp_path, seed, style):
    sheet = Sheet(Office(seed), style).drafted()
    plan = read_plan(sheet.save(tmp_path / "drafted"), cell=style.cell)
    assert widest_breach(sheet, plan) < 0.22
    assert not joined_rooms(sheet, plan)
    assert len(plan.candidates) == 1


FAR_CORNERS = {
    "tinted floor beside a bed": (215, Style("single", 0.02, floor="#f5efe0", leaf=0.045)),
    "a counter among single lines": (46, Style("single", 0.02, 90, ink="#555", leaf=0.045)),
    "figures that touch their lines": (62, Style("single", 0.025, 90, 1, "#555", quality=85)),
    "a swing among tiles": (28, Style("single", 0.05, floor="#f5efe0")),
    "a swing that fits two circles": (18, Style("single", 0.02, leaf=0.045, sills=True)),
    "a chink at a dimension's end": (5022, Style("black", 0.05, 0, 1.4, floor="#f5efe0")),
    "behind a dimension": (303, Style("hatched", 0.033, floor="#f5efe0", leaf=0.045)),
}


@pytest.mark.parametrize(("seed", "style"), FAR_CORNERS.values(), ids=FAR_CORNERS)
def test_clutter_hides_no_far_corner(tmp_path, seed, style):
    sheet = Sheet(Office(seed), style).drafted()
    plan = read_plan(sheet.save(tmp_path / "drafted"), cell=style.cell)
    totals, truth = read_and_true(sheet, plan, tmp_path)
    assert totals.farthest_travel > 0.977 * truth.farthest_travel


def test_the_strip_between_a_wall_and_its_dimensions_is_no_part_of_a_room(tmp_path):
    style = Style("single", 0.033, 28.457343, ink="#555", floor="#f5efe0", sills=True, chains=True)
    sheet = Sheet(Office(20181), style).drafted()
    assert widest_breach(sheet, read_plan(sheet.save(tmp_path / "drafted"), cell=0.033)) < 0.22


def test_tiles_are_no_walls_where_no_wall_is_solid(tmp_path):
    sheet = Sheet(Office(535), Style("hollow", 0.04, ink="#555", floor="#f5efe0")).drafted()
    plan = read_plan(sheet.save(tmp_path / "drafted"), cell=0.04)
    totals, truth = read_and_true(sheet, plan, tmp_path)
    assert totals.area - totals.sealed > 0.9 * truth.area


@pytest.mark.parametrize(
    "hall",
    [
        Hall(lettered=False).swing(),
        Hall().swing().line(6.92, 3.5, 6.92, 4.5).line(7.08, 3.5, 7.08, 4.5),
        Hall(gap=(4, 4)).swing(),
        Hall().line(7.1, 3.5, 7.8, 4.2).arc(7.1, 3.5, 1, 45, 90),
        Hall().line(7, 3.5, 7, 4.5),
    ],
    ids=["swing", "sill", "over the wall", "half open", "sliding"],
)
def test_doors_are_open(tmp_path, hall):
    totals, truth = hall.totals(tmp_path), Hall(lettered=False).totals(tmp_path)
    assert (totals.sealed, totals.no_route) == pytest.approx((0, 0), abs=0.2)
    assert totals.farthest_travel == pytest.approx(truth.farthest_travel, abs=0.1)


@pytest.mark.parametrize(
    "hall",
    [
        Hall().line(6.92, 3.5, 6.92, 4.5).line(7.08, 3.5, 7.08, 4.5),
        Hall(gap=(3, 5)).line(7, 3, 7, 5),
        Hall(gap=(1, 7)).line(7, 1, 7, 7, color="#aaa"),
        Hall(gap=(1, 7)).line(7, 1, 7, 3).arc(8, 3, 1, 90, 180).line(8, 4, 8, 7),
        Hall(gap=(1, 7)).line(7, 1, 7, 7).line(7, 2, 7.6, 2, 7.6, 6, 7, 6),
        Hall(lettered=False).line(7, 3.5, 7, 4.5),
    ],
    ids=["window", "wide pane", "partition", "curved", "behind a wardrobe", "clean"],
)
def test_what_may_be_a_wall_stays_shut(tmp_path, hall):
    assert hall.totals(tmp_path).sealed > 25


@pytest.mark.parametrize("x", [7, 7.12], ids=["tiles end at it", "it breaks their pitch"])
def test_a_wall_as_pale_as_the_tiles_stays(tmp_path, x):
    hall, end = Hall(gap=(1, 7)).line(2, 2, 2, 5).line(2, 5, 3, 5), 7 if x == 7 else 13
    for y in np.arange(1.4, 7, 0.4):
        hall.line(4.6, y, end, y, color="#bbb")
    for joint in [*np.arange(4.6, 6.7, 0.4), *np.arange(7.4, end, 0.4), x]:
        hall.line(joint, 1, joint, 7, color="#bbb")
    walls = hall.plan(tmp_path).floors[0].walls.mask
    assert walls[28:172, round(25 * x)].all()
    assert not walls[28:172, 130:150].any()


def test_a_short_thin_wall_stays_however_it_falls_on_the_pixels(tmp_path):
    hall = Hall().swing()
    hall.pen.rectangle((250, 24, 290, 58), outline="#787878", width=3)
    hall.pen.rectangle((251, 24, 289, 57), outline="black")
    assert hall.plan(tmp_path).floors[0].walls.mask[57, 251:290].all()


def test_a_swing_over_the_wall_is_a_door_beside_a_pane(tmp_path):
    assert Hall(gap=(5, 6.8)).line(7, 5, 7, 6.8).swing().totals(tmp_path).sealed < 0.2


def test_a_line_is_no_door_where_there_is_another_way_round(tmp_path):
    hall = Hall().line(7, 3.5, 7, 4.5).line(7, 6, 7, 6.95, width=5, color="white")
    assert hall.totals(tmp_path).farthest_travel > 14


@pytest.mark.parametrize("lettered", [True, False])
def test_treads_are_floor_and_their_rail_is_not(tmp_path, lettered):
    hall = Hall(lettered=lettered).line(9, 5.8, 11.52, 5.8).line(9.1, 6.4, 11.4, 6.4)
    for x in np.arange(9, 11.6, 0.28):
        hall.line(x, 5.8, x, 7)
    walls = read_plan(hall.save(tmp_path), cell=0.04).floors[0].walls.mask
    assert walls[145, 226:288].all()
    assert not walls[149:172, 220:295].any()


def test_red_and_green_annotations_are_no_marks_but_a_fire_is(tmp_path):
    hall = Hall().swing().line(9, 2, 10, 2, 10, 3, 9, 3, 9, 2, 10, 3, color="green")
    hall.pen.text((60, 140), "2450 mm", "red")
    hall.pen.ellipse((270, 140, 280, 150), "red")
    plan = read_plan(hall.save(tmp_path), cell=0.04)
    assert [fire.at for fire in plan.scenario.fires] == [pytest.approx((11, 2.2), abs=0.1)]
    assert len(plan.exits) == 1


def test_red_within_a_logo_is_no_fire(tmp_path):
    hall = Hall().swing()
    hall.pen.ellipse((240, 60, 290, 110), "#302020")
    hall.pen.ellipse((262, 82, 268, 88), "red")
    assert not hall.plan(tmp_path).scenario.fires


@pytest.mark.parametrize("top", [20, 400], ids=["along a side", "in a corner"])
def test_a_frame_with_a_title_block_is_paper(tmp_path, top):
    drawing = Image.open(Sheet(Office(0), Style(cell=0.04)).drafted().save(tmp_path / "plain"))
    sheet = Image.new("RGB", (640, 480), "white")
    sheet.paste(drawing, (0, 0))
    sheet.save(tmp_path / "plain.png")
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((6, 6, 630, 470), outline="black")
    for y in np.linspace(top, 470, 4, endpoint=False):
        pen.rectangle((520, y - 14, 630, 470), outline="black", width=5)
    sheet.save(tmp_path / "framed.png")
    plain, framed = (
        analyze(tmp_path / f"{e}.png", cell=0.04, exits=[1]) for e in ("plain", "framed")
    )
    assert framed.totals.farthest_travel == pytest.approx(plain.totals.farthest_travel, abs=0.05)
    assert framed.totals.sealed == pytest.approx(plain.totals.sealed, abs=0.5)


def test_the_curtain_wall_of_a_tower_is_no_frame(tmp_path):
    hall = Hall().swing()
    sheet = Image.new("RGB", (1000, 800), "white")
    sheet.paste(hall.image, (300, 200))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((10, 10, 990, 790), outline="black")
    for x in range(10, 990, 245):
        pen.rectangle((x, 680, x + 245, 790), outline="black")
    sheet.save(tmp_path / "tower.png")
    assert read_plan(tmp_path / "tower.png", cell=0.04).floors[0].walls.mask[10, 10:990].all()


def test_the_green_of_a_room_makes_no_exit_of_its_window(tmp_path):
    hall = Hall()
    hall.pen.rectangle((178, 25, 324, 174), "#90ee90")
    hall.pen.rectangle((220, 18, 270, 26), "#90ee90", "black")
    plan = hall.swing().plan(tmp_path)
    assert (len(plan.exits), len(plan.doors)) == (1, 1)


def test_a_dark_floor_is_a_question_that_stops_no_plan_being_written(tmp_path, write):
    hall = Hall()
    hall.pen.rectangle((178, 25, 324, 174), "#a0724a")
    with pytest.raises(PlanError, match=r'as large as a room.*"#a0724a" = "floor"'):
        hall.totals(tmp_path)
    text, draft = start_plan([hall.save(tmp_path)], tmp_path, 0.04)
    assert "as large as a room" in draft.questions[0]
    plan = write("plan.toml", text.replace('# "#a0724a" = "wall"', '"#a0724a" = "floor"'))
    assert analyze(plan).totals.area > 70


def test_listing_black_as_wall_keeps_every_line(tmp_path, write):
    Hall().swing().save(tmp_path)
    plan = 'cell = 0.04\nlegend = { "#000" = "wall" }\n[[floors]]\nfile = "hall.png"'
    assert analyze(write("plan.toml", plan)).totals.sealed > 25


def test_candidates_are_not_numbered_while_their_numbers_may_change(tmp_path):
    path = Sheet(Office(0), Style(cell=0.04)).drafted().save(tmp_path / "office")
    assert not start_plan([path], tmp_path, None).draft.candidates
    assert len(start_plan([path], tmp_path, 0.04).draft.candidates) == 1


def test_published_flats(corpus):
    facts = json.loads((corpus / "facts.json").read_text("utf-8"))["pictures"]
    terrace, bay = (
        analyze(corpus / "pictures" / name, cell=each["cell_m"], exits=[each["exit"]]).totals
        for name, each in facts.items()
    )
    assert terrace.area == pytest.approx(facts["flat_terrace.png"]["floor_m2"], rel=0.1)
    # Three legs through the doors. The corpus's 10.4 m is the straight line, through glazing.
    assert terrace.farthest_travel == pytest.approx(3.9 + 2.2 + 5.6, rel=0.03)
    assert bay.farthest_travel == pytest.approx(facts["flat_bay.jpg"]["worst_travel_m"], rel=0.1)
    assert bay.sealed + bay.no_route < 3
    assert terrace.sealed + terrace.no_route < 1


def test_a_house_whose_doors_are_lines(corpus):
    plan = read_plan(corpus / "pictures/house_furnished.png", cell=0.047)
    entry, sliding_door = (np.add(each.at, each.to) / 2 for each in plan.candidates)
    assert [*entry, *sliding_door] == pytest.approx([23.1, 4.6, 14.3, 15.4], abs=0.4)
    assert pytest.approx((6.9, 11.1), abs=0.3) in plan.floors[0].doubts  # the garage's door
    rooms = [(8.5, 6), (11.5, 6), (15, 6), (19, 6), (28, 6), (29, 12), (8, 13), (10.6, 10.5)]
    result = analyze(plan, exits=[1], people=rooms)
    assert all(person.escapes for person in result.people)


def test_a_whole_sheet_of_two_plans(corpus):
    plan = read_plan(corpus / "pdf/kegonsa_a102.pdf", cell=0.039)
    doors = sorted(np.add(each.at, each.to) / 2 @ (1, 1j) for each in plan.candidates)
    assert doors == pytest.approx([17.6 + 21.4j, 26.8 + 24.3j], abs=0.3)
    result = analyze(plan, exits=[1, 2], people=[(10, 27), (21, 20), (28, 26)])
    assert all(person.escapes for person in result.people)
    assert result.totals.area < 140  # none of the paper, nor of the title block
