"""Where would a fire be worst? Tries many, on threads or on a cluster, and resumes if stopped."""

from gridescape.buildings.sweep.points import read_points
from gridescape.buildings.sweep.results import Sweep, Trial
from gridescape.buildings.sweep.running import sweep

__all__ = ["Sweep", "Trial", "read_points", "sweep"]
