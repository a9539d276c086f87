"""Argument types and terminal settings that several commands share."""

import os
import sys
from argparse import ArgumentTypeError

from gridescape.puzzles import Format, find_format


def puzzle_format(name: str) -> Format:
    try:
        return find_format(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from None


def wants_color() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
