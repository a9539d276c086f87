"""The colours of an image, and what each means when there is no legend."""

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.plans.legend import Kind, Kinds

Packed = NDArray[np.uint32]  # 0xBBGGRR
Channels = NDArray[np.int16]  # (n, 3): red, green, blue

DARK = 140  # a little over half, so that a thin black line is a wall where it straddles two pixels
GREEN, RED = 40, 70  # by how much that channel must exceed the others
VIVID = 55  # green over the weakest channel; a dithered grey has specks of up to 51
DARKEST_GREEN = 90  # below it lies the black of a wall that JPEG has tinted
COLORFUL = 40  # from the weakest channel to the strongest
TOLERANCE = 40  # the distance in RGB within which two colours are one
MAX_COLORS = 64


def palette_of(pixels: Packed) -> Packed:
    """Like `np.unique`, without the sort."""
    present = np.zeros(1 << 24, bool)
    present[pixels] = True
    return np.flatnonzero(present).astype(np.uint32)


def channels(colors: Packed) -> Channels:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int16)


def by_look(rgb: Channels, strength: float = 1) -> Kinds:
    """Dark is wall, green is exit and red is fire. Orange, brown and pastels are neither.

    With a lower `strength`, a fainter tint is enough.
    """
    red, green, blue = rgb.T
    redness, greenness = red - np.maximum(green, blue), green - np.maximum(red, blue)
    is_green = (greenness >= GREEN * strength) & (green - np.minimum(red, blue) >= VIVID * strength)
    is_red = (redness >= RED * strength) & (redness > 2.5 * np.abs(green - blue))
    kinds = np.where(red + green + blue < 3 * DARK, Kind.WALL, Kind.FLOOR).astype(np.uint8)
    kinds[is_green & (green >= DARKEST_GREEN)] = Kind.EXIT
    kinds[is_red & (red >= RED)] = Kind.FIRE
    return kinds
