"""An analysis as strict JSON: whatever is not finite is null."""

import json
from collections.abc import Sequence
from math import ceil, isfinite

from gridescape.buildings import Analysis, Building, Exit, Outcome, Totals
from gridescape.buildings.building import Cells
from gridescape.buildings.masks import middle

VERSION = 1
DIGITS = 3


def analysis_as_json(analysis: Analysis) -> str:
    return json.dumps(analysis_as_dict(analysis), allow_nan=False)


def analysis_as_dict(analysis: Analysis) -> dict[str, object]:
    building, settings = analysis.building, analysis.settings
    floors = zip(building.floors, analysis.totals_by_floor, strict=True)
    return {
        "version": VERSION,
        "name": building.name,
        "cell_m": building.cell,
        "shape": building.shape,
        "speed_m_s": settings.speed,
        "width_m": settings.width,
        "delay_s": settings.delay,
        "fire_speed_m_s": settings.spread_speed if building.fires else None,
        "max_travel_m": settings.max_travel,
        **_totals(building, analysis.totals),
        "floors": [{"name": name, **_totals(building, totals)} for name, totals in floors],
        "exits": [_exit(analysis, exit) for exit in building.exits],
        "fires": [
            {**_place(building, middle(fire.cells)), "start_s": fire.start}
            for fire in building.fires
        ],
        "people": [_person(analysis, outcome) for outcome in analysis.people],
        "warnings": analysis.warnings,
        "assumptions": analysis.assumptions,
    }


def _totals(building: Building, totals: Totals) -> dict[str, object]:
    return {
        "area_m2": _number(totals.area),
        "worst_travel_m": _number(totals.farthest_travel),
        "worst_place": totals.farthest and _place(building, totals.farthest),
        "beyond_max_travel_m2": _number(totals.beyond_max_travel),
        "no_route_m2": _number(totals.no_route),
        "cut_off_m2": _number(totals.cut_off),
        "unknown_m2": _number(totals.unknown),
    }


def _exit(analysis: Analysis, exit: Exit) -> dict[str, object]:
    return {
        "name": exit.name,
        **_place(analysis.building, middle(exit.cells)),
        "closed": exit.closed,
        "hazard_s": _number(analysis.arrival_at(exit.cells)),
    }


def _person(analysis: Analysis, outcome: Outcome) -> dict[str, object]:
    building = analysis.building
    xs, ys = building.positions(outcome.route)
    floors = (building.floors[floor] for floor in outcome.route[:, 0].tolist())
    rounded = (each.round(DIGITS).tolist() for each in (xs, ys, outcome.times))
    return {
        "name": outcome.person.name,
        **_place(building, outcome.person.cell),
        "escapes": outcome.escapes,
        "status": outcome.status,
        "exit": outcome.exit and outcome.exit.name,
        "time_s": _number(outcome.time),
        "leave_by_s": _bound(outcome.leave_by),
        "distance_m": _number(outcome.distance),
        "travel_m": _number(outcome.travel),
        "route": list(zip(floors, *rounded, strict=True)),
    }


def _place(building: Building, cell: Sequence[int] | Cells) -> dict[str, object]:
    x, y = building.position(cell)
    floor, whole = building.floors[cell[0]], list(map(int, cell))
    return {"floor": floor, "x_m": _number(x), "y_m": _number(y), "cell": whole}


def _number(value: float | None) -> float | None:
    return round(value, DIGITS) + 0.0 if value is not None and isfinite(value) else None


def _bound(value: float) -> float | None:
    """Rounded up: a time of as many digits is then below it exactly when below the true bound."""
    return ceil(value * 10**DIGITS) / 10**DIGITS if isfinite(value) else None
