"""The NumPy interface: it validates once, calls the kernels and returns new arrays."""

from gridescape.grid.flow import Flow
from gridescape.grid.grid import Grid
from gridescape.grid.route import Route

__all__ = ["Flow", "Grid", "Route"]
