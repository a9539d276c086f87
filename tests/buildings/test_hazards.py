"""Recorded hazards: arrays, and the output of FDS."""

import re
import shutil
from math import inf, nan

import numpy as np
import pytest

from gridescape.buildings import Model, PlanError, Status, analyze, hazard_from_times, parse_plan

CORRIDOR = parse_plan("@...E")


def outcome(hazard, **changes):
    return analyze(CORRIDOR, hazard=hazard, speed=1, **changes).people[0]


def test_arrival_times():
    assert outcome([[inf, inf, 7, inf, inf]]).leave_by == pytest.approx(5)
    assert outcome([[inf, inf, 2, inf, inf]]).status is Status.CAUGHT


def test_the_unknown_is_never_safe():
    assert outcome([[inf, inf, nan, inf, inf]]).status is Status.UNKNOWN
    assert outcome(np.ma.masked_equal([[99, 99, 50, 99, 99]], 50)).status is Status.UNKNOWN
    ending = hazard_from_times(np.full((1, 5), inf), CORRIDOR, until=10)
    assert outcome(ending).leave_by == pytest.approx(6)
    late = analyze(CORRIDOR, hazard=ending, speed=1, delay=7)
    assert (late.people[0].escapes, late.people[0].status) == (False, Status.UNKNOWN)
    assert (late.totals.unknown, late.totals.cut_off) == (2, 0)


def test_a_model_ignores_the_times_in_walls():
    building = parse_plan("#@.E")
    result = Model(building).analyze(hazard_from_times([[nan, 9, 9, 9]], building))
    assert result.unknown_from is None


def test_files_of_times(tmp_path, write):
    times = np.array([[inf, inf, 70, inf, inf]], np.float32)
    np.save(tmp_path / "a.npy", times)
    np.savez_compressed(tmp_path / "b.npz", times[None])
    np.savez(tmp_path / "c.npz", travel=times, hazard=times, unknown_from=np.full((1, 5), 20))
    bounds = [outcome(tmp_path / name).leave_by for name in ("a.npy", "b.npz", "c.npz")]
    assert bounds == pytest.approx([68, 68, 16])
    plan = 'speed = 1\n[[floors]]\ntext = "@...E"\n[hazard]\nfile = "a.npy"\nuntil = 30'
    assert analyze(write("plan.toml", plan)).people[0].leave_by == pytest.approx(26)
    (replaced,) = analyze(tmp_path / "plan.toml", hazard=tmp_path / "b.npz").people
    assert 26 - 1e-6 < replaced.leave_by < 26


@pytest.mark.parametrize("key", ["until", "unknown_from"])
def test_a_file_of_times_can_say_when_it_ends(tmp_path, key):
    np.savez(tmp_path / "a.npz", hazard=np.full((1, 5), inf), **{key: 20})
    assert outcome(tmp_path / "a.npz").leave_by == pytest.approx(16)


@pytest.mark.parametrize(
    ("in_wall", "status"),
    [(1, Status.CAUGHT), (nan, Status.UNKNOWN), (-1, Status.UNKNOWN), (inf, Status.ESCAPES)],
)
def test_an_exit_cut_into_a_wall_meets_what_is_recorded_there(tmp_path, write, in_wall, status):
    np.save(tmp_path / "a.npy", [[in_wall, inf, inf, inf, inf]])
    plan = write("plan.toml", 'speed = 1\n[[floors]]\ntext = "#.@.E"\n[hazard]\nfile = "a.npy"')
    assert analyze(plan, exits=[(0.5, 0.5)], close=1).people[0].status is status
    uncut = analyze(plan)
    assert (uncut.hazard[0, 0, 0], uncut.unknown_from) == (inf, None)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.zeros((5, 1)), r"shape \(1, 1, 5\).*got \(5, 1\)"),
        (np.ones((1, 5), bool), "type bool"),
        (np.full((1, 5), None), "type object"),
        (np.array([[1, 1, -1, 1, 1]]), "x 2.5, y 0.5 m is -1"),
    ],
)
def test_faults_in_times(tmp_path, array, message):
    np.save(tmp_path / "times.npy", array)
    with pytest.raises(PlanError, match=f"times.npy: .*{message}"):
        outcome(tmp_path / "times.npy")


@pytest.mark.parametrize("name", ["times.npy", "times.npz"])
@pytest.mark.parametrize("content", ["", "1, 2, 3, 4, 5", b"\x93NUMPY\1\0\3\0{(\n"])
def test_a_file_that_is_not_from_numpy(write, name, content):
    with pytest.raises(PlanError, match="NumPy cannot read"):
        outcome(write(name, content))


@pytest.fixture
def simulation(corpus, tmp_path):
    """A copy that could be written to."""
    (tmp_path / "fds").mkdir()
    for path in (corpus / "fds/room_fire").glob("model*"):
        shutil.copyfile(path, tmp_path / "fds" / path.name)
    return tmp_path / "fds"


@pytest.fixture
def room_fire(simulation, write):
    """Analyses the simulation's own rooms, with `beyond` metres more to the east."""

    def run(cell=0.1, beyond=0, hazard="", **changes):
        y, x = np.mgrid[10 - cell / 2 : 0 : -cell, cell / 2 : 20 + beyond : cell]
        plan = np.full(x.shape, ".")
        boxes = re.findall(r"&(OBST|HOLE).*XB=([\d.,]+)", (simulation / "model.fds").read_text())
        for kind, bounds in boxes:
            left, right, low, high = map(float, bounds.split(",")[:4])
            plan[(left < x) & (x < right) & (low < y) & (y < high)] = "#" if kind == "OBST" else "."
        plan[0, (x[0] > 16.4) & (x[0] < 18.2)] = "E"
        write("rooms.txt", "\n".join(map("".join, plan)))
        toml = f'cell = {cell}\n[[floors]]\nfile = "rooms.txt"\n[hazard]\nfile = "fds"\n{hazard}'
        return analyze(write("plan.toml", toml), **changes)

    return run


def read_directly(folder, threshold):
    """The first frame past the threshold in each 10 cm cell, from the bytes of the slices."""
    first = np.full((100, 200), inf)
    corners = re.findall(r"&MESH.*XB=([\d.]+),[\d.]+,([\d.]+)", (folder / "model.fds").read_text())
    frame = np.dtype(
        [("", "i4"), ("time", "f4"), ("", "2i4"), ("values", "f4", (51, 51)), ("", "i4")]
    )
    for mesh, (x, y) in enumerate(corners, 1):
        frames = np.fromfile(folder / f"model_{mesh}_3.sf", frame, offset=3 * 38 + 32)
        row, column = round(float(y) * 10), round(float(x) * 10)
        for each in frames[::-1]:
            first[row : row + 50, column : column + 50][each["values"][1:, 1:] >= threshold] = each[
                "time"
            ]
    return first[::-1], frames["time"][-1]


@pytest.mark.parametrize(("option", "threshold"), [("", 0.23), ("threshold = 0.125", 0.125)])
def test_fds_agrees_with_a_direct_reading_of_its_slices(room_fire, simulation, option, threshold):
    result = room_fire(hazard=option)
    expected, end = read_directly(simulation, threshold)
    floor = ~result.building.walls[0]
    assert 0.05 < np.isfinite(expected).mean() < 0.95
    assert (result.hazard[0] == expected)[floor].all()
    assert (result.unknown_from == end).all()
    assert result.leave_by.max() <= end


def test_another_simulation_is_read_as_the_plans_own(room_fire, simulation):
    result = room_fire(hazard="threshold = 0.125")
    other = analyze(simulation.with_name("plan.toml"), hazard=simulation)
    assert (other.hazard == result.hazard).all()


def test_a_larger_cell_takes_the_earliest_time_in_it(room_fire, simulation):
    result = room_fire(cell=0.2)
    expected = read_directly(simulation, 0.23)[0].reshape(50, 2, 100, 2).min(axis=(1, 3))
    assert (result.hazard[0] == expected)[~result.building.walls[0]].all()


def test_past_the_end_and_outside_the_meshes_is_unknown(room_fire):
    people = [(22, 5), (2, 2), (19, 1)]
    at_once = [each.status for each in room_fire(beyond=3, people=people).people]
    assert at_once == [Status.UNKNOWN, Status.ESCAPES, Status.ESCAPES]
    for threshold, status in ((0.23, Status.CAUGHT), (1000, Status.UNKNOWN)):
        late = room_fire(hazard=f"threshold = {threshold}", people=[(2, 2)], delay=175)
        assert (late.people[0].escapes, late.people[0].status) == (False, status)


def test_fds_files_are_left_as_they_were(room_fire, simulation):
    (simulation / "model.pickle").write_bytes(b"another program's cache")
    before = {path: path.stat().st_mtime_ns for path in simulation.iterdir()}
    room_fire()
    assert {path: path.stat().st_mtime_ns for path in simulation.iterdir()} == before


@pytest.mark.parametrize(("quantity", "number"), [("temperature", 1), ("visibility", 2)])
def test_other_quantities(room_fire, simulation, quantity, number):
    with pytest.raises(PlanError, match=f"missing: .*model_1_{number}.sf"):
        room_fire(hazard=f'quantity = "{quantity}"')
    for mesh in range(1, 9):  # extinction, which starts at 0 and rises, stands in for them
        shutil.copy(simulation / f"model_{mesh}_3.sf", simulation / f"model_{mesh}_{number}.sf")
    result = room_fire(hazard=f'quantity = "{quantity}"\nthreshold = 0.5')
    expected = read_directly(simulation, 0.5)[0] if quantity == "temperature" else 0
    assert (result.hazard[0] == expected)[~result.building.walls[0]].all()


def test_a_slice_at_another_height_is_not_used(room_fire):
    with pytest.raises(PlanError, match=r"no level slice .* at 1 m .* at 2.05 m"):
        room_fire(hazard="height = 1")


def test_older_output_is_an_error(room_fire, simulation, capfd):
    smv = simulation / "model.smv"
    smv.write_text(re.sub(r"(?m)^(SLCC.*)!.*", r"\1", smv.read_text()))
    with pytest.raises(PlanError, match="finds no slices"):
        room_fire()
    assert capfd.readouterr() == ("", "")
