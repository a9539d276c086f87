"""How truly pictures are read, on random offices whose walls are known.

Run `python -m benchmarks.pictures [FIRST_SEED]`. It takes about six minutes on one core.
"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.drafter import Office, Sheet, Style
from benchmarks.fidelity import joined_rooms, read_and_true, widest_breach
from benchmarks.timing import print_header, print_row
from gridescape.buildings import read_plan

WALLS = {
    "Solid": ("black", "#23406e", "#909090"),
    "Double lines": ("hollow",),
    "Hatched": ("hatched",),
    "Single lines": ("single",),
}
EACH = 60
FAULTS = (
    "Rooms joined",
    "A wall moved or lost",
    "A false candidate",
    "Over 3% short",
    "Of those, unflagged",
    "Under 85% reached",
)


def style_of(seed: int, walls: tuple[str, ...]) -> Style:
    chance = random.Random(seed)
    return Style(
        walls=chance.choice(walls),
        cell=chance.choice([0.02, 0.025, 0.033, 0.04, 0.05]),
        angle=chance.choice([0, 0, 90, chance.uniform(0, 90)]),
        pen=chance.choice([1, 1, 1.4]),
        ink=chance.choice(["black", "#555"]),
        floor=chance.choice(["white", "white", "#f5efe0"]),
        quality=chance.choice([None, None, 85]),
        leaf=chance.choice([0, 0.045]),
        sills=chance.random() < 0.3,
        chains=chance.random() < 0.3,
    )


def faults_of(seed: int, style: Style, folder: Path) -> list[bool]:
    sheet = Sheet(Office(seed), style).drafted()
    plan = read_plan(sheet.save(folder / "drafted"), cell=style.cell)
    read, true = read_and_true(sheet, plan, folder)
    is_short = read.farthest_travel < 0.97 * true.farthest_travel
    return [
        joined_rooms(sheet, plan) > 0,
        widest_breach(sheet, plan) >= 0.22,
        len(plan.candidates) > 1,
        is_short,
        is_short and not read.sealed + read.no_route,
        read.area - read.no_route < 0.85 * true.area,
    ]


if __name__ == "__main__":
    first = int(sys.argv[1]) if sys.argv[1:] else 30_000
    print_header("Walls", "Plans", *FAULTS)
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, walls) in enumerate(WALLS.items()):
            seeds = range(first + number * EACH, first + (number + 1) * EACH)
            found = np.array([faults_of(e, style_of(e, walls), Path(folder)) for e in seeds])
            print_row(name, str(EACH), *map(str, found.sum(axis=0)))
