"""The options that name a plan and change it, for every command that takes one."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gridescape.cli import CommandError

if TYPE_CHECKING:
    from gridescape.buildings import Building
    from gridescape.buildings.building import Point

POINT = "X,Y[,FLOOR]"
POINTS = """\
A position is in metres, x to the right and y up from the plan's lower left
corner. FLOOR is a name, or a number counting from 1. If x is negative, write
it with an equals sign: --person=-3,4."""


def add_plan_options(parser: ArgumentParser) -> None:
    """All but those that choose the fire."""
    parser.epilog = POINTS
    parser.add_argument("plan", metavar="PLAN", help="text, TOML, an image or a ROS map's YAML")
    add = parser.add_argument_group("the plan").add_argument
    add("--cell", type=float, metavar="M", help="metres for each pixel or symbol (text: 1)")
    add("--coarsen", type=int, metavar="N", help="join N x N cells into one, to save memory")
    for option, name in (("--exit", "exits"), ("--person", "people")):
        add(option, dest=name, type=point, action="append", metavar=POINT, help="add one")
    add = parser.add_argument_group("what if").add_argument
    add("--speed", type=float, metavar="M/S", help="of walking (default: 1.2)")
    add("--width", type=float, metavar="M", help="of the walker (default: 0.4)")
    add("--delay", type=float, metavar="S", help="before people move (default: 0)")
    add("--close", action="append", metavar="EXIT", help="close an exit, by name or number")
    add("--fire-speed", type=float, metavar="M/S", help="of its spread (default: the walker's)")


def building_from(options: Namespace) -> "Building":
    """The plan, changed by each option that is named after a key of `what_if`."""
    from gridescape.buildings.scenario import Changes, what_if

    changes = {
        key: value for key, value in vars(options).items() if key in Changes.__optional_keys__
    }
    with plan_faults():
        return what_if(options.plan, **changes)


@contextmanager
def plan_faults() -> Iterator[None]:
    from gridescape.buildings import PlanError

    try:
        yield
    except PlanError as error:
        raise CommandError(error) from None


def point(text: str) -> "Point":
    try:
        x, y, *floor = text.split(",", 2)
        return (float(x), float(y), floor[0]) if floor else (float(x), float(y))
    except ValueError:
        raise ArgumentTypeError(f"expected {POINT}, such as 12.5,4, got {text!r}") from None
