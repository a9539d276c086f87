"""Reads a list of ignition points, as typed or as a spreadsheet saves it."""

import csv
import re
from pathlib import Path

from gridescape.buildings.building import Point
from gridescape.buildings.errors import PlanError, naming
from gridescape.files import StrPath

COLUMNS = ("x", "y", "floor")
METRES = re.compile(r"[ _]*\(?m\)?$")  # as in "x_m" and "x (m)"


def read_points(path: StrPath) -> list[Point]:
    """Rows of x, y and perhaps a floor. A first row of names may give them in any order."""
    with naming(path):
        try:
            text = Path(path).read_text(encoding="utf-8-sig")
            separator = next((each for each in "\t;" if each in text.lstrip().split("\n")[0]), ",")
            rows = list(csv.reader(text.split("\n"), delimiter=separator, skipinitialspace=True))
        except (UnicodeDecodeError, csv.Error):
            raise PlanError("expected CSV in UTF-8") from None
        lines = [(number, row) for number, row in enumerate(rows, 1) if "".join(row).strip()]
        names = [METRES.sub("", name.strip().lower()) for name in lines[0][1]] if lines else []
        has_header = {"x", "y"} <= set(names)
        points = []
        for number, row in lines[has_header:]:
            with naming(f"line {number}"):
                points.append(_point(row, names if has_header else list(COLUMNS)))
        if not points:
            raise PlanError("it lists no points")
    return points


def _point(row: list[str], names: list[str]) -> Point:
    fields = dict(zip(names, map(str.strip, row), strict=False))
    try:
        if "".join(row[len(names) :]).strip():
            raise ValueError
        x, y = (float(fields[name].replace(",", ".")) for name in "xy")
    except (KeyError, ValueError):
        raise PlanError(
            f"expected x and y in metres, and perhaps a floor; got {row!r:.80}"
        ) from None
    return (x, y, fields["floor"]) if fields.get("floor") else (x, y)
