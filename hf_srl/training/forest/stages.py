"""How a forest model trains: with its parser in one run, or, for maxent, after it."""

from collections.abc import Sequence

from accelerate import Accelerator
from accelerate.utils import gather_object

from ...corpora.layouts.parse_bits import gold_tree
from ...evaluation.counts import Counts
from ...evaluation.evaluate_model import check_words
from ...loading import load_model
from ...network.forest.decoder import forest_settings
from ...network.forest.parser import phrases_of
from ...network.model import SrlModel
from ...record.types import Record
from ..data.loading import TrainingData
from ..decoder_training import DecoderTraining, SideRun
from ..recipe import Recipe
from ..run_folder import RunFolder
from ..validation import Validation
from .folds import fit_classifier, split_folds
from .parsing import bracket_counts, parsed


class ForestTraining(DecoderTraining):
    """The gradient steps train a parser too, so every sentence needs its gold tree."""

    can_rehearse = False

    def settings_from(self, train: Sequence[Record]) -> dict[str, object]:
        """The parser's labels, with the known ones first."""
        trees = [gold_tree(record, f"training sentence {n}") for n, record in enumerate(train, 1)]
        chains = {chain for tree in trees for chain in phrases_of(tree).values()}
        tags = {tag for tree in trees for tag in tree.tags()}
        known_chains, known_tags = self.settings.phrase_labels, self.settings.word_tags
        return {
            "phrase_labels": [*known_chains, *sorted(chains.difference(known_chains))],
            "word_tags": [*known_tags, *sorted(tags.difference(known_tags))],
        }

    def check(self, recipe: Recipe, data: TrainingData, model: SrlModel) -> None:
        forest_settings(model.config)
        if model.config.predicate_aware:
            raise ValueError("predicate_aware is for the five span decoders, and not for a forest")
        if not (recipe.prior_variance and 0 < recipe.remote_share <= 1):
            raise ValueError(
                "prior_variance must be above 0, and remote_share above 0 and at most 1"
            )
        for name, records in (("training", data.train), ("validation", data.dev)):
            for number, record in enumerate(records, start=1):
                check_words(record, f"{name} sentence {number}", model.limits)
                gold_tree(record, f"{name} sentence {number}")

    def limits(self) -> list[str]:
        return ["An argument that is no constituent of the parse forest is never found."]


class MaxentTraining(ForestTraining):
    """The gradient steps train only the parser, so they are judged by its brackets."""

    scores_start = False

    def settings_from(self, train: Sequence[Record]) -> dict[str, object]:
        """The classifier needs no layers for each predicate, and every run fits it afresh."""
        return {
            **super().settings_from(train),
            "predicate_layers": 0,
            "predicate_modulation": False,
            "roleset_features": 0,
            "num_features": 0,
            "num_feature_weights": 0,
        }

    def check_successor(self, successor: DecoderTraining) -> None:
        if not isinstance(successor, MaxentTraining):
            raise ValueError(
                "a maxent forest has no predicate layers for another model to start from"
            )

    def check(self, recipe: Recipe, data: TrainingData, model: SrlModel) -> None:
        if not 2 <= recipe.parser_folds <= len(data.train):
            raise ValueError("parser_folds must be at least 2, and at most the number of sentences")
        super().check(recipe, data, model)

    def validate(
        self, accelerator: Accelerator, model: SrlModel, gold: Sequence[Record]
    ) -> Validation:
        share = parsed(model, gold[accelerator.process_index :: accelerator.num_processes])
        counts = gather_object([bracket_counts(parse.gold, parse.chart) for parse in share])
        f1 = Counts.total(counts).f1
        summary = f"dev bracket F1 {f1:.2f}, {len(counts)} sentences"
        return Validation(f1, summary, {"bracket_f1": f1})

    def after_steps(
        self, data: TrainingData, folder: RunFolder, accelerator: Accelerator, side_run: SideRun
    ) -> None:
        splits = split_folds(data.train, folder.recipe.parser_folds)
        folds = [
            (side_run(f"fold-{number}", part), held_out)
            for number, (part, held_out) in enumerate(splits, start=1)
        ]
        if accelerator.is_main_process:
            model = load_model(folder.path)
            fit_classifier(model, folds, folder.recipe, accelerator.device)
            folder.save_model(model)
