"""A stand-in for AllenNLP's SRL predictor, with the same methods and output."""

import json
import logging
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Self

from ...corpora.layouts.bio import tags_of
from ...files.replacing import StrPath
from ...labelling.labeller import Labeller
from ...languages.english.function_words import ALWAYS_MODAL, SOMETIMES_MODAL, SUBJECT_PRONOUNS
from ...languages.language import OtherLanguage
from ...loading import load
from ...record.types import Argument, Record
from ...text.spelling import normal_form

PUBLIC_ARCHIVE = re.compile(
    r"(structured-prediction-srl(-bert)?|bert-base-srl|srl-model)[.-]\d{4}\.\d\d\.\d\d\.tar\.gz"
)

logger = logging.getLogger(__name__)


@cache
def say_what_is_loaded() -> None:
    logger.warning(
        "hf_srl's bundled model is loaded in place of AllenNLP's, so single labels will differ"
    )


class Model:
    """Stands in for `predictor._model`, which programs use to move the model between devices."""

    def __init__(self, name: StrPath | None, device: Any) -> None:
        self.name = name
        self.to(device)

    def to(self, device: Any) -> Self:
        self.pipeline = load(self.name, fast=True, device=device)
        return self

    def cuda(self, device: Any = 0) -> Self:
        return self.to(device or 0)

    def cpu(self) -> Self:
        return self.to("cpu")

    def eval(self) -> Self:
        return self


class Predictor:
    """This stands in for AllenNLP's SRL predictor, and labels on the fast path.

    As in AllenNLP, each input is one sentence, and each verb, auxiliary and modal is a predicate.
    A result is a dictionary of the sentence's `words` and its `verbs`. Each of those has the
    `verb`, a bracketed `description`, and BIO `tags` for the words.
    """

    def __init__(self, model: Model) -> None:
        self._model = model

    @classmethod
    def from_path(
        cls,
        archive_path: StrPath | None = None,
        predictor_name: str | None = None,
        cuda_device: int = -1,
        dataset_reader_to_load: str = "validation",
        frozen: bool = True,
        import_plugins: bool = True,
        overrides: Any = "",
        language: str | None = None,
    ) -> Self:
        """Load a predictor.

        Args:
            archive_path: An hf_srl checkpoint, as `hf_srl.load` takes it. The default, and the
                name or address of any public SRL archive of AllenNLP, loads the bundled model.
            predictor_name: This is accepted and ignored.
            cuda_device: The number of the GPU to use, or -1 for the processor.
            dataset_reader_to_load: This is accepted and ignored.
            frozen: This is accepted and ignored.
            import_plugins: This is accepted and ignored.
            overrides: Changes to AllenNLP's configuration, which are ignored with a warning.
            language: This is accepted and ignored.

        Returns:
            The predictor.

        Raises:
            OSError: The checkpoint cannot be found.
            ValueError: The path names any other AllenNLP archive, or the checkpoint is damaged.
        """
        name = os.path.basename(archive_path or "").partition("?")[0]
        if PUBLIC_ARCHIVE.fullmatch(name):
            say_what_is_loaded()
            archive_path = None
        elif name.endswith((".tar.gz", ".tgz")):
            raise ValueError(
                f"{name} is none of AllenNLP's public SRL models, and its own archives cannot "
                "be loaded; call Predictor.from_path() for the bundled model, or pass an hf_srl "
                "checkpoint"
            )
        if overrides not in (None, "", "{}", {}):
            logger.warning("overrides change AllenNLP's configuration, so they have no effect here")
        return cls(Model(archive_path, cuda_device))

    def predict(self, sentence: str) -> dict[str, Any]:
        """Label a text as one sentence.

        Args:
            sentence: The text. If an English model finds that it is not English, it gets a warning
                and no verbs.

        Returns:
            The sentence's `words` and `verbs`.

        Raises:
            ValueError: The sentence is past the limit of its length.
        """
        return self.predict_json({"sentence": sentence})

    def predict_tokenized(self, tokenized_sentence: list[str]) -> dict[str, Any]:
        """Label a sentence that is already split into words.

        Args:
            tokenized_sentence: The words, which are kept as they are.

        Returns:
            The sentence's `words` and `verbs`.

        Raises:
            ValueError: The sentence is past the limit of its length.
        """
        return self._label([{"words": tokenized_sentence}])[0]

    def predict_json(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Label one input, as `predict` does.

        Args:
            inputs: A dictionary that has the text under `sentence`.

        Returns:
            The sentence's `words` and `verbs`.
        """
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Label several inputs together, which is quicker than labelling them one by one.

        Args:
            inputs: Dictionaries that each have a text under `sentence`.

        Returns:
            The `words` and `verbs` of each input, in order.
        """
        labeller = self._labeller()
        return self._label([self._input(labeller, given["sentence"]) for given in inputs])

    def load_line(self, line: str) -> dict[str, Any]:
        """Parse a line of a JSONL file.

        Args:
            line: The text of one JSON object.

        Returns:
            An input for `predict_json`.
        """
        return json.loads(line)

    def dump_line(self, outputs: Mapping[str, Any]) -> str:
        """Format a result for a JSONL file.

        Args:
            outputs: The result for one sentence.

        Returns:
            One line of JSON, with its line end.
        """
        return json.dumps(outputs) + "\n"

    @staticmethod
    def make_srl_string(words: list[str], tags: list[str]) -> str:
        """Describe one frame in AllenNLP's brackets.

        Args:
            words: The words of the sentence.
            tags: One BIO tag for each word.

        Returns:
            A text such as `[ARG0: Mina] [V: slept] .`

        Raises:
            ValueError: There are not as many tags as words.
        """
        parts: list[str] = []
        for word, tag in zip(words, tags, strict=True):
            if tag.startswith("I-") and parts and parts[-1].startswith(f"[{tag[2:]}: "):
                parts[-1] = f"{parts[-1][:-1]} {word}]"
            else:
                parts.append(word if tag == "O" else f"[{tag[2:]}: {word}]")
        return " ".join(parts)

    def _labeller(self, check_language: bool = True) -> Labeller:
        engine = self._model.pipeline.engine
        # A model that never learnt parts of speech cannot filter by them.
        return Labeller(
            engine, verbs_only=engine.settings.predicts_pos, check_language=check_language
        )

    def _input(self, labeller: Labeller, text: str) -> dict[str, Any]:
        """The text's words as one sentence."""
        predicates: list[int] | None
        try:
            sentences, predicates = labeller.host.sentences({"text": text}), None
        except OtherLanguage:
            message = "this is not English, so it gets no verbs; predict_tokenized labels any words"
            warnings.warn(message, stacklevel=2)
            sentences, predicates = self._labeller(check_language=False).host.sentences(text), []
        return {
            "words": [w for s in sentences for w in s.record["words"]],
            "predicates": predicates,
        }

    def _label(self, inputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [
            {
                "verbs": [] if given.get("predicates") == [] else self._verbs(record),
                "words": record["words"],
            }
            for given, (record,) in zip(inputs, self._labeller()(inputs), strict=True)
        ]

    def _verbs(self, record: Record) -> list[dict[str, Any]]:
        words = record["words"]
        arguments: dict[int, list[Argument]] = {index: [] for index in _modals(record)}
        verbs = (frame for frame in record["frames"] if frame["pos"] not in ("noun", "adjective"))
        arguments |= {frame["predicate"]: frame["arguments"] for frame in verbs}
        entries = []
        for index, spans in sorted(arguments.items()):
            tags = tags_of((s for s in spans if s["role"] not in ("V", "C-V")), len(words))
            tags[index] = "B-V"
            description = self.make_srl_string(words, tags)
            entries.append({"verb": words[index], "description": description, "tags": tags})
        return entries


class SemanticRoleLabelerPredictor(Predictor):
    """This is `Predictor` under the name that AllenNLP's models give it."""


def _modals(record: Record) -> list[int]:
    """Find the modals, since AllenNLP gives each an entry though PropBank gives it no frame."""
    words = [normal_form(word) for word in record["words"]]
    spans = (span for frame in record["frames"] for span in frame["arguments"])
    marked = {span["word_start"] for span in spans if span["role"] in ("ARGM-MOD", "AM-MOD")}
    marked |= {n + 1 for n, word in enumerate(words) if word in SUBJECT_PRONOUNS}
    return [
        n
        for n, w in enumerate(words)
        if w in ALWAYS_MODAL or (w in SOMETIMES_MODAL and n in marked)
    ]
