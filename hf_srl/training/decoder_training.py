"""What a run leaves to its decoder. Most decoders need nothing but this default."""

from collections.abc import Callable, Sequence
from pathlib import Path

from accelerate import Accelerator

from ..corpora.heads import argument_heads
from ..labelling.settings import SrlSettings
from ..network.model import SrlModel
from ..record.places import placing_errors
from ..record.types import Record
from .data.loading import TrainingData
from .recipe import Recipe
from .run_folder import RunFolder
from .validation import Validation, argument_scores

SideRun = Callable[[str, list[Record]], Path]
"""Trains a model like the run's, under this name and on these sentences. Gives its folder."""


class DecoderTraining:
    """Its methods stand in the order in which a run calls them."""

    can_rehearse = True
    """Whether it can learn from a model's frames, which come without gold syntax."""
    scores_start = True
    """Whether the checkpoint that a run starts from may be kept, if no step improves on it."""

    def __init__(self, settings: SrlSettings) -> None:
        self.settings = settings

    def settings_from(self, train: Sequence[Record]) -> dict[str, object]:
        """The model's settings that the decoder takes from the data, or fixes itself."""
        return {}

    def check_successor(self, successor: "DecoderTraining") -> None:
        """Refuse a decoder that cannot start from this one's checkpoint."""

    def check(self, recipe: Recipe, data: TrainingData, model: SrlModel) -> None:
        """Refuse a recipe or data that the decoder cannot learn from."""
        if not model.decoder.needs_heads:
            return
        if data.examples:
            raise ValueError(
                "PropBank's examples have no syntax; head_syntax needs --example_passes 0"
            )
        for number, record in enumerate(data.train, start=1):
            if record["frames"]:
                with placing_errors(record, f"training sentence {number}"):
                    argument_heads(record)

    def validate(
        self, accelerator: Accelerator, model: SrlModel, gold: Sequence[Record]
    ) -> Validation:
        return argument_scores(accelerator, model, gold)

    def after_steps(
        self, data: TrainingData, folder: RunFolder, accelerator: Accelerator, side_run: SideRun
    ) -> None:
        """Complete the model that the gradient steps left in `folder`. Every process calls this."""

    def limits(self) -> list[str]:
        """What the model's card says that the decoder cannot do."""
        return []
