"""Groups of pixels that touch, if only at a corner, and their shapes."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.errors import needing_extra
from gridescape.buildings.readers.pictures.colors import Channels, Floats, Packed, channels

with needing_extra():
    from scipy import ndimage

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Places = tuple[Numbers, Numbers]  # rows and columns
Window = tuple[slice, slice]

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class Patches:
    """The patches of a mask. `at` holds all their pixels, and `owners` the patch of each."""

    def __init__(self, mask: Mask) -> None:
        self.mask, self.at = mask, places(mask)
        rows, columns = map(_squeezed, self.at, mask.shape)
        small = np.zeros((rows.max(initial=0) + 1, columns.max(initial=0) + 1), bool)
        small[rows, columns] = True
        labels = np.empty(small.shape, np.int32)
        self.count = ndimage.label(small, np.ones((3, 3), bool), output=labels)
        self.owners = labels[rows, columns].astype(np.intp) - 1

    def total(self, values: NDArray[Any]) -> Floats:
        """For each patch, the sum of a value that is given for each pixel."""
        return np.bincount(self.owners, values, self.count).astype(float)

    @cached_property
    def areas(self) -> Numbers:
        return np.bincount(self.owners, minlength=self.count)

    @cached_property
    def thicknesses(self) -> Floats:
        """Twice the area over the perimeter, which Crofton's formula gives at any angle."""
        crossings = np.zeros(len(self.owners))
        for step in STEPS:
            crossings += ~self.mask[moved(self.at, step, self.mask.shape)] / np.hypot(*step)
        return 2 * self.areas / np.maximum(self.total(crossings) * np.pi / 8, 1)

    @cached_property
    def headings(self) -> NDArray[np.complex128]:
        """Of each patch's long axis, as column + row j."""
        squares = self._offsets**2
        return np.exp(0.5j * np.arctan2(self.total(squares.imag), self.total(squares.real)))

    @cached_property
    def lengths(self) -> Floats:
        return self.spans(np.ones(len(self.owners), bool))

    @cached_property
    def breadths(self) -> Floats:
        return self._spans((self._offsets / self.headings[self.owners]).imag, self.owners)

    def spans(self, chosen: Mask) -> Floats:
        """How far apart the chosen pixels of each patch lie, along its long axis."""
        along = (self._offsets / self.headings[self.owners]).real
        return self._spans(along[chosen], self.owners[chosen])

    @cached_property
    def _offsets(self) -> NDArray[np.complex128]:
        rows, columns = (axis - (self.total(axis) / self.areas)[self.owners] for axis in self.at)
        return np.asarray(columns + 1j * rows)

    def _spans(self, offsets: Floats, owners: Numbers) -> Floats:
        low, high = np.full(self.count, np.inf), np.full(self.count, -np.inf)
        np.minimum.at(low, owners, offsets)
        np.maximum.at(high, owners, offsets)
        return np.asarray(np.maximum(high - low + 1, 0))

    def pixels(self, chosen: Mask) -> Places:
        """All the pixels of the chosen patches."""
        return among(self.at, chosen[self.owners])

    def each(self, chosen: Mask) -> Iterator[Places]:
        order, ends = np.argsort(self.owners, kind="stable"), self.areas.cumsum()
        for start, end in zip((ends - self.areas)[chosen], ends[chosen], strict=True):
            yield among(self.at, order[start:end])


def _squeezed(numbers: Numbers, size: int) -> Numbers:
    """Renumber rows or columns, with one empty one for each gap, so that labelling is quick."""
    is_kept = np.zeros(size + 1, bool)
    is_kept[numbers] = is_kept[numbers + 1] = True
    return is_kept.cumsum()[numbers]


def places(mask: Mask) -> Places:
    """Like `np.nonzero`, which is many times slower on a large, sparse mask."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def among(at: Places, chosen: Mask | Numbers) -> Places:
    return at[0][chosen], at[1][chosen]


def moved(at: Places, step: tuple[int, int], shape: tuple[int, ...]) -> Places:
    """The pixels a step away, or the last ones before the sheet's edge."""
    rows, columns = (
        np.minimum(axis + by, size - 1) if by > 0 else np.maximum(axis + by, 0)
        for axis, by, size in zip(at, step, shape, strict=True)
    )
    return rows, columns


def is_on_edge(at: Places, shape: tuple[int, ...]) -> bool:
    return any(e.min() == 0 or e.max() == size - 1 for e, size in zip(at, shape, strict=True))


def window_around(at: Places, margin: int) -> Window:
    rows, columns = (slice(max(axis.min() - margin, 0), axis.max() + margin + 1) for axis in at)
    return rows, columns


def mask_in(window: Window, at: Places, shape: tuple[int, ...]) -> Mask:
    """Some pixels as a mask of a window, which has the given shape."""
    mask = np.zeros(shape, bool)
    mask[at[0] - window[0].start, at[1] - window[1].start] = True
    return mask


def color_of(pixels: Packed, at: Places) -> Channels:
    """The colour that a patch was drawn in. Blurring and compression only ever dull it."""
    rgb = channels(pixels[at])
    color: Channels = rgb[np.argsort(np.ptp(rgb, axis=1), kind="stable")[len(rgb) * 3 // 4]]
    return color


def described(pixels: Packed, at: Places, cell: float) -> tuple[str, str]:
    """Where a patch is, and its colour as a legend would list it."""
    row, column = (int(axis.mean()) for axis in at)
    x, y = (column + 0.5) * cell, (len(pixels) - row - 0.5) * cell
    place = f"pixel {column}, {row} (x = {x:.1f} m, y = {y:.1f} m from the lower left corner)"
    return place, f'"#{bytes(color_of(pixels, at).tolist()).hex()}"'
