"""Matches an image's colours to those of a legend, blurred edges and JPEG noise included."""

from itertools import combinations

import numpy as np

from gridescape.buildings.errors import needing_extra
from gridescape.buildings.plans.colors import COLORFUL, DARK, TOLERANCE, Channels, by_look
from gridescape.buildings.plans.legend import Kind, Kinds, Legend

with needing_extra():
    from scipy.spatial import KDTree

GREY_TOLERANCE = 14  # greys also arise wherever a wall's edge is smoothed


def by_legend(rgb: Channels, legend: Legend) -> Kinds:
    """A colour that is close to none of the legend's goes by its look."""
    swatches = np.array([list(bytes.fromhex(key[1:])) for key in legend], np.int16)
    meanings, kinds = np.array(list(legend.values()), np.uint8), by_look(rgb)
    # Once the legend has a use for red or green, a stray shade of it is no fire and no exit.
    for kind in {Kind.EXIT, Kind.FIRE} & set(by_look(swatches).tolist()):
        if kind not in meanings[by_look(swatches) == kind]:
            stray = kinds == kind
            kinds[stray] = np.where(rgb[stray].max(axis=1) < DARK, Kind.WALL, Kind.FLOOR)
    is_grey = np.ptp(swatches, axis=1) < COLORFUL
    tinted = np.ptp(rgb, axis=1) > GREY_TOLERANCE  # no grey is a dull shade of some colour
    blends = _with_blends(swatches[~is_grey], meanings[~is_grey])
    kinds[tinted] = _matched(rgb[tinted], kinds[tinted], *blends, TOLERANCE)
    return _matched(rgb, kinds, *_with_page(swatches[is_grey], meanings[is_grey]), GREY_TOLERANCE)


def _with_page(swatches: Channels, meanings: Kinds) -> tuple[Channels, Kinds]:
    """Add black ink and white paper, unless the legend names them."""
    for level, kind in ((0, Kind.WALL), (255, Kind.FLOOR)):
        if not (swatches == level).all(axis=1).any():
            swatches = np.vstack([swatches, np.full(3, level, np.int16)])
            meanings = np.append(meanings, np.uint8(kind))
    return swatches, meanings


def _with_blends(swatches: Channels, meanings: Kinds) -> tuple[Channels, Kinds]:
    """Add the shades between each two colours. Each means what most of it is; walls win a tie."""
    swatches, meanings = _with_page(swatches, meanings)
    is_page = np.ptp(swatches, axis=1) == 0
    pairs = np.array(list(combinations(np.argsort(meanings != Kind.WALL, kind="stable"), 2)))
    share = np.arange(1, 10)[:, None] / 10

    def blends(page_colors: int) -> tuple[Channels, Kinds]:
        first, second = pairs[is_page[pairs].sum(axis=1) == page_colors].T
        shades = swatches[first, None] * share + swatches[second, None] * (1 - share)
        senses = np.where(share.T >= 0.5, meanings[first, None], meanings[second, None])
        return shades.reshape(-1, 3).astype(np.int16), senses.ravel()

    (edges, at_edges), (seams, at_seams) = blends(1), blends(0)
    shades, senses = np.vstack([swatches, edges]), np.concatenate([meanings, at_edges])
    # Where red meets blue, it looks as where magenta meets a wall. The latter is far more common.
    distinct = KDTree(shades).query(seams)[0] >= TOLERANCE
    return np.vstack([shades, seams[distinct]]), np.concatenate([senses, at_seams[distinct]])


def _matched(
    rgb: Channels, others: Kinds, samples: Channels, meanings: Kinds, within: int
) -> Kinds:
    """The meaning of each colour's nearest sample, or with none near, its entry in `others`."""
    _, nearest = KDTree(samples).query(rgb, distance_upper_bound=within)
    return np.where(nearest < len(samples), meanings.take(nearest, mode="clip"), others)
