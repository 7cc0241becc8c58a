"""The spaCy component, `nlp.add_pipe("srl")`."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import minibatch

from ..loading import load
from ..modeling.record import Record

DEFAULTS = {
    "model": None,
    "fast": False,
    "device": None,
    "verbs_only": False,
    "threshold": None,
    "prefix": "srl",
}


@Language.factory("srl", default_config=DEFAULTS, assigns=["doc.spans"])
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    fast: bool,
    device: str | int | None,
    verbs_only: bool,
    threshold: float | None,
    prefix: str,
) -> "SrlComponent":
    options = {"verbs_only": verbs_only, "threshold": threshold}
    return SrlComponent(load(model, fast=fast, device=device), prefix, options)


class SrlComponent:
    """Stores each frame in `doc.spans["srl_N"]`, where N is its predicate's token index."""

    def __init__(self, pipeline: Any, prefix: str, options: dict[str, Any]) -> None:
        self.pipeline, self.prefix, self.options = pipeline, prefix, options

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            sentences = [tokens for doc in docs for tokens in _sentences(doc)]
            inputs = [{"words": [token.text for token in tokens]} for tokens in sentences]
            labelled = self.pipeline(inputs, **self.options)
            for doc in docs:
                for key in list(doc.spans):
                    if key.removeprefix(f"{self.prefix}_").isdecimal() and not key.isdecimal():
                        del doc.spans[key]
            for tokens, (record,) in zip(sentences, labelled, strict=True):
                for frame in record["frames"]:
                    self._store(frame, tokens)
            yield from docs

    def _store(self, frame: Record, tokens: list[Token]) -> None:
        predicate, arguments = tokens[frame["predicate"]], frame["arguments"]
        doc, key = predicate.doc, f"{self.prefix}_{predicate.i}"
        spans = [
            Span(doc, tokens[a["word_start"]].i, tokens[a["word_end"] - 1].i + 1, label=a["role"])
            for a in arguments
        ]
        attrs = {name: frame[name] for name in ("lemma", "sense", "pos", "score")}
        attrs.update(predicate=predicate.i, scores=[argument["score"] for argument in arguments])
        doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)


def _sentences(doc: Doc) -> list[list[Token]]:
    """Each sentence's tokens, less white space. Unset boundaries are guessed, not stored."""
    known = doc.has_annotation("SENT_START")
    starts = [token.is_sent_start for token in doc] if known else Sentencizer().predict([doc])[0]
    sentences: list[list[Token]] = [[]]
    for token, starts_sentence in zip(doc, starts, strict=True):
        if starts_sentence:
            sentences.append([])
        if not token.is_space:
            sentences[-1].append(token)
    return [tokens for tokens in sentences if tokens]
