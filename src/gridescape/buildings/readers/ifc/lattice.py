"""The model as voxels, which lie along its main walls."""

from collections.abc import Iterator, Sequence
from math import ceil, degrees

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

from gridescape.buildings.errors import PlanError
from gridescape.buildings.masks import Indices
from gridescape.buildings.plan.building import MAX_CELLS
from gridescape.buildings.plan.placement import Placement, Positions
from gridescape.buildings.plan.shapes import Bitmap
from gridescape.buildings.readers.ifc.model import Mesh, Model, Points, Portal, Role, normals
from gridescape.buildings.readers.ifc.voxels import Painter
from gridescape.grid.arrays import Mask

LAYER = 0.05  # m
MARGIN = 3.0  # m around the building, and above it
OFF_ROUND = 0.0013  # m, so that a face at a round coordinate meets no centre
LIKE_A_WALL = 2.0  # m high and long, at the least
BESIDE = 0.5  # m by which a wall may miss its slab
TALLEST = 1000.0  # m
MAX_VOXELS = 16_000_000_000  # 2 GB


def layers(metres: float) -> int:
    return round(metres / LAYER)


class Lattice:
    """A cell is a column of voxels, numbered row by row with y rising."""

    def __init__(self, model: Model, cell: float) -> None:
        meshes = [*model.meshes(Role.WALL, Role.STAIR), *(each.mesh for each in model.spaces)]
        if not model.meshes(Role.WALL):
            meshes += model.meshes(Role.SLAB, Role.OTHER)
        if not meshes:
            raise PlanError("the model has no walls, slabs or spaces with a shape")
        turn = Placement(rotation=_main_direction(model.meshes(Role.WALL) or meshes))
        boxes = [_box(each.points, turn) for each in meshes]
        boxes += [_box(np.array([[*each.centre, each.sill]]), turn) for each in model.portals]
        low, high = np.min(boxes, axis=(0, 1)) - MARGIN, np.max(boxes, axis=(0, 1)) + MARGIN
        if slabs := [_box(each.points, turn) for each in model.meshes(Role.SLAB)]:
            others = [_box(each.points, turn) for each in model.meshes(Role.OTHER, Role.WINDOW)]
            low, high = _with_slabs(low, high, np.array(slabs), np.reshape(others, (-1, 2, 3)))
        self.cell, self.datum = cell, model.datum
        self.placement = Placement((low[0] + OFF_ROUND, low[1] + OFF_ROUND)).then(turn)
        self._zero = layers(model.datum - low[2])
        across, up, tall = (high - low).tolist()
        self.shape = ceil(up / cell), ceil(across / cell)
        cells, words = self.shape[0] * self.shape[1], layers(tall) // 64 + 1
        if tall > TALLEST or cells > MAX_CELLS or 64 * words * cells > MAX_VOXELS:
            raise PlanError(
                f"the model spans {across:,.0f} x {up:,.0f} x {tall:,.0f} m, which is over the "
                f"limit at {cell:g} m a cell; look for a stray element, or give a larger --cell"
            )
        self.bits = np.zeros((words, *self.shape), np.uint64)

    def layer(self, z: float) -> int:
        return int(np.floor(self._height(z) + 0.5))

    def z(self, layer: int) -> float:
        return round(self.datum + (layer - self._zero) * LAYER, 6)

    def count(self, area: float) -> float:
        """The cells in so many square metres."""
        return area / self.cell**2

    def positions(self, cells: ArrayLike) -> Positions:
        rows, columns = np.divmod(cells, self.shape[1])
        return self.placement.to_plan((np.stack([columns, rows], -1) + 0.5) * self.cell)

    def cells_at(self, positions: Positions) -> Indices:
        """The nearest, for a position off the lattice."""
        places = np.floor(self.placement.to_local(positions) / self.cell).astype(np.int64)
        return np.asarray(np.ravel_multi_index(tuple(places.T[::-1]), self.shape, "clip")).T

    def bitmap(self, mask: Mask, box: tuple[slice, ...] = (slice(0, None),) * 2) -> Bitmap:
        corner = Placement((float(box[1].start * self.cell), float(box[0].start * self.cell)))
        return Bitmap(np.ascontiguousarray(mask[box][::-1]), self.cell, corner.then(self.placement))

    def grown(self, mask: Mask, side: float) -> Mask:
        """By a square of so many metres around each cell."""
        cells = ceil(side / self.cell - 1e-6) | 1
        grown: Mask = ndimage.maximum_filter(mask, cells, mode="constant")
        return grown

    def paint(self, triangles: Points) -> None:
        Painter(self.bits).paint(self._in_voxels(triangles))

    def pour(self, triangles: Points) -> None:
        """Fill the inside of a solid, in each column that its faces close."""
        corners = self._in_voxels(triangles)
        low, bits = self._scratch(corners)
        Painter(bits).flip_above(corners - low)
        box = tuple(map(slice, start := low[::-1] // (64, 1, 1), start + bits.shape))
        self.bits[box] |= np.where(bits[-1:] >> np.uint64(63), np.uint64(0), bits)

    def bridge(self, gap: float, step: int) -> None:
        """Fill each crack, where the solid across it is as high or at most `step` layers higher."""
        widest = max(round(gap / self.cell), 1)
        for number, word in enumerate(self.bits):
            before, reach = word.copy(), word.copy()
            for rise in np.arange(1, step + 1, dtype=np.uint64):
                reach |= before >> rise
                for above in self.bits[number + 1 : number + 2]:
                    reach |= above << np.uint64(64) - rise
            for into, own, near in ((word, before, reach), (word.T, before.T, reach.T)):
                for span in range(2, widest + 2):
                    banks = own[:-span] & near[span:] | near[:-span] & own[span:]
                    for offset in range(1, span):
                        banks &= ~near[offset : offset - span]
                    for offset in range(1, span):
                        into[offset : offset - span] |= banks

    def footprint(self, triangles: Points) -> Indices:
        """The cells whose centres lie under some triangles."""
        flat = self._in_voxels(triangles) * (1, 1, 0)
        low, bits = self._scratch(flat)
        Painter(bits).paint(flat - low)
        rows, columns = np.nonzero(bits[0])
        cells: Indices = (rows + low[1]) * self.shape[1] + columns + low[0]
        return cells

    def sections(self, triangles: Points) -> Iterator[tuple[int, Indices]]:
        """Each layer that some triangles pass through, with their cells in it."""
        corners = self._in_voxels(triangles)
        low, bits = self._scratch(corners)
        Painter(bits).paint(corners - low)
        for layer in range(64 * len(bits)):
            rows, columns = np.nonzero(bits[layer // 64] >> np.uint64(layer % 64) & np.uint64(1))
            if len(rows):
                yield layer + int(low[2]), (rows + low[1]) * self.shape[1] + columns + low[0]

    def around(self, door: Portal, width: float, front: float, back: float) -> Indices:
        """The cells of a rectangle on a door, between two distances out from it."""
        corners = door.at(np.array([-1, 1, 1, -1]) * width / 2, np.repeat([front, back], 2))
        return self.footprint(np.pad(corners, ((0, 0), (0, 1)))[[[0, 1, 2], [0, 2, 3]]])

    def fill(self, cells: Indices, low: int, high: int, solid: bool = True) -> None:
        """From one layer to another, both included."""
        for word, bits in self._words(low, high):
            word[cells] = word[cells] | bits if solid else word[cells] & ~bits

    def solid(self, low: int, high: int) -> Mask:
        """The cells with anything from one layer to another."""
        found = np.zeros(self.bits[0].size, bool)
        for word, bits in self._words(low, high):
            found |= word & bits != 0
        return found.reshape(self.shape)

    def holds(self, cells: Indices, low: int, high: int) -> Mask:
        """Likewise, of some cells."""
        found = np.zeros(len(cells), bool)
        for word, bits in self._words(low, high):
            found |= word[cells] & bits != 0
        return found

    def _scratch(self, corners: Points) -> tuple[Indices, NDArray[np.uint64]]:
        """An empty part of the lattice around some triangles: its first voxel, and its bits."""
        word, size = np.array([1, 1, 64]), self.bits.shape[::-1]
        low = (corners.min(axis=(0, 1)) // word).clip(0, size).astype(np.int64)
        high = ((corners.max(axis=(0, 1)) + 2) // word + 1).clip(0, size).astype(np.int64)
        return low * word, np.zeros((high - low)[::-1], np.uint64)

    def _words(self, low: int, high: int) -> list[tuple[NDArray[np.uint64], np.uint64]]:
        low, high = max(low, 0), min(high, 64 * len(self.bits) - 1)
        span = (1 << max(high + 1 - low, 0)) - 1 << low
        return [
            (self.bits[word].reshape(-1), np.uint64(span >> 64 * word & (1 << 64) - 1))
            for word in range(low // 64, high // 64 + 1)
        ]

    def _height(self, z: ArrayLike) -> NDArray[np.float64]:
        return (np.asarray(z, np.float64) - self.datum + OFF_ROUND) / LAYER + self._zero

    def _in_voxels(self, triangles: Points) -> Points:
        plan = self.placement.to_local(triangles[..., :2]) / self.cell - 0.5
        return np.ascontiguousarray(np.dstack([plan, self._height(triangles[..., 2])]))


def _box(points: Points, turn: Placement) -> Points:
    turned = np.column_stack([turn.to_local(points[:, :2]), points[:, 2]])
    return np.array([turned.min(axis=0), turned.max(axis=0)])


def _with_slabs(low: Points, high: Points, slabs: Points, others: Points) -> tuple[Points, Points]:
    """Slabs may be paving that runs far off, so only those well above the walls' foot count.

    So do the `others` that stand on a slab like walls, as a wing may be built of any class.
    """
    raised = slabs[slabs[:, 0, 2] > low[2] + MARGIN + 2]
    sizes = np.ptp(others, axis=1)
    large = others[(sizes[:, 2] >= LIKE_A_WALL) & (sizes[:, :2].max(axis=1) >= LIKE_A_WALL)]
    standing = large[np.array([_stands_on(each, slabs) for each in large], bool)]
    added = np.vstack([raised, standing]) + np.array([[-MARGIN], [MARGIN]])
    boxes = np.vstack([[[low, high]], added])
    return boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)


def _stands_on(box: Points, slabs: Points) -> bool:
    foot = np.array([*box[:, :2].mean(axis=0), box[0, 2]])
    return bool(((slabs[:, 0] - BESIDE <= foot) & (foot <= slabs[:, 1] + BESIDE)).all(axis=1).any())


def _main_direction(meshes: Sequence[Mesh]) -> float:
    """The degrees, within 45 of none, at which most upright faces lie."""
    facing = np.vstack([normals(each.triangles) for each in meshes])[:, :2] @ (1, 1j)
    areas, turns = np.abs(facing), np.exp(4j * np.angle(facing))
    peak = np.bincount(np.angle(turns, deg=True).round().astype(int) % 360, areas).argmax()
    is_near = np.abs(turns - np.exp(1j * np.radians(peak))) < 0.02
    return round(degrees(np.angle((turns * areas)[is_near].sum())) / 4, 6) + 0.0
