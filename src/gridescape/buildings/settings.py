"""The numbers that an analysis assumes, and their limits."""

from dataclasses import dataclass

import numpy as np

from gridescape.buildings.errors import PlanError

# name: (least, most, unit). The limits catch wrong units, and keep every sum finite.
RANGES = {
    "cell": (0.001, 1000, "m"),
    "speed": (0.001, 1000, "m/s"),
    "fire_speed": (0.000001, 1000000, "m/s"),
    "width": (0, 10, "m"),
    "delay": (0, 1000000000, "s"),
    "max_travel": (0, 1000000000, "m"),
    "stair_down": (0.01, 1, "times the walking speed"),
    "stair_up": (0.01, 1, "times the walking speed"),
    "coarsen": (1, 1000, "cells"),
}


def check_range(name: str, value: object) -> None:
    least, most, unit = RANGES[name]
    if not isinstance(value, float | int | np.integer | np.floating) or not least <= value <= most:
        raise PlanError(f"{name}: expected {least:g} to {most:g} {unit}, got {value!r:.80}")


@dataclass(frozen=True)
class Settings:
    """A plan may state these, and a caller may override them. Units are metres and seconds."""

    speed: float = 1.2  # of walking on the level
    width: float = 0.4  # of the walker
    delay: float = 0.0  # from time 0 until people start to move
    stair_down: float = 0.5  # speed along a stair, as a share of `speed`
    stair_up: float = 0.375
    fire_speed: float | None = None  # None: as fast as the walker
    max_travel: float | None = None  # floor farther than this from an exit is reported
    coarsen: int = 1  # join this many cells each way into one

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None or name not in ("fire_speed", "max_travel"):
                check_range(name, value)
        if not hasattr(self.coarsen, "__index__"):
            raise PlanError(f"coarsen: expected a whole number, got {self.coarsen!r}")

    @property
    def spread_speed(self) -> float:
        return self.fire_speed or self.speed
