"""Keeps a sweep's finished fires in a file, so that it can resume.

The file is a zip of `record.json` and of `worst.npy`, an array. Nothing is pickled. It is only
ever replaced whole, so whenever the process dies, it holds one consistent earlier state.
"""

import json
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from time import monotonic
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.lib.format import read_array, write_array

from gridescape.buildings.errors import PlanError
from gridescape.buildings.sweep.trials import Score, Tally, Trials
from gridescape.files import StrPath, check_output, replacing

FORMAT, VERSION = "gridescape sweep", 1
SHORTEST_PAUSE = 0.25  # seconds between saves
PAUSE_PER_SAVE = 30  # times as long as a save took, so that saving never costs over about 3%


class SavedSweep:
    def __init__(self, path: StrPath, trials: Trials) -> None:
        check_output(path, trials.model.source.inputs)
        self._path, self._trials, self._question = Path(path), trials, _question(trials)
        self._due, self._fires_saved = monotonic() + SHORTEST_PAUSE, 0

    def load(self) -> Tally:
        """What is finished so far. Anything but this very sweep is refused, and left as it is."""
        tally = self._trials.empty_tally()
        if not self._path.exists():
            return tally
        if not self._path.is_file():
            raise PlanError(f"{self._path} is not a file, so it cannot keep a sweep")
        content = BytesIO(self._path.read_bytes())
        try:
            with ZipFile(content) as archive:
                record = json.loads(archive.read("record.json"))
                self._check(record)
                worst = read_array(BytesIO(archive.read("worst.npy")), allow_pickle=False)
            tally.add(Tally(worst.reshape(tally.worst.shape), self._scores(record["fires"])))
        except (PlanError, MemoryError):
            raise
        except Exception:  # zipfile alone has half a dozen ways to say so
            raise self._refusal("is damaged, or is not a saved sweep") from None
        self._fires_saved = len(tally.scores)
        return tally

    def save_if_due(self, tally: Tally) -> None:
        if monotonic() >= self._due:
            self.save(tally)

    def save(self, tally: Tally) -> None:
        if len(tally.scores) == self._fires_saved:
            return
        start = monotonic()
        fires = [[number, *score] for number, score in sorted(tally.scores.items())]
        record = {"format": FORMAT, "version": VERSION, "question": self._question, "fires": fires}
        with replacing(self._path) as stream, ZipFile(stream, "w") as archive:
            archive.writestr("record.json", json.dumps(record))
            with archive.open("worst.npy", "w", force_zip64=True) as member:
                write_array(member, tally.worst, allow_pickle=False)
        self._fires_saved = len(fires)
        self._due = monotonic() + max(SHORTEST_PAUSE, PAUSE_PER_SAVE * (monotonic() - start))

    def _check(self, record: dict[str, Any]) -> None:
        if record["format"] != FORMAT:
            raise ValueError
        if record["version"] != VERSION:
            raise self._refusal("was saved by a later release of gridescape")
        before = record["question"]
        changed = [name for name, now in self._question.items() if before[name] != now]
        if changed:
            raise self._refusal(f"holds another sweep: the {changed[0]} changed since")

    def _scores(self, fires: list[Any]) -> dict[int, Score]:
        numbers = range(len(self._trials.ignitions))
        everyone = range(len(self._trials.model.starts))
        return {
            numbers[number]: Score(int(cells), float(margin), tuple(everyone[n] for n in people))
            for number, cells, margin, people in fires
        }

    def _refusal(self, fault: str) -> PlanError:
        return PlanError(
            f"{self._path} {fault}. Save to another file, or move it away to start again"
        )


def _question(trials: Trials) -> dict[str, Any]:
    """All that a sweep's answer rests on, as read: a plan that is only moved or resaved is equal.

    The keys are part of the format, and name the change in a refusal.
    """
    model = trials.model
    plan = model.source
    settings = {name.replace("_", " "): value for name, value in vars(plan.settings).items()}
    return {
        "scale": [float(number) for number in (plan.cell, *plan.origin)],
        **{name: None if value is None else float(value) for name, value in settings.items()},
        "walls": _digest(plan.walls),
        "floors": list(plan.floors),
        "exits": _digest(*(part for e in plan.exits for part in (e.name, e.closed, e.cells))),
        "stairs": _digest(*(part for s in plan.stairs for part in (s.length, s.lower, s.upper))),
        "people": _digest(*(part for each in plan.people for part in (each.name, each.cell))),
        "plan's fires": _digest(*(part for f in plan.fires for part in (f.start, f.cells))),
        "floor that counts": _digest(model.walkable, model.counted),
        "ignitions": _digest(trials.ignitions),
    }


def _digest(*parts: object) -> str:
    digest = sha256()
    for array in map(np.asarray, parts):
        if array.dtype.kind in "iuf":
            array = array.astype("<f8")  # the same bytes, whichever type a reader chose
        digest.update(repr(array.shape).encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
