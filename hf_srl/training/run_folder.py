"""A run's output folder: the best model at its top, and the state to resume from inside.

Everything is written aside and then renamed, so a kill leaves the last whole version.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from .recipe import Recipe
from .schedule import Progress

STATE_FOLDER = "training_state"
MAY_CHANGE_ON_RESUME = {
    "output_dir", "resume", "overwrite", "save_steps", "logging_steps", "report_to", "max_steps",
    "epochs", "data_dir", "train_file", "validation_file", "license", "push_to_hub", "hub_private",
    "teacher_text",
}  # fmt: skip


class RunFolder:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.path = Path(recipe.output_dir)
        self.state = self.path / STATE_FOLDER
        self.settings_file = self.state / "run.json"
        self.checkpoint_file = self.state / "checkpoint.safetensors"
        self.scratch = self.state / "scratch"

    def check_usable(self) -> None:
        """Refuse a folder with something in it, unless asked to resume or overwrite."""
        recipe = self.recipe
        if recipe.resume and recipe.overwrite:
            raise ValueError("give --resume or --overwrite, not both")
        for key, source in (("init_from", recipe.init_from), ("the teacher", recipe.teacher)):
            if source and Path(source).resolve() == self.path.resolve():
                raise ValueError(f"output_dir would replace {key}; choose another folder")
        if self.path.exists() and not self.path.is_dir():
            raise ValueError(f"output_dir {self.path} is a file; give a folder")
        if recipe.overwrite or not self.path.exists() or not any(self.path.iterdir()):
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

    def check_same_run(self, facts: dict[str, Any]) -> None:
        """Refuse to resume with other settings, data or number of processes."""
        if self.recipe.resume and self.checkpoint_file.exists():
            before, now = json.loads(self.settings_file.read_bytes()), self._settings(facts)
            keys = (before.keys() & now.keys()) - MAY_CHANGE_ON_RESUME
            if changed := sorted(key for key in keys if before[key] != now[key]):
                raise ValueError(
                    f"cannot resume {self.path} with other {', '.join(changed)}; restore what "
                    f"{self.settings_file} lists, or start again with --overwrite"
                )

    def begin(self, facts: dict[str, Any]) -> None:
        if self.recipe.overwrite and self.state.exists():
            shutil.rmtree(self.state)
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True)
        (self.scratch / self.settings_file.name).write_text(
            json.dumps(self._settings(facts), indent=1)
        )
        self._promote(self.state)

    def _settings(self, facts: dict[str, Any]) -> dict[str, Any]:
        return {**self.recipe.flat(), **facts}

    def _promote(self, folder: Path) -> None:
        # The config goes last: until it is there, the folder does not pass for a model.
        for file in sorted(self.scratch.iterdir(), key=lambda file: file.name == "config.json"):
            file.replace(folder / file.name)

    def save_model(self, model: Any) -> None:
        model.save_pretrained(self.scratch)
        self._promote(self.path)

    def save_checkpoint(
        self, model: Any, optimizer: torch.optim.Optimizer, scaler: Any, progress: Progress
    ) -> None:
        """One file: trained weights and their moments, with the progress as its metadata."""
        tensors = {
            f"weight/{n}": p.detach() for n, p in model.named_parameters() if p.requires_grad
        }
        for index, moments in optimizer.state_dict()["state"].items():
            tensors.update({f"{index}/{name}": value for name, value in moments.items()})
        metadata = {
            "progress": json.dumps(asdict(progress)),
            "scaler": json.dumps(scaler and scaler.state_dict()),
        }
        save_file(tensors, self.scratch / self.checkpoint_file.name, metadata)
        self._promote(self.state)

    def load_checkpoint(
        self, model: Any, optimizer: torch.optim.Optimizer, scaler: Any
    ) -> Progress:
        """Restore the last checkpoint, if the run is resuming and has one."""
        if not self.recipe.resume or not self.checkpoint_file.exists():
            return Progress()
        moments: dict[int, dict[str, torch.Tensor]] = {}
        with safe_open(self.checkpoint_file, "pt") as file, torch.no_grad():
            for key in file.keys():  # noqa: SIM118
                owner, _, name = key.partition("/")
                if owner == "weight":
                    model.get_parameter(name).copy_(file.get_tensor(key))
                else:
                    moments.setdefault(int(owner), {})[name] = file.get_tensor(key).clone()
            metadata = file.metadata()
        optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})
        if scaler and (saved := json.loads(metadata["scaler"])):
            scaler.load_state_dict(saved)
        return Progress(**json.loads(metadata["progress"]))
