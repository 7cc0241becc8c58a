"""Where a sentence's names begin and end."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...languages.english.names import (
    BODIES,
    COMPANY_FORMS,
    HONORIFICS,
    TITLES,
    TypedName,
    name_key,
)
from ..structure.sentence import Sentence, is_foreign
from ..structure.tree import PUNCTUATION_TAGS, SUBJECTS
from ..word_classes.naming import APOSTROPHES, LANDMARKS

NEVER_OWNED = (".", ",", "VBD", "VBZ", "MD")


class NameSpan(NamedTuple):
    """One occurrence of a name, without its article, titles and possessive ending."""

    start: int
    end: int
    name: TypedName


def document_spans(sentences: Sequence[Sentence]) -> dict[Sentence, list[NameSpan]]:
    """Each sentence's names. One such as "Hadley's" is the same in "Hadley's profits"."""
    found = {sentence: _name_spans(sentence) for sentence in sentences}
    names = (span.name for spans in found.values() for span in spans)
    if whole := {name.text[:-2]: name for name in names if name_key(name.text[-2:]) == "'s"}:
        for sentence, spans in found.items():
            for number, (start, end, name) in enumerate(spans):
                if name.text in whole and name.type != "person" and sentence.lower(end) == "'s":
                    spans[number] = NameSpan(start, end, whole[name.text])
    return found


def _name_spans(sentence: Sentence) -> list[NameSpan]:
    """The record's names, with the edges that a model often misses put right."""
    names = sentence.record.get("names")
    if is_foreign(sentence.record):
        bounds = [(name["word_start"], name["word_end"], name["type"]) for name in names or ()]
        return [
            NameSpan(a, b, TypedName(sentence.text_of([(a, b)]), type)) for a, b, type in bounds
        ]
    if names is None:
        return _guessed_spans(sentence)
    spans: list[NameSpan] = []
    for name in names:
        start, end = name["word_start"], name["word_end"]
        type: str | None = name["type"]
        # The model may split "Bank of England" into a body and a place, so they are rejoined.
        if spans and spans[-1].end == start and sentence.lowered[start - 1] == "of":
            start, _, (_, type) = spans.pop()
        while _ends_a_body(sentence, end):
            end, type = end + 1, "organization"
        if type != "person":
            start = _start_of_body(sentence, start, end)
        while spans and spans[-1].end > start:
            earlier = spans.pop()
            start, end = min(start, earlier.start), max(end, earlier.end)
        span = trimmed(sentence, start, end, type)
        is_title = type == "person" and span.name.text.lower().rstrip(".") in TITLES
        is_common_noun = span.name.text.islower() and not sentence.text.islower()
        if honorific(sentence, span.start) or not (is_title or is_common_noun):
            spans.append(span)
    return spans


def _guessed_spans(sentence: Sentence) -> list[NameSpan]:
    """Guess the names of a record that has none. Each run of several proper nouns is one."""
    spans, start = [], 0
    for is_proper, run in groupby(sentence.tags, lambda tag: tag.startswith("NNP")):
        end = start + len(list(run))
        if is_proper and end - start > 1 and sentence.lowered[end - 1] not in TITLES:
            spans.append(trimmed(sentence, start, end, None))
        start = end
    return spans


def _ends_a_body(sentence: Sentence, word: int) -> bool:
    """Whether the word after a name makes it a body's, as in "Norvik Holdings"."""
    lower = sentence.lower(word).rstrip(".")
    is_ending = lower in COMPANY_FORMS or lower in BODIES
    return is_ending and sentence.words[word][:1].isupper() and sentence.parents[word - 1] == word


def _start_of_body(sentence: Sentence, start: int, end: int) -> int:
    """A name that opens with a word such as "Office" has lost the words that say which."""
    if sentence.lowered[start] not in BODIES and sentence.lowered[start] not in LANDMARKS:
        return start
    if end - start > 1:
        is_modifier = sentence.relations[start - 1] in ("amod", "compound")
        return start - (start > 0 and is_modifier and is_capitalised(sentence, start - 1))
    first = start - (sentence.lower(start - 1) in APOSTROPHES)
    while first > 0 and is_capitalised(sentence, first - 1):
        start = first = first - 1
    return start


def proper_span(sentence: Sentence, word: int, start: int, end: int) -> NameSpan:
    """The capitalised words around a proper noun that has no type, within some bounds."""
    first, after = word, word + 1
    while after < end and is_proper(sentence, after):
        after += 1
    while first > start and is_capitalised(sentence, first - 1):
        first -= 1
    first = before_hyphens(sentence, first, start)
    return trimmed(sentence, first, after_number(sentence, after), None)


def trimmed(sentence: Sentence, start: int, end: int, type: str | None) -> NameSpan:
    while end - start > 1 and (
        sentence.tags[end - 1] == "POS" or sentence.lowered[end - 1] in ",-"
    ):
        end -= 1
    end += _ends_in_apostrophe(sentence, end)
    if end - start > 1 and sentence.words[start] in ("the", "The") and type != "place":
        start += 1
    while (
        end - start > 1 and sentence.words[start].islower() and sentence.tags[start] in ("DT", "JJ")
    ):
        start += 1
    if type in ("person", None):
        titles = [n for n in range(start, end - 1) if sentence.lowered[n].rstrip(".") in TITLES]
        if titles and (type or sentence.lowered[end - 1] not in TITLES):
            start = titles[-1] + 1
            start += sentence.lowered[start] == "." and end - start > 1
    type = "person" if honorific(sentence, start) else type
    return NameSpan(start, end, TypedName(sentence.text_of([(start, end)]), type))


def _ends_in_apostrophe(sentence: Sentence, end: int) -> bool:
    """Whether the "'s" after a name is part of it, since it neither owns nor stands for "is"."""
    if sentence.lower(end) != "'s":
        return False
    following = end + 1
    if following == len(sentence.words) or sentence.tags[following] in NEVER_OWNED:
        return True
    if sentence.tags[end] == "POS":
        owner = sentence.parents[end]
        return sentence.relations[owner] in (*SUBJECTS, "obj", "obl")
    # A passive takes no object, so "Hadley's closed two shops" is active.
    return sentence.relations[end] == "aux:pass" and sentence.child(following, "obj") is not None


def head_of(sentence: Sentence, span: NameSpan) -> int:
    """The word that joins a name to its sentence, which may be its title."""
    head = sentence.top(span.start, span.end)
    return sentence.parents[head] if sentence.relations[head] == "flat" else head


def honorific(sentence: Sentence, start: int) -> str | None:
    title = sentence.lower(start - 1).rstrip(".")
    return title if title in HONORIFICS else None


def is_capitalised(sentence: Sentence, word: int) -> bool:
    """Whether a word has a capital for another reason than opening a sentence."""
    if not sentence.words[word][:1].isupper():
        return False
    tag = sentence.tags[word]
    return tag.startswith("NNP") or (tag.startswith(("NN", "JJ")) and not opens(sentence, word))


def opens(sentence: Sentence, word: int) -> bool:
    """Whether any word would have a capital here."""
    return (
        word == 0 or sentence.tags[word - 1] in PUNCTUATION_TAGS or sentence.tags[word - 1] == "LS"
    )


def is_proper(sentence: Sentence, word: int) -> bool:
    text, tag = sentence.words[word], sentence.tags[word]
    if tag.startswith("NNP"):
        return text != "and"
    return tag.startswith("NN") and text.isupper() and len(text) > 1 and not sentence.text.isupper()


def before_hyphens(sentence: Sentence, word: int, first: int) -> int:
    """The first token of a word such as "rights-holder", which is split at its hyphens."""
    while word - 2 >= first and is_hyphen(sentence, word - 1):
        word -= 2
    return word


def is_hyphen(sentence: Sentence, word: int) -> bool:
    """Whether a token joins the two beside it, as a dash does not."""
    is_inner = 0 < word < len(sentence.words) - 1
    return (
        is_inner
        and sentence.words[word] == "-"
        and sentence.tags[word] != ":"
        and (" " not in sentence.text_of([(word - 1, word + 2)]) or sentence.tags[word] == "HYPH")
    )


def after_number(sentence: Sentence, end: int) -> int:
    """The end of a name with its number, as in "Apollo 11" and "COX-2"."""
    number = end + (sentence.lower(end) == "-")
    is_own = (
        number < len(sentence.words)
        and sentence.relations[number] == "nummod"
        and sentence.parents[number] < end
    )
    return number + 1 if is_own else end
