"""An analysis in a few lines for the terminal."""

import re
from collections.abc import Iterator
from math import inf
from textwrap import fill

from gridescape.buildings import Analysis, Outcome, Status
from gridescape.buildings.masks import middle
from gridescape.buildings.remarks import some_of
from gridescape.views.scenes.scale import rounded_down, rounded_up

MOST_PEOPLE = 12
LABEL = 10  # columns
BOLD, DIM, ALARM, CAUTION = "1", "2", "1;31", "33"


def summarize(analysis: Analysis, color: bool = False, width: int = 100) -> str:
    def paint(text: str, style: str | None) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if color and style else text

    def block(label: str, sentences: str, style: str | None = None) -> str:
        text = _wrapped(sentences, max(width, 40) - LABEL).replace("\n", "\n" + " " * LABEL)
        return paint(label.ljust(LABEL), BOLD) + paint(text, style)

    lines = [paint(_title(analysis), BOLD), ""]
    lines += [block("Exits", _exits(analysis)), block("Travel", " ".join(_travel(analysis)))]
    if analysis.hazard is not None:
        lines.append(block("Hazard", " ".join(_hazard(analysis))))
    if analysis.people:
        escaping = sum(outcome.escapes for outcome in analysis.people)
        count = f"{escaping:,} of {len(analysis.people):,}"
        lines.append(block("People", f"{count} would get out, each walking alone."))
        lines += ["  " + paint(*line) for line in _people(analysis)]
    if analysis.warnings:
        lines += ["", *(block("Check", each, CAUTION) for each in analysis.warnings)]
    return "\n".join([*lines, "", block("Assumed", " ".join(analysis.assumptions), DIM)])


def _wrapped(text: str, width: int) -> str:
    """With each number on the same line as its unit or axis."""
    glued = re.sub(r"(?<=\d) (?=[ms]\b|m²)|(?<=\b[xy]) (?=-?\d)", "\xa0", text)
    return fill(glued, width, break_on_hyphens=False).replace("\xa0", " ")


def _title(analysis: Analysis) -> str:
    building = analysis.building
    floors, rows, columns = building.shape
    return (
        f"{building.name}: {floors} floor{'s' * (floors > 1)}, "
        f"{columns * building.cell:.4g} x {rows * building.cell:.4g} m "
        f"in cells of {building.cell:g} m, {_area(analysis.totals.area)} of floor"
    )


def _exits(analysis: Analysis) -> str:
    building = analysis.building
    places = [
        f"{exit.name}{' (closed)' * exit.closed} at {building.describe(middle(exit.cells))}"
        for exit in building.exits
    ]
    return f"{some_of(places)}."


def _travel(analysis: Analysis) -> Iterator[str]:
    totals = analysis.totals
    if not totals.farthest:
        yield "No floor has a route to an exit."
        return
    metres = rounded_up(analysis.travel[totals.farthest])
    place = analysis.building.describe(totals.farthest)
    yield f"The worst place is {metres} m from an exit, at {place}."
    if totals.beyond_max_travel is not None:
        beyond = _share(totals.beyond_max_travel, totals.area).capitalize()
        yield f"{beyond} is beyond {analysis.settings.max_travel:g} m."
    if totals.no_route:
        yield f"{_share(totals.no_route, totals.area)} has no route to an exit."


def _hazard(analysis: Analysis) -> Iterator[str]:
    building, totals, delay = analysis.building, analysis.totals, analysis.settings.delay
    if building.fires:
        places = [building.describe(middle(fire.cells)) for fire in building.fires]
        yield f"Fire at {some_of(places)}."
    arrivals = sorted((analysis.arrival_at(exit.cells), exit.name) for exit in building.exits)
    if reached := [f"{name} at {rounded_down(time)} s" for time, name in arrivals if time < inf]:
        yield f"It reaches {some_of(reached)}."
    when = f"after {delay:g} s" if delay else "at once"
    known = "known to be " if totals.unknown else ""
    yield f"For someone who leaves {when}, {_share(totals.cut_off, totals.area)} is {known}cut off."
    if totals.unknown:
        yield f"The outcome is unknown for {_share(totals.unknown, totals.area)}."


def _people(analysis: Analysis) -> Iterator[tuple[str, str | None]]:
    """A line and its style for each person, or of many, for those with the least time."""
    worst = set(sorted(analysis.people, key=lambda each: (each.leave_by, -each.time))[:MOST_PEOPLE])
    shown = [outcome for outcome in analysis.people if outcome in worst]
    names = max(len(outcome.person.name) for outcome in shown)
    for outcome in shown:
        style = None if outcome.escapes else CAUTION if outcome.status is Status.UNKNOWN else ALARM
        yield f"{outcome.person.name:{names}}  {_fate(analysis, outcome)}", style
    if others := len(analysis.people) - len(shown):
        yield f"and {others:,} more, who are no worse off; --json lists everyone", DIM


def _fate(analysis: Analysis, outcome: Outcome) -> str:
    if outcome.status is Status.NO_ROUTE:
        return f"TRAPPED at {analysis.building.describe(outcome.person.cell)}: no route to an exit"
    bound = "" if outcome.leave_by == inf else f"{rounded_down(max(outcome.leave_by, 0))} s"
    if outcome.exit:
        time, distance = rounded_up(outcome.time), rounded_up(outcome.distance)
        way = f"out by {outcome.exit.name} in {time} s ({distance} m)"
        if not bound:
            return way + ("" if analysis.hazard is None else "; can leave at any time")
        if analysis.unknown_from is not None:
            return f"{way}; known to be safe if leaving before {bound}"
        return f"{way}; must leave before {bound}"
    if outcome.status is Status.UNKNOWN:
        known = f" after {bound}" if outcome.leave_by > 0 else ""
        return f"UNKNOWN: no route is known to be safe{known}"
    if outcome.leave_by > 0:
        return f"CUT OFF: had to leave before {bound}"
    return "CUT OFF, even when leaving at once"


def _area(area: float) -> str:
    return f"{area:,.0f} m²" if area >= 100 else f"{area:.3g} m²"


def _share(area: float, whole: float) -> str:
    if not area:
        return "no floor"
    percent = 100 * area / whole
    shown = "under 1" if percent < 1 else "over 99" if 99 < percent < 100 else f"{percent:.0f}"
    return f"{rounded_up(area)} m² ({shown}%)"
