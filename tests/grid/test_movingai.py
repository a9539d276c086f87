"""Published optimal lengths. GRIDESCAPE_ALL_SCENARIOS=1 runs every one instead of a sample."""

import os

import pytest

from benchmarks import movingai
from gridescape import Grid


def test_scenarios_match_their_published_lengths(corpus):
    files = movingai.map_files()
    assert files
    for path in files:
        walkable, scenarios = movingai.read_map(path), movingai.read_scenarios(path)
        grid = Grid(walkable, neighbors=8 if walkable.ndim == 2 else 26)
        stride = 1 if os.environ.get("GRIDESCAPE_ALL_SCENARIOS") else len(scenarios) // 50
        for start, goal, length in scenarios[::stride]:
            assert grid.escape(start, [goal]).time == pytest.approx(length, rel=1e-5), path.name
        assert grid.distance([start])[goal] == pytest.approx(length, rel=1e-5), path.name
