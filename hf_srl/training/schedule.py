"""The optimizer, its rate at each step, and how far a run has come."""

from dataclasses import dataclass

import torch

from ..checkpoints.differences import BACKBONE
from ..network.model import SrlModel
from .recipe import Recipe

BETAS = 0.9, 0.98
UNROTATED_SHARE = 0.2
"""SOAP takes higher rates than Adam, but gives a backbone's biases and norms Adam's own steps."""


@dataclass
class Progress:
    """All that a run needs to resume, besides weights and moments."""

    step: int = 0
    best_f1: float = -1.0
    best_step: int = 0
    stale_validations: int = 0
    decays: int = 0

    def record(self, f1: float, recipe: Recipe) -> bool:
        """Note a validation, and say whether this model is now the one to keep."""
        improved = f1 > self.best_f1
        self.stale_validations = 0 if improved else self.stale_validations + 1
        if recipe.schedule == "plateau" and self.stale_validations >= recipe.patience:
            self.stale_validations, self.decays = 0, self.decays + 1
        if f1 < self.best_f1:
            return False
        self.best_f1, self.best_step = f1, self.step
        return True


def rate_factor(progress: Progress, total_steps: int, recipe: Recipe) -> float:
    """The share of the full learning rate for the next step."""
    warmup = recipe.warmup_steps
    if warmup is None:
        warmup = round(recipe.warmup_ratio * total_steps)
    if progress.step < warmup:
        return (progress.step + 1) / warmup
    if recipe.schedule == "plateau":
        return recipe.decay_factor**progress.decays
    return (total_steps - progress.step) / max(1, total_steps - warmup)


def make_optimizer(model: SrlModel, recipe: Recipe) -> torch.optim.Optimizer:
    """Each group keeps its full rate under `peak`; vectors are not decayed."""
    weights: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            pretrained = name.startswith(BACKBONE)
            rate = recipe.backbone_learning_rate if pretrained else recipe.learning_rate
            if recipe.optimizer == "soap" and pretrained and parameter.ndim == 1:
                rate *= UNROTATED_SHARE
            decay = recipe.weight_decay if parameter.ndim > 1 else 0.0
            weights.setdefault((rate, decay), []).append(parameter)
    groups = [
        {"params": parameters, "peak": rate, "weight_decay": decay}
        for (rate, decay), parameters in weights.items()
    ]
    if recipe.optimizer == "adamw":
        fused = model.device.type in ("cpu", "cuda")
        return torch.optim.AdamW(groups, betas=BETAS, eps=recipe.adam_epsilon, fused=fused)
    try:
        from .soap import Soap
    except ImportError:
        raise ValueError('soap needs its extra: pip install ".[soap]" in the clone') from None
    return Soap(groups, BETAS, recipe.adam_epsilon)
