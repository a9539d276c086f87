"""Hand-made cases: the smallest grids, and a witness for each known mistake."""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from gridescape.judge.inputs import Cells, Shape, is_valid
from gridescape.puzzles import Format
from gridescape.puzzles.formats import Rule

# In the symbols . # * @ E; a slash ends a row and a bar ends a floor.
# A plus marks a case that depends on its direction, and so is always turned every way.
BORDER_EDGES = """
    @  @*  #@#  @./.*  *@*/#*#  +###/#@./###  ###/#@#/###  ###/#@*/###  *##/#@./###
    .../.@./...  .#./#@#/.#.  ####/#*@./####  ##*/#@./###/*##  #**/#@./###  ##*##/#.@.#/..##.
    ####/#@../###*  ####/#@../##.#/##*#  #####/#*@../#####  #.###/#.#@#/#...#/#####
    +###/#@#/#.*  #####/#.@.#/#.#.#/#.###
"""
EXIT_EDGES = """
    +@E  @.E  @#E  @#/#E  @./.E  #/@|E/#  @#|#E  @#E|...  @#E/...  @.../.#../..#E
    @E*  @*E  *@E  @.E*  *@.E  @.E/#*#  *#@.E  @..E/##.#/##*#  *..@.E/####*#  **@.E  @.E/*#*
    +*.E/#@#/*##
"""
WAIT_EDGES = """
    ../..  .#/#.  .*/..  .*/*.  .#/*.  .../.#./...  .#*/.##/...  ..*/.../...  .#*/.#./...
    ...../####./..*#./.###./.....  .#..*/.#.##/.....  .../##./*..  ....*/.####/.....
    +.#*/..#/*..  +...../####./...../.####/.....  +.*/.*/.#/..
"""
FILL_EDGES = """
    **/**  **/*#  *#/##  .#/##  ../..  *./..  *#/#.  *./.*  *../##./...  *...*/#####  *#./.#.
    *#/##|.#/##  ##/*#|.#/##  *#/##|##/##|.#/##  *#./###|.../###  *.#./..#*  +*./##
"""
EDGES = {
    Rule.LEAVE_GRID: BORDER_EDGES,
    Rule.REACH_BORDER: BORDER_EDGES,
    Rule.REACH_EXIT: EXIT_EDGES,
    Rule.LONGEST_WAIT: WAIT_EDGES,
    Rule.FILL: FILL_EDGES,
}


def edge_cases(format: Format, turned: bool) -> list[Cells]:
    """The hand-made cases that this judge allows, smallest first; if `turned`, every way up."""
    found: dict[tuple[Shape, bytes], Cells] = {}
    for text in EDGES[format.rule].split():
        valid = [each for each in _orientations(_draw(text.lstrip("+"))) if is_valid(format, each)]
        for each in valid if turned or text.startswith("+") else valid[:1]:
            found[each.shape, each.tobytes()] = each
    return sorted(found.values(), key=lambda cells: cells.size)


def _draw(text: str) -> Cells:
    floors = [floor.split("/") for floor in text.split("|")]
    return np.array([[[*map(".#*@E".index, row)] for row in rows] for rows in floors], np.uint8)


def _orientations(cells: Cells) -> Iterator[Cells]:
    for axes, steps in product(permutations(range(3)), product((1, -1), repeat=3)):
        yield cells.transpose(axes)[tuple(slice(None, None, step) for step in steps)].copy()
