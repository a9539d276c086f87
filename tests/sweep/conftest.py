from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """The command keeps its finished fires in the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def office():
    return Path(__file__).parents[2] / "examples/office.txt"


@pytest.fixture(scope="session")
def hall(tmp_path_factory):
    """A plan large enough that each of its fires is a task of its own."""
    rows = [["."] * 260 for _ in range(260)]
    for line in range(0, 260, 37):
        for along in range(260):
            if along % 37 != 18 or line in (0, 259):
                rows[line][along] = rows[along][line] = "#"
    rows[0][18], rows[259][240], rows[100][100], rows[200][50] = "E", "E", "@", "@"
    path = tmp_path_factory.mktemp("plans") / "hall.txt"
    path.write_text("\n".join(map("".join, rows)))
    return path


@pytest.fixture(scope="session")
def findings():
    """All that a sweep found, in a form that compares bit for bit."""
    return lambda result: (result.trials, result.worst_leave_by.tobytes())
