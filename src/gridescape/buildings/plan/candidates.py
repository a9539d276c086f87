"""Confirms the exits that a drawing leaves in doubt, and says what a plan still needs."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.building import Building
from gridescape.buildings.plan.editing import gap, with_exits, without
from gridescape.buildings.plan.things import Candidate, Door, Exit, Numbered, Opening

NEAR = 0.35  # m by which an exit or a door may miss the candidate that it is meant for
MOST_LISTED = 12


def open_candidates(building: Building) -> dict[int, Candidate]:
    """Those not yet confirmed, by number. Confirming one leaves the numbers of the others."""
    drawn = [thing for thing in building.drawn if isinstance(thing, Candidate)]
    every, left = dict.fromkeys([*drawn, *building.candidates]), set(building.candidates)
    return {number: each for number, each in enumerate(every, 1) if each in left}


def open_doubts(building: Building) -> list[Door]:
    """The doors that a drawing may have where it shows a thin line, less those since placed."""
    placed = (*building.doors, *building.exits)
    return [
        Door(floor=floor.name, at=at)
        for floor in building.floors
        for at in floor.doubts
        if not any(each.floor == floor.name and gap(each, at) <= NEAR for each in placed)
    ]


def exit_for(building: Building, key: int | str) -> Exit:
    """The exit that a candidate's number or name stands for, or the name of a door."""
    candidates, wanted = open_candidates(building), str(key).strip().casefold()
    for number, candidate in candidates.items():
        if wanted in (str(number), candidate.name.casefold()):
            return _as_exit(candidate)
    for door in building.doors:
        if wanted == door.name.casefold() and not wanted.isdecimal():
            return replace(_as_exit(door), name=door.name)
    choices = f"they are {listed(building)}" if candidates else "this plan has none to confirm"
    raise PlanError(f"there is no candidate {key!r:.80}; {choices}")


def with_confirmed(building: Building, exits: Iterable[Exit]) -> Building:
    """Add exits. One that lies on a candidate confirms it, and a point takes its extent."""
    candidates, added, confirmed = open_candidates(building), [], []
    taken = {exit.name.casefold() for exit in building.exits}
    for exit in exits:
        if (number := candidate_under(exit, candidates)) is not None:
            candidate = candidates[number]
            is_whole = exit.to is None or (exit.at, exit.to) == (candidate.at, candidate.to)
            if is_whole and candidate in confirmed:
                continue
            confirmed.append(candidate)
            # Exits that are placed by points are numbered in the order in which they are given.
            by_number = Numbered(f"Exit {number}") if exit.to else ""
            own = candidate.name if candidate.is_named else by_number
            name = exit.name or ("" if own.casefold() in taken else own)
            if is_whole:
                width = exit.width or candidate.width
                exit = replace(_as_exit(candidate), width=width, entry=exit.entry)
            exit = replace(exit, name=name)
        taken.add(exit.name.casefold())
        added.append(exit)
    return with_exits(without(building, confirmed), added)


def without_those_under(building: Building, doors: Iterable[Door]) -> Building:
    """A door that is placed on a candidate says that it is a way through, and no way out."""
    candidates = open_candidates(building)
    numbers = (candidate_under(door, candidates) for door in doors)
    return without(building, [candidates[number] for number in numbers if number])


def candidate_under(opening: Opening, candidates: dict[int, Candidate]) -> int | None:
    x, y = np.add(opening.at, opening.to or opening.at) / 2
    gaps = {n: gap(each, (x, y)) for n, each in candidates.items() if each.floor == opening.floor}
    return min((number for number in gaps if gaps[number] <= NEAR), key=gaps.get, default=None)  # type: ignore[arg-type]


def needs(building: Building) -> list[str]:
    """What someone must settle before the plan can be analysed."""
    if building.exits:
        return list(building.questions)
    if building.candidates:
        advice = (
            "confirm each candidate that is one with --exit NUMBER or in a TOML plan. "
            f"`gridescape init` draws them. They are {listed(building)}"
        )
    elif building.doors:
        advice = (
            f'place one with --exit X,Y, or name a door, as in --exit "{building.doors[0].name}"'
        )
    else:
        advice = (
            "mark one with E in text or green in an image, "
            "or place one with --exit X,Y or in a TOML plan"
        )
    return [*building.questions, f"{building.name} has no exit: {advice}", *building.warnings]


def listed(building: Building) -> str:
    candidates = open_candidates(building)
    shown = [f"{n}, {described(building, each)}" for n, each in candidates.items()][:MOST_LISTED]
    others = len(candidates) - len(shown)
    return "; ".join(shown) + (f"; and {others:,} more" if others else "")


def described(building: Building, opening: Opening) -> str:
    """Such as 'at x 3.5, y 12 m (a gap in the outer wall)'."""
    x, y = (np.add(opening.at, opening.to or opening.at) / 2).round(1) + 0.0
    name = f"{opening.name} " if opening.is_named else ""
    floor = f" on {opening.floor}" if len(building.floors) > 1 else ""
    reason = f" ({opening.reason})" if isinstance(opening, Candidate) and opening.reason else ""
    return f"{name}at x {x:.10g}, y {y:.10g} m{floor}{reason}"


def _as_exit(opening: Opening) -> Exit:
    return Exit(
        floor=opening.floor, at=opening.at, to=opening.to, width=opening.width, shape=opening.shape
    )
