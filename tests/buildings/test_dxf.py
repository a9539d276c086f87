"""DXF drawings and WKT."""

import json
import sys
from pathlib import Path

import ezdxf
import numpy as np
import pytest
import shapely
from buildings.cad_drawings import AIA, FARTHEST, FRONT_DOOR, Cad, random_office
from ezdxf.render.forms import cube

from gridescape.buildings import (
    PlanError,
    analyze,
    needs,
    read_plan,
    starter_plan,
    what_if,
    write_plan,
)
from gridescape.buildings.readers.dxf import document
from gridescape.buildings.readers.dxf.layers import layer_role

GERMAN = dict(zip(AIA, ("Außenwände", "Türen", "Fenster", "Treppe", "Möbel"), strict=True))
ONE_LAYER = dict.fromkeys(AIA, "0")
MIXED = AIA | {"door": "A-OPENING", "window": "A-OPENING"}
STYLES = [
    {},
    {"units": "inch", "walls": "lines", "swing": "polyline", "layers": GERMAN},
    {"units": "m", "walls": "hatch", "swing": "bulge", "blocks": True},
    {"units": "ft", "walls": "wide", "swing": "spline", "layers": MIXED},
    {"units": "cm", "swing": "lines", "layers": ONE_LAYER},
    {"layers": ONE_LAYER, "unbroken": True, "blocks": True},
    {"unbroken": True, "angle": 33, "walls": "lines"},
    {"angle": -71, "shift": (500_000, 5_000_000), "blocks": True},
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "house.dxf"


@pytest.fixture
def plan(path, write):
    return lambda more: write("plan.toml", f'[[floors]]\nfile = "{path.name}"\n{more}')


def middle(opening):
    return tuple(np.add(opening.at, opening.to) / 2)


@pytest.mark.parametrize("style", STYLES)
def test_every_way_of_drawing_a_house_gives_the_same_walk(path, style):
    building = read_plan(Cad(**style).house().save(path))
    assert [each.width for each in (*building.doors, *building.candidates)] == [0.9, 0.9]
    assert (building.exits, building.questions) == ((), ())
    totals = analyze(building, exits=[1]).totals
    assert totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)
    assert totals.area == pytest.approx(11.4 * 5.6, rel=0.03)


@pytest.mark.parametrize("seed", range(12))
def test_random_offices_lose_no_wall_and_no_door(path, seed):
    walls, inner, outer = random_office(path, seed)
    building = read_plan(path)
    assert not building.questions
    assert walls.difference(building.floors[0].walls.buffer(0.03)).area < 0.01
    for found, drawn in ((building.doors, inner), (building.candidates, outer)):
        assert len(found) == len(drawn)
        assert (
            shapely.distance(
                shapely.points(drawn), shapely.MultiPoint(list(map(middle, found)))
            ).max()
            < 0.1
        )
    totals = analyze(building, exits=[1]).totals
    assert (totals.sealed, totals.no_route) == (0, 0)


def test_a_binary_file_reads_alike(path):
    (candidate,) = read_plan(Cad().house().save(path, fmt="bin")).candidates
    assert middle(candidate) == pytest.approx(FRONT_DOOR, abs=0.02)


@pytest.mark.parametrize(("units", "header"), [("inch", "mm"), ("mm", "inch"), ("cm", None)])
def test_units_that_the_doors_belie_must_be_confirmed(cli, path, units, header):
    Cad(units=units, header=header).house().save(path)
    status, _, errors = cli("analyze", path, "--exit", 1)
    assert (status, f"--units {units}" in errors) == (2, True)
    result = json.loads(cli("analyze", path, "--exit", 1, "--units", units, "--json")[1])
    assert result["floors"][0]["worst_travel_m"] == pytest.approx(FARTHEST, rel=0.02)
    assert cli("init", path, "-o", path.with_suffix(".toml"))[0] == 0
    assert not read_plan(path.with_suffix(".toml")).questions


def test_a_header_alone_settles_nothing(cli, path):
    Cad(swing="none").house().save(path)
    cli("init", path, "-o", path.with_suffix(".toml"))
    assert "no door swing shows them" in needs(read_plan(path.with_suffix(".toml")))[0]
    sliding = analyze(path, units="0.001", exits=[1])
    assert len(sliding.building.doors) == 1
    assert sliding.totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)


def test_a_door_without_a_swing_opens_no_wall(path):
    building = read_plan(Cad(swing="none", unbroken=True).house().save(path), units="mm")
    assert (building.doors, building.candidates) == ((), ())


def test_a_shower_in_a_corner_is_no_door(path):
    cad = Cad(layers=ONE_LAYER).house()
    cad.model.add_arc((6.1, 0.2), 0.9, 0, 90)
    cad.model.add_lwpolyline([(7, 0.2), (6.1, 0.2), (6.1, 1.1)])
    building = read_plan(cad.save(path))
    assert (len(building.doors), len(building.candidates)) == (1, 1)


@pytest.mark.parametrize("hinges", [(8, 9.6), (8.8, 8.8)])
def test_two_leaves_are_one_door(path, hinges):
    cad = Cad(unbroken=True).house()
    for x, start in zip(hinges, (270, 180), strict=True):
        cad.model.add_arc((x, 5.8), 0.8, start, start + 90, **cad.on("door"))
        cad.model.add_line((x, 5.8), (x, 5), **cad.on("door"))
    assert [each.width for each in read_plan(cad.save(path)).candidates] == [1.6, 0.9]


def test_doors_on_either_side_of_a_partition_stay_two(path):
    cad = Cad(unbroken=True).house()
    cad.wall(8.95, 3, 9.05, 5.8)
    cad.door((9.06, 6), 0)
    cad.door((8.94, 6), 180, turn=-1)
    assert [each.width for each in read_plan(cad.save(path)).candidates] == [0.9] * 3


def test_a_gap_makes_no_inner_door_a_candidate_and_a_porch_hides_none(path):
    cad = Cad().house()
    for line in cad.model.query("LINE[layer=='A-GLAZ']"):
        cad.model.delete_entity(line)
    cad.model.add_lwpolyline([(0.1, 0), (0.1, -2), (4, -2), (4, 0)], **cad.on("wall"))
    building = read_plan(cad.save(path))
    assert [each.reason[:5] for each in building.candidates] == ["a doo", "a gap"]
    assert analyze(building, exits=[1]).totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)


def test_the_plot_behind_a_fence_hides_no_door_and_can_be_called_outdoors(path, plan):
    cad = Cad().house()
    cad.model.add_lwpolyline([(-8, -8), (20, -8), (20, 15), (-5, 12)], close=True, **cad.on("wall"))
    cad.save(path)
    totals = analyze(plan("[[voids]]\nat = [15, 0]"), exits=[1]).totals
    assert totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)


def test_walls_of_single_lines_are_no_fence(path):
    cad = Cad(unbroken=True).house()
    for entity in cad.model.query("*[layer=='A-WALL']"):
        cad.model.delete_entity(entity)
    outline = [(5.9, 0.2), (0, 0.2), (0, 6), (12, 6), (12, 0.2), (5.9, 0.2), (5.9, 6)]
    cad.model.add_lwpolyline(outline, **cad.on("wall"))
    cad.wall(7, 2, 11, 2.2)
    building = read_plan(cad.save(path))
    assert (len(building.doors), len(building.candidates)) == (1, 1)


def test_any_door_can_be_made_an_exit_by_its_name(path):
    analysis = analyze(Cad().house().save(path), exits=["Door 1"])
    assert analysis.totals.farthest_travel == pytest.approx(np.hypot(5.8, 4.3), rel=0.03)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("site-plan$0$A-WALL-FULL", "wall"),
        ("ExteriorWalls", "wall"),
        ("A-WALL-DEMO", "ignore"),
        ("A-DOOR-IDEN", "ignore"),
        ("A-DOOR-GLAZ", "door"),
        ("Doors and windows", "opening"),
        ("Overhead Doors", "door"),
        ("A-FIXTURE", "ignore"),
        ("Structure", None),
        ("Walls and doors", "wall"),
        *((name, "void") for name in ("Atrium", "OPEN TO BELOW", "A-FLOR-OPNG", "Luftraum")),
        ("Atrium wall", "wall"),
        ("Void above", "ignore"),
        ("A-FLOR-STRS", "stair"),
        ("Treppenhauswand", "wall"),
        ("W\\U+00E4nde", "wall"),
        ("Стены", "wall"),
        ("창문", "window"),
    ],
)
def test_layers_are_known_by_their_words(name, role):
    assert layer_role(name) == role


def test_an_unknown_layer_is_wall_if_it_looks_it_and_is_named_if_not(path, plan):
    cad = Cad().house()
    cad.model.add_lwpolyline([(3, 0.2), (3, 5.8), (3.1, 5.8), (3.1, 0.2)], **cad.on("New"))
    cad.model.add_line((9, 0), (9, 6), **cad.on("Misc"))
    cad.model.add_circle((10, 3), 0.4, **cad.on("Things"))
    assert "whether layer Misc" in needs(read_plan(cad.save(path)))[0]
    analysis = analyze(plan('[layers]\nMisc = "ignore"'), exits=[1])
    assert analysis.totals.sealed == pytest.approx(8.5 * 5.6, rel=0.03)
    assert any("unlike walls: layer Things" in each for each in analysis.assumptions)
    edited = what_if(
        plan('[layers]\nn* = "ignore"\nMisc = "wall"'.replace("n*", '"n*"')), exits=[1]
    )
    write_plan(edited, path.with_name("saved.toml"))
    sealed = analyze(path.with_name("saved.toml")).totals.sealed
    assert sealed == pytest.approx(2.8 * 5.6, rel=0.03)


@pytest.mark.parametrize(
    "layer", ["A-FLOR-TPTN", "Stair core", "Door screens", "Wall (head height)"]
)
def test_a_layer_that_a_door_hangs_on_is_a_question_whatever_its_name(path, plan, layer):
    cad = Cad().house()
    for outline in cad.model.query("LWPOLYLINE"):
        if outline[0][0] == 5.9:
            outline.dxf.layer = layer
    assert f"whether layer {layer}" in needs(read_plan(cad.save(path)))[0]
    totals = analyze(plan(f'[layers]\n"{layer}" = "wall"'), exits=[1]).totals
    assert totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)


@pytest.mark.parametrize(
    ("layer", "places", "is_asked"),
    [
        ("Room dividers", [9, 9.1], True),
        ("0", [9, 9.1], True),
        ("A-FLOR-PATT", [9, 9.3, 9.6, 9.9], False),
        ("Room beams", [9, 9.1], False),
    ],
)
def test_a_partition_among_other_things_is_a_question(path, layer, places, is_asked):
    cad = Cad().house()
    for x in places:
        cad.model.add_line((x, 0.2), (x, 4), **cad.on(layer))
    for x in np.linspace(1, 5, 20):
        cad.model.add_circle((x, 3), 0.3, **cad.on(layer))
    assert bool(read_plan(cad.save(path)).questions) == is_asked


def test_a_narrow_pane_on_an_unknown_layer_is_a_question(path):
    cad = Cad().house()
    cad.wall(9, 0.2, 9.2, 2)
    cad.wall(9, 2.8, 9.2, 5.8)
    cad.model.add_line((9.1, 2), (9.1, 2.8), **cad.on("Joinery"))
    assert "whether layer Joinery" in needs(read_plan(cad.save(path)))[0]


def test_storeys_that_lie_on_one_another_are_a_question(path, plan):
    cad = Cad(layers={kind: f"EG_{name}" for kind, name in GERMAN.items()}).house()
    cad.model.add_line((9, 0), (9, 6), **cad.on("1.OG_Wand"))
    assert "name different storeys" in needs(read_plan(cad.save(path)))[0]
    assert not read_plan(plan('[layers]\n"1.OG*" = "ignore"')).questions


@pytest.mark.parametrize("unbroken", [False, True])
def test_swings_that_open_a_whole_wall_are_counted(path, unbroken):
    notes = read_plan(Cad(unbroken=unbroken).house().save(path)).notes
    assert any("drawn across them: 2" in each for each in notes) == unbroken


def test_a_missing_block_is_a_question(path, plan):
    cad = Cad().house()
    cad.model.add_blockref("Gone", (3, 3), **cad.on("chair"))
    assert "that it does not hold" in needs(read_plan(cad.save(path)))[0]
    assert not read_plan(plan('[layers]\nI-FURN = "ignore"')).questions


def test_a_wall_may_be_a_mesh(path):
    cad = Cad().house()
    cube().scale(0.2, 6, 3).translate(9, 3, 0).render_mesh(cad.model, **cad.on("wall"))
    assert analyze(cad.save(path), exits=[1]).totals.sealed == pytest.approx(2.7 * 5.6, rel=0.03)


def test_a_line_that_is_only_rounding_is_dropped(path):
    cad = Cad(units="m").house()
    cad.model.add_line((3, 3), (3, np.nextafter(3, 4)), **cad.on("Dot"))
    assert "Dot" not in read_plan(cad.save(path)).layers


@pytest.mark.parametrize("all_off", [False, True])
def test_hidden_layers_are_left_out_unless_all_are(path, all_off):
    cad = Cad().house()
    cad.model.add_line((9, 0), (9, 6), **cad.on("Old walls"))
    cad.doc.layers.add("Old walls").off()
    for layer in cad.doc.layers if all_off else ():
        layer.off()
    assert (analyze(cad.save(path), exits=[1]).totals.sealed > 10) == all_off


def two_floors(path, titles=(None, None), **style):
    cad = Cad(**style).house(0, front_door=False, stair=True, title=titles[0])
    return cad.house(20, stair=True, title=titles[1]).save(path)


@pytest.mark.parametrize("layers", [AIA, ONE_LAYER])
def test_floors_side_by_side_are_stacked_by_their_titles(path, layers):
    analysis = analyze(two_floors(path, ("1. OG", "Erdgeschoss"), layers=layers), exits=[1])
    (stair,), (exit,) = analysis.building.stairs, analysis.building.exits
    assert (exit.floor, stair.width) == ("Floor 1", 1)
    upstairs, downstairs = np.hypot(5.7, 4.3) + 0.2 + 3.8, 4.95
    assert analysis.totals.farthest_travel == pytest.approx(upstairs + 6 + downstairs, rel=0.04)


def test_the_order_of_floors_without_titles_is_asked(path, plan):
    assert "2 plans side by side" in needs(read_plan(two_floors(path)))[0]
    building = read_plan(plan(f'part = 2\n[[floors]]\nfile = "{path.name}"\npart = 1'))
    assert (building.questions, building.candidates[0].floor) == ((), "Floor 1")
    assert len(building.stairs) == 1
    assert len(read_plan(plan("part = 0")).floors) == 1


def test_a_frame_round_the_sheet_is_no_wall(path):
    cad = Cad(layers=ONE_LAYER).house()
    cad.model.add_lwpolyline([(-5, -5), (25, -5), (25, 15), (-5, 15)], close=True)
    totals = analyze(cad.save(path), exits=[1]).totals
    assert (totals.farthest_travel, totals.sealed) == (pytest.approx(FARTHEST, rel=0.02), 0)


def test_an_external_reference_is_named_and_never_opened(path, plan):
    other = Cad()
    other.wall(3, 0, 3.2, 6)
    other.save(path.with_name("other.dxf"))
    cad = Cad().house()
    cad.doc.add_xref_def("other.dxf", "core")
    cad.model.add_blockref("core", (0, 0), **cad.on("A-ANNO-REFR"))
    assert "bind it" in needs(read_plan(cad.save(path)))[0]
    analysis = analyze(plan('[layers]\nA-ANNO-REFR = "ignore"'), exits=[1])
    assert analysis.totals.sealed == 0
    assert any("external references: core" in each for each in analysis.assumptions)


def test_objects_that_cannot_be_read_on_a_layer_of_walls_stop_the_analysis(path, plan):
    wall = "ENTITIES\n0\nAEC_WALL\n5\nFFF\n100\nAcDbEntity\n8\nA-WALL\n"
    path.write_text(Cad().house().save(path).read_text().replace("ENTITIES\n", wall))
    assert "1 AEC_WALL on layer 'A-WALL'" in needs(read_plan(path))[0]
    assert not read_plan(plan('[layers]\nA-WALL = "wall"')).questions


@pytest.mark.parametrize("layer", ["A-WALL", "Misc"])
def test_a_solid_in_a_block_is_on_the_layer_that_the_block_is_put_on(path, layer):
    cad = Cad().house()
    cad.doc.blocks.new("core").add_3dsolid().sat = ["solid"]
    cad.doc.blocks["core"][0].sab = b"solid"
    cad.model.add_blockref("core", (0, 0), **cad.on(layer))
    assert f"1 3DSOLID on layer '{layer}'" in needs(read_plan(cad.save(path)))[0]


def test_init_offers_places_while_a_layer_may_still_change_the_numbers(path):
    cad = Cad().house()
    cad.model.add_line((9, 0), (9, 6), **cad.on("Misc"))
    assert "# [[exits]]\n# at = [1.45, " in starter_plan([cad.save(path)], path.parent)


def test_spaces_at_the_ends_of_lines_change_nothing(path):
    path.write_bytes(Cad(layers=GERMAN).house().save(path).read_bytes().replace(b"\n", b"  \r\n"))
    assert analyze(path, exits=[1]).totals.farthest_travel == pytest.approx(FARTHEST, rel=0.02)


HOLE = [(7, 2), (10, 2), (10, 5.8), (7, 5.8)]
CROSS = [HOLE[::2], HOLE[1::2]]


@pytest.mark.parametrize(
    ("layer", "strokes", "label", "is_void"),
    [
        ("Atrium", [[*HOLE, HOLE[0]]], "", True),
        ("A-FLOR-OPNG", [[HOLE[3], *HOLE[:3]]], "", True),
        ("Misc", [*CROSS, HOLE], "", True),
        ("A-FLOR", CROSS, "", True),
        ("A-ANNO-SYMB", CROSS, "OPEN TO BELOW", True),
        ("A-ANNO-SYMB", CROSS, "VOID OVER", False),
        ("A-ROOF", CROSS, "", False),
        ("Misc", [[(-1, -1), (13, 7)], [(-1, 7), (13, -1)]], "", False),
    ],
)
def test_nobody_walks_over_a_void(path, layer, strokes, label, is_void):
    cad = Cad().house()
    for points in strokes:
        cad.model.add_lwpolyline(points, **cad.on(layer))
    cad.model.add_text(label).set_placement((8, 4))
    totals = analyze(cad.save(path), exits=[1]).totals
    assert totals.area == pytest.approx(11.4 * 5.6 - is_void * 3 * 3.8, rel=0.03)
    assert (totals.farthest_travel > FARTHEST + 2) == is_void


def test_a_void_is_open_to_the_floor_below_and_leaves_its_stair(path):
    cad = Cad().house(0, front_door=False, stair=True, title="1. OG")
    cad.model.add_lwpolyline(
        [(0.2, 3), (3.3, 3), (3.3, 5.8), (0.2, 5.8)], close=True, **cad.on("Void")
    )
    analysis = analyze(cad.house(20, stair=True, title="EG").save(path), exits=[1])
    assert {(each.floor, each.over) for each in analysis.building.voids} == {("Floor 2", "Floor 1")}
    assert (analysis.totals.no_route, analysis.totals.sealed) == (0, 0)


def nested(depth, each=1, loop=False):
    doc = ezdxf.new()
    for level in range(depth):
        block = doc.blocks.new(f"B{level}")
        block.add_line((0, 0), (1, level))
        for _ in range(each if level or loop else 0):
            block.add_blockref(f"B{(level - 1) % depth}", (0, 0))
    doc.modelspace().add_blockref(f"B{depth - 1}", (0, 0))
    return doc


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        (lambda: nested(40), "nested over 32 deep"),
        (lambda: nested(3, loop=True), "'B2' contains itself"),
        (lambda: nested(12, each=10), "over 50,000 lines"),
        (ezdxf.new, "model space has no lines"),
    ],
)
def test_drawings_past_the_limits_are_refused(path, monkeypatch, drawing, message):
    monkeypatch.setattr(document, "MAX_SEGMENTS", 50_000)
    drawing().saveas(path)
    with pytest.raises(PlanError, match=message):
        read_plan(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.dxf", "", "the file is empty"),
        ("a.dxf", "Dear all,\nhere is the plan.\n", "not a DXF file"),
        ("a.dxf", "AC1032\0\0", "save it as DXF"),
        ("a.dwg", "AC1032\0\0", "save it as DXF"),
        ("a.dxf", "0\nSECTION\n2\nENTITIES\n0\nLINE\n10\n", "damaged or cut short"),
        ("a.wkt", " \n", "the file is empty"),
        ("a.wkt", "POLYGON ((0 0, 1 0", "not valid WKT"),
        ("a.wkt", "POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))", "Self-intersection"),
        ("a.wkt", "LINESTRING (0 0, 1 1)", "got a LineString"),
        (
            "a.wkt",
            "MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0)), ((1 1, 2 1, 1 2, 1 1)))",
            "within another",
        ),
        ("a.wkt", "POLYGON EMPTY", "no walkable area"),
        pytest.param("a.wkt", "GEOMETRYCOLLECTION (" * 100_000, "nested over 16", id="deep"),
    ],
)
def test_a_bad_file_gets_one_message(cli, write, name, content, message):
    status, _, errors = cli("analyze", write(name, content))
    assert (status, message in errors, errors.count("\n")) == (2, True, 1)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('units = "yard"', "'yard' is no unit"),
        ("part = 2", "there is no part 2"),
        ('[layers]\nA-WALL = "wal"', "did you mean 'wall'"),
        ('[layers]\nA-WAL = "wall"', "did you mean 'A-WALL'"),
        ('[layers]\n"*" = "ignore"', "no wall was found"),
    ],
)
def test_faults_in_the_plan_are_named(path, plan, more, message):
    Cad().house().save(path)
    with pytest.raises(PlanError, match=message):
        read_plan(plan(more))


def test_a_missing_extra_says_what_to_install(cli, write, monkeypatch):
    for name in [
        name for name in sys.modules if name.startswith("ezdxf") or ".readers.dxf" in name
    ]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "ezdxf", None)
    assert "pip install '.[dxf]'" in cli("analyze", write("a.dxf", "0"))[2]


@pytest.mark.parametrize("barrier", ["jps-obstacles", "walkablearea"])
def test_jupedsim_layers_are_read_as_they_are(path, barrier):
    doc = ezdxf.new(units=4)
    for layer, box in (
        ("walkablearea", (0, 0, 10, 6)),
        (barrier, (4, 0, 4.02, 5)),
        ("jps-exits", (-1, 0, 1, 1)),
        ("jps-distributions", (6, 1, 9, 5)),
    ):
        corners = shapely.box(*box).exterior.coords
        doc.modelspace().add_lwpolyline(corners, dxfattribs={"layer": layer})
    doc.saveas(path)
    totals = analyze(path).totals
    assert totals.farthest_travel == pytest.approx(np.hypot(6, 5) + 5, rel=0.02)
    assert totals.area == pytest.approx(60, rel=0.03)


def test_a_hole_in_wkt_may_touch_the_edge(write):
    text = "SRID=25832;POLYGON ((0 0, 10 0, 10 6, 0 6, 0 0), (4 0, 5 0, 5 5, 4 5, 4 0))"
    assert analyze(write("hall.wkt", text), exits=[(0, 3)]).totals.area == pytest.approx(
        55, rel=0.01
    )


def test_wkt_is_the_walkable_area(write):
    text = "GEOMETRYCOLLECTION (POLYGON ((0 0, 10 0, 10 6, 0 6, 0 0), (2 1, 8 1, 8 5, 2 5, 2 1)))"
    totals = analyze(write("hall.wkt", text), exits=[(0, 3)]).totals
    assert totals.area == pytest.approx(36, rel=0.01)
    assert totals.farthest_travel == pytest.approx(6 + 2 * np.hypot(2, 2), rel=0.05)


@pytest.mark.parametrize(
    ("name", "units", "floors", "doors", "candidates", "exits"),
    [
        ("house_floorplan.dxf", "inch", 1, 14, 4, 0),
        ("oakfire.dxf", "inch", 1, 11, 1, 0),
        ("park_a101_from_dwg.dxf", None, 1, 7, 9, 0),  # and a sliding door read as a gap
        ("kegonsa_a102_from_dwg.dxf", None, 2, 20, 4, 0),
        ("jps_gallery.dxf", None, 1, 0, 0, 2),
        ("jps_iso_office.dxf", None, 1, 0, 0, 2),
    ],
)
def test_real_drawings(corpus, name, units, floors, doors, candidates, exits):
    facts = json.loads((corpus / "facts.json").read_text("utf-8"))["dxf"][name]
    building = read_plan(corpus / "dxf" / name)
    assert [f"--units {units}" in each for each in building.questions] == [True] * bool(units)
    counts = [
        len(each) for each in (building.floors, building.doors, building.candidates, building.exits)
    ]
    assert (counts, len(building.stairs)) == ([floors, doors, candidates, exits], floors - 1)
    for floor in building.floors:
        points = shapely.get_coordinates(floor.indoors or floor.walls)
        if name == "oakfire.dxf":  # its size is that of all its ink, door swings included
            points = np.vstack([points, *floor.left_out])
        size = np.ptp(points, axis=0)
        assert size == pytest.approx(facts["size_m"], rel=0.02)


def test_the_example_gives_what_its_page_says(cli, tmp_path, monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    page = (root / "docs/dxf.md").read_text("utf-8")
    assert cli("init", root / "examples/clinic.dxf")[1] in page
    shown = page.split("--exit 1\n")[1].split("\n...")[0]
    assert cli("analyze", "plan.toml", "--exit", 1)[1].startswith(shown)


def test_real_wkt(corpus):
    totals = analyze(corpus / "wkt/buw.wkt", exits=[(31, 8.3)]).totals
    assert totals.area == pytest.approx(1377.6, rel=0.01)


@pytest.mark.parametrize(("width", "x"), [(1.7, 16), (2.6, 12)])
@pytest.mark.parametrize("angle", [0, 27])
def test_a_corridor_ends_at_the_outer_wall_and_a_porch_at_its_gap(path, width, x, angle):
    cad = Cad(angle=angle).house()
    for each in cad.model.query("LWPOLYLINE"):
        if each[0][0] == 11.8:
            cad.model.delete_entity(each)
    for box in ((11.8, 0.2, 12, 2.3), (11.8, 3.72, 12, 5.8)):
        cad.wall(*box)
    for y in (2.8 - width / 2, 3 + width / 2):
        cad.wall(12, y, 16, y + 0.2)
    (gap,) = (each for each in read_plan(cad.save(path)).candidates if "gap" in each.reason)
    assert np.hypot(*middle(gap)) == pytest.approx(np.hypot(x, 3), abs=0.4)
