"""Has IfcOpenShell turn elements into triangles."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ifcopenshell.geom
import numpy as np

from gridescape.buildings.readers.ifc.model import Mesh, Points
from gridescape.parallel import usable_cores

# Each takes what the one before could not mesh. The first is many times as fast.
KERNELS = ("hybrid-cgal-simple-opencascade", "opencascade")
COARSE = {
    "mesher-linear-deflection": 0.02,  # m
    "mesher-angular-deflection": 1.0,  # radians
    "no-normals": True,
    "apply-default-materials": False,
    "permissive-shape-reuse": True,
}
UNCUT = {"disable-opening-subtractions": True}
AXES = {"dimensionality": ifcopenshell.ifcopenshell_wrapper.CURVES, **UNCUT}
USUAL_WALL = 2.5  # m high


def mesh(file: Any, elements: Sequence[Any], tick: Callable[[], object]) -> dict[int, Mesh]:
    """By each element's number. Those that cannot be meshed are absent."""
    meshes: dict[int, Mesh] = {}
    for kernel in KERNELS:
        left = [each for each in elements if each.id() not in meshes]
        for number, found in _shapes(file, left, kernel, COARSE, "faces_buffer", 3):
            meshes[number] = found
            tick()
    return meshes


def uncut(file: Any, elements: Sequence[Any]) -> dict[int, Mesh]:
    """Without their openings. Nothing is left of a frame that its door fills, for one."""
    return dict(_shapes(file, elements, KERNELS[-1], COARSE | UNCUT, "faces_buffer", 3))


def sheets(file: Any, walls: Sequence[Any]) -> dict[int, Mesh]:
    """For walls with no body, an upright sheet along the axis of each."""
    found = {}
    for number, axis in _shapes(file, walls, KERNELS[-1], AXES, "edges_buffer", 2):
        (first, last), count = axis.faces.T, len(axis.vertices)
        faces = np.hstack([[first, last, last + count], [first, last + count, first + count]]).T
        raised = axis.vertices + np.array([0, 0, USUAL_WALL])
        found[number] = Mesh(np.vstack([axis.vertices, raised]), faces, axis.matrix)
    return found


def incomplete(file: Any, solids: dict[Any, int]) -> list[Any]:
    """The elements that are meshed as fewer solids than they have. IfcOpenShell does not say so."""
    meshed: dict[int, int] = {}
    for kernel in KERNELS:
        left = [each for each in solids if each.id() not in meshed]
        for shape in _iterated(file, left, kernel, COARSE | UNCUT):
            meshed[shape.id] = len(set(shape.geometry.item_ids))
    return [each for each, count in solids.items() if meshed.get(each.id(), count) < count]


def _iterated(file: Any, elements: Sequence[Any], kernel: Any, options: dict[Any, Any]) -> Any:
    if not elements:
        return ()
    settings = ifcopenshell.geom.settings()
    for name, value in options.items():
        settings.set(name, value)
    return ifcopenshell.geom.iterator(
        settings, file, usable_cores(), include=list(elements), geometry_library=kernel
    )


def _shapes(
    file: Any, elements: Sequence[Any], kernel: Any, options: dict[Any, Any], key: str, corners: int
) -> Iterator[tuple[int, Mesh]]:
    shared: dict[str, tuple[Points, Any]] = {}
    for shape in _iterated(file, elements, kernel, options):
        if (geometry := shape.geometry).id not in shared:
            shared[geometry.id] = (
                np.frombuffer(geometry.verts_buffer).reshape(-1, 3),
                np.frombuffer(getattr(geometry, key), np.int32).reshape(-1, corners),
            )
        found = Mesh(*shared[geometry.id], np.reshape(shape.transformation.matrix, (4, 4)).T)
        if len(found.faces) and np.isfinite(found.points).all():
            yield shape.id, found
