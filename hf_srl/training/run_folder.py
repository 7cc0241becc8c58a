"""A run's output folder: the best model at its top, and the state to resume from inside."""

import json
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..checkpoints.folder import (
    SAVED_FILES,
    SCORES_FILE,
    WORK_FOLDER,
    check_replaceable,
    claimed_folder,
    read_json,
    replacing_checkpoint,
)
from ..engines.processes import is_first
from ..files.replacing import remove
from ..files.writing import write_text
from .recipe import Recipe

if TYPE_CHECKING:
    from ..network.model import SrlModel

STATE_FOLDER = "training_state"
MAY_CHANGE_ON_RESUME = {
    "output_dir", "resume", "overwrite", "save_steps", "logging_steps", "report_to", "max_steps",
    "epochs", "data_dir", "train_file", "validation_file", "license", "push_to_hub", "hub_private",
    "teacher_text", "corpus", "new_roles", "document_ids", "loader_processes",
    "teacher_sentences", "translations", "lessons_dir", "step_mode",
}  # fmt: skip


class RunFolder:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.path = Path(recipe.output_dir)
        self.state = self.path / STATE_FOLDER
        self.lessons = Path(recipe.lessons_dir or self.state / "teacher")
        self.settings_file = self.state / "run.json"
        self.checkpoint_file = self.state / "checkpoint.safetensors"

    def claimed(self) -> AbstractContextManager[Any]:
        """Keeps other runs out. A run's first process holds the claim for all of them."""
        return claimed_folder(self.path) if is_first() else nullcontext()

    def check_usable(self) -> None:
        """Refuse a folder with something in it, unless asked to resume or overwrite."""
        recipe = self.recipe
        if recipe.resume and recipe.overwrite:
            raise ValueError("give --resume or --overwrite, not both")
        teachers = [*recipe.teacher, recipe.vector_teacher]
        sources = [("init_from", recipe.init_from), *(("the teacher", t) for t in teachers)]
        for key, source in sources:
            if source and Path(source).resolve() == self.path.resolve():
                raise ValueError(f"output_dir would replace {key}; choose another folder")
        if self.state.exists() and not self._state_is_ours():
            raise ValueError(
                f"{self.state} is no run's; move it away, or choose another --output_dir"
            )
        if not any(path.name != WORK_FOLDER for path in self.path.glob("*")):
            return
        if is_first() and (recipe.overwrite or (recipe.resume and self.state.exists())):
            # A file in the way is refused now, and not hours later at the first save.
            check_replaceable(self.path, [*SAVED_FILES, SCORES_FILE])
        if recipe.overwrite:
            return
        if not self.state.exists():
            raise ValueError(
                f"{self.path} is not empty and holds no run to resume; "
                "choose another --output_dir, or pass --overwrite"
            )
        if not recipe.resume:
            raise ValueError(
                f"{self.path} already holds a run; pass --resume to go on with it, "
                "--overwrite to start again, or another --output_dir"
            )

    def _state_is_ours(self) -> bool:
        """A run writes its settings first, so a folder with other files but none is no run's."""
        names = {path.name for path in self.state.glob("*")} - {"run.json.parts", "scratch"}
        return self.state.is_dir() and (not names or self.settings_file.name in names)

    def check_same_run(self, facts: dict[str, Any]) -> None:
        """Refuse to resume with other settings, data or number of processes."""
        if self.recipe.resume and self.checkpoint_file.exists():
            before, now = read_json(self.settings_file), self.recipe.flat() | facts
            keys = (before.keys() & now.keys()) - MAY_CHANGE_ON_RESUME
            if changed := sorted(key for key in keys if before[key] != now[key]):
                raise ValueError(
                    f"cannot resume {self.path} with other {', '.join(changed)}; restore what "
                    f"{self.settings_file} lists, or start again with --overwrite"
                )

    def begin(self, facts: dict[str, Any]) -> None:
        if self.recipe.overwrite:
            for path in list(self.state.glob("*")):
                if path != self.settings_file:
                    remove(path)
        with write_text(self.settings_file) as stream:
            json.dump(self.recipe.flat() | facts, stream, indent=1)

    def save_model(
        self, model: "SrlModel", card: str | None = None, scores: Any = None, weights: Any = None
    ) -> None:
        """`weights` stand in for the model's own."""
        with replacing_checkpoint(self.path) as draft:
            model.write_files(draft, card, state_dict=weights)
            if scores is not None:
                (draft / SCORES_FILE).write_text(json.dumps(scores, indent=1))
