"""What a sentence in another language says by its frames and names alone."""

from collections.abc import Iterator

from ..languages.english.names import TypedName
from ..record.records import in_text_order, sense_stem
from ..record.roles import base_role, normalize_role
from ..record.types import Frame
from .naming.names import DocumentNames
from .structure.roles import Filler, Predication
from .structure.sentence import Sentence
from .structure.subjects import Referent


def plain_predications(sentence: Sentence) -> Iterator[Predication]:
    """Each frame but an auxiliary's, with the pieces of its arguments joined."""
    for frame in in_text_order(sentence.record):
        if frame.get("pos") != "auxiliary":
            is_verbal = frame.get("pos") not in ("noun", "adjective")
            yield Predication(frame, _fillers(sentence, frame), frame["predicate"], is_verbal)


def _fillers(sentence: Sentence, frame: Frame) -> list[Filler]:
    roles = [normalize_role(span["role"]) for span in frame["arguments"]]
    fillers: list[Filler] = []
    for role, span in zip(roles, frame["arguments"], strict=True):
        piece = span["word_start"], span["word_end"]
        base = base_role(role)
        earlier = [filler for filler in fillers if filler.role == base]
        if role.startswith("C-") and earlier:
            earlier[-1].pieces.append(piece)
        elif not (role.startswith("R-") and base in roles):
            head = span.get("head")
            fillers.append(Filler(base, [piece], sentence.top(*piece) if head is None else head))
    return fillers


def english_lemma(frame: Frame) -> str | None:
    """Senses are English rolesets in every language."""
    stem = sense_stem(frame.get("sense"))
    return stem and stem.replace("_", " ")


def is_negated(predication: Predication) -> bool:
    return any(filler.role == "ARGM-NEG" for filler in predication.fillers)


def names_given(phrase: Referent, names: DocumentNames) -> list[TypedName]:
    """The names that the model found at a phrase's head, and at the words listed with it."""
    sentence, pieces, head = phrase
    listed = sentence.dependents(head, "conj")
    found = []
    for word in (head, *(n for n in listed if n < pieces[-1][1])):
        # A title heads the name that it goes with.
        parts = sentence.dependents(word, "flat", "appos")
        spans = filter(None, (names.holding(sentence, n) for n in (word, *parts)))
        if span := next(spans, None):
            found.append(names.counted_as(span.name))
    return found
