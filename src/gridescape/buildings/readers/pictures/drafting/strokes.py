"""Traces the straight light lines of a drawing, at any angle."""

from typing import NamedTuple

import numpy as np

from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import (
    Ink,
    Points,
    lattice,
    leading,
    met,
    places_of,
    points_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.patches import Mask, places

SHORTEST = 0.3  # m
LONG = 2.5  # m; no word or curve holds such a line unbroken
UNBROKEN = 0.98
STRAIGHT = 0.35  # the share of a stroke that must be clear of other lines
ACROSS = steps(-2, 2)


class Stroke(NamedTuple):
    """It ends where its ink does, or at a solid wall."""

    start: complex
    heading: complex
    length: float

    @classmethod
    def through(cls, points: Points) -> "Stroke":
        """The one that fits some points best."""
        middle = complex(points.mean())
        heading = complex(np.exp(0.5j * np.angle(((points - middle) ** 2).mean())))
        along = ((points - middle) / heading).real
        return cls(middle + heading * along.min(), heading, float(np.ptp(along)))

    def points(self, across: Floats, along: Floats | None = None) -> Points:
        along = steps(0, self.length) if along is None else along
        return lattice(self.start, self.heading, along, across)

    @property
    def axis(self) -> Points:
        return self.start + self.heading * steps(0, self.length)

    def spaced(self, across: Floats, count: int = 24) -> Points:
        """The same, at a few places that are clear of its ends."""
        return self.points(across, np.linspace(0.06, 0.94, count) * self.length)

    @property
    def end(self) -> complex:
        return self.start + self.heading * self.length

    def reversed(self) -> "Stroke":
        return Stroke(self.end, -self.heading, self.length)

    def part(self, first: float, last: float) -> "Stroke":
        """Between two shares of its length."""
        start = self.start + self.heading * self.length * first
        return Stroke(start, self.heading, self.length * (last - first))

    def onward(self, across: Floats, first: float, last: float) -> Points:
        return self.points(across, self.length + steps(first, last))

    def paint(self, mask: Mask, reach: float) -> None:
        points = self.points(steps(-reach, reach, 0.5), steps(-1, self.length + 1, 0.6))
        mask[places_of(points, mask.shape)] = True


def find_strokes(ink: Ink, within: Mask) -> list[Stroke]:
    """Those that pass through a part of the drawing."""
    strokes, is_traced = [], np.zeros_like(within)
    is_line = ink.near & ~ink.solid
    for seed, heading in zip(*_seeds(ink, within), strict=True):
        if not is_traced[int(seed.imag), int(seed.real)]:
            stroke = traced(ink, is_line, seed, heading)
            stroke.paint(is_traced, 2)
            Stroke(seed - 6 * heading, heading, 12).paint(
                is_traced, 1
            )  # the fit may have moved off
            if _is_straight(ink, stroke):
                strokes.append(stroke)
    return strokes


def painted(ink: Ink, strokes: list[Stroke]) -> Mask:
    mask = np.zeros_like(ink.mask)
    for stroke in strokes:
        stroke.paint(mask, _reach(ink, stroke))
    return mask & ink.mask


def crossings(ink: Ink, strokes: list[Stroke], others: Mask) -> Mask:
    """Where other ink lies on both sides of a stroke, as a line does that it crosses or ends on."""
    mask = np.zeros_like(ink.mask)
    for stroke in strokes:
        reach, along = _reach(ink, stroke), steps(-2, stroke.length + 2, 0.5)
        aside = steps(reach, reach + 1.5, 0.5)
        left, right = (met(others, stroke.points(side * aside, along)) for side in (1, -1))
        is_crossed = np.convolve(left, [1] * 5, "same") * np.convolve(right, [1] * 5, "same") > 0
        points = stroke.points(steps(-reach - 1, reach + 1, 0.5), along[is_crossed])
        mask[places_of(points, mask.shape)] = True
    return mask


def _reach(ink: Ink, stroke: Stroke) -> int:
    sides = sampled(ink.mask, stroke.spaced(steps(-4, 4))).mean(axis=1) > 0.55
    return max(leading(sides[5:]), leading(sides[3::-1])) + 1


def _seeds(ink: Ink, within: Mask) -> tuple[list[complex], list[complex]]:
    """Points in the middle of a straight piece of line, and its heading there."""
    points = points_of(places(ink.light & within))
    grain = sampled(ink.grain, points)
    points, grain = points[abs(grain) > 0.7], grain[abs(grain) > 0.7]
    headings, reach = np.sqrt(grain / abs(grain)), ink.pixels(SHORTEST / 2, 3)
    for step in (reach, -reach, reach / 2, -reach / 2):
        is_on = sampled(ink.mask, points + step * headings)
        points, headings = points[is_on], headings[is_on]
    darkness = sampled(ink.darkness, points)
    sides = (sampled(ink.darkness, points + 1j * side * headings) for side in (1, -1))
    is_crest = darkness >= np.maximum(*sides)
    order = np.argsort(-abs(sampled(ink.grain, points[is_crest])), kind="stable")
    return points[is_crest][order].tolist(), headings[is_crest][order].tolist()


def traced(ink: Ink, is_line: Mask, middle: complex, heading: complex) -> Stroke:
    """Fit a line, follow it three times as far, and so on until both ends are found."""
    reach, rounds = 8.0, 0
    while True:
        along = steps(-reach, reach)
        is_on = sampled(is_line, middle + heading * along)
        behind, ahead = (leading(half) for half in (is_on[int(reach) :: -1], is_on[int(reach) :]))
        along = steps(min(1 - behind, 0), max(ahead - 1, 0))
        if max(behind, ahead) < reach and (rounds := rounds + 1) > 2:
            return _trimmed(ink, Stroke(middle + heading * along[0], heading, len(along) - 1))
        middle, heading = _refitted(ink, middle, heading, along)
        reach *= 3 if max(behind, ahead) >= reach else 1


def _refitted(
    ink: Ink, middle: complex, heading: complex, along: Floats
) -> tuple[complex, complex]:
    points = lattice(middle, heading, along, ACROSS).round()
    weights = sampled(ink.darkness, points) * sampled(ink.light, points).astype(float)
    weights *= ink.runs_along(points[2], heading) * (1 - abs(ACROSS[:, None]) / 4)
    if np.count_nonzero(weights.any(axis=0)) < 5:
        return middle, heading
    offsets = (points - middle) / heading
    centre = (offsets * weights).sum() / weights.sum()
    offsets -= centre
    slope = (weights * offsets.real * offsets.imag).sum() / (weights * offsets.real**2).sum()
    turn = complex(1, slope)
    return middle + heading * 1j * (centre.imag - slope * centre.real), heading * turn / abs(turn)


def _trimmed(ink: Ink, stroke: Stroke) -> Stroke:
    on = np.flatnonzero(sampled(ink.mask, stroke.points(steps(-1, 1))).any(axis=0))
    first, last = on[[0, -1]] if len(on) else (0, 0)
    return Stroke(complex(stroke.start + stroke.heading * first), stroke.heading, last - first)


def _is_straight(ink: Ink, stroke: Stroke) -> bool:
    """A line through a word, or a tangent to a curve, is not."""
    if stroke.length < ink.pixels(SHORTEST, 6):
        return False
    is_inked = met(ink.mask, stroke.points(steps(-0.5, 0.5, 0.5)))  # a slanted line has steps
    if stroke.length * ink.cell >= LONG and is_inked.mean() >= UNBROKEN:
        return True
    return bool(ink.runs_along(stroke.axis, stroke.heading, 12).mean() >= STRAIGHT)
