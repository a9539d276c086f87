"""The nine puzzle formats. Each is data: none has a reader or a search of its own."""

from enum import Enum, auto
from typing import NamedTuple

FLOORS, ROWS, COLUMNS = range(3)


class Cases(Enum):
    """How a file holds its cases."""

    ONE = auto()
    COUNTED = auto()  # the first line says how many
    UNTIL_ZEROS = auto()  # a header of zeros follows the last
    JSON = auto()  # one list of rows, with no header


class Rule(Enum):
    """What a case asks."""

    REACH_EXIT = auto()  # the hazard never enters the exit
    LEAVE_GRID = auto()  # stepping off the edge takes a tick
    REACH_BORDER = auto()
    LONGEST_WAIT = auto()  # from the first cell to the last, where a tie with the hazard wins
    FILL = auto()  # no walker: the hazard must reach every cell


class Symbols(NamedTuple):
    """How each kind of cell is written; empty where a format has none."""

    floor: str
    wall: str
    hazard: str = ""
    walker: str = ""
    exit: str = ""


class Format(NamedTuple):
    name: str
    summary: str
    problems: tuple[str, ...]  # where it is set; each ends in the number that selects it
    cases: Cases
    header: tuple[tuple[str, int], ...]  # each number's name and axis, in the order written
    symbols: Symbols
    rule: Rule
    example: str
    success: str = "{time}"
    failure: str = "IMPOSSIBLE"
    hazard_name: str = "fire"

    @property
    def numeric(self) -> bool:
        """Whether cells are numbers that need a separator between them."""
        return self.symbols.floor.isdigit()

    @property
    def axes(self) -> int:
        return max(len(self.header), 2)


ROWS_COLUMNS = (("rows", ROWS), ("columns", COLUMNS))

DUNGEON = Format(
    name="dungeon",
    summary="escape from a 3-D building",
    problems=("BOJ 6593", "UVa 532", "POJ 2251"),
    cases=Cases.UNTIL_ZEROS,
    header=(("floors", FLOORS), *ROWS_COLUMNS),
    symbols=Symbols(".", "#", walker="S", exit="E"),
    rule=Rule.REACH_EXIT,
    success="Escaped in {time} minute(s).",
    failure="Trapped!",
    example="2 2 4\nS.#E\n#.##\n\n##..\n#..#\n\n0 0 0\n",
)
FIRE = Format(
    name="fire",
    summary="escape ahead of a fire",
    problems=("BOJ 5427",),
    cases=Cases.COUNTED,
    header=(("width", COLUMNS), ("height", ROWS)),
    symbols=Symbols(".", "#", hazard="*", walker="@"),
    rule=Rule.LEAVE_GRID,
    example="1\n6 3\n######\n#*.@..\n######\n",
)
JOE = Format(
    name="joe",
    summary="escape ahead of a fire, one case",
    problems=("BOJ 4179",),
    cases=Cases.ONE,
    header=ROWS_COLUMNS,
    symbols=Symbols(".", "#", hazard="F", walker="J"),
    rule=Rule.LEAVE_GRID,
    example="3 5\n#####\n..J.F\n#####\n",
)
JOE_MULTI = JOE._replace(
    name="joe-multi",
    summary="as joe, with several cases",
    problems=("UVa 11624",),
    cases=Cases.COUNTED,
    example=f"2\n{JOE.example}3 3\n#F#\n#J#\n###\n",
)
FLOOD = Format(
    name="flood",
    summary="reach the den ahead of the water",
    problems=("BOJ 3055",),
    cases=Cases.ONE,
    header=ROWS_COLUMNS,
    symbols=Symbols(".", "X", hazard="*", walker="S", exit="D"),
    rule=Rule.REACH_EXIT,
    failure="KAKTUS",
    hazard_name="water",
    example="2 5\n*.X.D\n.S..X\n",
)
MONSTERS = Format(
    name="monsters",
    summary="reach the border ahead of the monsters, and print the path",
    problems=("CSES 1194",),
    cases=Cases.ONE,
    header=ROWS_COLUMNS,
    symbols=Symbols(".", "#", hazard="M", walker="A"),
    rule=Rule.REACH_BORDER,
    success="YES\n{time}\n{moves}",
    failure="NO",
    hazard_name="monsters",
    example="4 6\n######\n#M.A.#\n####..\n######\n",
)
SAFEHOUSE = Format(
    name="safehouse",
    summary="the longest wait before crossing a burning field",
    problems=("LeetCode 2258",),
    cases=Cases.JSON,
    header=(),
    symbols=Symbols("0", "2", hazard="1"),
    rule=Rule.LONGEST_WAIT,
    failure="-1",
    example="[[0,0,0,0,0],[0,2,2,2,0],[0,2,1,0,0],[0,2,2,2,2],[0,0,0,0,0]]\n",
)
TOMATO = Format(
    name="tomato",
    summary="the time for ripeness to reach every cell",
    problems=("BOJ 7576",),
    cases=Cases.ONE,
    header=(("columns", COLUMNS), ("rows", ROWS)),
    symbols=Symbols("0", "-1", hazard="1"),
    rule=Rule.FILL,
    failure="-1",
    hazard_name="ripeness",
    example="4 2\n1 -1 0 0\n0 0 0 -1\n",
)
TOMATO_3D = TOMATO._replace(
    name="tomato3d",
    summary="as tomato, in layers",
    problems=("BOJ 7569",),
    header=(*TOMATO.header, ("layers", FLOORS)),
    example="3 2 2\n1 -1 0\n0 -1 0\n0 0 0\n-1 -1 0\n",
)

FORMATS = {
    format.name: format
    for format in (DUNGEON, FIRE, JOE, JOE_MULTI, FLOOD, MONSTERS, SAFEHOUSE, TOMATO, TOMATO_3D)
}


def find_format(name: str | int) -> Format:
    """The format with this name or problem number."""
    wanted = str(name).strip().lower()
    for format in FORMATS.values():
        problems = [problem.lower() for problem in format.problems]
        if wanted in (format.name, *problems, *(problem.split()[-1] for problem in problems)):
            return format
    raise ValueError(f"no format is called {name!r}; give a problem number or {', '.join(FORMATS)}")
