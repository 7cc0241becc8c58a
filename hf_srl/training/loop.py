"""The training loop."""

import logging
import math
import time
from collections.abc import Iterator
from itertools import chain, count, islice

from accelerate import Accelerator
from accelerate.utils import broadcast
from tqdm.auto import tqdm

from ..network.model import SrlModel
from .data.batches import BatchPlan, Planned
from .data.corpus import Batch, EncodedCorpus
from .data.loader import Step, loaded
from .data.loading import TrainingData
from .data.noise import Noise
from .data.shapes import Padding
from .decoders import training_for
from .low_rank import merged_weights
from .resuming import load_checkpoint, save_checkpoint
from .run_folder import RunFolder
from .schedule import rate_factor
from .stepping.step import Stepper
from .teaching.lessons import Lessons
from .teaching.vectors import VectorLessons

SECONDS_BETWEEN_SAVES = 120
"""Saves go by the clock unless `save_steps` is set, since no count of steps suits all devices."""

logger = logging.getLogger(__name__)


class TrainingRun:
    """Steps, validation and checkpoints. Every process runs the same plan, on its own batches."""

    def __init__(
        self,
        accelerator: Accelerator,
        model: SrlModel,
        data: TrainingData,
        folder: RunFolder,
        name: str = "",
        lessons: Lessons | VectorLessons | None = None,
    ) -> None:
        """`name` tells a side run apart in the logs. With `lessons`, the examples are taught."""
        self.accelerator, self.model, self.folder, self.name = accelerator, model, folder, name
        self.recipe = recipe = folder.recipe
        self.dev, self.lessons = data.dev, lessons
        self.training, self.noise = training_for(model.config), Noise(model)
        extra = data.examples if lessons is None else lessons.records()
        self.corpus = EncodedCorpus(model, chain(data.train, extra))
        self.plan = plan = BatchPlan(self.corpus.sizes(), len(data.train), recipe)
        self.batches_per_step = accelerator.num_processes * recipe.gradient_accumulation_steps
        planned = sum(len(plan.epoch(n)) for n in range(1 if recipe.max_steps else recipe.epochs))
        steps = math.ceil(planned / self.batches_per_step)
        self.total_steps = recipe.max_steps or steps
        epoch_steps = steps if recipe.max_steps else math.ceil(steps / recipe.epochs)
        self.eval_steps = recipe.eval_steps or epoch_steps
        model.to(accelerator.device)
        self.stepper = Stepper(accelerator, model, recipe)
        self.progress = load_checkpoint(folder, self.stepper)
        broadcast([weight.detach() for weight in model.parameters()])

    def run(self) -> None:
        recipe, progress, accelerator = self.recipe, self.progress, self.accelerator
        if progress.step:
            logger.info("Resuming after step %d", progress.step)
        elif self.dev and recipe.init_from and self.training.scores_start:
            self._keep_if_best()  # Then no model is kept that scores below its start.
        hidden = None if accelerator.is_main_process else True
        bar = tqdm(total=self.total_steps, initial=progress.step, unit="step", disable=hidden)
        steps = self.steps()
        reported = saved = time.monotonic()
        while progress.step < self.total_steps and progress.decays < max(1, recipe.max_decays):
            next(steps)
            bar.update()
            validating = progress.step == self.total_steps or progress.step % self.eval_steps == 0
            saving = validating or self._is_save_due(saved)
            if saving:
                self._check_loss()
            if progress.step == self.total_steps or progress.step % recipe.logging_steps == 0:
                self._report_loss(reported)
                reported = time.monotonic()
            if validating:
                reported -= time.monotonic()  # The pace of steps leaves validation out.
                self._keep_if_best()
                reported += time.monotonic()
            if saving:
                if accelerator.is_main_process:
                    save_checkpoint(self.folder, self.stepper, progress)
                saved = time.monotonic()
        bar.close()
        accelerator.wait_for_everyone()

    def steps(self) -> Iterator[None]:
        """Take the next step each time that it is asked."""
        recipe, progress = self.recipe, self.progress
        self.model.train()
        for batches in loaded(
            self._planned(), self.batch, recipe.loader_processes, self.accelerator.device
        ):
            factor = rate_factor(progress, self.total_steps, recipe)
            self.stepper(batches, self._seed(progress.step), factor)
            progress.step += 1
            yield

    def batch(self, planned: Planned) -> Batch:
        """Make a batch, perhaps in a loader process. Only plain steps go without a fixed shape."""
        shape = Padding() if self.stepper.mode == "plain" else planned.shape
        batch = self.corpus.batch(planned.numbers, shape)
        self.noise(batch)
        if self.lessons is not None:
            numbers = [number - self.plan.corpus_size for number in planned.numbers]
            batch |= self.lessons.targets(numbers, batch)
        return batch

    def _planned(self) -> Iterator[Step]:
        """This process's share of each step that is still to come."""
        first, accelerator = self.progress.step, self.accelerator
        batches = islice(self.plan, first * self.batches_per_step, None)
        for step in count(first):
            shared = list(islice(batches, self.batches_per_step))
            own = shared[accelerator.process_index :: accelerator.num_processes]
            yield self._seed(step) + 1, own

    def _seed(self, step: int) -> int:
        """Seeding every step makes a resumed run draw the same noise as an unbroken one."""
        return hash((self.recipe.seed, step, self.accelerator.process_index))

    def _is_save_due(self, saved: float) -> bool:
        if self.recipe.save_steps:
            return self.progress.step % self.recipe.save_steps == 0
        return time.monotonic() - saved > SECONDS_BETWEEN_SAVES

    def _check_loss(self) -> None:
        """Stop before broken weights are saved. A scaler skips the steps that overflow."""
        loss = self.stepper.total_loss.item()
        if not math.isfinite(loss) and self.accelerator.scaler is None:
            raise ValueError(
                f"the loss is {loss} by step {self.progress.step}; lower the learning rates"
            )

    def _report_loss(self, since: float) -> None:
        self._check_loss()
        pace, loss = (time.monotonic() - since) / self.stepper.steps, self.stepper.mean_loss()
        self._report(f"loss {loss:.4f}, {1000 * pace:.0f} ms a step", {"train/loss": loss})

    def _keep_if_best(self) -> None:
        progress, accelerator, keep = self.progress, self.accelerator, True
        if self.dev:
            self.model.eval()
            with accelerator.autocast():
                f1, summary, figures = self.training.validate(accelerator, self.model, self.dev)
            self.model.train()
            keep = progress.record(f1, self.recipe)
            self._report(
                f"{summary}; best {progress.best_f1:.2f} at step {progress.best_step}",
                {f"dev/{key}": value for key, value in figures.items()},
            )
        if keep and accelerator.is_main_process:
            self.folder.save_model(self.model, weights=merged_weights(self.model))

    def _report(self, message: str, values: dict[str, float]) -> None:
        values["train/learning_rate"] = max(g["lr"] for g in self.stepper.optimizer.param_groups)
        named = {f"{self.name} {key}".lstrip(): value for key, value in values.items()}
        self.accelerator.log(named, step=self.progress.step)
        step = f"{self.name} step {self.progress.step}/{self.total_steps}"
        logger.info("%s: %s", step.lstrip(), message)
