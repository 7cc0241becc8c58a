"""Which words of a document are quoted, and who speaks them."""

from collections.abc import Iterator, Sequence

from ..structure.clauses import Clauses
from ..structure.sentence import Sentence
from ..structure.subjects import Referent, Referents, agent_of, stated_subject
from ..word_classes.governors import GOVERNORS
from ..word_classes.naming import PERSONAL_PRONOUNS
from .names import DocumentNames
from .turns import spoken_words

OPENING_MARKS = frozenset("\u201c \u2018 \u00ab \u201e ``".split())
CLOSING_MARKS = frozenset("\u201d \u00bb ''".split())
UNCLEAR_MARKS = frozenset("\" ' \u2019".split())
SINGLE_MARKS = frozenset("' \u2018 \u2019".split())
MARKS = OPENING_MARKS | CLOSING_MARKS | UNCLEAR_MARKS
LONGEST_QUOTATION = 15
"""A quotation that stays open for more sentences than this is taken to lack its closing mark."""
SPEAKER_REACH = 2
"""How many sentences back a quotation without a speaker of its own looks for one."""

Speakers = dict[Sentence, Referents]
"""For each sentence, the speaker of each quoted word."""
Quotation = dict[int, range]
"""Its words in each sentence that it reaches, by the sentence's number."""


def quoted_words(document: Sequence[Clauses], names: DocumentNames) -> Speakers:
    quoted: list[Referents] = [{} for _ in document]
    quotations = list(_quotations([clauses.sentence for clauses in document]))
    for quotation in quotations:
        for number, words in quotation.items():
            quoted[number].update(dict.fromkeys(words))
    last_speaker, last_end = None, -1
    for quotation in quotations:
        start, end = min(quotation), max(quotation)
        speaker = _speaker(document[start], quoted[start]) or _speaker(document[end], quoted[end])
        for number in range(start, max(-1, start - SPEAKER_REACH - 1), -1):
            speaker = speaker or _speaker(document[number], quoted[number])
            speaker = speaker or (last_speaker if number == last_end else None)
            speaker = speaker or _subject_in_view(document[number], quoted[number], names)
        for number, words in quotation.items():
            quoted[number].update(dict.fromkeys(words, speaker))
        last_speaker, last_end = speaker, end
    speakers = {clauses.sentence: own for clauses, own in zip(document, quoted, strict=True)}
    for sentence, words, speaker in spoken_words(list(speakers), names):
        own = speakers[sentence]
        own.update((word, own.get(word) or speaker) for word in words)
    return speakers


def _quotations(sentences: Sequence[Sentence]) -> Iterator[Quotation]:
    """Find each outermost quotation. One that is never closed ends with its first sentence.

    A speech of several paragraphs has an opening mark in each, but a closing mark only in the last.
    """
    opened: Quotation = {}
    first, is_single = 0, False
    for number, sentence in enumerate(sentences):
        if opened and number - first > LONGEST_QUOTATION:
            yield {first: opened[first]}
            opened = {}
        size = len(sentence.words)
        if opened:
            opened[number] = range(size)
        for index, word in enumerate(() if MARKS.isdisjoint(sentence.words) else sentence.words):
            if word not in MARKS or (opened and (word in SINGLE_MARKS) != is_single):
                continue
            if _opens(sentence, index):
                if opened and index == 0:
                    yield {n: words for n, words in opened.items() if n < number}
                if not opened or index == 0:
                    opened = {number: range(index, size)}
                    first, is_single = number, word in SINGLE_MARKS
            elif opened and sentence.tags[index] != "POS":
                yield opened | {number: range(opened[number].start, index)}
                opened = {}
    if opened:
        yield {first: opened[first]}


def _opens(sentence: Sentence, index: int) -> bool:
    word = sentence.words[index]
    if word not in UNCLEAR_MARKS or word == "\u2019":
        return word in OPENING_MARKS
    if not 0 < index < len(sentence.words) - 1:
        return index == 0
    before, mark, after = sentence.places[index - 1 : index + 2]
    touches_before, touches_after = before[1] == mark[0], mark[1] == after[0]
    return touches_after if touches_before != touches_after else sentence.tags[index] == "``"


def _speaker(clauses: Clauses, quoted: Referents) -> Referent | None:
    """Find the speaker of a sentence's quoted words.

    This is the agent of an unquoted verb that governs them, or else of any verb of saying.
    """
    reporter = None
    for clause in [clauses.by_word[own.clause] for own in clauses.predications]:
        agent = clause.is_verbal and clause.word not in quoted and agent_of(clause)
        if agent and agent.head not in quoted:
            said = clause.filler("ARG1")
            if said and said.head in quoted and clauses.at(said.head).is_finite:
                return agent
            if (kind := GOVERNORS.get(clause.lemma)) and kind.reports:
                reporter = reporter or agent
    return reporter


def _subject_in_view(clauses: Clauses, quoted: Referents, names: DocumentNames) -> Referent | None:
    """The sentence's subject if it is a person, who then speaks in `Lee was angry. "I quit."`

    A body speaks only the quotations in its own sentence.
    """
    sentence = clauses.sentence
    types = ("person", "organization") if quoted else ("person",)
    for root in sentence.children[-1]:
        subject = None if root in quoted else stated_subject(clauses.at(root))
        if subject:
            start, end = subject.pieces[0]
            own = (span for span in names.spans[sentence] if start <= span.start < end)
            is_pronoun = sentence.lowered[subject.head] in PERSONAL_PRONOUNS
            if is_pronoun or any(span.name.type in types for span in own):
                return subject
    return None
