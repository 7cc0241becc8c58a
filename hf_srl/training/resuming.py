"""The state from which a stopped run goes on."""

import json
from dataclasses import asdict

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from ..checkpoints.folder import naming_damage
from ..files.replacing import replacing
from .run_folder import RunFolder
from .schedule import Progress
from .stepping.step import Stepper


def save_checkpoint(folder: RunFolder, stepper: Stepper, progress: Progress) -> None:
    """One file: trained weights and their moments, with the progress as its metadata."""
    model, optimizer, scaler = stepper.model, stepper.optimizer, stepper.accelerator.scaler
    tensors = {f"weight/{n}": p.detach() for n, p in model.named_parameters() if p.requires_grad}
    for index, moments in optimizer.state_dict()["state"].items():
        tensors.update({f"{index}/{name}": value for name, value in moments.items()})
    metadata = {
        "progress": json.dumps(asdict(progress)),
        "scaler": json.dumps(scaler and scaler.state_dict()),
    }
    with replacing(folder.checkpoint_file) as draft:
        save_file(tensors, draft, metadata)


def load_checkpoint(folder: RunFolder, stepper: Stepper) -> Progress:
    """Restore the last checkpoint, if the run is resuming and has one."""
    if not folder.recipe.resume or not folder.checkpoint_file.exists():
        return Progress()
    model, optimizer, scaler = stepper.model, stepper.optimizer, stepper.accelerator.scaler
    moments: dict[int, dict[str, torch.Tensor]] = {}
    path = folder.checkpoint_file
    with naming_damage(path), safe_open(path, "pt") as file, torch.no_grad():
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
