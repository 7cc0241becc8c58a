"""`events`: one flat row for each thing that happens or holds."""

import datetime
from collections.abc import Iterator, Mapping
from typing import Any

from ..languages.english.names import TypedName
from ..record.types import Frame
from .classes import event_class
from .columns import FoundRow, add_place, add_standing, sentence_row
from .dates import event_date
from .document import Discourse, documents_of
from .foreign import english_lemma, is_negated, names_given, plain_predications
from .naming.actors import Actor, listed
from .naming.sides import sides
from .stances.stance import Stances
from .structure.clauses import CORE_ROLES, Clause, ClauseLink, Clauses, full_modal
from .structure.roles import Filler, Predication, action
from .structure.sentence import Sentence, is_foreign
from .structure.subjects import Referent, mention_of, missing_role

PARTICIPANTS = {"ARG0": "agent", "ARG1": "patient"}
ROLE_COLUMNS = {
    "ARGM-TMP": "time", "ARGM-LOC": "place", "ARG2": "arg2", "ARG3": "arg3", "ARG4": "arg4",
    "ARG5": "arg5", "ARGM-MNR": "manner", "ARGM-CAU": "cause", "ARGM-PRP": "purpose",
    "ARGM-PNC": "purpose", "ARGM-DIR": "direction", "ARGM-EXT": "extent", "ARGM-GOL": "goal",
    "ARGM-COM": "companion",
}  # fmt: skip
COLUMNS: dict[str, type] = {
    "agent_name": str, "predicate": str, "patient_name": str, "negated": bool, "stance": str,
    "reported_by": str, "acting_entity": str, "affected_entity": str, "event_class": str,
    "event_date": str, "sentence": str, "id": str, "sentence_index": int,
    "agent": str, "patient": str, "modal": str, **dict.fromkeys(ROLE_COLUMNS.values(), str),
    "other": str, "under": str, "deontic": str, "precondition": str,
    "agent_type": str, "patient_type": str, "acting_type": str, "affected_type": str,
    "agent_head": str, "patient_head": str, "sense": str, "pos": str, "score": float,
    "factuality": float, "start": int, "end": int, "line": int,
}  # fmt: skip
SHOWN_ELSEWHERE = ("V", "ARGM-NEG", "ARGM-LVB", "ARGM-PRR")


def events(
    sentences: Any,
    *,
    verbs_only: bool = False,
    date: datetime.date | str | None = None,
    date_column: str | None = None,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[dict[str, Any]]:
    """Turn labelled sentences into events, which are flat rows that say who did what to whom.

    A whole document is read before its first row is given, because a name's fullest form may come
    anywhere in it. `docs/reference/events.md` explains the rows.

    Args:
        sentences: The labelled sentences: one record, an iterable of records, or a pipeline's
            result for several inputs.
        verbs_only: Whether to leave out the events of nouns and adjectives. A noun that has a
            light verb, as in "make a payment", is kept.
        date: The day on which the documents were written, such as `"2021-03-05"`, from which "on
            Monday" is counted. By default each document's `meta` gives its own.
        date_column: The key of `meta` that holds each document's date, if that is not `date`.
        aliases: The name that you want for each of some others, such as `{"Norvik": "Norvik
            Steel"}`.

    Returns:
        An iterator of dictionaries, one for each event, which `pandas.DataFrame` takes as it is.
        Each has the event's columns and then those of its sentence's `meta`.

    Raises:
        TypeError: The input is text that has not been labelled.
        ValueError: The date or an alias is unclear, or the iterator has reached a sentence that is
            not a valid record.
    """
    found = find_events(sentences, verbs_only, date=date, date_column=date_column, aliases=aliases)
    return (event.row for event in found)


def find_events(sentences: Any, verbs_only: bool = False, **options: Any) -> Iterator[FoundRow]:
    """`options` are those of `documents_of`."""
    return (
        event
        for document in documents_of(sentences, **options)
        for sentence in document.sentences
        for event in _events_of(sentence, document, verbs_only)
    )


def _events_of(sentence: Sentence, document: Discourse, verbs_only: bool) -> Iterator[FoundRow]:
    shared = sentence_row(sentence, COLUMNS)
    if is_foreign(sentence.record):
        for predication in plain_predications(sentence):
            if predication.is_verbal or not verbs_only:
                yield _foreign_event(shared.copy(), predication, sentence, document)
        return
    clauses, stances = document.read(sentence)
    for predication in clauses.predications:
        if predication.is_verbal or not verbs_only:
            yield _event(shared.copy(), predication, clauses, stances, document)


def _event(
    row: dict[str, Any],
    predication: Predication,
    clauses: Clauses,
    stances: Stances,
    document: Discourse,
) -> FoundRow:
    clause = clauses.by_word[predication.clause]
    sentence, fillers = clause.sentence, predication.fillers
    _add_frame(row, sentence, predication.frame)
    row["predicate"] = action(sentence, predication)
    participants = _add_roles(row, sentence, fillers)
    subject = stances.subjects[clause.word] if predication.is_verbal else None
    if subject and (role := missing_role(clause, predication, subject)):
        participants[PARTICIPANTS[role]] = subject
        row[PARTICIPANTS[role]] = subject.sentence.text_of(subject.pieces)
        if subject.sentence is sentence:
            fillers = [*fillers, Filler(role, subject.pieces, subject.head)]
    for column, phrase in participants.items():
        _add_actor(row, column, document.actors.of(phrase))
    _add_sides(row, *sides(row["predicate"], clause, fillers, participants, document.entities))
    standing = stances.standings[clause.word]
    add_standing(row, standing, document.actors)
    row["modal"] = row["modal"] or standing.modal
    row["under"] = _under(clause, clauses)
    if row["time"]:
        times = row["time"].split("; ")
        row["event_date"] = event_date(sentence, clause.word, times, document.date)
    return FoundRow(row, sentence, fillers, clause.word)


def _foreign_event(
    row: dict[str, Any], predication: Predication, sentence: Sentence, document: Discourse
) -> FoundRow:
    """A row with only what the model gives, since the rules know only English."""
    frame, fillers = predication.frame, predication.fillers
    _add_frame(row, sentence, frame)
    row["predicate"], row["negated"] = english_lemma(frame), is_negated(predication)
    phrases = _add_roles(row, sentence, fillers)
    names = {column: names_given(phrase, document.names) for column, phrase in phrases.items()}
    for column, phrase in phrases.items():
        _add_actor(row, column, Actor(*listed(names[column]), sentence.words[phrase.head]))
    # Without an agent, the patient may be the one who acts, as the subject of "arrive" is.
    if "agent" in names:
        _add_sides(row, names["agent"], names.get("patient", []))
    return FoundRow(row, sentence, fillers, predication.clause)


def _add_frame(row: dict[str, Any], sentence: Sentence, frame: Frame) -> None:
    add_place(row, sentence, frame["predicate"])
    for key in ("sense", "pos", "score", "factuality"):
        row[key] = frame.get(key)
    row["event_class"] = event_class(row["sense"])


def _add_actor(row: dict[str, Any], column: str, actor: Actor) -> None:
    row[f"{column}_name"], row[f"{column}_type"], row[f"{column}_head"] = actor


def _add_sides(row: dict[str, Any], acting: list[TypedName], affected: list[TypedName]) -> None:
    if acting:
        row["acting_entity"], row["acting_type"] = listed(acting)
    if affected:
        row["affected_entity"], row["affected_type"] = listed(affected)


def _add_roles(
    row: dict[str, Any], sentence: Sentence, fillers: list[Filler]
) -> dict[str, Referent]:
    """Write each filler's text in its column, and return the agent and the patient."""
    participants: dict[str, Referent] = {}
    for filler in fillers:
        if (role := filler.role) in SHOWN_ELSEWHERE:
            continue
        if role == "ARGM-MOD":
            row["modal"] = row["modal"] or full_modal(*sentence.lowered[slice(*filler.pieces[0])])
            continue
        text = sentence.text_of(filler.pieces)
        if column := PARTICIPANTS.get(role):
            participants.setdefault(column, mention_of(sentence, filler))
        elif not (column := ROLE_COLUMNS.get(role)):
            column, text = "other", f"{role}: {text}"
        row[column] = f"{row[column]}; {text}" if row[column] else text
    return participants


def _under(clause: Clause, clauses: Clauses) -> str | None:
    """The action of the event that has this one as a numbered argument."""
    clause = clause.first_conjunct
    # "Have to" and "going to" make no row, so look past them to their own governor.
    while (
        (governor := clause.governor)
        and clause.link is ClauseLink.COMPLEMENT
        and governor.tag[0] == "V"
        and not governor.predications
    ):
        clause = governor
    if governor is None:
        return None
    is_argument = clause.link is ClauseLink.COMPLEMENT or (
        clause.link is ClauseLink.PHRASE
        and any(f.head == clause.word and f.role in CORE_ROLES for f in governor.fillers)
    )
    above = clauses.by_predicate.get(governor.word) or next(iter(governor.predications), None)
    return action(clause.sentence, above) if is_argument and above else None
