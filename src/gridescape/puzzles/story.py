"""What happened in a case, for the views to draw: the hazard's course and why a walker failed."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from gridescape.kernels.readout import count_untaken, spread_times
from gridescape.kernels.wavefront import Wavefront
from gridescape.puzzles.answer import Answer
from gridescape.puzzles.case import Case, Cell
from gridescape.puzzles.formats import Rule
from gridescape.puzzles.solver import shortest_way
from gridescape.puzzles.waiting import UNBOUNDED, shortest_crossing


class Story(NamedTuple):
    case: Case
    answer: Answer
    arrival: Sequence[float]  # when the hazard takes each cell, in row-major order
    route: list[Cell]  # the way out, or the shortest one up to where the hazard cuts it
    depart: int  # the tick on which the walker sets off
    end: int  # the tick on which the outcome is settled
    outcome: str  # one sentence

    def cells(self, floor: str, wall: str, source: str) -> bytearray:
        """One of these symbols for each cell. The exit counts as floor."""
        cells = self.case.board.unpack(ord(floor), ord(wall), ord(source))
        if self.case.exit >= 0:
            cells[self.case.exit] = ord(floor)
        return cells


def tell(case: Case, answer: Answer) -> Story:
    """The story behind an answer that was solved with its route."""
    hazard, arrival = Wavefront(case.board, True), array("d", [0]) * case.size
    spread_times(hazard, arrival, 1)
    story = Story(case, answer, arrival, answer.route, 0, hazard.tick, "")
    if case.format.rule is Rule.FILL:
        missed = count_untaken(hazard)
        outcome = f"Every cell is reached by tick {hazard.tick}."
        return story._replace(outcome=f"Cells never reached: {missed}." if missed else outcome)
    if answer.time is None:
        return _trapped(story)
    if case.format.rule is not Rule.LONGEST_WAIT:
        return story._replace(end=answer.time, outcome=f"Out at tick {answer.time}.")
    if answer.time == UNBOUNDED:
        return story._replace(outcome="The fire never reaches this way, so there is no hurry.")
    end = answer.time + len(answer.moves)
    outcome = f"Can wait until tick {answer.time}, and is then out at tick {end}."
    return story._replace(depart=answer.time, end=end, outcome=outcome)


def _trapped(story: Story) -> Story:
    case = story.case
    way = shortest_crossing(case) if case.format.rule is Rule.LONGEST_WAIT else shortest_way(case)
    if not way.escaped:
        return story._replace(end=0, outcome="Walled in: no way leads out.")
    route = way.route
    catches = (story.arrival[row * case.board.columns + column] for row, column in route)
    lost = [(step, int(tick)) for step, tick in enumerate(catches) if tick <= step]
    tick, (row, column) = min((tick, route[step]) for step, tick in lost)
    stopped = lost[0][0]
    outcome = (
        f"Cut off by the {case.format.hazard_name} at tick {tick}: the shortest way out is lost "
        f"at row {row + 1}, column {column + 1}, and no other is safe."
    )
    return story._replace(route=route[:stopped], end=stopped, outcome=outcome)
