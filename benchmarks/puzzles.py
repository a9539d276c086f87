"""Times `gridescape solve`, as a whole process, against C++ programs for the same problems."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from benchmarks.timing import (
    GRIDESCAPE,
    best_time,
    milliseconds,
    print_header,
    print_row,
    run_process,
)
from gridescape.judge.layouts import LAYOUTS
from gridescape.puzzles import FORMATS

DISTINCT_FLOORS = 10  # mazes are slow to make; the walker, exit and fires differ in every case


def as_text(cells: np.ndarray) -> bytes:
    return np.pad(cells, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def fire_cases(layout: str, rng: np.random.Generator) -> Iterator[bytes]:
    """Walled in but for one door at the far side, so that no case ends after a few steps."""
    floors = [LAYOUTS[layout](rng, 998, 998) for _ in range(DISTINCT_FLOORS)]
    yield b"100\n"
    for case in range(100):
        floor = np.pad(floors[case % DISTINCT_FLOORS], 1)
        cells = np.where(floor, ord("."), ord("#")).astype(np.uint8)
        places = np.flatnonzero(floor)
        cells[-3:, rng.choice(np.flatnonzero(floor[-3]))] = ord(".")
        cells.flat[rng.choice(places, case % 3)] = ord("*")
        cells.flat[rng.choice(places[: len(places) // 10])] = ord("@")
        yield b"1000 1000\n" + as_text(cells)


def dungeon_cases(layout: str, rng: np.random.Generator) -> Iterator[bytes]:
    """From anywhere on the first floor to anywhere on the last."""
    for _ in range(2000):
        floor = LAYOUTS[layout](rng, 30 * 30, 30).reshape(30, 30, 30)
        cells = np.where(floor, ord("."), ord("#")).astype(np.uint8)
        cells[0].flat[rng.integers(900)], cells[-1].flat[rng.integers(900)] = b"SE"
        yield b"30 30 30\n" + b"".join(as_text(level) + b"\n" for level in cells)
    yield b"0 0 0\n"


def compare(baseline: Path, puzzle: Path) -> tuple[float, float]:
    if run_process([baseline], puzzle) != run_process([GRIDESCAPE, "solve"], puzzle):
        sys.exit(f"the outputs differ on {puzzle.name}")
    theirs = best_time(lambda: run_process([baseline], puzzle))
    return theirs, best_time(lambda: run_process([GRIDESCAPE, "solve"], puzzle))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baselines", type=Path, help="a folder with programs 'fire' and 'dungeon'")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    inputs = [("fire", layout, fire_cases(layout, rng)) for layout in LAYOUTS]
    inputs += [("dungeon", layout, dungeon_cases(layout, rng)) for layout in ("open", "scattered")]

    print_header("Input", "C++, ms", "gridescape, ms", "Ratio")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        puzzle = Path(folder, "puzzle.in")
        for format, layout, cases in inputs:
            with puzzle.open("wb") as stream:
                stream.writelines(cases)
            theirs, ours = compare(options.baselines / format, puzzle)
            ratios.append(theirs / ours)
            print_row(
                f"{format}, {layout}", *map(milliseconds, (theirs, ours)), f"{ratios[-1]:.1f}"
            )
        print_row("Geometric mean", "", "", f"{geometric_mean(ratios):.1f}")

        puzzle.write_text(FORMATS["fire"].example)
        ours = best_time(lambda: run_process([GRIDESCAPE, "solve"], puzzle), 20)
    numpy = best_time(lambda: run_process([sys.executable, "-c", "import numpy"]), 20)
    print(f"\nA small puzzle: {milliseconds(ours)} ms. Importing NumPy: {milliseconds(numpy)} ms.")


if __name__ == "__main__":
    main()
