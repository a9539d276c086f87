"""Decides what each layer of a drawing holds, and so what each of its lines is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gridescape.buildings.errors import PlanError
from gridescape.buildings.readers.dxf.document import Document, Pen
from gridescape.buildings.readers.dxf.layers import Role, jupedsim_role, layer_role, stated_role
from gridescape.buildings.readers.dxf.segments import Segments, joined, lengths
from gridescape.buildings.readers.dxf.walls import looks_like_walls
from gridescape.grid.arrays import Mask

ROLES = tuple(Role)
FEW_WALLS = 0.05  # of the length of the lines on unknown layers
WALL_LINE = 0.5, 200  # m long
BY_NAME, STATED, HIDDEN = "", "as stated", "hidden"
GUESSES = UNNAMED, LIKE_WALLS, UNLIKE_WALLS = (
    "no layer is named for walls",
    "its name does not say, but its lines are like walls",
    "its name does not say, and its lines are unlike walls",
)


class Layer(NamedTuple):
    role: Role
    why: str = BY_NAME


def named_layers(document: Document, stated: Mapping[str, str]) -> dict[str, Layer | None]:
    """What each layer holds, as far as the plan or its name says."""
    names = sorted({pen.layer for pen in document.ink} | {layer for layer, _ in document.unread})
    shown = set(names) - document.hidden - {"0"}
    hidden = document.hidden if shown else set()  # some converters leave every layer off
    is_jupedsim = Role.WALKABLE in map(jupedsim_role, names)

    def layer(name: str) -> Layer | None:
        if role := stated_role(name, stated):
            return Layer(role, STATED)
        if is_jupedsim:
            return Layer(jupedsim_role(name))
        if name in hidden:
            return Layer(Role.IGNORE, HIDDEN)
        return Layer(role) if (role := layer_role(name)) else None

    return {name: layer(name) for name in names}


def all_layers(
    document: Document, named: Mapping[str, Layer | None], metres: float
) -> dict[str, Layer]:
    """With the others judged by their lines. Where none is named for walls, any may hold them."""
    # Columns or a garden wall on a layer of their own do not show where the other walls are.
    sizes = {pen: _in_long_lines(segments * metres) for pen, segments in document.ink.items()}
    walls = sum(n for pen, n in sizes.items() if (of := named[pen.layer]) and of.role is Role.WALL)
    others = sum(size for pen, size in sizes.items() if not named[pen.layer])

    is_any_wall = any(layer and layer.role is Role.WALL for layer in named.values())

    def guessed(name: str) -> Layer:
        if walls < FEW_WALLS * others or not is_any_wall:
            return Layer(Role.WALL, UNNAMED)
        own = (some for pen, some in document.ink.items() if pen.layer == name and not pen.block)
        if looks_like_walls(joined(own) * metres):
            return Layer(Role.WALL, LIKE_WALLS)
        return Layer(Role.IGNORE, UNLIKE_WALLS)

    return {name: layer or guessed(name) for name, layer in named.items()}


class Ink:
    """The segments of some pens, with the role of each."""

    def __init__(
        self,
        document: Document,
        layers: Mapping[str, Layer],
        pens: Sequence[Pen],
        metres: float = 1,
    ) -> None:
        if not pens:
            raise no_walls(layers)
        counts = [len(document.ink[pen]) for pen in pens]
        self.pens, self.pen_of = pens, np.repeat(np.arange(len(pens)), counts)
        self.layer_of = np.unique([pen.layer for pen in pens], return_inverse=True)[1][self.pen_of]
        self.segments = joined(document.ink[pen] for pen in pens) * metres
        self._layers = layers
        self._roles = np.array([ROLES.index(_role(pen, layers[pen.layer])) for pen in pens])[
            self.pen_of
        ]
        # Dashes are axes, or what lies overhead, unless their layer is known to hold walls.
        self.is_dashed: Mask = np.array([pen.dashed for pen in pens])[self.pen_of]
        self.is_guide = self.is_dashed & self.is_on(*GUESSES)

    def has(self, *roles: Role) -> Mask:
        return np.isin(self._roles, [ROLES.index(role) for role in roles])

    def is_on(self, *whys: str) -> Mask:
        """Which segments are on a layer that has its role for one of these reasons."""
        found: Mask = np.array([self._layers[pen.layer].why in whys for pen in self.pens])[
            self.pen_of
        ]
        return found

    def role_of(self, segment: int) -> Role:
        return ROLES[int(self._roles[segment])]

    def layer_name(self, segment: int) -> str:
        return self.pens[int(self.pen_of[segment])].layer

    def take_for_walls(self, chosen: Mask) -> None:
        self._roles[chosen], self.is_guide[chosen] = ROLES.index(Role.WALL), False


def no_walls(layers: Mapping[str, Layer]) -> PlanError:
    if not layers:
        return PlanError("its model space has no lines; layouts and other files are not read")
    return PlanError(
        "no wall was found. Name the layers of walls under [layers] in a TOML plan: "
        f"it has {', '.join(map(repr, layers)):.400}"
    )


def _in_long_lines(segments: Segments) -> float:
    size = lengths(segments)
    return float(size[(size >= WALL_LINE[0]) & (size <= WALL_LINE[1])].sum())


def _role(pen: Pen, layer: Layer) -> Role:
    """The name of a block tells what a mixed or an unknown layer leaves open."""
    is_open = layer.why in GUESSES or layer.role in (Role.OPENING, Role.DOOR, Role.WINDOW)
    return pen.block if pen.block and is_open else layer.role
