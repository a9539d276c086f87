"""Fuzzing: a damaged plan is analysed or refused, and nothing else."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridescape.buildings import PlanError, analyze

TEXT = "#####\nE@.<#\n#.*.#\n\n#####\n#S.>#\n#...#\n"
SAMPLES = {
    "plan.txt": TEXT,
    "plan.toml": """version = 1
cell = 0.5
speed = 1.2
delay = 2
origin = [0, 0]
[legend]
"x" = "wall"
[[floors]]
name = "Low"
text = "xxxxx\\nE...x\\nx...x"
height = 3
[[floors]]
text = "xxxxx\\nx...x\\nx...x"
[[stairs]]
floors = [1, 2]
at = [1.7, 0.7]
[[people]]
at = [0.7, 0.7]
floor = 2
[[fires]]
at = [1.2, 0.2]
start = 4
""",
    "plan.yaml": (
        "image: map.pgm\nresolution: 0.5\norigin: [0.0, 0.0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
    ),
}
ODD = [b"nan", b"inf", b"-", b"1e308", b"1e-308", b"99999999999", b"[", b"{", b"\0", b"\xff", b"\r"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "map.pgm").write_bytes(b"P5 4 3 255\n" + bytes([0] * 4 + [254] * 8))
    return folder


def analyze_as(folder, name, content):
    (folder / name).write_bytes(content)
    return analyze(folder / name, exits=[(0.7, 0.7)] if name.endswith("yaml") else [])


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_are_sound(folder, name):
    assert analyze_as(folder, name, SAMPLES[name].encode()).totals.area > 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=300)
@given(st.data())
def test_damage_raises_nothing_but_plan_errors(folder, name, data):
    content = bytearray(SAMPLES[name].encode())
    pieces = st.sampled_from([b"", *ODD, *(bytes([byte]) for byte in sorted(set(content)))])
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content)))
        content[at : at + data.draw(st.integers(0, 3))] = data.draw(pieces)
    with suppress(PlanError):
        analyze_as(folder, name, content)
