"""Pairs the items of lists in their order, where a sentence says "respectively"."""

from collections.abc import Iterable, Iterator

from ..structure.sentence import Sentence
from ..word_classes.triples import IN_ORDER
from .statement import Statement
from .words import words_of


def paired(sentence: Sentence, statements: Iterable[Statement]) -> Iterator[Statement]:
    """Leave out the statements that join one list's first item to another's second."""
    scopes = {_scope(sentence, n) for n, word in enumerate(sentence.lowered) if word == IN_ORDER}
    lists = _lists(sentence) if scopes else []
    for statement in statements:
        if not lists or _keeps_order(statement, sentence, scopes, lists):
            yield statement


def _scope(sentence: Sentence, word: int) -> int:
    """The verb, the complement of "be" or the apposition that a word modifies."""
    for above in sentence.upwards(word):
        is_clause = sentence.tags[above][0] == "V" or sentence.child(above, "cop") is not None
        if is_clause or sentence.relations[above] == "appos":
            break
    return above


def _lists(sentence: Sentence) -> list[list[int]]:
    """The heads of the items of each list that is not one of verbs."""
    lists: dict[int, list[int]] = {}
    firsts: dict[int, int] = {}
    for item, earlier in enumerate(sentence.parents):
        if sentence.relations[item] != "conj" or sentence.tags[item][0] == "V" or earlier < 0:
            continue
        if sentence.tags[earlier][0] == "V":  # A parser may join a noun to its verb by mistake.
            earlier = max((n for n in sentence.children[earlier] if n < item), default=earlier)
        first = firsts[item] = firsts.get(earlier, earlier)
        lists.setdefault(first, [first]).append(item)
    return list(lists.values())


def _keeps_order(
    statement: Statement, sentence: Sentence, scopes: set[int], lists: list[list[int]]
) -> bool:
    parts = [part for part in (statement.subject, statement.object) if part.sentence is sentence]
    words = {*statement.relation, *(word for part in parts for word in words_of(part.pieces))}
    own = {*statement.relation, statement.clause.word if statement.clause else statement.word}
    if scopes.isdisjoint(own):
        return True
    places: dict[int, int] = {}
    for items in lists:
        held = [place for place, item in enumerate(items) if item in words]
        if len(held) == 1 and places.setdefault(len(items), held[0]) != held[0]:
            return False
    return True
