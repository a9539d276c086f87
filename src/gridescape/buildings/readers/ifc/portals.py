"""Finds the box that a door fills, from its opening or else from its own shape."""

from collections.abc import Container, Sequence
from itertools import compress

import numpy as np
import shapely
from scipy.spatial import KDTree

from gridescape.buildings.plan.placement import Positions
from gridescape.buildings.readers.ifc.model import Mesh, Points, Portal, Storey, normals

SAME = 0.02  # m
FRAME = 0.25  # m by which an opening may be wider than the door that fills it
THINNEST = 0.11  # m
OPEN = 0.45  # m; a door that is deeper than this may stand open
ONE_DOOR = 0.3  # m before, behind, above or below a door, within which another is a part of it


def fills(opening: Mesh | None, wall: Mesh | None, width: float | None, height: float) -> bool:
    """Is the opening no wider than the door and no lower, as far as the file says?"""
    if opening is None or np.ptp((points := opening.points)[:, 2]) < height - FRAME:
        return False
    if width is None:
        return True
    return bool(np.ptp(points[:, :2] @ _direction(points, wall, width)) <= width + FRAME)


def portal(
    name: str,
    storey: Storey | None,
    rating: float | None,
    own: Sequence[Mesh],
    opening: Mesh | None,
    wall: Mesh | None,
    width: float | None,
) -> Portal | None:
    """`own` are the door's meshes, if it does not fill an opening. `width` is the stated one."""
    if own:
        points = _without_open_leaves(own)
    elif opening:
        points = opening.points
    else:
        return None
    along = _direction(points, wall, width)
    axes = np.array([along, along[::-1] * (-1, 1)])
    (left, front), (right, back) = _bounds(points[:, :2] @ axes.T)
    if opening:  # it may reach far beyond the faces of its wall
        front, back = _bounds(opening.points[:, :2] @ axes[1])
        near, far = _bounds((wall or opening).points[:, :2] @ axes[1])
        if max(front, near) < min(back, far):
            front, back = max(front, near), min(back, far)
    measured = float(right - left)
    return Portal(
        name,
        storey,
        rating,
        centre=np.array([left + right, front + back]) / 2 @ axes,
        along=along,
        width=width if width and measured - FRAME <= width < measured else measured,
        depth=max(float(back - front), THINNEST),
        sill=float(points[:, 2].min()),
        head=float(points[:, 2].max()),
    )


def distinct(
    doors: Sequence[Portal], sized: Container[Portal]
) -> tuple[list[Portal], list[Portal]]:
    """The doors, and the frames, sills and leaves that some models call doors too.

    Of those in one place, the door is the one that is `sized` by the file, or else the largest.
    """
    middles = np.reshape([[*each.centre, (each.sill + each.head) / 2] for each in doors], (-1, 3))
    widths = np.array([each.width for each in doors])
    ranks = [(each in sized, each.width * (each.head - each.sill)) for each in doors]
    tree, whole_of = KDTree(middles), np.full(len(doors), -1)
    for number in sorted(range(len(doors)), key=ranks.__getitem__, reverse=True):
        if whole_of[number] < 0:
            door = doors[number]
            height = (door.head - door.sill) / 2 + ONE_DOOR
            radius = np.linalg.norm([widths.max() / 2, ONE_DOOR, height])
            near = np.array(tree.query_ball_point(middles[number], radius))
            x, y = door.along
            offsets = (middles[near] - middles[number]) @ [[x, -y, 0], [y, x, 0], [0, 0, 1]]
            along, out, up = np.abs(offsets).T
            # A frame round two leaves, or a leaf and a pane, has its middle in neither.
            is_part = along <= np.maximum(widths[near], door.width) / 2
            whole_of[near[is_part & (out <= ONE_DOOR) & (up <= height) & (whole_of[near] < 0)]] = (
                number
            )
    is_whole = whole_of == np.arange(len(doors))
    return list(compress(doors, is_whole)), list(compress(doors, ~is_whole))


def _without_open_leaves(meshes: Sequence[Mesh]) -> Points:
    """The points of a door. If it stands open, those in line with the head of its frame."""
    points = np.vstack([each.points for each in meshes])
    triangles = np.vstack([each.triangles for each in meshes])
    facing, heights = normals(triangles), triangles[..., 2].mean(axis=1)
    is_soffit = facing[:, 2] < -0.9 * np.linalg.norm(facing, axis=1)
    is_soffit &= heights > np.mean(_bounds(points[:, 2]))
    if not is_soffit.any():
        return points
    head = triangles[is_soffit & (heights > heights[is_soffit].max() - SAME)].reshape(-1, 3)
    along = _direction(head, None, None)
    across = along[::-1] * (-1, 1)
    (front, back), out = _bounds(head[:, :2] @ across), points[:, :2] @ across
    if not back - front < OPEN < min(np.ptp(out), np.ptp(head[:, :2] @ along)):
        return points
    framed: Points = points[(front - SAME <= out) & (out <= back + SAME)]
    return framed


def _bounds(values: Positions) -> tuple[Positions, Positions]:
    return values.min(axis=0), values.max(axis=0)


def _direction(points: Points, wall: Mesh | None, width: float | None) -> Positions:
    """The side of the points' rectangle that runs along the wall."""
    around = shapely.oriented_envelope(shapely.multipoints(points[:, :2] - points[0, :2]))
    corners = shapely.get_coordinates(around)
    side = corners[1] - corners[0] if len(corners) > 1 else np.array([1.0, 0.0])
    sides = np.array([side, side[::-1] * (-1, 1)]) / np.hypot(*side)
    lengths = np.ptp(points[:, :2] @ sides.T, axis=0)
    merits = lengths
    if width and (is_width := np.abs(lengths - width) < SAME).sum() == 1:
        merits = is_width
    elif wall:
        merits = np.abs(normals(wall.triangles)[:, :2] @ sides[::-1].T).sum(axis=0)
    best: Positions = sides[merits.argmax()]
    return best
