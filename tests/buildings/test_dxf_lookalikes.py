"""What a DXF drawing shows like a door, or like no wall, must not shorten a walk."""

import pytest
from buildings.cad_drawings import AIA, FARTHEST, FRONT_DOOR, Cad
from ezdxf.render.forms import cube

from gridescape.buildings import analyze, needs, read_plan

ONE_LAYER = dict.fromkeys(AIA, "0")
TRUE_WALK = pytest.approx(FARTHEST, rel=0.02)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "house.dxf"


@pytest.fixture
def plan(path, write):
    return lambda more: write("plan.toml", f'[[floors]]\nfile = "{path.name}"\n{more}')


def walk(plan):
    return analyze(plan, exits=[FRONT_DOOR]).totals.farthest_travel


def partition(cad):
    return [each for each in cad.model.query("LWPOLYLINE") if each[0][0] == 5.9]


def glazed(layer, pane=(0.6, 1.5)):
    """The house, with a pane in its partition that would be a short cut."""
    cad = Cad().house()
    cad.model.delete_entity(partition(cad)[0])
    cad.wall(5.9, 0.2, 6.1, 0.6)
    cad.wall(5.9, 1.5, 6.1, 4.5)
    cad.model.add_line((6, pane[0]), (6, pane[1]), **cad.on(layer))
    return cad


def with_panes_at(cad, x, *spans):
    """A wall across the house, with a pane on the layer of doors in each span."""
    edges = [0.2, *(y for span in spans for y in span), 5.8]
    for low, high in zip(edges[::2], edges[1::2], strict=True):
        cad.wall(x - 0.1, low, x + 0.1, high)
    for low, high in spans:
        cad.model.add_line((x, low), (x, high), **cad.on("door"))
    return cad


@pytest.mark.parametrize("layer", ["A-DOOR", "A-DOOR-GLAZ"])
def test_glazing_on_a_layer_of_doors_is_shut_until_the_plan_opens_it(path, plan, layer):
    (warning,) = read_plan(glazed(layer).save(path)).warnings
    assert "like doors at x 6.0, y 1." in warning
    assert walk(path) == TRUE_WALK
    assert walk(plan("[[doors]]\nat = [6, 1.05]")) < FARTHEST - 1


def test_a_sliding_door_that_is_drawn_ajar_is_a_door(path):
    assert len(read_plan(glazed("door", (0.6, 1.15)).save(path)).doors) == 2


def test_a_plain_line_is_a_door_if_it_is_the_only_way_in(path):
    building = read_plan(with_panes_at(Cad().house(), 9, (1, 2)).save(path))
    assert (len(building.doors), building.questions, building.warnings) == (2, (), ())


def test_a_plain_line_in_the_outer_wall_is_a_candidate(path):
    building = read_plan(Cad(layers=AIA | {"window": "A-DOOR"}).house().save(path))
    assert (len(building.candidates), building.warnings) == (2, ())


def test_two_plain_lines_into_one_room_are_a_question(path, plan):
    with_panes_at(Cad().house(), 9, (1, 2), (4, 5)).save(path)
    assert "may be glazing or cupboards" in needs(read_plan(path))[0]
    stated = '[layers]\nA-DOOR = "door"\n'
    both = walk(plan(stated))
    assert walk(plan(f"{stated}[[doors]]\nat = [9, 4.5]\nlocked = true")) > both + 0.5


def test_a_plain_line_between_two_stairs_is_a_question(path):
    cad = with_panes_at(Cad().house(stair=True), 9, (1, 2))
    for step in range(7):
        cad.model.add_line((10.5, 1 + 0.28 * step), (11.5, 1 + 0.28 * step), **cad.on("stair"))
    assert "may be glazing or cupboards" in needs(read_plan(cad.save(path)))[0]


@pytest.mark.parametrize(
    ("width", "style"), [(0.9, {}), (0.6, {"unbroken": True, "layers": ONE_LAYER})]
)
def test_a_cupboard_opens_no_wall(path, width, style):
    cad = Cad(**style).house()
    cad.door((6.1, 0.6), 90, width, -1)
    assert walk(cad.save(path)) == TRUE_WALK


def test_a_door_with_jambs_opens_the_wall_that_is_drawn_across_it(path):
    cad = Cad().house()
    cad.door((6.1, 0.6), 90, turn=-1)
    for y in (0.6, 1.5):
        cad.model.add_line((5.9, y), (6.1, y), **cad.on("wall"))
    assert len(read_plan(cad.save(path)).doors) == 2


@pytest.mark.parametrize("layer", ["A-GLAZ", "A-OPENING"])
def test_an_inner_casement_is_no_door(path, layer):
    cad = glazed(layer)
    cad.style.layers = AIA | {"door": layer}
    cad.door((5.85, 0.6), 90)
    assert walk(cad.save(path)) == TRUE_WALK


def test_walls_in_a_block_that_is_named_for_a_door_are_walls(path):
    cad = Cad(layers=ONE_LAYER).house()
    block = cad.doc.blocks.new("Unit two door")
    for each in partition(cad):
        cad.model.move_to_layout(each, block)
    cad.model.add_blockref(block.name, (0, 0))
    assert walk(cad.save(path)) == TRUE_WALK


def test_a_partition_on_a_layer_of_doors_is_a_question(path):
    cad = Cad().house()
    cad.model.add_lwpolyline([(9, 0.2), (9, 4), (9.1, 4), (9.1, 0.2)], **cad.on("door"))
    assert "whether layer A-DOOR" in needs(read_plan(cad.save(path)))[0]


def test_dashes_that_a_door_hangs_on_are_a_wall_but_an_axis_is_not(path):
    cad = Cad(layers=ONE_LAYER).house()
    axis = cad.model.add_line((-1, 4.45), (13, 4.45))
    for each in (*partition(cad), axis):
        each.dxf.linetype = "DASHED"
    assert walk(cad.save(path)) == TRUE_WALK


@pytest.mark.parametrize(("x", "z", "is_asked"), [(0, 3, True), (0, 0.5, False), (20, 3, False)])
def test_storeys_at_their_own_heights_are_a_question(path, plan, x, z, is_asked):
    cad = Cad().house(title="EG")
    lower = set(cad.model)
    for each in set(cad.house(x, title="OG").model) - lower:
        each.translate(0, 0, z)
    questions = read_plan(cad.save(path)).questions
    assert ["heights of several storeys" in each for each in questions] == [True] * is_asked
    assert not read_plan(plan('[layers]\nA-WALL = "wall"')).questions


def test_the_tops_of_walls_are_no_storey(path):
    cad = Cad().house()
    for x in (3, 8, 9, 10):
        cube(False).scale(0.2, 4, 3).translate(x, 0, 0).render_3dfaces(cad.model, **cad.on("wall"))
    assert not read_plan(cad.save(path)).questions
