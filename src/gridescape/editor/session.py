"""One plan in the editor: its draft, the building that this reads as, and its results."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Lock, RLock
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gridescape.buildings import Analysis, Building, Model, PlanError, evacuate
from gridescape.buildings.plan.building import HazardFile
from gridescape.buildings.planfile.drawings import NO_SCALE
from gridescape.buildings.planfile.reading import read_toml
from gridescape.buildings.sweep import sweep
from gridescape.editor import example
from gridescape.editor.document import Document, update
from gridescape.editor.draft import Draft
from gridescape.editor.drawings import stored, with_drawings
from gridescape.editor.edits import Add, Change, Confirm, Define, Remove, Request, Set
from gridescape.editor.floors import ChangeFloor, Crop, LineUp, Lower, RemoveFloor, Scale
from gridescape.editor.items import Items, identified, items_of
from gridescape.editor.jobs import Job, Progress
from gridescape.editor.outline import outline_scene
from gridescape.editor.state import Json, as_read, plan_state
from gridescape.editor.wording import need_of, reworded
from gridescape.views.report.packing import pack_scene
from gridescape.views.scenes.results import Result, scene_of
from gridescape.views.scenes.scene import Scene

Edit = Annotated[
    Add
    | Change
    | Confirm
    | Remove
    | Set
    | Define
    | Scale
    | Crop
    | LineUp
    | ChangeFloor
    | Lower
    | RemoveFloor,
    Field(discriminator="do"),
]


NO_DRAWING = "add a drawing first"


class Run(Request):
    kind: Literal["crowd", "sweep"]
    occupants: int | None = None
    flow: str = "sfpe"
    choice: str = "nearest"
    every: float | None = None


class Reading(NamedTuple):
    """A text of the plan and the files that it names, as read. An empty plan has no building."""

    text: str
    data: Json
    building: Building | None
    items: Items
    stamps: list[object]  # of those files
    fault: str | None = None  # why they can no longer be read

    @property
    def revision(self) -> str:
        return sha256(f"{self.text}{self.stamps}".encode()).hexdigest()[:16]


class Session:
    """Edits are quick and take turns. A result is computed beside them, for one revision."""

    def __init__(self, path: Path, drawings: Sequence[Path] = ()) -> None:
        self.draft, self._shelf = Draft(path), dict[str, list[Building]]()
        self.editing, self._computing = RLock(), Lock()
        self._ids, self.reading = count(1), Reading("", {}, None, {}, [])
        self._model: Model | None = None
        self._analysis: tuple[Reading, Analysis] | None = None
        self._found: tuple[object, Json] = None, {}  # for the rooms of a model
        self.job: Job | None = None
        if drawings and not self.draft.text:
            self._take(with_drawings("", drawings, path.parent))
        else:
            self._show(self._read(self.draft.text))

    def state(self) -> Json:
        with self.editing:
            draft, (_, data, building, items, *_) = self.draft, self.reading
            return {
                "revision": self.reading.revision,
                "file": draft.path.name,
                "isSaved": draft.is_saved,
                "isRestored": draft.is_restored,
                "canUndo": draft.after(-1) is not None,
                "canRedo": draft.after(1) is not None,
                "plan": building and plan_state(building, data, items),
            }

    def follow_files(self) -> None:
        """Take up another editor's edits, changed drawings, and the plan unless it has edits."""
        with self.editing:
            if (draft := self.draft).is_overtaken:
                draft = Draft(draft.path)
                self._show(self._read(draft.text))
                self.draft = draft
            with suppress(PlanError, OSError):  # saving will ask about it
                if draft.is_saved and draft.on_disk() not in (draft.saved, ""):
                    self.reload()
            if (stamps := _stamps(self.reading.building)) != self.reading.stamps:
                self._shelf.clear()
                try:
                    self._show(self._read(draft.text))
                except (PlanError, OSError) as error:
                    self._show(self.reading._replace(stamps=stamps, fault=str(error)))

    def edit(self, edit: Edit) -> None:
        """One that leaves a plan which cannot be read is refused."""
        edit.apply(document := Document(self.draft.text), self._building(), self.reading.items)
        self._take(document.text(), getattr(edit, "item", None))

    def step(self, steps: int) -> None:
        if (text := self.draft.after(steps)) is not None:
            reading = self._read(text)
            self.draft.step(steps)
            self._show(reading)

    def save(self, overwrite: bool = False) -> None:
        self._building()
        self.draft.save(overwrite)

    def reload(self) -> None:
        reading = self._read(text := self.draft.on_disk())
        self.draft.take_saved(text)
        self._show(reading)

    def add_drawing(self, name: str, content: bytes, cell: float | None = None) -> None:
        folder = self.draft.path.parent
        path, is_new = stored(folder, name, content)
        try:
            document = Document(with_drawings(self.draft.text, [path], folder))
            update(document.entries("floors")[-1], {"cell": cell})
            self._take(document.text())
        except Exception:
            if is_new:
                path.unlink()
            raise

    def add_example(self) -> None:
        self.add_drawing(example.NAME, example.example_picture(), example.CELL)

    def view(self) -> Json:
        """The scene of the job's result if there is one, else of the analysis, else of the plan."""
        with self._computing:
            reading = self.reading
            view: Json = dict.fromkeys(("scene", "found", "fault", "kind"))
            if building := reading.building:
                view |= self._shown(reading, building)
            return view | {"revision": reading.revision}

    def _shown(self, reading: Reading, building: Building) -> Json:
        if not reading.fault and (building.questions or not building.exits):
            lacks_scale = NO_SCALE in building.questions
            return {"scene": _packed(outline_scene(building)) | {"lacksScale": lacks_scale}}
        try:
            result = self._result(reading)
        except (PlanError, OSError) as error:
            fault = need_of(getattr(error, "question", None) or str(error), building)
            return {"scene": _packed(outline_scene(building)), "fault": fault}
        assert self._analysis
        if self._found[0] is not (analysis := self._analysis[1]).found_rooms:
            self._found = analysis.found_rooms, as_read(analysis)
        return {
            "scene": _packed(scene_of(result)),
            "found": self._found[1],
            "kind": type(result).__name__.lower(),
        }

    def _result(self, reading: Reading) -> Result:
        if reading.fault or reading.building is None:
            raise PlanError(reading.fault or NO_DRAWING)
        if not self._analysis or self._analysis[0] is not reading:
            self._model = Model(reading.building, earlier=self._model)
            self._analysis = reading, self._model.analyze()
        job = self.job
        is_current = job and job.revision == reading.revision and not job.is_cancelled
        return (job and is_current and job.result) or self._analysis[1]

    def exported(self) -> Result:
        with self._computing:
            return self._result(self.reading)

    def start(self, run: Run) -> None:
        self.cancel()
        with self._computing:
            self._result(reading := self.reading)
            model = self._model
        assert model
        crowd: dict[str, Any] = {"flow": run.flow, "choice": run.choice}
        crowd["occupants"] = "rooms" if run.occupants is None else run.occupants

        def work(progress: Progress) -> Result:
            if run.kind == "crowd":
                return evacuate(model, progress=progress, **crowd)
            return sweep(model.building, every=run.every, progress=progress)

        self.job = Job(reading.revision, work)

    def cancel(self) -> None:
        if self.job:
            self.job.is_cancelled = True

    def job_state(self) -> Json:
        if (job := self.job) is None:
            return {"isRunning": False, "done": 0, "total": 0, "fault": None}
        is_running = job.is_running
        fault = None if is_running or job.is_cancelled else job.fault and reworded(job.fault)
        return {"isRunning": is_running, "done": job.done, "total": job.total, "fault": fault}

    def _building(self) -> Building:
        if self.reading.building is None:
            raise PlanError(NO_DRAWING)
        return self.reading.building

    def _take(self, text: str, edited: int | None = None) -> None:
        reading = self._read(text, edited)
        self.draft.change(text)
        self._show(reading)

    def _read(self, text: str, edited: int | None = None) -> Reading:
        is_empty = not text or (text != self.draft.saved and not _data(text).get("floors"))
        if is_empty:
            return Reading(text, {}, None, {}, [])
        building = read_toml(self.draft.path, None, draft=True, text=text, shelf=self._shelf)
        items = list(items_of(building, data := _data(text)))
        known = identified(items, self.reading.items, edited, self._ids)
        return Reading(text, data, building, known, _stamps(building))

    def _show(self, reading: Reading) -> None:
        self.cancel()
        self.reading = reading


def _data(text: str) -> Json:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise PlanError(f"not valid TOML: {error}") from None


def _stamps(building: Building | None) -> list[object]:
    """They change with any file that a result rests on, other than the plan."""
    if building is None:
        return []
    hazard = building.scenario.hazard
    files = [*building.inputs[1:], *([hazard.path] if isinstance(hazard, HazardFile) else [])]
    return [file.exists() and (file.stat().st_mtime_ns, file.stat().st_size) for file in files]


def _packed(scene: Scene) -> Json:
    remarks = {key: list(map(reworded, getattr(scene, key))) for key in ("warnings", "assumptions")}
    return pack_scene(scene) | remarks
