"""Finds door swings: quarter circles with a leaf along one side and a doorway along the other."""

from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from gridescape.buildings.readers.circles import fitted_circle
from gridescape.buildings.readers.pictures.colors import Floats
from gridescape.buildings.readers.pictures.drafting.ink import (
    Ink,
    Points,
    lattice,
    leading,
    met,
    points_of,
    sampled,
    steps,
)
from gridescape.buildings.readers.pictures.drafting.shading import WIDEST_GAP, ruled_walls
from gridescape.buildings.readers.pictures.lines import closed, opened
from gridescape.buildings.readers.pictures.patches import Mask, places

SHORTEST, LONGEST = 0.55, 1.4  # m, of a leaf
SMALL = 0.7  # m, of an arc that fits in a thick wall
CORNER = 0.9  # m, of one that fits where two of them meet
ALIKE = 0.6  # of an arc's darkness, from which a line may be drawn in its ink
CURVING = 0.62  # the share of an arc that must be clear of other lines
DEEPEST = 0.55  # m, of a doorway
PROBES = np.exp(1j * np.radians([32, -32, 22, -22, 27, -27, 12, -12, 17, -17, 6, -6]))
QUARTER = np.exp(1j * np.radians(np.arange(8, 84, 3)))
BENDS = [3, 4, 5, 6, 18, 19, 20, 21]  # the points of that at which a bevel has its corners
TURNS = np.exp(1j * np.radians(np.arange(-75, -14, 3)))  # from an arc's middle to its start
CIRCLE: Points = np.exp(1j * np.radians(np.arange(0, 360, 6)))


class Radius(NamedTuple):
    """One straight side of a swing. Steps across it lead away from the swing."""

    hinge: complex
    heading: complex
    away: int  # 1 or -1
    length: float

    def points(
        self, along: tuple[float, float], across: tuple[float, float], step: float = 1
    ) -> Points:
        return lattice(
            self.hinge, self.heading, steps(*along, step), self.away * steps(*across, step)
        )

    def middle(self, across: tuple[float, float]) -> Points:
        return self.points((0.2 * self.length, 0.85 * self.length), across)


class Arc(NamedTuple):
    centre: complex
    radius: float
    start: complex  # it turns a quarter from this heading

    @property
    def points(self) -> Points:
        return np.asarray(self.centre + self.radius * self.start * QUARTER, complex)

    def swept(self, slack: int) -> Points:
        """Points over the floor that the leaf sweeps, and a little past the arc."""
        turns = np.exp(1j * np.linspace(0, np.pi / 2, round(4 * self.radius) + 12))
        spokes = np.outer(steps(0.3 * self.radius, self.radius + slack, 0.5), self.start * turns)
        return np.asarray(self.centre + spokes, complex)

    def holds(self, points: Points, slack: float) -> Mask:
        offsets = (points - self.centre) / self.start
        return (offsets.real > 0) & (offsets.imag > 0) & (abs(abs(offsets) - self.radius) <= slack)


class Swing(NamedTuple):
    arc: Arc
    leaf: Radius | None  # None where it lies along a thin wall
    doorway: Radius
    depth: int  # of the doorway
    is_walled: bool  # the wall is drawn unbroken

    def symbol(self, ink: Ink) -> Points:
        """Points that cover what is drawn of the door."""
        pen = ink.pixels(0.05, 2)
        parts = [self.arc.swept(pen), *([] if self.is_walled else [self.opening(ink)])]
        if self.leaf:
            parts.append(self.leaf.points((1, self.leaf.length + pen), (-2 * pen, pen + 1), 0.5))
        return np.concatenate([part.ravel() for part in parts])

    def opening(self, ink: Ink) -> Points:
        across = -ink.pixels(0.05 if self.is_walled else 0.22, 3), self.depth
        return self.doorway.points((1, self.doorway.length - 1), across, 0.5)

    def shutter(self, ink: Ink) -> Points:
        """Points that fill the doorway from jamb to jamb."""
        past, way = ink.pixels(0.15, 3), self.doorway
        return way.points((-past, way.length + past), (-1, max(self.depth - 2, 2)), 0.5)

    def jambs(self, ink: Ink) -> Points:
        """Points that cover the ends of the wall that the door hangs in."""
        way, run = self.doorway, ink.pixels(0.5)
        ends = (-run, -2), (way.length + 2, way.length + run)
        across = -1, min(self.depth, ink.pixels(0.25))
        return np.hstack([way.points(along, across, 0.5) for along in ends])

    def sides(self, ink: Ink) -> Points:
        """A point before the doorway, and one behind it."""
        way = self.doorway
        across = way.away * np.array([-0.3 * way.length, self.depth + ink.pixels(0.15)])
        return np.asarray(way.hinge + way.heading * (way.length / 2 + 1j * across), complex)


def find_swings(ink: Ink) -> list[Swing]:
    middles, centres = _arcs(ink)
    swings, is_open, tree = [], np.ones(len(middles), bool), KDTree(_pairs(middles))
    for number in range(len(middles)):
        if not is_open[number]:
            continue
        centre, middle = complex(centres[number]), complex(middles[number])
        near = np.array(tree.query_ball_point(_pairs(middle), 3))
        is_open[near[abs(centres[near] - centre) <= 2]] = False
        if swing := _swing(ink, *_fitted(ink, centre, middle)):
            swings.append(swing)
            arc, slack = swing.arc, ink.pixels(0.1, 3)
            near = np.array(tree.query_ball_point(_pairs(arc.centre), arc.radius + slack), np.intp)
            is_smaller = abs(middles[near] - centres[near]) < 1.15 * arc.radius
            is_open[near[arc.holds(middles[near], slack) & is_smaller]] = False
    return _clear_of_walls(ink, _largest(swings))


def _pairs(points: Points | complex) -> Floats:
    return np.stack([np.asarray(points).real, np.asarray(points).imag], axis=-1)


def _largest(swings: list[Swing]) -> list[Swing]:
    """One for each arc. Part of an arc also fits a smaller circle, which lies within its own."""
    swings = sorted(swings, key=lambda each: -each.arc.radius)
    tree = KDTree(_pairs(np.array([each.arc.centre for each in swings], complex)))
    is_kept = np.ones(len(swings), bool)
    for number, (arc, *_) in enumerate(swings):
        for other in tree.query_ball_point(_pairs(arc.centre), arc.radius):
            if other > number and is_kept[number]:
                is_kept[other] &= (
                    arc.holds(swings[other].arc.points, 0.15 * arc.radius).mean() <= 0.6
                )
    return list(compress(swings, is_kept))


def _clear_of_walls(ink: Ink, swings: list[Swing]) -> list[Swing]:
    """A door swings over open floor. Hatching that is too fine to have a grain fits any arc."""
    if ink.has_structure:
        return swings
    swings = [each for each in swings if not _is_in_hatching(ink, each.arc)]
    if not (small := [each for each in swings if each.arc.radius * ink.cell < SMALL]):
        return swings
    walls = ruled_walls(ink) | ink.firm
    bands = opened(closed(walls, 3), 4)
    buried = [each for each in small if sampled(bands, each.arc.points).mean() > 0.25]
    return [each for each in swings if each not in buried]


def _is_in_hatching(ink: Ink, arc: Arc) -> bool:
    """Two hatched walls make a quarter circle where they meet."""
    if arc.radius * ink.cell > CORNER:
        return False
    beside = steps(-1, 1)[:, None] * arc.start * QUARTER
    tone = np.median(sampled(ink.darkness, arc.points + beside).max(axis=0))
    span = steps(-2 * arc.radius, 2 * arc.radius)
    around = lattice(arc.centre, 1, span, span)
    is_dark = sampled(ink.mask, around)
    if arc.radius * ink.cell >= SMALL:  # it may well be a door, over paler tiles
        is_dark &= sampled(ink.darkness, around) > ALIKE * tone
    dense = opened(closed(is_dark, ink.pixels(WIDEST_GAP) + 1), ink.pixels(0.2, 4))
    return bool(sampled(dense, arc.points - around[0, 0]).mean() > 0.25)


def _arcs(ink: Ink) -> tuple[Points, Points]:
    """Points that are the middle of an arc, the best first, and the centres of those arcs."""
    at = places(ink.light)
    grain = ink.grain[at]
    points, grain = points_of(at)[abs(grain) > 0.6], grain[abs(grain) > 0.6]
    normals = 1j * np.sqrt(grain / abs(grain))
    points, normals = np.tile(points, 2), np.append(normals, -normals)
    found = []
    for radius in np.geomspace(SHORTEST, LONGEST, 18) / ink.cell:
        centres, outward, misses = points - radius * normals, normals, np.zeros(len(points))
        for number, turn in enumerate(PROBES):
            spokes = outward * turn
            probes = centres + radius * spokes
            is_inked = sampled(ink.near, probes)
            centres, outward, misses = centres[is_inked], outward[is_inked], misses[is_inked]
            misses += ~ink.runs_along(probes[is_inked], 1j * spokes[is_inked])
            is_fair = misses <= min(number + 1, 4)
            centres, outward, misses = centres[is_fair], outward[is_fair], misses[is_fair]
        spokes = outward[:, None] * PROBES
        fits = _follows(ink, centres[:, None] + radius * spokes, spokes).mean(axis=1)
        for aside in (4, -4):  # in hatching, any curve meets ink
            fits *= (
                sampled(ink.mask, centres[:, None] + (radius + aside) * spokes).mean(axis=1) < 0.35
            )
        found.append(np.array([centres + radius * outward, centres, -fits])[:, fits >= CURVING])
    middles, centres, ranks = np.hstack(found)
    order = np.argsort(ranks.real, kind="stable")
    return middles[order], centres[order]


def _fitted(ink: Ink, centre: complex, middle: complex) -> tuple[complex, complex]:
    """The centre and the middle of the circle that suits the pixels near an arc best."""
    for spread in (32, 40, 42, 42):
        radius = abs(middle - centre)
        turns = np.exp(1j * np.radians(np.linspace(-spread, spread, round(2 * radius))))
        spokes = (middle - centre) / radius * turns
        points = (centre + spokes * (radius + steps(-3, 3)[:, None])).round()
        is_arc = sampled(ink.light, points) & ink.runs_along(points, 1j * spokes)
        counts = is_arc.sum(axis=0)  # the middle of a broad line, or the circle would shrink
        points = (points * is_arc).sum(axis=0)[counts > 0] / counts[counts > 0] - centre
        if len(points) < 8:
            break
        shift, fitted_radius = fitted_circle(points)
        if abs(shift) > radius / 2:
            break
        centre += shift
        middle = centre + (middle - centre) / abs(middle - centre) * fitted_radius
    return centre, middle


def _swing(ink: Ink, centre: complex, middle: complex) -> Swing | None:
    radius = abs(middle - centre)
    if not 0.9 * SHORTEST <= radius * ink.cell <= 1.1 * LONGEST:
        return None
    starts = (middle - centre) / radius * TURNS
    spokes = starts[:, None] * QUARTER
    curving = _curving(ink, centre + radius * spokes, spokes)
    is_whole = curving >= CURVING
    if not is_whole.any() or _follows(ink, centre + radius * CIRCLE, CIRCLE).mean() > 0.7:
        return None  # a whole circle is a table
    starts = starts[is_whole]
    lines = [_straightest(ink, centre, radius, starts * turn) for turn in (1, 1j)]
    covers = [cover.clip(0.5) for cover, _ in lines]
    best = (np.maximum(*covers) + np.minimum(*covers) / 3 + curving[is_whole] / 2).argmax()
    start, (aside, ahead) = complex(starts[best]), (shifts[best] for _, shifts in lines)
    if not _is_clear(ink, centre, radius, start) or _is_hatching(ink, centre, radius, start):
        return None
    hinge = centre + start * complex(-ahead, aside)  # where the two sides meet
    first = Radius(hinge, start, -1, radius + ahead)
    last = Radius(hinge, 1j * start, 1, radius - aside)
    return _door(ink, Arc(centre, radius, start), first, last)


def _curving(ink: Ink, quarters: Points, spokes: Points) -> Floats:
    """How much of each quarter circle a line follows; 0 if it is broken, or only a bevel."""
    follows = _follows(ink, quarters, spokes)
    is_curve = sampled(ink.near, quarters).mean(axis=1) >= 0.92
    for third in np.array_split(follows, 3, axis=1):
        is_curve &= third.mean(axis=1) >= CURVING / 2
    for aside in (-5, -3.5, 3.5, 5):
        is_curve &= sampled(ink.mask, quarters + aside * spokes)[:, 3:-3].mean(axis=1) < 0.35
    is_curve &= follows[:, BENDS].mean(axis=1) >= 0.35
    return np.asarray(follows.mean(axis=1) * is_curve)


def _follows(ink: Ink, points: Points, normals: Points) -> Mask:
    return ink.runs_along(points, 1j * normals, 14) & (ink.crests(points, normals) > 0.4)


def _is_clear(ink: Ink, centre: complex, radius: float, start: complex) -> bool:
    """A door sweeps over bare floor, bar a line or two. A bath or a plant is full of detail."""
    swept = centre + start * QUARTER[3:-3] * steps(0.35 * radius, 0.9 * radius - 2)[:, None]
    return bool(sampled(ink.mask, swept).mean() < 0.3 and sampled(ink.solid, swept).mean() < 0.1)


def _is_hatching(ink: Ink, centre: complex, radius: float, start: complex) -> bool:
    """A wall's face and a line of its hatching pass for a small arc, but have more lines beside."""
    spokes, aside = start * QUARTER[9:17], steps(2.5, ink.pixels(0.2, 5), 0.5)
    points = centre + spokes * (radius + np.append(aside, -aside)[:, None])
    is_line = sampled(ink.mask, points) & ink.runs_along(points, 1j * spokes, 30)
    return bool(radius * ink.cell < SMALL and is_line.any(axis=0).mean() > 0.7)


def _straightest(
    ink: Ink, centre: complex, radius: float, headings: Points
) -> tuple[Floats, Floats]:
    """For each heading, how well a light line near the centre follows it, and how far aside."""
    slack = max(round(0.18 * radius), 2)
    shifts, headings = steps(-slack, slack), headings[:, None, None]
    points = centre + headings * (steps(0.2 * radius, 0.85 * radius) + 1j * shifts[:, None])
    is_line = sampled(ink.mask, points) & ink.runs_along(points, headings)
    darkness = (sampled(ink.darkness, points) * is_line).mean(axis=2)
    cover = is_line.mean(axis=2) + 0.2 * darkness / max(darkness.max(), 1) - 0.01 * abs(shifts)
    return cover.max(axis=1), np.where(cover.max(axis=1) > 0.6, shifts[cover.argmax(axis=1)], 0)


def _door(ink: Ink, arc: Arc, first: Radius, last: Radius) -> Swing | None:
    """Tell the leaf from the doorway, which lies between jambs and has less drawn across it."""
    pairs = [pair for pair in ((first, last), (last, first)) if _is_drawn(ink, pair[1])]
    walled = [pair for pair in pairs if _is_wall(ink, pair[0])]
    ways = [pair for pair in pairs if pair not in walled and _has_jambs(ink, pair[0])]
    if len(ways) == 2:
        weights = [_wall_weight(ink, way) for way, _ in ways]
        ways = [pair for pair, own in zip(ways, weights, strict=True) if own >= 0.6 * max(weights)]
    if len(ways) == 2:
        inked = [sampled(ink.mask, way.middle((-2, ink.pixels(0.3)))).mean() for way, _ in ways]
        ways = [pair for pair, own in zip(ways, inked, strict=True) if own < 0.7 * max(inked)]
    if not ways and len(walled) != 1:
        return None
    way, leaf = (ways or walled)[0]
    if _runs_on(ink, leaf) and _is_drawn(ink, way) and _runs_on(ink, way):
        return None  # the corner of a room
    return Swing(arc, None if _runs_on(ink, leaf) else leaf, way, _depth(ink, way), not ways)


def _cover(mask: Mask, points: Points) -> float:
    """The share of a strip's length along which a mask is met."""
    return float(met(mask, points).mean())


def _is_drawn(ink: Ink, side: Radius) -> bool:
    points = side.middle((-1, 1))
    is_straight = ink.runs_along(points, side.heading).any(axis=0).mean() > 0.6
    return _cover(ink.mask, points) >= 0.85 and (is_straight or _is_wall(ink, side))


def _is_wall(ink: Ink, side: Radius) -> bool:
    return _cover(ink.solid, side.middle((0, ink.pixels(0.16, 2)))) > 0.7


def _has_jambs(ink: Ink, side: Radius) -> bool:
    """The far one may be the other leaf of a pair."""
    near, far, across = 3, 3 + ink.pixels(0.12), (-1, ink.pixels(0.15))
    behind = _cover(ink.mask, side.points((-ink.pixels(0.15, 3), 0), across))
    beyond = _cover(ink.mask, side.points((side.length + near, side.length + far), across))
    mirrored = 2 - np.exp(1j * side.away * np.array([0.4, 0.6, 0.8, 1]))
    partner = side.hinge + side.heading * (side.length * mirrored + steps(-4, 4)[:, None])
    return behind > 0.3 and (beyond > 0.4 or _cover(ink.light, partner) == 1)


def _wall_weight(ink: Ink, side: Radius) -> float:
    """How much ink runs on in line with a side, at the end that has less."""
    run, across = ink.pixels(0.5), (-2, ink.pixels(0.25))
    ends = (
        side.points((-run, -3), across),
        side.points((side.length + 3, side.length + run), across),
    )
    tones = (sampled(ink.darkness, end) * sampled(ink.mask, end) for end in ends)
    return min(float(np.median(tone.sum(axis=0))) for tone in tones)


def _runs_on(ink: Ink, leaf: Radius) -> bool:
    """Then it is a wall that the open leaf lies against."""
    along = leaf.length + 2, leaf.length + ink.pixels(0.3)
    return _cover(ink.light, leaf.points(along, (-1, ink.pixels(0.05, 2)))) > 0.8


def _depth(ink: Ink, doorway: Radius) -> int:
    """How far the jambs reach back from the swing, and a line's width more."""
    slack, deepest = ink.pixels(0.1, 2), ink.pixels(DEEPEST)
    jambs = [doorway.points((e - slack, e + slack), (0, deepest)) for e in (0, doorway.length)]
    solid = [jamb for jamb in jambs if sampled(ink.solid, jamb[: 2 * slack + 1]).any()]
    depths = [leading(met(ink.mask, jamb, axis=1), gap=slack + 2) for jamb in solid or jambs]
    return min((depth for depth in depths if depth > 3), default=1) + 1
