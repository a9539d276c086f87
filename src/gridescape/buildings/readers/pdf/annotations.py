"""Objects that are no part of the building, and are told more surely here than in pixels."""

from collections.abc import Iterator
from itertools import compress
from math import inf
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from gridescape.buildings.readers.circles import fitted_circle
from gridescape.buildings.readers.pdf.objects import (
    Line,
    is_filled,
    is_white,
    line_of,
    middle_of,
    pen_of,
    point_of,
    span_of,
)

WIDEST_HATCH, FEWEST_HATCH_LINES = 0.18, 10  # m apart; the layers of a wall are fewer
SHORTEST_GRID_LINE, DASH_GAP = 4.0, 0.5  # m
LARGEST_MARK = 1.0  # m from corner to corner, of the tail of a section line
BUBBLE_RADII = (0.15, 1.5)  # m
BUBBLE_POINTS = range(7, 100)  # from half a circle in two curves, to a fine polygon
SLACK = 0.2  # points

Objects = list[pdfium.PdfObject]


class Bubble(NamedTuple):
    """A circle round a label, or half of one."""

    path: pdfium.PdfObject
    centre: complex
    radius: float

    def heads(self, line: Line) -> bool:
        """Does that line aim at its centre, and end on its rim?"""
        return any(
            abs(self.centre - end - self.radius * _heading((start, end))) < self.radius / 8
            for start, end in (line, line[::-1])
        )


def annotations(objects: Objects, point: float) -> Objects:
    """`point` is the metres that one stands for."""
    texts = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_TEXT]
    lines = {each: line_of(each) for each in objects if each.type == raw.FPDF_PAGEOBJ_PATH}
    bubbles = list(_bubbles([path for path, line in lines.items() if not line], texts, point))
    return [
        *texts,
        *_backgrounds(objects),
        *_hatching(lines, WIDEST_HATCH / point),
        *_grid_lines(lines, bubbles, point),
    ]


def _backgrounds(objects: Objects) -> Iterator[pdfium.PdfObject]:
    """The white patches that are painted just before a text, which may hide part of a wall."""
    for number, text in enumerate(objects):
        if text.type != raw.FPDF_PAGEOBJ_TEXT:
            continue
        left, bottom, right, top = text.get_bounds()
        middle, height = ((left + right) / 2, (bottom + top) / 2), min(right - left, top - bottom)
        for each in objects[max(number - 4, 0) : number]:
            if each.type == raw.FPDF_PAGEOBJ_PATH and is_white(each, raw.FPDFPageObj_GetFillColor):
                x, y, to_x, to_y = each.get_bounds()
                is_under = x <= middle[0] <= to_x and y <= middle[1] <= to_y
                if is_under and min(to_x - x, to_y - y) <= 4 * height and pen_of(each) is None:
                    yield each


def _hatching(
    lines: dict[pdfium.PdfObject, Line | None], widest: float
) -> Iterator[pdfium.PdfObject]:
    """Long runs of parallel lines that are painted one after another, at one small pitch."""
    run: Objects = []
    last, pitch, rows = None, 0.0, 0
    for path, line in (*lines.items(), (None, None)):
        step = _apart(last, line) if last and line else inf
        if step > widest or (rows and step > SLACK and abs(step - pitch) > SLACK):
            yield from run[1:-1] if rows >= FEWEST_HATCH_LINES else ()  # the outer two may be walls
            run, rows = [], 0
        elif step > SLACK:
            pitch, rows = step, rows + 1
        run.append(path)
        last = line


def _grid_lines(
    lines: dict[pdfium.PdfObject, Line | None], bubbles: list[Bubble], point: float
) -> Iterator[pdfium.PdfObject]:
    """Grid and section lines end at a bubble. A wall along one is another object, and stays."""
    marks = [path for path in lines if is_filled(path) and span_of(path) * point <= LARGEST_MARK]
    middles = np.array([middle_of(each) for each in marks])
    for course, dashes in _courses(lines, DASH_GAP / point):
        if abs(course[1] - course[0]) * point >= SHORTEST_GRID_LINE and (
            heads := [each.path for each in bubbles if each.heads(course)]
        ):
            yield from (*dashes, *heads)
            to_ends = abs(np.subtract.outer(middles, course)).min(axis=1)
            yield from compress(marks, to_ends * point <= LARGEST_MARK / 2)


def _courses(
    lines: dict[pdfium.PdfObject, Line | None], widest_gap: float
) -> Iterator[tuple[Line, Objects]]:
    """Each straight line from end to end, with its dashes if they are painted one by one."""
    course: Line | None = None
    dashes: Objects = []
    for path, line in (*lines.items(), (None, None)):
        if (
            course
            and line
            and _is_next_dash(course, line, widest_gap)
            and pen_of(path) == pen_of(dashes[0])
        ):
            course = course[0], line[1]
            dashes.append(path)
            continue
        if course:
            yield course, dashes
        course, dashes = line, [path]


def _is_next_dash(course: Line, line: Line, widest_gap: float) -> bool:
    start, end = ((each - course[1]) / _heading(course) for each in line)
    is_in_line = max(abs(start.imag), abs(end.imag)) <= SLACK
    return is_in_line and SLACK < start.real <= min(widest_gap, end.real)


def _bubbles(paths: Objects, texts: Objects, point: float) -> Iterator[Bubble]:
    labels = np.array([middle_of(each) for each in texts])
    for path in paths:
        if (count := raw.FPDFPath_CountSegments(path)) not in BUBBLE_POINTS:
            continue
        # Between the ends of each curve lie two points that are not on it.
        centre, radius = _circle([point_of(path, number) for number in range(0, count, 3)])
        is_sized = BUBBLE_RADII[0] <= radius * point <= BUBBLE_RADII[1]
        if is_sized and (abs(labels - centre) < radius).any():
            yield Bubble(path, centre, radius)


def _circle(points: list[complex]) -> tuple[complex, float]:
    """The centre and radius of the one through these points; an infinite radius if none is."""
    offsets = np.subtract(points, points[0])
    centre, radius = fitted_circle(offsets)
    return points[0] + centre, radius if np.ptp(abs(offsets - centre)) < radius / 20 else inf


def _apart(first: Line, second: Line) -> float:
    """The distance between two parallel lines; infinite for any others."""
    near, far = (((end - first[0]) / _heading(first)).imag for end in second)
    return abs(near) if abs(near - far) <= SLACK else inf


def _heading(line: Line) -> complex:
    return (line[1] - line[0]) / abs(line[1] - line[0])
