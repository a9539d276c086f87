"""The report of a puzzle: a scene for each case, as far as one page can hold them."""

from collections.abc import Iterable

from gridescape.files import StrPath
from gridescape.puzzles import Answer, Case
from gridescape.views.report.packing import Json, pack_scene
from gridescape.views.report.page import write_page
from gridescape.views.scenes.puzzle import case_title, puzzle_scene, verdict

MOST_CASES = 1000
MOST_CELLS = 4096 * 4096  # over all the cases drawn
SMALLEST_FLOOR = 256  # cells; a smaller one is just as much work

Solved = tuple[Case, Answer]


class PuzzleReport:
    """Gathers cases that were solved with their routes. It keeps no grid that it will not draw."""

    def __init__(self) -> None:
        self._listed: list[Solved | Json] = []
        self._cases = self._drawn = self._cells = 0

    def add(self, case: Case, answer: Answer) -> None:
        self._cases += 1
        if self._cases > MOST_CASES:
            return
        cells = max(case.size, case.board.floors * SMALLEST_FLOOR)
        if self._cells + cells > MOST_CELLS:
            self._listed.append({"title": case_title(case), "subtitle": verdict(answer)})
            return
        self._listed.append((case, answer))
        self._drawn += 1
        self._cells += cells

    @property
    def notice(self) -> str:
        """What the report leaves out, if anything."""
        if self._drawn == self._cases:
            return ""
        return (
            f"The report draws {self._drawn:,} of {self._cases:,} cases: it holds at most "
            f"{MOST_CASES:,} cases, and {MOST_CELLS:,} cells in all."
        )

    def write(self, path: StrPath, title: str, inputs: Iterable[StrPath] = ()) -> None:
        scenes = [
            each if isinstance(each, dict) else pack_scene(puzzle_scene(*each))
            for each in self._listed
        ]
        write_page(path, title, scenes, inputs, self.notice)
