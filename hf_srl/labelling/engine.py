"""What an engine is: it takes batches of arrays, and returns arrays.

One engine is the torch model itself, another runs it in ONNX Runtime, and a third keeps a GPU
busy. Each is a `Network`, put through `answering.answer`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..languages.language import PronounResolver
from ..languages.lexicon import Lexicon
from ..record.types import Constituent
from ..text.subwords import WordEncoder
from .arrays import Array
from .inputs import Limits, Unlabelled
from .options import Options
from .settings import SrlSettings


class Offers(Protocol):
    """The rolesets that a batch's words could have.

    They do not hold the lexicon, which would then travel from a worker with every chunk.
    """

    def of(self, lexicon: Lexicon, rows: Array, words: Array, classes: Array) -> Array:
        """`[predicates, rolesets, fields]`, with the fields of `offers.py` and padded with -1."""


class Batch(NamedTuple):
    inputs: dict[str, Array]
    """What `WordEncoder` makes of the sentences."""
    given: Array
    """`[sentences, words]`, true for the predicates that the caller named."""
    detecting: Array
    """`[sentences]`, true where the network is to find the predicates."""
    offers: Offers
    sentences: Sequence[Unlabelled] = ()
    """Only a decoder that takes trees gets these."""


class Frames(NamedTuple):
    """A column for each thing that is known of the predicates, which come in text order.

    Here and below, an entry whose first column is -1 only fills a fixed shape.
    """

    rows: Array
    words: Array
    logits: Array
    classes: Array
    """Indices into `PARTS_OF_SPEECH`."""
    factuality: Array
    senses: Array
    """The best roleset's place among those offered."""
    sense_scores: Array


class Spans(NamedTuple):
    """Arguments. Those of one frame come together, in text order and without overlaps."""

    frames: Array
    starts: Array
    ends: Array
    roles: Array
    scores: Array
    any_role_scores: Array
    """How likely these words are to be an argument at all, where the decoder can tell."""
    heads: Array


class NameSpans(NamedTuple):
    rows: Array
    starts: Array
    ends: Array
    types: Array


class Nearest(NamedTuple):
    """For each frame, the likeliest of all the lexicon's senses."""

    senses: Array
    scores: Array


class Windows(NamedTuple):
    """A tagger's scores for each frame's window of words, which a student model learns from."""

    frames: Array
    starts: Array
    emissions: Array


class Answers(NamedTuple):
    """All that an engine makes of a batch. What the model did not learn is None."""

    frames: Frames
    spans: Spans | None
    names: NameSpans | None
    tags: Array | None
    parents: Array | None
    relations: Array | None
    constituents: list[Constituent | None] | None = None
    """For each span, from a decoder that labels the nodes of a tree."""
    windows: Windows | None = None
    transitions: Array | None = None
    """With `windows`, when the options ask to keep the scores."""
    nearest: Nearest | None = None


class Batching(NamedTuple):
    """The sizes of the chunks and batches that suit an engine."""

    characters: int
    """Inputs are split in chunks of about this size, within which like lengths share a batch."""
    subwords: int
    sentences: int = 64
    widths: tuple[int, ...] = ()
    """If there are any, batches have fixed shapes, with so many words in each row."""


class Engine(Protocol):
    @property
    def settings(self) -> SrlSettings: ...
    @property
    def limits(self) -> Limits: ...
    @property
    def lexicon(self) -> Lexicon: ...
    @property
    def word_encoder(self) -> WordEncoder: ...
    @property
    def resolver(self) -> PronounResolver | None: ...
    @property
    def batching(self) -> Batching: ...

    def check_decoding(self, decoding: Mapping[str, Any]) -> None:
        """Refuse values that its decoder's own options cannot take."""

    def answers(self, batches: Iterable[Batch], options: Options) -> Iterator[Answers]:
        """Yield each batch's answers in order.

        An engine may read some batches ahead, and work on them while its caller is busy.
        """


class Reading(NamedTuple):
    """What the network makes of a batch of sentences, before any predicate is marked."""

    states: Any
    """These are the network's hidden states, which only its later steps read."""
    predicate_logits: Array
    """`[sentences, words]`."""
    pos_logits: Array
    """`[sentences, words, parts of speech]`."""
    parent_chances: Array | None = None
    """`[sentences, words, parents]`, if the model learnt syntax. A root is its own parent."""
    tags: Array | None = None
    """`[sentences, words]` indices into the settings' `syntax_tags`."""
    relations: Array | None = None
    """`[sentences, words]` indices into the settings' `syntax_relations`."""
    name_chances: Array | None = None
    """`[sentences, words, tags]`, with BIO tags for the settings' `name_types`."""
    factuality: Array | None = None
    """`[sentences, words]`."""


class Predicates(NamedTuple):
    """Predicates that await their arguments, each with the window of words that it sees."""

    rows: Array
    words: Array
    starts: Array
    mask: Array
    """`[predicates, window]`, false on padding."""
    candidates: Array
    """`[predicates, rolesets, 2]` sense and kind of those that could be chosen, padded with -1."""
    classes: Array
    senses: Array


class TagScores(NamedTuple):
    """A tagger's output."""

    emissions: Array
    """`[predicates, words, tags]` logits. Tag 0 is O, 2r + 1 begins role r, 2r + 2 continues it."""
    transitions: Array | None
    """A CRF's `[previous, next]` scores, or None where each word is tagged on its own."""


class Span(NamedTuple):
    """An argument, as a decoder that is no tagger gives it.

    `role` indexes the settings' `roles`, and `end` is exclusive.
    """

    start: int
    end: int
    role: int
    score: float
    constituent: Constituent | None = None


class Network(Protocol):
    """The learnt steps. Their arrays are all of the kind that the batch has."""

    @property
    def settings(self) -> SrlSettings: ...
    @property
    def limits(self) -> Limits: ...
    @property
    def lexicon(self) -> Lexicon: ...

    def read(self, inputs: Mapping[str, Array]) -> Reading: ...

    def score_senses(self, reading: Reading, rows: Array, words: Array, candidates: Array) -> Array:
        """`[predicates, rolesets]` logits, for `[predicates, rolesets, 2]` senses and kinds."""

    def nearest_rolesets(self, reading: Reading, rows: Array, words: Array) -> Nearest:
        """Only a network whose settings have a `roleset_size` is asked."""

    def find_arguments(
        self, batch: Batch, reading: Reading, predicates: Predicates, decoding: Mapping[str, Any]
    ) -> TagScores | list[list[Span]]:
        """Each predicate's tag scores, or its arguments, counted from the start of its window."""
