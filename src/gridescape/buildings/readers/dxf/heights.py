"""Finds the storeys that are drawn on one another, each at its own height."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from gridescape.buildings.readers.dxf.document import Document
from gridescape.buildings.readers.dxf.ink import Layer
from gridescape.buildings.readers.dxf.layers import Role
from gridescape.buildings.readers.dxf.parts import Part
from gridescape.buildings.readers.dxf.segments import joined, lengths

LOWEST_STOREY = 2.3  # m; the underside of a lintel is lower
STRAYS = 0.1  # of the length of the walls, which may lie at any height


def stacked_layers(
    document: Document, layers: Mapping[str, Layer], metres: float, parts: Sequence[Part]
) -> list[str]:
    """The layers of walls in the first plan that has walls a storey above others."""
    pens = [pen for pen in document.ink if layers[pen.layer].role is Role.WALL]
    segments = joined(document.ink[pen] for pen in pens) * metres
    heights = np.concatenate([[], *(document.heights[pen] for pen in pens)]) * metres
    pen_of = np.repeat(np.arange(len(pens)), [len(document.ink[pen]) for pen in pens])
    for part in parts:
        own = np.isfinite(heights) & shapely.contains_xy(part.region, *segments.mean(axis=1).T)
        order = np.flatnonzero(own)[np.argsort(heights[own])]
        shares = lengths(segments[order]).cumsum() / lengths(segments[order]).sum()
        bulk = order[(shares >= STRAYS) & (shares <= 1 - STRAYS)]
        if len(bulk) and np.ptp(heights[bulk]) >= LOWEST_STOREY:
            return sorted({pens[number].layer for number in np.unique(pen_of[bulk])})
    return []
