"""Every spot in the model where someone can stand, and which of them are a step apart."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from gridescape.buildings.errors import PlanError, some_of
from gridescape.buildings.masks import Indices, Labels
from gridescape.buildings.plan.building import MAX_CELLS
from gridescape.buildings.readers.ifc import voxels
from gridescape.buildings.readers.ifc.lattice import TALLEST, Lattice, layers
from gridescape.buildings.readers.ifc.model import Model, Role, Storey
from gridescape.grid.arrays import Mask

HEADROOM = layers(1.5)  # more would lose the edges of attics, and low doors
STOOP = layers(1.3)  # over a stair, which is there to be climbed
STEP = layers(0.3)
CRACK = 0.1  # m that a foot spans, as between a flight and its landing
NEAR_LEVEL = layers(0.35)  # floor within this of a level is that level's
THRESHOLD = 0.15  # m to each side of a door's middle, at the least
UNDERLAID = 0.3  # of a storey's spaces; with less over a slab, it has none
NONE = "the model has no floor: no slab or space has a shape to stand on"
TOP = layers(TALLEST)
LOST_WALL = 0.6  # m thick, at the most
LINTEL = layers(2.35)  # begins no higher than this

Outlines = list[tuple[Indices, int]]  # the cells of each space, and the layer of its base


class Surface:
    """Spots are numbered by cell, and upward within one."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, bits = lattice, lattice.bits.reshape(len(lattice.bits), -1)
        self._firsts = np.empty(bits.shape[1] + 1, np.int32)
        count = voxels.find_tops(bits, HEADROOM, self._firsts, np.empty(0, np.int16))
        if not 0 < count <= 2 * MAX_CELLS:
            raise PlanError("the model has too much floor; give a larger --cell" if count else NONE)
        self.layers = np.empty(count, np.int16)
        voxels.find_tops(bits, HEADROOM, self._firsts, self.layers)
        self.cells = np.arange(bits.shape[1], dtype=np.int32).repeat(np.diff(self._firsts))
        self.links = np.full((2, count), -1, np.int32)  # to the next column, and the next row
        for links, offset in zip(self.links, (1, lattice.shape[1]), strict=True):
            voxels.link(self._firsts, self.layers, offset, STEP, links)
        self.links[0, self.on(np.arange(lattice.shape[0]) * lattice.shape[1] - 1)] = -1

    def __len__(self) -> int:
        return len(self.layers)

    def on(self, cells: Indices, low: int = 0, high: int = TOP) -> Indices:
        """The spots on some cells, from one layer to another."""
        first = self._firsts[:-1][cells].astype(np.int64)
        counts = self._firsts[1:][cells] - first
        spots = (first - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())
        found: Indices = spots[(low <= self.layers[spots]) & (self.layers[spots] <= high)]
        return found

    def tops(self) -> NDArray[np.int16]:
        """The highest solid layer of each cell, or zero."""
        tops = np.where(np.diff(self._firsts), self.layers[self._firsts[1:] - 1], np.int16(0))
        return tops.reshape(self.lattice.shape)

    def parts(self, keys: NDArray[np.int16] | Mask) -> tuple[Labels, int]:
        """Number from 1 the groups of spots that are linked and share a key other than zero."""
        parts = np.empty(len(self), np.int32)
        return parts, voxels.number_parts(self.links, keys.astype(np.int16, copy=False), parts)

    def borders(self, keys: NDArray[np.integer]) -> Indices:
        """Each linked pair of spots whose keys differ, both ways round."""
        pairs = []
        for links in self.links:
            spots = np.flatnonzero((links >= 0) & (keys != keys[links]))
            pairs += [np.column_stack([spots, links[spots]])]
        return np.vstack([*pairs, *(each[:, ::-1] for each in pairs)])

    def mask(self, spots: Indices) -> Mask:
        mask = np.zeros(self.lattice.shape, bool)
        mask.put(self.cells[spots], True)
        return mask


def build(model: Model, lattice: Lattice) -> Surface:
    for role, mesh in model.solids:
        if role is Role.LIFT:  # nobody walks in one
            low, high = (lattice.layer(z) for z in np.sort(mesh.points[:, 2])[[0, -1]])
            lattice.fill(lattice.footprint(mesh.triangles), low, high)
        elif role not in (Role.TERRAIN, Role.RAILING):  # terrain runs on through the building
            lattice.paint(triangles := mesh.triangles)
            if role is Role.WALL:  # or a thick one would hold a room
                lattice.pour(triangles)
    storeys: dict[Storey | None, Outlines] = defaultdict(list)
    for space in model.spaces:
        base = lattice.layer(space.mesh.points[:, 2].min())
        storeys[space.storey].append((lattice.footprint(space.mesh.triangles), base))
    _lay_missing_floors(model, lattice, storeys)
    for storey in model.with_lost_walls & storeys.keys():
        _part_spaces(lattice, storeys[storey])
    _open_doors(model, lattice)
    _clear_stairs(model, lattice)
    lattice.bridge(CRACK, STEP)
    for mesh in model.meshes(Role.RAILING, Role.WINDOW):  # one may bar a door
        lattice.paint(mesh.triangles)
    return Surface(lattice)


def _lay_missing_floors(
    model: Model, lattice: Lattice, storeys: dict[Storey | None, Outlines]
) -> None:
    """A storey with no slabs stands on its spaces. A lone space with none is a shaft."""
    bare = []
    for storey, spaces in storeys.items():
        bases = [base for _, base in spaces]
        slabs = lattice.solid(min(bases) - 2 * NEAR_LEVEL, int(np.median(bases)) + 2 * NEAR_LEVEL)
        if slabs.take(np.concatenate([cells for cells, _ in spaces])).mean() < UNDERLAID:
            bare.append(storey.name if storey else "the building")
            stairs = _stairs_below(model, lattice, min(bases))
            for cells, base in spaces:
                lattice.fill(np.setdiff1d(cells, stairs), base, base)
    if bare:
        model.warnings.append(
            f"The model has no floor slab on {some_of(bare)}, so the floor there is taken to be "
            "the base of each space, with no hole but for stairs."
        )


def _part_spaces(lattice: Lattice, spaces: Outlines) -> None:
    """A narrow gap between spaces, with no lintel over it, is where a lost wall stands."""
    base, inside = int(np.median([base for _, base in spaces])), np.zeros(lattice.shape, bool)
    inside.put(np.concatenate([cells for cells, _ in spaces]), True)
    gaps = ~lattice.grown(~lattice.grown(inside, LOST_WALL), LOST_WALL) & ~inside
    gaps &= ~lattice.solid(base + HEADROOM, base + LINTEL)
    lattice.fill(np.flatnonzero(gaps), base, base + LINTEL)


def _stairs_below(model: Model, lattice: Lattice, layer: int) -> Indices:
    """The cells of the stairs that climb to a layer."""
    z = lattice.z(layer)
    rising = [m for m in model.meshes(Role.STAIR) if m.points[:, 2].min() < z - 0.1]
    near = [m for m in rising if m.points[:, 2].max() > z - 2]
    return np.concatenate([np.empty(0, np.int64), *(lattice.footprint(m.triangles) for m in near)])


def _clear_stairs(model: Model, lattice: Lattice) -> None:
    """A well may be drawn a little short. This thins the slab there, but makes no hole in it."""
    for mesh in model.meshes(Role.STAIR):
        for layer, cells in lattice.sections(mesh.triangles):
            is_clear = ~lattice.holds(cells, layer + 1, layer + STOOP - 1)
            has_top = lattice.holds(cells, layer + HEADROOM, layer + HEADROOM + STEP)
            lattice.fill(cells[is_clear & has_top], layer + STOOP, layer + HEADROOM - 1, False)


def _open_doors(model: Model, lattice: Lattice) -> None:
    """Each gets a threshold, and jambs that shut off the hollow of its wall."""
    for margin, solid in ((4 * lattice.cell, True), (0, False)):
        for door in model.portals:
            cells = lattice.around(door, door.width + margin, -door.depth / 2, door.depth / 2)
            lattice.fill(cells, lattice.layer(door.sill) + STEP, lattice.layer(door.head), solid)
    for door in model.portals:
        reach = max(door.depth / 2 + 2 * lattice.cell, THRESHOLD, 3 * lattice.cell)
        sill = lattice.layer(door.sill)
        lattice.fill(lattice.around(door, door.width, -reach, reach), sill, sill)
