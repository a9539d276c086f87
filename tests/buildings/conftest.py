import numpy as np
import pytest

from gridescape.buildings import analyze, parse_plan


@pytest.fixture
def run():
    """Analyses a text plan, given as a string with / between rows or as an array of symbols."""

    def analyze_text(plan, cell=1, **changes):
        if isinstance(plan, np.ndarray):
            floors = plan.reshape(-1, *plan.shape[-2:])
            plan = "//".join("/".join(map("".join, floor)) for floor in floors)
        return analyze(parse_plan(plan.replace("/", "\n"), cell=cell), **changes)

    return analyze_text


@pytest.fixture
def room():
    """Makes the symbols of an empty room with a wall around it."""
    return lambda rows, columns: np.pad(np.full((rows, columns), "."), 1, constant_values="#")


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write_file
