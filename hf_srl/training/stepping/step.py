"""A step: from its batches to new weights."""

import logging
from contextlib import nullcontext

import torch
from accelerate import Accelerator

from ...network.model import SrlModel
from ..data.corpus import Batch
from ..recipe import Recipe
from ..schedule import make_optimizer
from .cpu import QuickLayers
from .objective import batch_loss
from .replaying import Replayer, on_device

FALLBACK = "A step could not be recorded as a CUDA graph (%s), so steps run plainly and slower"

logger = logging.getLogger(__name__)


def step_mode(recipe: Recipe, model: SrlModel, device: torch.device) -> str:
    """Settle `auto`, and refuse a mode that this model or device cannot take."""
    if recipe.step_mode == "auto":
        return "replayed" if model.is_tagger and device.type == "cuda" else "plain"
    if recipe.step_mode == "replayed" and not model.is_tagger:
        raise ValueError("step_mode replayed needs the decoder bio or bio_crf")
    if recipe.step_mode == "replayed" and device.type != "cuda":
        raise ValueError("step_mode replayed needs a CUDA GPU")
    return recipe.step_mode


def _gradient_buffer(model: SrlModel) -> torch.Tensor:
    """It never moves, so a replayed step can add to it, and processes exchange it at once."""
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    # Each starts at a multiple of 64 numbers, since fused kernels are slower off that grid.
    rooms = [-(-parameter.numel() // 64) * 64 for parameter in trained]
    gradients = trained[0].new_zeros(sum(rooms))
    for parameter, room in zip(trained, gradients.split(rooms), strict=True):
        parameter.grad = room[: parameter.numel()].view_as(parameter)
    return gradients


class Stepper:
    """Only `mean_loss` waits for the device, so the host makes batches while the device works."""

    def __init__(self, accelerator: Accelerator, model: SrlModel, recipe: Recipe) -> None:
        self.accelerator, self.recipe, self.device = accelerator, recipe, accelerator.device
        self.model, self.optimizer = model, accelerator.prepare(make_optimizer(model, recipe))
        self.gradients = _gradient_buffer(model)
        self.total_loss, self.steps = torch.zeros((), device=self.device), 0
        self.mode = step_mode(recipe, model, self.device)
        self.replayer = Replayer(self.device) if self.mode == "replayed" else None

    def __call__(self, batches: list[Batch], seed: int, rate_factor: float) -> None:
        if not self._replayed(batches, seed):
            torch.manual_seed(seed)
            for batch in batches:
                self._learn(on_device(batch, self.device))
        if (processes := self.accelerator.num_processes) > 1:
            torch.distributed.all_reduce(self.gradients.div_(processes))
        self.accelerator.unscale_gradients(self.optimizer)
        if self.recipe.max_grad_norm:
            norm = torch.dot(self.gradients, self.gradients).sqrt()
            self.gradients.mul_((self.recipe.max_grad_norm / (norm + 1e-6)).clamp(max=1))
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * rate_factor
        self.optimizer.step()
        self.gradients.zero_()
        self.steps += 1

    def mean_loss(self) -> float:
        """Of the steps since this was last asked."""
        mean, self.steps = self.total_loss.item() / self.steps, 0
        self.total_loss.zero_()
        return mean

    def _replayed(self, batches: list[Batch], seed: int) -> bool:
        """Whether the batches were learnt. After a failure the graphs go, and so does its work."""
        if self.replayer is None:
            return False
        loss_before = self.total_loss.clone()
        torch.manual_seed(seed)
        try:
            for batch in batches:
                self.replayer(self._learn, batch)
            return True
        except RuntimeError as error:
            logger.warning(FALLBACK, str(error).strip().partition("\n")[0])
        self.replayer = None
        self.gradients.zero_()
        self.total_loss.copy_(loss_before)
        torch.cuda.empty_cache()
        return False

    def _learn(self, batch: Batch) -> None:
        with (
            self.accelerator.autocast(),
            QuickLayers() if self.device.type == "cpu" else nullcontext(),
        ):
            loss = batch_loss(self.model, batch) / self.recipe.gradient_accumulation_steps
        self.accelerator.backward(loss)
        self.total_loss += loss.detach()
