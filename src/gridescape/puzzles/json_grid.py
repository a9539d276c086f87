"""Reads a grid written as a JSON list of rows."""

import json
import re
from itertools import islice

from gridescape.kernels.board import Board
from gridescape.puzzles.case import Case
from gridescape.puzzles.errors import PuzzleError, quote
from gridescape.puzzles.formats import Format
from gridescape.puzzles.source import Source

MAX_BYTES = 4_000_000_000
_PUNCTUATION = b"[], \t\r\n"


def read_json_case(source: Source, format: Format) -> Case:
    """The one case of a file. The walker is on its first cell and the exit on its last."""
    first_line, text = source.line, source.peek(0, MAX_BYTES)

    def error(problem: str, offset: int) -> PuzzleError:
        line = first_line + len(text[: offset + 1].splitlines()) - 1
        return PuzzleError(f"{problem} (format: {format.name})", line)

    symbols = "".join(format.symbols).encode()
    if others := text.translate(None, _PUNCTUATION + symbols):
        offset = text.index(others[:1])
        found = quote(re.split(rb"[][,\s]", text[offset : offset + 99])[0] or others[:1])
        raise error(f"expected a JSON list of rows of 0, 1 and 2, found {found}", offset)
    if (depth := text.translate(None, b"0123456789, \t\r\n").find(b"[[", 1)) >= 0:
        raise error("expected a list of rows, found lists nested deeper", _bracket(text, depth + 1))
    try:
        rows = json.loads(text)
    except ValueError as invalid:
        offset = getattr(invalid, "pos", 0)
        found = quote(text[offset:].strip()) if text[offset:].strip() else "the end of the input"
        raise error(f"expected one JSON list of rows, found {found}", offset) from None

    if not isinstance(rows, list) or not rows:
        raise error("expected a list of at least one row", 0)
    for number, row in enumerate(rows):
        if problem := _row_problem(row, rows[0]):
            raise error(f"row {number + 1}: {problem}", _bracket(text, 2 * number + 1))
    for number, corner, name in ((0, 0, "top-left"), (len(rows) - 1, -1, "bottom-right")):
        if rows[number][corner]:
            problem = f"expected grass (0) in the {name} corner, found {rows[number][corner]}"
            raise error(problem, _bracket(text, 2 * number + 1))

    board = Board(1, len(rows), len(rows[0]))
    board.paint(text.translate(None, _PUNCTUATION), *symbols)
    return Case(format, 1, board, 0, len(rows) * len(rows[0]) - 1)


def _row_problem(row: list[int] | int, first: list[int]) -> str | None:
    if not isinstance(row, list) or not row:
        return f"expected a list of cells, found {quote(str(row).encode())}"
    if len(row) != len(first):
        return f"expected {len(first)} cells, found {len(row)}"
    if max(row) > 2:
        return f"expected 0, 1 or 2, found {quote(str(max(row)).encode())}"
    return None


def _bracket(text: bytes, number: int) -> int:
    """Where a bracket is, counting from 0; the end of the text if there are too few."""
    brackets = islice(re.finditer(rb"[][]", text), number, None)
    return next((bracket.start() for bracket in brackets), len(text))
