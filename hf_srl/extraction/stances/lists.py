"""Which sentences are items of a list, and which line leads into it."""

import re
from collections.abc import Container, Iterable, Iterator

from ...languages.english.dictionary import dictionary
from ...record.records import sense_stem
from ...record.types import Argument, Frame, Record
from ...text.layout import LIST_MARKER
from ..structure.clauses import Clauses
from ..structure.sentence import Sentence
from ..structure.tree import PUNCTUATION_TAGS
from .lead_ins import lead_in_of
from .stance import LeadIn

VERB_LIKE_TAGS = ("NN", "NNP", "JJ", "VB", "VBG", "VBP")
"""The tags that a bare verb gets where the model takes its item for a noun phrase."""
ROMAN = re.compile(r"[ivx]+")
UNMARKED = ""
"""The style of a sentence without a marker, as are the items of a web page's list."""


def with_lead_ins(sentences: Iterable[Sentence]) -> Iterator[tuple[Clauses, LeadIn | None]]:
    """Each sentence's clauses, with the lead-in of the list that it is an item of."""
    by_style: dict[str, LeadIn | None] = {}
    opened: LeadIn | None = None
    previous: Sentence | None = None
    for sentence in sentences:
        is_first = previous is not None and previous.words[-1:] == [":"]
        style = _marker_style(sentence, by_style, is_first)
        if is_first and (opened or style not in by_style):
            by_style[style] = opened
        elif (
            previous
            and by_style
            and style == UNMARKED
            and not _goes_on(previous, sentence, by_style)
        ):
            by_style.clear()
        lead = by_style.get(style)
        clauses = Clauses(_with_opening_verb(sentence) if lead and lead.needs_verb else sentence)
        yield clauses, lead
        opened = lead_in_of(clauses, lead) if sentence.words[-1:] == [":"] else None
        previous = sentence


def _marker_style(sentence: Sentence, known: Container[str], is_first: bool) -> str:
    """The style of an item's marker, by which an outer list is recognised after an inner one."""
    marker = LIST_MARKER.match(sentence.text)
    if not marker:
        return UNMARKED
    label = marker[0].strip(" ().")
    if ROMAN.fullmatch(label.lower()) and (is_first or len(label) > 1 or "a" not in known):
        return "i"
    return re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", re.sub(r"\d+", "1", label)))


def _goes_on(previous: Sentence, sentence: Sentence, known: dict[str, LeadIn | None]) -> bool:
    """Whether a sentence without a marker is still in the list."""
    if lead := known.get(UNMARKED):
        is_fragment = (
            lead.needs_verb and sentence.words[-1:] != ["."] and previous.words[-1:] != ["."]
        )
        return sentence.tags[:1] in (["VB"], ["VBG"]) or (
            is_fragment and sentence.text[:1].islower()
        )
    return previous.adjoins(sentence) and previous.words[-1] == "."


def _with_opening_verb(sentence: Sentence) -> Sentence:
    """Reparse an item so that its first word is a verb.

    The model takes "share keys" for a noun phrase, but after "You must not:" it cannot be one.
    """
    marker = LIST_MARKER.match(sentence.text)
    places = enumerate(sentence.places)
    verb = next((n for n, (start, _) in places if start >= (marker.end() if marker else 0)), None)
    if (
        verb is None
        or sentence.tags[verb] not in VERB_LIKE_TAGS
        or not sentence.words[verb].isalpha()
    ):
        return sentence
    roots = sentence.children[-1]
    frame = sentence.frames.get(verb)
    if verb in roots and frame and frame.get("pos", "noun") in ("verb", None):
        return sentence
    if any(root != verb and _is_sentence_of_its_own(sentence, root, verb) for root in roots):
        return sentence
    tags, parents, relations = list(sentence.tags), list(sentence.parents), list(sentence.relations)
    for root in roots:
        parents[root], relations[root] = verb, "conj" if tags[root][0] == "V" else "obj"
    tags[verb], parents[verb], relations[verb] = "VB", -1, "root"
    frames = {**sentence.frames, verb: _opening_frame(sentence, verb)}
    record: Record = {**sentence.record, "tags": tags, "heads": parents, "relations": relations}
    return Sentence({**record, "frames": list(frames.values())})


def _is_sentence_of_its_own(sentence: Sentence, root: int, first: int) -> bool:
    is_finite = (
        sentence.tags[root] in ("VBZ", "VBD") or sentence.child(root, "aux", "cop") is not None
    )
    return is_finite or (sentence.tags[root] == "VB" and sentence.tags[first] == "JJ")


def _opening_frame(sentence: Sentence, verb: int) -> Frame:
    frame = sentence.frames.get(verb) or Frame(predicate=verb, arguments=[])
    if frame.get("pos") == "verb":
        return frame
    end = len(sentence.words)
    while end > verb + 1 and sentence.tags[end - 1] in (*PUNCTUATION_TAGS, "CC"):
        end -= 1
    arguments: list[Argument] = [{"role": "V", "word_start": verb, "word_end": verb + 1}]
    if end > verb + 1 and sentence.tags[verb + 1] not in ("IN", "TO", "RB", "CC", ","):
        arguments.append({"role": "ARG1", "word_start": verb + 1, "word_end": end})
    lemma = sentence.lowered[verb]
    if lemma.endswith("ing"):
        lemma = sense_stem(frame.get("sense")) or dictionary().get(lemma) or lemma
    return {**frame, "lemma": lemma, "pos": "verb", "arguments": arguments}
