"""Read a puzzle and print exactly what its judge expects."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from io import RawIOBase

from gridescape.cli import CommandError
from gridescape.cli.options import puzzle_format, wants_color
from gridescape.puzzles import PuzzleError, read_cases, solve_cases

HELD_BACK = 1 << 22  # characters


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add(
        "--format",
        type=puzzle_format,
        metavar="NAME",
        help="a name or problem number from 'gridescape formats'; default: from the content",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--show", action="store_true", help="draw each case with its route and the fire's reach")
    add("--json", action="store_true", help="print a line for each case with its time and route")


def run(options: Namespace) -> int:
    name = "standard input" if options.file == "-" else options.file
    with open(0 if options.file == "-" else options.file, "rb", buffering=0) as stream:
        if stream.isatty():
            print("Type or paste a puzzle, then press Ctrl-D.", file=sys.stderr)
        try:
            _print_when_valid(_results(stream, options))
        except PuzzleError as error:
            raise CommandError(f"{name}, {error}") from None
    return 0


def _results(stream: RawIOBase, options: Namespace) -> Iterator[str]:
    solved = solve_cases(read_cases(stream, options.format), routes=options.show or options.json)
    if options.show:
        from shutil import get_terminal_size

        from gridescape.views.terminal import draw_case

        color, width = wants_color(), get_terminal_size((200, 0)).columns
        return (draw_case(case, answer, color, width) + "\n" for case, answer in solved)
    if options.json:
        from gridescape.views.puzzle_json import answer_as_json

        return (answer_as_json(answer) for _, answer in solved)
    return (str(answer) for _, answer in solved)


def _print_when_valid(results: Iterable[str]) -> None:
    """Hold output back, within reason, so that bad input prints no partial answer."""
    held, size = [], 0
    for result in results:
        held.append(result + "\n")
        size += len(result)
        if size > HELD_BACK:
            sys.stdout.write("".join(held))
            held, size = [], 0
    sys.stdout.write("".join(held))
