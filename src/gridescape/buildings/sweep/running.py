"""Runs a sweep from start to finish."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Unpack

from gridescape.buildings.building import Building, Point
from gridescape.buildings.errors import PlanError
from gridescape.buildings.model import Model
from gridescape.buildings.scenario import Changes, what_if
from gridescape.buildings.sweep.ignitions import listed_ignitions, spaced_ignitions
from gridescape.buildings.sweep.results import Sweep
from gridescape.buildings.sweep.saving import SavedSweep
from gridescape.buildings.sweep.trials import Tally, Trials
from gridescape.buildings.sweep.workers import on_threads
from gridescape.files import StrPath
from gridescape.parallel import usable_cores

USUAL_SPACING = 5.0  # m
MOST_THREADS = 1024


def sweep(
    plan: Building | StrPath,
    *,
    every: float | None = None,
    at: Iterable[Point] | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    save: StrPath | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
    **changes: Unpack[Changes],
) -> Sweep:
    """Try one fire after another, in place of the plan's own, and rank them.

    Args:
        every: metres between ignitions; 5 by default.
        at: the points to try instead.
        threads: by default, one for each core.
        scheduler: the address of a Dask scheduler, whose workers then do the work.
        save: a file that keeps the finished fires. If it exists, the sweep resumes from it.
        progress: told how many fires are done and of how many, at the start and as they finish.
        changes: as for `analyze`.
    """
    if every is not None and at is not None:
        raise PlanError("give either a spacing or a list of points, not both")
    if changes.get("fires") is not None or changes.get("hazard") is not None:
        raise PlanError("a sweep places its own fires; list them with 'at'")
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise PlanError(f"threads: expected 1 to {MOST_THREADS}, got {threads}")
    if scheduler == "":
        raise PlanError("scheduler: expected an address, such as tcp://127.0.0.1:8786")
    model = Model(what_if(plan, **changes))
    if at is None:
        every = USUAL_SPACING if every is None else every
        trials = Trials(model, spaced_ignitions(model, every))
    else:
        trials = Trials(model, listed_ignitions(model, at))

    saved = None if save is None else SavedSweep(save, trials)
    tally, total = saved.load() if saved else trials.empty_tally(), len(trials.ignitions)
    progress(len(tally.scores), total)
    left = [number for number in range(total) if number not in tally.scores]
    try:
        with closing(_work(trials, left, threads, scheduler)) as parts:
            for part in parts:
                tally.add(part)
                if saved:
                    saved.save_if_due(tally)
                progress(len(tally.scores), total)
    finally:
        if saved:
            saved.save(tally)
    return Sweep(trials, tally, every)


def _work(
    trials: Trials, numbers: list[int], threads: int | None, scheduler: str | None
) -> Generator[Tally, None, None]:
    if scheduler is None or not numbers:
        return on_threads(trials, numbers, threads or usable_cores())
    from gridescape.buildings.sweep.cluster import on_cluster

    return on_cluster(trials, numbers, scheduler)
