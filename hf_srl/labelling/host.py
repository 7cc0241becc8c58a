"""The stages that run on the host, before and after the engine. Workers can run them too."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from itertools import islice
from typing import Any, NamedTuple

from ..languages.choosing import language_for
from ..languages.language import OtherLanguage
from ..record.types import Record
from .collector import collector_paused
from .encoding import BatchEncoder, plan_batches
from .engine import Answers, Batch, Engine
from .inputs import Splitting, Unlabelled, prepare
from .options import Options
from .records import RecordBuilder
from .settings import SrlSettings


class SplitDocument(NamedTuple):
    """One input, split."""

    sentences: list[Unlabelled]
    problems: Sequence[Exception] = ()
    """Why the input, or some of its sentences, were left out."""
    notes: Sequence[str] = ()
    """These are warnings about the sentences that were kept."""


class LabelledDocument(NamedTuple):
    """One input's records, with its document's problems and notes."""

    records: list[Record]
    problems: Sequence[Exception] = ()
    notes: Sequence[str] = ()


class Chunk(NamedTuple):
    """Documents whose batches are with the engine."""

    documents: Sequence[SplitDocument]
    batches: list[list[int]]
    """Each batch's sentences, counted through the documents."""


class Host:
    def __init__(self, engine: Engine, options: Options) -> None:
        # The settings are copied, since a worker would need torch to read a model's config.
        own = {f.name: getattr(engine.settings, f.name) for f in fields(SrlSettings)}
        self.settings, self.options = SrlSettings(**own), replace(options, is_wanted=None)
        self.language = language_for(self.settings.language)
        self.limits, self.lexicon, self.encoder = engine.limits, engine.lexicon, engine.word_encoder
        self.batching, self.resolver = (
            engine.batching,
            engine.resolver if options.pronouns else None,
        )
        if options.batch_size is not None:
            self.batching = self.batching._replace(sentences=options.batch_size)
        takes_trees = self.limits.trees is not None
        self.batch_of = BatchEncoder(self.encoder, self.lexicon, self.settings, takes_trees)
        self.builder = RecordBuilder(self.settings, self.lexicon, self.options)

    def sentences(
        self,
        item: Any,
        on_overlong: Callable[[ValueError], None] | None = None,
        warn: Callable[[str], None] = warnings.warn,
        on_other_language: Callable[[OtherLanguage], None] | None = None,
    ) -> list[Unlabelled]:
        """Split one input, or raise `TypeError` or `ValueError`."""
        checks = self.options.check_language and self.settings.language is not None
        splitting = Splitting(
            self.language, self._is_word, warn, on_overlong, checks, on_other_language
        )
        sentences = prepare(item, self.limits, splitting)
        if not self.settings.detects_predicates and any(
            sentence.predicates is None and sentence.record["words"] for sentence in sentences
        ):
            raise ValueError(
                "this model was trained without the predicate loss, so it cannot find "
                'predicates; pass {"words": [...], "predicates": [...]}'
            )
        return sentences

    def _is_word(self, word: str) -> bool:
        """Whether the lexicon has this word, or the backbone reads it as one subword."""
        if any(word.lower() in forms for forms in self.lexicon.forms.values()):
            return True
        return self.encoder.lengths([[word]]) == [1]

    def split(self, item: Any) -> SplitDocument:
        """Split one input. What is wrong with it is kept in the document, and never raised."""
        problems: list[Exception] = []
        notes: list[str] = []
        on_overlong = problems.append if self.options.on_error == "skip" else None
        try:
            sentences = self.sentences(item, on_overlong, notes.append, problems.append)
            return SplitDocument(sentences, problems, notes)
        except (TypeError, ValueError) as error:
            return SplitDocument([], [*problems, error], notes)

    def is_fatal(self, problem: Exception) -> bool:
        return self.options.on_error == "raise" and not isinstance(problem, OtherLanguage)

    @collector_paused()
    def begin(self, items: Sequence[Any]) -> tuple[Chunk, list[Batch]]:
        """Split and encode a chunk of inputs, which are the two stages before the engine."""
        return self.encode(list(map(self.split, items)))

    def encode(self, documents: Sequence[SplitDocument]) -> tuple[Chunk, list[Batch]]:
        sentences = [sentence for document in documents for sentence in document.sentences]
        todo = [
            number
            for number, sentence in enumerate(sentences)
            if sentence.record["words"] and (self.builder.word_keys or sentence.predicates != [])
        ]
        words = [sentences[number].record["words"] for number in todo]
        chunk, batches = Chunk(documents, []), []
        for indices, shape in plan_batches(words, self.encoder, self.batching):
            chunk.batches.append([todo[index] for index in indices])
            own = [sentences[number] for number in chunk.batches[-1]]
            batches.append(self.batch_of(own, shape))
        return chunk, batches

    @collector_paused()
    def finish(self, chunk: Chunk, answers: Sequence[Answers]) -> list[LabelledDocument]:
        sentences = [sentence for document in chunk.documents for sentence in document.sentences]
        built: dict[int, Record] = {}
        for numbers, answer in zip(chunk.batches, answers, strict=True):
            own = self.builder([sentences[number] for number in numbers], answer)
            built.update(zip(numbers, own, strict=True))
        records = (built.get(n) or self.builder.bare(s) for n, s in enumerate(sentences))
        documents = [
            LabelledDocument(list(islice(records, len(own))), problems, notes)
            for own, problems, notes in chunk.documents
        ]
        for document in documents:
            self.language.finish_document(document.records, self.resolver)
        return documents
