"""Times each command and option, as a whole process, on a tiny input and on a large one."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import (
    GRIDESCAPE,
    best_time,
    milliseconds,
    print_header,
    print_row,
    run_process,
)
from gridescape.puzzles import FORMATS

EXAMPLES = Path(__file__).parent.parent / "examples"
Words = list[str | Path]


def puzzles(folder: Path) -> Iterator[tuple[str, Words, Words]]:
    """Large is the judge's largest case; for the options, a corridor of 500,000 steps."""

    def generated(format: str, *options: str) -> Path:
        path = folder / "-".join((format, *options))
        path.write_bytes(run_process([GRIDESCAPE, "generate", format, *options]))
        return path

    for name in FORMATS:
        tiny, large = generated(name, "--size", "4"), generated(name, "--size", "max")
        yield f"`solve`, {name}", ["solve", tiny], ["solve", large]
    tiny = generated("fire", "--size", "5")
    corridor = generated("fire", "--size", "max", "--layout", "corridor", "--fires", "0")
    for options in (["--json"], ["--show"], ["--report", folder / "out.html"]):
        yield f"`solve {options[0]}`", ["solve", tiny, *options], ["solve", corridor, *options]
    for name, layout in (("fire", "scattered"), ("fire", "maze"), ("tomato3d", "rooms")):
        words: Words = ["generate", name, "--layout", layout, "--size"]
        yield f"`generate {name} --layout {layout}`", [*words, "5"], [*words, "max"]


def plans(folder: Path) -> Iterator[tuple[str, Words, Words]]:
    """Tiny is a text plan; large is two images of 560,000 pixels each."""
    tiny, large = EXAMPLES / "office.txt", EXAMPLES / "library" / "plan.toml"
    outputs = [[f"--{kind}", folder / f"out.{kind}"] for kind in ("report", "png", "npz")]
    for options in ([], ["--json"], *outputs):
        title = " ".join(["analyze", *map(str, options[:1])])
        yield f"`{title}`", ["analyze", tiny, *options], ["analyze", large, *options]
    yield "`sweep --every 20`", *(["sweep", plan, "--every", "20"] for plan in (tiny, large))


def main() -> None:
    print_header("Command", "Tiny, ms", "Large, ms")
    with tempfile.TemporaryDirectory() as name:
        for title, *commands in (*puzzles(Path(name)), *plans(Path(name))):
            times = [best_time(partial(run_process, [GRIDESCAPE, *words])) for words in commands]
            print_row(title, *map(milliseconds, times))


if __name__ == "__main__":
    main()
