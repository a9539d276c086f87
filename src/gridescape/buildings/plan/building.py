"""A plan: the floors of a building, the things on them, and the scenario to try."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, field, replace
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gridescape.buildings.errors import PlanError
from gridescape.buildings.plan.names import find
from gridescape.buildings.plan.placement import Placement, Position, Positions
from gridescape.buildings.plan.settings import Settings
from gridescape.buildings.plan.shapes import Bitmap, Shape
from gridescape.buildings.plan.things import (
    Candidate,
    Door,
    Exit,
    Fire,
    Person,
    Refuge,
    Room,
    Stair,
    Thing,
    Void,
    Wall,
)

if TYPE_CHECKING:
    from shapely import Geometry

    from gridescape.buildings.hazards import Recorded
    from gridescape.buildings.readers.legend import Legend

# x and y, and then a floor's name, or its number counting from 1. The default is the lowest.
Point = tuple[float, float] | tuple[float, float, str | int]

# The part of a picture to read: left, bottom, right and top, in pixels from its lower left corner.
Crop = tuple[float, float, float, float]

STOREY = 3.0  # m
MAX_CELLS = 100_000_000
MAX_FLOORS = 1000
# The things that do not move.
FITTINGS = ("walls", "doors", "exits", "candidates", "stairs", "rooms", "refuges", "voids")


@dataclass(frozen=True, eq=False, kw_only=True)
class Source:
    """A drawing of one or more floors, and how to read it. What is None, the drawing decides."""

    file: Path | None = None
    text: str | None = None
    legend: "Legend" = field(default_factory=dict)
    cell: float | None = None
    origin: Position | None = None
    rotation: float | None = None
    height: float = STOREY  # from each of its floors to the next
    furniture: bool = False  # whether that of a model is in the way
    without: tuple[str, ...] = ()  # a model's walls, by GlobalId, that may have no shape
    units: str | None = None  # of a CAD drawing
    layers: Mapping[str, str] = field(default_factory=dict)  # what some of its layers hold
    part: int | None = None  # which of the plans that lie side by side in it; 0 for all as one
    page: int | None = None  # of a PDF or a TIFF, counting from 1
    crop: Crop | None = None

    @property
    def ending(self) -> str:
        """Of the file's name, in lower case."""
        return self.file.suffix.lower() if self.file else ""

    def placement(self, own: Placement | None = None) -> Placement:
        own = own or Placement()
        rotation = own.rotation if self.rotation is None else self.rotation
        return Placement(self.origin or own.origin, rotation)


class Stairwell(NamedTuple):
    """Treads as a drawing shows them, which does not say where they lead."""

    shape: "Geometry"
    width: float


@dataclass(frozen=True, kw_only=True)
class Floor:
    name: str
    walls: Shape  # nothing lies beyond the edge of a bitmap
    source: Source
    elevation: float = 0.0
    indoors: "Shape | None" = None  # if the drawing says; else it is found from the walls
    occupied: "Shape | None" = None  # if set, only this part counts toward the figures
    stairs_up: tuple[Bitmap, ...] = ()  # marks, which become stairs where floors are stacked
    stairs_down: tuple[Bitmap, ...] = ()
    stairwells: tuple["Stairwell", ...] = ()  # each joins the one that lies over it, if any does
    fences: "Geometry | None" = None  # the railings and single lines among `walls`
    doubts: tuple[Position, ...] = ()  # on thin lines that are all that parts two spaces
    # What was not read: lines by their ends, or pixels.
    left_out: Positions | Bitmap | None = field(default=None, compare=False)


@dataclass(frozen=True)
class HazardFile:
    path: Path
    options: Mapping[str, Any] = field(default_factory=dict)  # for `read_hazard`


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """What happens in the building."""

    settings: Settings = field(default_factory=Settings)
    least_delay: float | None = None  # of a crowd, whose longest is the settings'; None if unsaid
    people: tuple[Person, ...] = ()
    closed: frozenset[str] = frozenset()  # exits, doors and stairs, by name
    propped: frozenset[str] = frozenset()  # doors that stand open
    fires: tuple[Fire, ...] = ()
    hazard: "HazardFile | Recorded | None" = None  # it takes the place of `fires`


@dataclass(frozen=True, kw_only=True, repr=False)
class Building:
    """Immutable: edit it with `dataclasses.replace` or `what_if`, and save it with `write_plan`."""

    name: str
    floors: tuple[Floor, ...]  # from the ground up
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    exits: tuple[Exit, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    stairs: tuple[Stair, ...] = ()
    rooms: tuple[Room, ...] = ()
    refuges: tuple[Refuge, ...] = ()
    voids: tuple[Void, ...] = ()
    scenario: Scenario = field(default_factory=Scenario)
    drawn: tuple[Thing, ...] = ()  # as the drawings gave them; a plan file holds the difference
    inputs: tuple[Path, ...] = ()  # every file that it was read from
    layers: tuple[str, ...] = ()  # of its CAD drawings
    notes: tuple[str, ...] = ()  # what the readers assumed or left out
    warnings: tuple[str, ...] = ()  # what a drawing lacks, which its author should look at
    questions: tuple[str, ...] = ()  # what they guessed; it is not analysed until these are settled

    def __repr__(self) -> str:
        return f"<Building {self.name!r} of {len(self.floors)} floors>"

    @property
    def settings(self) -> Settings:
        return self.scenario.settings

    @property
    def delays(self) -> tuple[float, float] | None:
        """The least and the most for a crowd; None unless a delay was given."""
        least, most = self.scenario.least_delay, self.settings.delay
        if least is None:
            return (most, most) if most else None
        return min(least, most), most

    @property
    def doors_as_left(self) -> tuple[Door, ...]:
        """As the scenario leaves them: a closed one is locked, and a propped one stops nothing."""

        def left(door: Door) -> Door:
            if door.name in self.scenario.propped:
                door = replace(door, holds_fire=0, locked=False, one_way=None)
            return replace(door, locked=True) if door.name in self.scenario.closed else door

        return tuple(map(left, self.doors))

    @property
    def things(self) -> tuple[Thing, ...]:
        fittings = (thing for kind in FITTINGS for thing in getattr(self, kind))
        return (*fittings, *self.scenario.people, *self.scenario.fires)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of an array with a value for each of its cells, before any coarsening."""
        from gridescape.buildings.raster.layout import frame_of  # which imports this module

        return frame_of(self).shape

    def floor_named(self, key: str | int | None) -> str:
        """The name of a floor that is given by name or number; for None, the lowest."""
        names = [floor.name for floor in self.floors]
        return names[0 if key is None else find("floor", key, names)]

    def place(self, point: Point) -> dict[str, Any]:
        """A point as the keywords of a thing."""
        if not isinstance(point, Sized) or len(point) not in (2, 3):
            raise PlanError(f"expected (x, y) or (x, y, floor), got {point!r:.80}")
        x, y = float(point[0]), float(point[1])
        if not isfinite(x + y):
            raise PlanError(f"x {x:g}, y {y:g} m is outside the plan")
        return {"floor": self.floor_named(point[2] if len(point) == 3 else None), "at": (x, y)}


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise PlanError(f"the plan has {cells:,} cells or more; the limit is {MAX_CELLS:,}")
