"""The spaCy component, `nlp.add_pipe("srl")`."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe, Sentencizer
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import minibatch

from ..labelling.host import SplitDocument
from ..labelling.inputs import Unlabelled
from ..labelling.labeller import Labeller
from ..loading import load
from ..record.types import Frame

Sentences = list[tuple[list[Token], Unlabelled]]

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
    """Make the spaCy component. spaCy calls this for `nlp.add_pipe("srl", config={...})`.

    The component stores each frame as a span group in `doc.spans["srl_N"]`, where N is the index
    of the predicate's token. `doc._.srl_frames` lists the same groups, even after `Doc.from_docs`.

    Args:
        nlp: The spaCy pipeline, which spaCy passes itself.
        name: The component's name, which spaCy passes itself.
        model: The model, as `hf_srl.load` takes it. The default is the bundled model.
        fast: Whether to use the fast path, which is off by default.
        device: The device to run on. The default is a GPU if there is one.
        verbs_only: Whether to leave out noun and adjective predicates, which is off by default.
        threshold: The least score that an argument needs, as in `SrlModel.predict`.
        prefix: What replaces `srl` in the names of the span groups and of `doc._.srl_frames`.

    Returns:
        The component.

    Raises:
        OSError: The model cannot be found.
        ValueError: The checkpoint is damaged or is no SRL model.
    """
    options = {"verbs_only": verbs_only, "threshold": threshold}
    return SrlComponent(load(model, fast=fast, device=device), name, prefix, options)


class SrlComponent(Pipe):
    """Stores each frame in `doc.spans["srl_N"]`, where N is its predicate's token index.

    `Doc.from_docs` drops a group's `attrs`, and merges groups that have the same key. So each frame
    is also stored on its predicate's token, from which `doc._.srl_frames` rebuilds the groups.
    """

    hide_labels = True  # Otherwise the pipeline's meta would list it with no labels.

    def __init__(self, pipeline: Any, name: str, prefix: str, options: dict[str, Any]) -> None:
        self.pipeline, self.name, self.prefix, self.options = pipeline, name, prefix, options
        add_extensions(prefix)

    def __call__(self, doc: Doc) -> Doc:
        labeller = self._labeller()
        self._label(labeller, [(doc, _prepared(labeller, doc))])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        """A document that cannot be labelled goes to the error handler, and is left out."""
        labeller = self._labeller()
        for docs in minibatch(stream, batch_size):
            ready: list[tuple[Doc, Sentences]] = []
            for doc in docs:
                try:
                    ready.append((doc, _prepared(labeller, doc)))
                except ValueError as error:
                    yield from self._label(labeller, ready)
                    ready = []
                    self.get_error_handler()(self.name, self, [doc], error)
            yield from self._label(labeller, ready)

    def _labeller(self) -> Labeller:
        add_extensions(self.prefix)  # A spawned process starts without them.
        return Labeller(self.pipeline.engine, pronouns=False, **self.options)

    def _label(self, labeller: Labeller, ready: list[tuple[Doc, Sentences]]) -> list[Doc]:
        documents = [
            SplitDocument([sentence for _, sentence in sentences]) for _, sentences in ready
        ]
        extension = f"{self.prefix}_frame"
        for (doc, sentences), labelled in zip(ready, labeller.label(documents), strict=True):
            for key in list(doc.spans):
                if key.removeprefix(f"{self.prefix}_").isdecimal() and not key.isdecimal():
                    del doc.spans[key]
            for key in list(doc.user_data):
                if isinstance(key, tuple) and key[:2] == ("._.", extension):
                    del doc.user_data[key]
            for (tokens, _), record in zip(sentences, labelled.records, strict=True):
                for frame in record["frames"]:
                    tokens[frame["predicate"]]._.set(extension, _relative(frame, tokens))
            doc.spans.update({group.name: group for group in _groups(doc, self.prefix)})
        return [doc for doc, _ in ready]


def add_extensions(prefix: str) -> None:
    Token.set_extension(f"{prefix}_frame", default=None, force=True)
    Doc.set_extension(f"{prefix}_frames", getter=partial(_groups, prefix=prefix), force=True)


def _relative(frame: Frame, tokens: list[Token]) -> dict[str, object]:
    """The frame with spans counted from its predicate, so they stay right in a joined document."""
    origin = tokens[frame["predicate"]].i
    spans = [
        [a["role"], tokens[a["word_start"]].i - origin, tokens[a["word_end"] - 1].i + 1 - origin]
        for a in frame["arguments"]
    ]
    scores = [argument["score"] for argument in frame["arguments"]]
    return {
        **{k: frame[k] for k in ("lemma", "sense", "pos", "score")},
        "scores": scores,
        "spans": spans,
    }


def _groups(doc: Doc, prefix: str) -> list[SpanGroup]:
    groups = []
    stored: dict = doc.user_data  # Reading through `token._` would put a default on every token.
    for token in doc:
        if frame := stored.get(("._.", f"{prefix}_frame", token.idx, None)):
            attrs = {**frame, "predicate": token.i, "scores": list(frame["scores"])}
            spans = [
                Span(doc, token.i + start, token.i + end, label=role, kb_id=frame["sense"] or "")
                for role, start, end in attrs.pop("spans")
            ]
            groups.append(SpanGroup(doc, name=f"{prefix}_{token.i}", attrs=attrs, spans=spans))
    return groups


def _prepared(labeller: Labeller, doc: Doc) -> Sentences:
    return [
        (ts, labeller.host.sentences({"words": [t.text for t in ts]})[0]) for ts in _sentences(doc)
    ]


def _sentences(doc: Doc) -> list[list[Token]]:
    """Each sentence's tokens without white space. Guessed boundaries are not set on the `Doc`."""
    known = doc.has_annotation("SENT_START")
    starts = [token.is_sent_start for token in doc] if known else Sentencizer().predict([doc])[0]
    sentences: list[list[Token]] = [[]]
    for token, starts_sentence in zip(doc, starts, strict=True):
        if starts_sentence:
            sentences.append([])
        if not token.is_space:
            sentences[-1].append(token)
    return [tokens for tokens in sentences if tokens]
