"""A document's names, each in its fullest form."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ...languages.english.names import TITLES, FullNames, TypedName, name_key
from ..structure.sentence import Sentence
from ..word_classes.naming import DAYS_AND_MONTHS, KIN, PERSONS
from .aliases import Aliases
from .countries import country_named, usual_forms
from .spans import (
    NameSpan,
    document_spans,
    head_of,
    honorific,
    is_proper,
    opens,
    proper_span,
    trimmed,
)

TITLE_TAGS = ("NN", "JJ", "DT", "CC", "HYPH")
"""The tags of the words before a name in "the son of the painter and poet Ann Lee"."""


class DocumentNames:
    """Finds the name at a word, and gives each name the form that it is counted by.

    Attributes:
        spans: Each sentence's names that have a type, or several words, in order.
    """

    def __init__(self, sentences: Sequence[Sentence], aliases: Aliases) -> None:
        self.aliases = aliases
        self.spans = document_spans(sentences)
        self._by_word: dict[tuple[Sentence, int], NameSpan] = {}
        counts: Counter[TypedName] = Counter()
        titles: defaultdict[str, set[str]] = defaultdict(set)
        for sentence, spans in self.spans.items():
            for span in spans:
                counts[span.name] += 1
                if title := honorific(sentence, span.start):
                    titles[name_key(span.name.text)].add(title)
                for word in range(span.start, span.end):
                    self._by_word[sentence, word] = span
        people = {name_key(text) for text, type in counts if type == "person"}
        self._full_names = FullNames(counts, titles, people - _taking_part(self.spans))
        self._countries = usual_forms(counts)
        self._counted: dict[TypedName, TypedName] = {}

    def counted_as(self, name: TypedName) -> TypedName:
        if name not in self._counted:
            full = self._full_names.fullest(name.text) or name
            country = country_named(name.text) or country_named(full.text)
            if country and full.type != "person":
                full = self._countries.get(country, country)
            self._counted[name] = self.aliases.applied(full, written=name.text)
        return self._counted[name]

    def holding(self, sentence: Sentence, word: int) -> NameSpan | None:
        return self._by_word.get((sentence, word))

    def at(self, sentence: Sentence, word: int, start: int, end: int) -> NameSpan | None:
        """The name that a word is part of or is the title of, within some bounds."""
        if span := self.holding(sentence, word):
            # A longer proper name is a different thing: "the Mitchell Plan" is not Mitchell.
            is_longer = (
                span.end < end
                and sentence.parents[span.end] == word
                and sentence.relations[span.end] == "flat"
                and not self.holding(sentence, span.end)
            )
            return trimmed(sentence, span.start, span.end + 1, None) if is_longer else span
        span = self.holding(sentence, word + 1)
        if span and (
            span.name.type == "person" or (span.name.type and sentence.tags[word] == "NN")
        ):
            return span if word + 1 < end else None
        if not is_proper(sentence, word):
            return None
        for later in range(word + 1, end):
            if not is_proper(sentence, later):
                break
            if span := self.holding(sentence, later):
                return span
        span = proper_span(sentence, word, start, end)
        return span if span.name.type or not _is_term(sentence, span, word) else None


def _taking_part(spans: Mapping[Sentence, Sequence[NameSpan]]) -> set[str]:
    """The keys of the full names that are more than someone's relative.

    A relative who acts only after the surname has stood alone has no claim to that surname.
    """
    taking_part, relatives, alone = set(), set(), set()
    for sentence, own in spans.items():
        for span in own:
            key = name_key(span.name.text)
            if span.end - span.start == 1:
                alone.add(key)
            elif key not in taking_part and _is_in_passing(sentence, span):
                relatives.add(key)
            elif key not in relatives or key.rpartition(" ")[2] not in alone:
                taking_part.add(key)
    return taking_part


def _is_in_passing(sentence: Sentence, span: NameSpan) -> bool:
    """Whether a name only says who someone is, or is brought in as someone's relative."""
    before = span.start - 1
    while before > 0 and sentence.tags[before].startswith(TITLE_TAGS):
        before -= 1
    if sentence.lower(before) == "of" and sentence.lower(before - 1) in KIN:
        return True
    head = head_of(sentence, span)
    if sentence.relations[head] == "appos":
        head = sentence.parents[head]
    elif sentence.relations[head] in ("nmod", "nmod:poss"):
        following = sentence.lowered[span.end : span.end + 4]
        is_owner = following[:1] == ["'s"] and not KIN.isdisjoint(following)
        return is_owner or sentence.lowered[sentence.parents[head]] in KIN
    is_kin = sentence.lowered[head] in KIN or sentence.lower(span.start - 1) in KIN
    return is_kin and not sentence.relations[head].startswith("nsubj")


def _is_term(sentence: Sentence, span: NameSpan, head: int) -> bool:
    """Whether capitalised words are an office, a date or a defined term, and so not a name."""
    last, before = sentence.lowered[span.end - 1], span.start - 1
    if last in TITLES or sentence.lowered[head] in DAYS_AND_MONTHS:
        return True
    # At a sentence's start, the capital of "Party" in "Party A" shows nothing, but it belongs.
    is_cut = before >= 0 and sentence.parents[before] == head and opens(sentence, before)
    is_cut = is_cut and sentence.tags[before] in ("NN", "VBG")
    return is_cut or (span.end - span.start == 1 and last in PERSONS)
