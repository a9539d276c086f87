"""Write a commented TOML plan around your drawings, and a picture of how they were read.

Given a TOML plan in place of drawings, it draws that plan's picture again."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from textwrap import fill

from gridescape.buildings import Building, open_candidates
from gridescape.buildings.errors import printable
from gridescape.buildings.plan.candidates import described, open_doubts
from gridescape.buildings.planfile import read_draft
from gridescape.buildings.planfile.drawings import NO_SCALE
from gridescape.buildings.planfile.starter import start_plan
from gridescape.buildings.raster.outline import outline_of
from gridescape.cli import CommandError
from gridescape.cli.plan_options import add_drawing_options, plan_faults
from gridescape.cli.terminal import print_text, prose_width
from gridescape.files import check_outputs, replacing
from gridescape.views.preview import write_preview

MOST_LISTED = 30


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="drawings, from the ground up")
    add_drawing_options(parser)
    add("-o", "--output", metavar="FILE", help="default: plan.toml")


def run(options: Namespace) -> int:
    is_redrawn = any(Path(each).suffix.lower() == ".toml" for each in options.files)
    if is_redrawn and (len(options.files) > 1 or options.output or options.page):
        raise CommandError("to draw the preview of a TOML plan again, name that plan alone")
    plan = Path(options.files[0] if is_redrawn else options.output or "plan.toml")
    if plan.suffix.lower() != ".toml":
        raise CommandError(f"{plan}: the name of a plan must end in .toml")
    if plan.exists() and not is_redrawn:
        raise CommandError(f"{plan} exists already; remove it, or name another with --output")
    preview = plan.with_suffix(".preview.png")
    written = [preview] if is_redrawn else [plan, preview]
    check_outputs(written, options.files)
    with plan_faults():
        if is_redrawn:
            text, draft = None, read_draft(plan, options.cell, options.units)
        else:
            text, draft = start_plan(
                options.files, plan.parent, options.cell, options.units, options.page
            )
        outline = outline_of(draft)
    write_preview(draft, preview, outline)
    if text:
        with replacing(plan, draft.inputs) as stream:
            stream.write(text.encode())
    lines = [f"Wrote {' and '.join(map(str, written))}.", *_findings(draft)]
    tasks = [*draft.questions, *filter(None, [outline.question]), *_exit_tasks(draft)]
    tasks += _doubt_tasks(draft)
    lines += ["Now:", *(f"  - {task}" for task in tasks or ["look it over"])]
    wrapped = (fill(printable(each), prose_width(), subsequent_indent="    ") for each in lines)
    print_text("\n".join([*wrapped, f"Then run: gridescape analyze {quote(str(plan))}"]))
    return 0


def _findings(draft: Building) -> Iterator[str]:
    yield from draft.notes
    if candidates := open_candidates(draft):
        yield "Candidate exits:"
    for number, each in list(candidates.items())[:MOST_LISTED]:
        words = each.reason if NO_SCALE in draft.questions else described(draft, each)
        yield f"{number:4}  {words}"
    if len(candidates) > MOST_LISTED:
        yield f"  and {len(candidates) - MOST_LISTED:,} more"


def _exit_tasks(draft: Building) -> Iterator[str]:
    if draft.candidates:
        yield "confirm each candidate that is an exit, in the plan or with --exit NUMBER"
    elif not draft.exits:
        yield "place the exits, in the plan or with --exit X,Y"


def _doubt_tasks(draft: Building) -> Iterator[str]:
    if doubts := open_doubts(draft):
        places = "; ".join(described(draft, each) for each in doubts[:MOST_LISTED])
        yield (
            "each ? in the preview is a thin line that alone parts two spaces, and is read as a "
            f"wall. Where people can cross one, add [[doors]] to the plan: {places}"
        )
