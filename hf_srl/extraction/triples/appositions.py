"""The triples of nouns that stand side by side, as in "Ada Byron, a mathematician"."""

from collections.abc import Iterator
from itertools import chain, product

from ...languages.english.names import OFFICES, TITLES
from ..stances.stance import Stances
from ..stances.standing import Standing
from ..structure.sentence import Sentence
from ..structure.subjects import OUTSIDE_A_NOUN_PHRASE, Referent
from ..structure.tree import PUNCTUATION_TAGS
from ..word_classes.naming import DAYS_AND_MONTHS
from .arguments import SpanTree
from .statement import Statement, mention
from .words import is_address, is_name, is_one_name


def appositions(sentence: Sentence, stances: Stances) -> Iterator[Statement]:
    for named, described in chain(_set_off(sentence), _titles(sentence)):
        first, second = sorted([named.head, described.head])
        standing, score = _standing(sentence, stances, first), _score(sentence, first, second)
        for who, what in product(SpanTree(named).phrases(), SpanTree(described).phrases()):
            copula = "are" if sentence.tags[who.head] == "NNS" else "is"
            # "Is a spokesman for | Ofcom" is the edge that a graph needs.
            links = [link[:2] for link in what.links if is_name(sentence, link.phrase.head)]
            for relation, thing in [((), what), *links]:
                subject, object = mention(sentence, who), mention(sentence, thing, in_full=False)
                yield Statement(subject, relation, object, standing, second, score, copula)


def _set_off(sentence: Sentence) -> Iterator[tuple[Referent, Referent]]:
    """Pair each phrase with its description. If just one of them is a name, it comes first."""
    for second, first in enumerate(sentence.parents):
        if sentence.relations[second] != "appos" or not 0 <= first < second:
            continue
        later = sentence.extent(second)
        if first < later[0] and _is_description(sentence, first, second, later[0]):
            earlier = sentence.extent(first, OUTSIDE_A_NOUN_PHRASE)[0], later[0]
            pair = Referent(sentence, [earlier], first), Referent(sentence, [later], second)
            is_reversed = is_name(sentence, second) and not is_name(sentence, first)
            yield (pair[1], pair[0]) if is_reversed else pair


def _titles(sentence: Sentence) -> Iterator[tuple[Referent, Referent]]:
    """Pair names with titles, as in "the historian Ann Lee". A bare "Mr" describes nothing."""
    for name in sentence.record.get("names") or ():
        start, end = name["word_start"], name["word_end"]
        noun = start - 1
        if name["type"] != "person" or noun < 0 or sentence.tags[noun] not in ("NN", "NNP"):
            continue
        head = sentence.top(start, end)
        top = noun if sentence.parents[head] == noun else head
        if sentence.parents[noun] not in range(start, end) and top != noun:
            continue
        first = sentence.extent(top, OUTSIDE_A_NOUN_PHRASE)[0]
        is_office = sentence.lowered[noun] in OFFICES and first < noun
        is_calling = sentence.tags[noun] == "NN" and sentence.lowered[noun] not in TITLES
        if (is_office or is_calling) and sentence.relations[head] != "appos":
            yield (
                Referent(sentence, [(start, end)], head),
                Referent(sentence, [(first, start)], noun),
            )


def _is_description(sentence: Sentence, first: int, second: int, start: int) -> bool:
    """Whether an `appos` is a description, and not an address, date, list or bracketed remark."""
    if not all(
        sentence.tags[n].startswith("NN") and sentence.lowered[n] not in DAYS_AND_MONTHS
        for n in (first, second)
    ):
        return False
    if is_address(sentence, first, second) or is_one_name(sentence, first, second):
        return False
    has_article = sentence.tags[start] in ("DT", "PRP$")
    if sentence.lower(start - 1) == "(":
        is_acronym = sentence.words[start].isupper() and sentence.lower(start + 1) == ")"
        return has_article or (is_acronym and is_name(sentence, first))
    is_set_off = sentence.tags[start - 1] in PUNCTUATION_TAGS
    if sentence.lower(start - 1) in (":", ";") or (not is_set_off and is_name(sentence, first)):
        return False
    if sentence.name_at(first) and sentence.name_at(second):
        return has_article
    return has_article or is_name(sentence, first) or is_name(sentence, second)


def _standing(sentence: Sentence, stances: Stances, word: int) -> Standing:
    """An apposition keeps its clause's speaker, but not its negation or mood."""
    standings = (stances.standings[n] for n in sentence.upwards(word) if n in stances.standings)
    return next(standings, Standing()).aside()


def _score(sentence: Sentence, first: int, second: int) -> float | None:
    """The best score among the arguments that hold both nouns."""
    scores = (
        span.get("score")
        for frame in sentence.frames.values()
        for span in frame["arguments"]
        if span["word_start"] <= first and second < span["word_end"]
    )
    return max((score for score in scores if score is not None), default=None)
