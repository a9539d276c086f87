"""An edit changes the thing that it is meant for, and nothing else."""

import os
from io import BytesIO

import ezdxf
import pytest
from PIL import Image, ImageDraw

from gridescape.buildings import analyze, starter_plan
from gridescape.cli.edit import _plan_and_drawings
from gridescape.editor import example

HALL = '''
[[floors]]
text = """
#########
#.......#
#.......#
#.......#
#########
"""
'''
EXITS = "".join(f"[[exits]]\nat = [{x}.5, 0.5]\n" for x in (1, 4, 7))


@pytest.fixture
def picture(tmp_path):
    (path := tmp_path / "office.png").write_bytes(example.example_picture())
    return path


def test_of_things_in_one_place_the_chosen_one_is_changed(serve):
    editor = serve(HALL + EXITS)
    for at, to in (([2, 2], [6, 2]), ([4, 1], [4, 3])):
        editor.edit("add", table="walls", keys={"at": at, "to": to})
        editor.edit("add", table="people", keys={"at": [1.5, 1.5], "name": f"At {at[0]}"})
    editor.edit("remove", item=editor.item("walls", 1))
    first, second = editor.item("people"), editor.item("people", 1)
    editor.edit("remove", item=first)
    editor.edit("change", item=second, keys={"at": [7.5, 3.5]})
    editor.edit("change", item=second, keys={"name": "Moved"})
    assert editor.post("edit", {"do": "remove", "item": first})[0] == 400
    assert [wall.at for wall in editor.building.walls] == [(2, 2)]
    assert [(p.name, p.at) for p in editor.building.scenario.people] == [("Moved", (7.5, 3.5))]


@pytest.mark.parametrize("key", ["2", '"Exit 2"'])
def test_what_is_closed_stays_closed(serve, key):
    editor = serve(f'close = [{key}]{HALL}{EXITS}[[people]]\nname = "Exit 2"\nat = [1.5, 2.5]\n')
    editor.edit("remove", item=editor.item("people"))
    editor.edit("remove", item=editor.item("exits"))
    closed = editor.building.scenario.closed
    assert [exit.at for exit in editor.building.exits if exit.name in closed] == [(4.5, 0.5)]


def test_things_turn_with_their_floor(serve):
    editor = serve(HALL + EXITS)
    editor.edit("change floor", drawing=0, keys={"rotation": 90})
    assert editor.building.exits[0].at == (-0.5, 1.5)
    assert editor.get("view")["kind"] == "analysis"


def test_a_starter_keeps_its_comments_below_the_keys(serve, picture, tmp_path):
    (tmp_path / "hall.wkt").write_text("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))")
    editor = serve(text := starter_plan([tmp_path / "hall.wkt"] * 2, tmp_path))
    editor.edit("change floor", drawing=1, keys={"height": 4})
    editor.edit("lower", drawing=1)
    editor.edit("add", table="people", keys={"at": [2, 2]})
    editor.edit("remove", item=editor.item("people"))
    edited = editor.session.draft.text
    before, after = ([line for line in each.split("\n") if "#" in line] for each in (text, edited))
    assert before == after
    assert edited.rindex("file =") < edited.index("# Positions")
    assert editor.building.floors[1].elevation == 4


def test_a_rejected_candidate_does_not_stop_another_scale(serve, picture):
    editor = serve(drawings=[picture])
    editor.edit("scale", drawing=0, at=[1, 1], to=[16, 1], length=30)
    editor.edit("remove", item=editor.item("candidates"))
    editor.edit("scale", drawing=0, at=[1, 1], to=[31, 1], length=6)
    assert editor.building.floors[0].source.cell == 0.008


def test_a_plant_and_a_second_page_stop_no_drawing(serve, picture, tmp_path):
    ImageDraw.Draw(image := Image.open(picture).convert("RGB")).ellipse((90, 320, 130, 360), "lime")
    image.save(pages := tmp_path / "pages.tiff", save_all=True, append_images=[image])
    editor = serve(drawings=[pages])
    editor.edit("change floor", drawing=0, keys={"page": 2})
    (question,) = editor.get("state")["plan"]["questions"]
    assert (editor.building.exits, "a plant, and no exit?" in question["words"]) == ((), True)


def test_a_drawing_that_changes_or_vanishes_leaves_no_old_result(serve, tmp_path):
    (drawing := tmp_path / "hall.txt").write_text("E....")
    editor = serve(drawings=[drawing])
    old, revision = editor.get("view")["scene"]["facts"], editor.get("state")["revision"]
    drawing.write_text("E........")
    assert editor.request(f"report?revision={revision}")[0] == 412
    assert editor.get("view")["scene"]["facts"] != old
    os.rename(drawing, away := tmp_path / "away.txt")
    editor.get("state")
    view = editor.get("view")
    assert (view["kind"], "hall.txt" in view["fault"]["words"]) == (None, True)
    os.rename(away, drawing)
    editor.get("state")
    assert editor.get("view")["kind"] == "analysis"


def test_a_plan_with_no_edits_follows_its_file(serve, tmp_path):
    editor = serve(HALL + EXITS)
    (plan := tmp_path / "plan.toml").write_text(f"speed = 2{HALL}{EXITS}")
    assert editor.get("state")["plan"]["settings"]["speed"] == 2
    plan.unlink()
    assert (editor.get("state")["isSaved"], editor.post("save")[0]) == (False, 200)
    assert plan.read_text().startswith("speed = 2")


def test_unsaved_edits_are_found_again_or_named(serve, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = serve()
    assert (editor.post("save")[0], list(tmp_path.iterdir())) == (400, [])
    editor.post("upload", b"E..", "&name=a.txt")
    editor.post("save")
    editor.edit("set", keys={"speed": 2})
    assert _plan_and_drawings([], None)[0].name == "plan.toml"
    for name in ("a.txt", "plan.toml"):
        (tmp_path / name).unlink()
    status, _, words = cli("edit", "plan.toml", "--no-browser")
    assert (status, "a.txt" in words, ".plan.toml.edits" in words) == (2, True, True)


def test_an_exit_stays_closed_when_its_door_goes(serve):
    place = 'name = "Front"\nat = [1.5, 0.5]\n'
    editor = serve(f'close = ["Front"]{HALL}[[exits]]\n{place}[[doors]]\n{place}')
    editor.edit("remove", item=editor.item("doors"))
    assert editor.building.scenario.closed == {"Front"}


@pytest.mark.parametrize("ending", ["png", "pdf"])
def test_things_keep_their_place_on_a_cropped_sheet(serve, picture, ending):
    Image.open(picture).save(sheet := picture.with_suffix(f".{ending}"))
    editor = serve(drawings=[sheet])
    editor.edit("scale", drawing=0, at=[1, 1], to=[16, 1], length=30)
    editor.edit("add", table="people", keys={"at": [5, 5]})
    editor.edit("crop", drawing=0, at=[1, 18], to=[99, 0.4])
    editor.edit("crop", drawing=0, at=[0.4, -5], to=[32, 99])
    assert editor.building.floors[0].source.crop == (35, 10, 825, 450)
    assert editor.building.scenario.people[0].at == (3.6, 4.6)
    width, height = Image.open(BytesIO(editor.request("drawing/0")[1])).size
    assert width / height == pytest.approx(790 / 440, rel=0.01)


def test_units_in_doubt_are_asked_for_and_things_follow_them(serve, tmp_path):
    drawing = ezdxf.new(units=0)
    for size in (0, 200):
        corners = [(-size, -size), (20_000 + size, -size), (20_000 + size, 9000 + size)]
        drawing.modelspace().add_lwpolyline([*corners, (-size, 9000 + size)], close=True)
    drawing.saveas(path := tmp_path / "hall.dxf")
    editor = serve(drawings=[path])
    (question,) = editor.get("state")["plan"]["questions"]
    assert ("--units" in question["words"], question["answers"][0]["label"]) == (
        False,
        "Millimetres",
    )
    editor.edit("add", table="people", keys={"at": [1, 2]})
    editor.edit(**question["answers"][1]["edit"])
    assert (editor.building.questions, editor.building.scenario.people[0].at) == ((), (10, 20))


def test_floors_change_places_under_their_stair(serve, picture):
    editor = serve(drawings=[picture, picture])
    editor.edit("scale", drawing=0, at=[1, 1], to=[16, 1], length=30)
    keys = {"floors": ["Floor 1", "Floor 2"], "at": [5, 5], "top_at": [7, 5]}
    editor.edit("add", table="stairs", keys=keys)
    editor.edit("add", table="people", keys={"floor": "Floor 2", "at": [7, 5]})
    editor.edit("lower", drawing=1)
    editor.edit("line up", drawing=0, at=[0, 0], to=[1, 0])
    (stair,), (person,) = editor.building.stairs, editor.building.scenario.people
    assert [floor.name for floor in editor.building.floors] == ["Floor 1", "Floor 2"]
    assert (stair.floor, stair.at) == (person.floor, person.at) == ("Floor 1", (8, 5))


def test_pictures_that_share_the_plans_scale_keep_sharing_it(serve, picture):
    editor = serve("cell = 0.05\n" + '[[floors]]\nfile = "office.png"\n' * 2)
    editor.edit("scale", drawing=1, at=[0, 0], to=[10, 0], length=8)
    assert [floor.source.cell for floor in editor.building.floors] == [0.04, 0.04]


def test_messages_name_the_tools(serve):
    editor = serve(HALL + EXITS)
    editor.edit("add", table="walls", keys={"at": [0.5, 2.5], "to": [8.5, 2.5]})
    assert "Void tool" in " ".join(editor.get("view")["scene"]["warnings"])
    editor.post("start", {"kind": "crowd", "occupants": 5})
    while (job := editor.get("job"))["isRunning"]:
        pass
    assert "under Run" in job["fault"]
    editor.edit("add", table="people", keys={"at": [0.5, 1.5]})
    fault = editor.get("view")["fault"]
    assert fault["words"].startswith("The person at x 0.5")
    assert fault["place"] == {"floor": 0, "x": 0.5, "y": 1.5}


def answer(editor, label):
    question = editor.get("state")["plan"]["questions"][0]
    editor.edit(**next(each["edit"] for each in question["answers"] if each["label"] == label))
    return question["words"]


def test_each_unknown_symbol_is_asked_for(serve, tmp_path):
    (drawing := tmp_path / "hall.txt").write_text("W W W W W\nX _ _ _ W\nW W W W W")
    editor = serve(drawings=[drawing])
    for symbol, label in (("W", "Wall"), ("X", "Exit"), ("_", "Floor")):
        assert editor.get("view")["kind"] is None
        assert repr(symbol) in answer(editor, label)
    assert editor.post("save")[0] == 200
    assert analyze(tmp_path / "plan.toml").totals.farthest_travel == pytest.approx(3)


@pytest.mark.parametrize(("label", "walls"), [("They are walls", 1), ("They may be crossed", 0)])
def test_a_layer_in_doubt_is_asked_for(serve, tmp_path, label, walls):
    space = (drawing := ezdxf.new(units=6)).modelspace()
    for size in (0, 0.2):
        corners = [(-size, -size), (20 + size, -size), (20 + size, 9 + size), (-size, 9 + size)]
        space.add_lwpolyline(corners, close=True, dxfattribs={"layer": "Walls"})
    space.add_line((10, 0), (10, 9), dxfattribs={"layer": "Q7"})
    drawing.saveas(path := tmp_path / "hall.dxf")
    editor = serve(drawings=[path])
    editor.edit("change floor", drawing=0, keys={"units": "m"})
    assert "layer Q7" in answer(editor, label)
    editor.edit("add", table="exits", keys={"at": [-0.1, 4], "to": [-0.1, 5]})
    assert analyze(editor.building).totals.sealed == pytest.approx(90 * walls, rel=0.03)


def test_two_editors_on_one_plan_keep_each_other_s_edits(serve):
    one, other = serve('[[floors]]\ntext = "E...."'), serve()
    for editor, x in ((one, 1.5), (other, 2.5), (one, 3.5)):
        editor.get("state")
        editor.edit("add", table="people", keys={"at": [x, 0.5]})
    assert other.post("undo")[0] == 412  # it has not seen the last
    assert len(serve().building.scenario.people) == 3
