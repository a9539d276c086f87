"""Finds the walls that a first reading takes for a part of a door, or for what lies overhead."""

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from gridescape.buildings.readers.dxf.doors import FRAME, swing_doors
from gridescape.buildings.readers.dxf.doubts import BUTTS, SCREEN
from gridescape.buildings.readers.dxf.fabric import Fabric
from gridescape.buildings.readers.dxf.ink import GUESSES
from gridescape.buildings.readers.dxf.segments import Segments, lengths, lines
from gridescape.buildings.readers.dxf.walls import Probe, are_paired, solid
from gridescape.grid.arrays import Mask


def overlooked_walls(fabric: Fabric) -> Mask:
    return _in_door_blocks(fabric) | _dashed(fabric)


def _in_door_blocks(fabric: Fabric) -> Mask:
    """A block that is named for its door may hold the walls round it too."""
    ink = fabric.ink
    found = fabric.is_spare & ink.is_on(*GUESSES) & ~ink.is_guide
    return found & np.isin(ink.pen_of, ink.pen_of[found & (lengths(ink.segments) >= SCREEN)])


def _dashed(fabric: Fabric) -> Mask:
    """A door hangs on no beam or axis. If it is dashed too, it goes with its wall."""
    ink = fabric.ink
    found = ink.is_guide & ~fabric.is_swing
    loose = [each for each in fabric.unplaced if not ink.is_guide[each.strokes[0]]]
    if not (loose and found.any()):
        return np.zeros_like(found)
    dashes = ink.segments[found]
    tips = shapely.multipoints(np.vstack([[each.hinge, *each.ends] for each in loose]))
    # An axis is a lone line, which runs on past a door.
    drawn = np.where(are_paired(dashes), lines(dashes), np.asarray(shapely.multipoints(dashes)))
    is_near = shapely.dwithin(tips, drawn, 2 * FRAME)
    walls = Probe(shapely.union(fabric.uncut.walls, solid(dashes[is_near])))
    hung = shapely.union_all([each.cut for each in swing_doors(loose, walls)[0]])
    found[found] = _joined_to(dashes, shapely.dwithin(hung, drawn, FRAME))
    return found


def _joined_to(segments: Segments, chosen: Mask) -> Mask:
    """The chosen lines, and those that go on from them end to end."""
    if not chosen.any():
        return chosen
    one, other = KDTree(segments.reshape(-1, 2)).query_pairs(BUTTS, output_type="ndarray").T // 2
    links = coo_array((np.ones(len(one)), (one, other)), shape=(len(segments),) * 2)
    _, groups = connected_components(links, directed=False)
    return np.isin(groups, groups[chosen])
