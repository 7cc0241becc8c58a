"""`triples`: one flat row for each subject, relation and object."""

import datetime
from collections.abc import Iterator, Mapping
from typing import Any

from ..classes import event_class
from ..columns import FoundRow, add_place, add_standing, sentence_row
from ..dates import event_date
from ..document import Discourse, documents_of
from ..foreign import english_lemma, is_negated, names_given, plain_predications
from ..naming.actors import listed
from ..naming.terms import term
from ..structure.clauses import Clause
from ..structure.roles import Filler, action
from ..structure.sentence import Sentence, is_foreign
from ..structure.subjects import Referent, mention_of
from ..structure.tree import pieces_of
from ..word_classes.structure import BE
from .appositions import appositions
from .pairing import paired
from .relations import Relations
from .statement import Statement
from .words import NOT, is_name

PARTS = ("subject", "relation", "object")
DISTINGUISHING = (*PARTS, "stance", "negated", "reported_by", "precondition")
"""A sentence gives only one of the triples that agree in all of these."""
COLUMNS: dict[str, type] = {
    "id": str, "sentence_index": int, "subject": str, "relation": str, "object": str,
    "subject_name": str, "subject_type": str, "object_name": str,
    "object_type": str, "relation_lemma": str, "event_class": str, "event_date": str,
    "negated": bool, "stance": str, "reported_by": str, "deontic": str,
    "precondition": str, "score": float, "start": int, "end": int, "line": int, "sentence": str,
}  # fmt: skip


def triples(
    sentences: Any,
    *,
    verbs_only: bool = False,
    date: datetime.date | str | None = None,
    date_column: str | None = None,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[dict[str, Any]]:
    """Turn labelled sentences into triples, which are rows of a subject, a relation and an object.

    A whole document is read before its first row is given, because a name's fullest form may come
    anywhere in it. `docs/reference/triples.md` explains the rows.

    Args:
        sentences: The labelled sentences: one record, an iterable of records, or a pipeline's
            result for several inputs.
        verbs_only: Whether to leave out the triples that come from appositions, such as "Ana
            Lind, the mayor".
        date: The day on which the documents were written, as for `events`.
        date_column: The key of `meta` that holds each document's date, if that is not `date`.
        aliases: The name that you want for each of some others.

    Returns:
        An iterator of dictionaries, one for each triple. Each has the triple's columns and then
        those of its sentence's `meta`.

    Raises:
        TypeError: The input is text that has not been labelled.
        ValueError: The date or an alias is unclear, or the iterator has reached a sentence that is
            not a valid record.
    """
    found = find_triples(sentences, verbs_only, date=date, date_column=date_column, aliases=aliases)
    return (triple.row for triple in found)


def find_triples(sentences: Any, verbs_only: bool = False, **options: Any) -> Iterator[FoundRow]:
    """`options` are those of `documents_of`."""
    return (
        triple
        for document in documents_of(sentences, **options)
        for sentence in document.sentences
        for triple in _triples_of(sentence, document, verbs_only)
    )


def _triples_of(sentence: Sentence, document: Discourse, verbs_only: bool) -> Iterator[FoundRow]:
    shared = sentence_row(sentence, COLUMNS)
    if is_foreign(sentence.record):
        yield from _foreign_triples(shared, sentence, document)
        return
    clauses, stances = document.read(sentence)
    sentence = clauses.sentence
    statements = [*Relations(clauses, stances)]
    statements += () if verbs_only else appositions(sentence, stances)
    seen = set()
    for statement in sorted(paired(sentence, statements), key=lambda statement: statement.word):
        triple = _triple(shared.copy(), sentence, statement, document)
        if (said := tuple(triple.row[key] for key in DISTINGUISHING)) not in seen:
            seen.add(said)
            yield triple


def _foreign_triples(
    shared: dict[str, Any], sentence: Sentence, document: Discourse
) -> Iterator[FoundRow]:
    """Each verb between its ARG0 and its ARG1, since the rules for more know only English."""
    for predication in plain_predications(sentence):
        by_role = {filler.role: filler for filler in predication.fillers}
        if predication.is_verbal and {"ARG0", "V", "ARG1"} <= by_role.keys():
            fillers = [by_role[role] for role in ("ARG0", "V", "ARG1")]
            row = shared | {
                "negated": is_negated(predication),
                "score": predication.frame.get("score"),
                "relation_lemma": english_lemma(predication.frame),
                "event_class": event_class(predication.frame.get("sense")),
            }
            for part, filler in zip(PARTS, fillers, strict=True):
                row[part] = sentence.text_of(filler.pieces)
                if part != "relation":
                    names = names_given(mention_of(sentence, filler), document.names)
                    row[f"{part}_name"], row[f"{part}_type"] = listed(names)
            add_place(row, sentence, predication.clause)
            yield FoundRow(row, sentence, fillers, predication.clause)


def _triple(
    row: dict[str, Any], sentence: Sentence, statement: Statement, document: Discourse
) -> FoundRow:
    subject, relation, object, standing, word, row["score"], opening, clause = statement
    pieces = pieces_of(relation)
    texts = ["not" if piece[0] == NOT else sentence.text_of([piece]) for piece in pieces]
    row["relation"] = " ".join([*opening.split(), *texts])
    written = [piece for piece in pieces if piece[0] != NOT]
    fillers = [Filler("V", written, word)] if written else []
    for part, role, mention in (("subject", "ARG0", subject), ("object", "ARG1", object)):
        row[part] = mention.sentence.text_of(mention.pieces)
        row[f"{part}_name"], row[f"{part}_type"], _ = document.actors.of(_around_head(mention))
        if mention.sentence is sentence:
            fillers.append(Filler(role, mention.pieces, mention.head))
    if name := _describing_noun(sentence, statement):
        row["object_name"], row["object_type"] = name, None
    add_place(row, sentence, word)
    add_standing(row, standing, document.actors)
    if clause:
        _add_event(row, clause, document)
    else:
        row["relation_lemma"] = BE
    return FoundRow(row, sentence, fillers, word)


def _add_event(row: dict[str, Any], clause: Clause, document: Discourse) -> None:
    """Add what the event of the relation's last verb has, so that relations can be grouped."""
    sentence = clause.sentence
    event = max(clause.predications, key=lambda own: own.is_verbal)
    row["relation_lemma"] = action(sentence, event)
    row["event_class"] = event_class(event.frame.get("sense"))
    if times := [sentence.text_of(f.pieces) for f in event.fillers if f.role == "ARGM-TMP"]:
        row["event_date"] = event_date(sentence, clause.word, times, document.date)


def _around_head(mention: Referent) -> Referent:
    """Keep only the piece with the head, so that conjuncts between the pieces are not named too."""
    pieces = [(start, end) for start, end in mention.pieces if start <= mention.head < end]
    return mention._replace(pieces=pieces or mention.pieces)


def _describing_noun(sentence: Sentence, statement: Statement) -> str | None:
    """The noun that names the object in "Lee is a nurse".

    Events would name that object "Lee", which would make a loop in a graph.
    """
    head = statement.object.head
    is_equated = not statement.relation or sentence.parents[statement.word] == head
    if is_equated and sentence.tags[head] in ("NN", "NNS") and not is_name(sentence, head):
        return term(sentence, head, *_around_head(statement.object).pieces[0])
    return None
