"""`duties`: one flat row for each thing that a party must, may or must not do."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...record.types import Record
from ..columns import FoundRow, add_place, sentence_row
from ..document import grouped_records
from ..naming.aliases import Aliases
from ..structure.roles import Filler
from ..structure.sentence import Sentence, is_foreign
from ..structure.tree import pieces_of
from ..word_classes.duties import BETWEEN_ITEMS, OBLIGATION
from .columns import QUALIFYING, DealtDuty, duties_in
from .lists import LEADING_IN, ListItem, outline
from .parties import Parties
from .passage import ClauseText, PlacedWord

COLUMNS: dict[str, type] = {
    "clause": str, "party": str, "deontic": str, "action": str, "deadline": str,
    "precondition": str, "exception": str, "party_name": str, "wording": str, "sentence": str,
    "id": str, "sentence_index": int, "start": int, "end": int, "line": int,
}  # fmt: skip
SEPARATORS = {"action": " ", "wording": " \u2026 ", **dict.fromkeys(QUALIFYING, "; ")}
MARKED_AS = {"wording": "ARG0", "action": "V"}
"""The role whose colour a report gives to each column."""


def duties(sentences: Any, *, aliases: Mapping[str, str] | None = None) -> Iterator[dict[str, Any]]:
    """Read labelled sentences as rules, and give a flat row for each duty.

    A duty is an obligation, a prohibition, a permission, a restriction or an exemption. A whole
    document is read before its first row is given, because it may define its parties anywhere.
    `docs/reference/duties.md` explains the rows.

    Args:
        sentences: The labelled sentences: one record, an iterable of records, or a pipeline's
            result for several inputs.
        aliases: The name that you want for each of some parties.

    Returns:
        An iterator of dictionaries, one for each duty, which `pandas.DataFrame` takes as it is.
        Each has the duty's columns and then those of its sentence's `meta`.

    Raises:
        TypeError: The input is text that has not been labelled.
        ValueError: An alias is unclear, or the iterator has reached a sentence that is not a valid
            record.
    """
    return (duty.row for duty in find_duties(sentences, aliases=aliases))


def find_duties(sentences: Any, *, aliases: Mapping[str, str] | None = None) -> Iterator[FoundRow]:
    wanted = Aliases(aliases)
    return (duty for records in grouped_records(sentences) for duty in _of(records, wanted))


def _of(records: Sequence[Record], aliases: Aliases) -> list[FoundRow]:
    english = [Sentence(record) for record in records if not is_foreign(record)]
    if len(english) < len(records):
        warnings.warn("duties are read only in English, so other sentences give none", stacklevel=2)
    parties = Parties(english, aliases)
    found = [duty for item in outline(english) for duty in _of_item([], item, parties)]
    places = {sentence: number for number, sentence in enumerate(english)}
    return sorted(found, key=lambda duty: places[duty.sentence])


def _of_item(lead: list[PlacedWord], item: ListItem, parties: Parties) -> Iterator[FoundRow]:
    """The duties that an item states or completes, and those of the list that it leads into."""
    if item.offers_choice:
        whole = _duties([*lead, *item.all_words()], len(lead), item, parties)
        # Items that a party must choose among make one duty.
        if [duty.row["deontic"] for duty in whole] == [OBLIGATION]:
            yield from whole
            return
    words = [*lead, *_trimmed(item.words)]
    own = _duties(words, len(lead), item, parties)
    listed = [duty for inner in item.items for duty in _of_item(words, inner, parties)]
    is_completed = any(
        duty.row["wording"] == last.row["wording"] for last in own[-1:] for duty in listed
    )
    yield from own[:-1] if is_completed else own
    yield from listed


def _trimmed(words: list[PlacedWord]) -> list[PlacedWord]:
    """Leave out what only leads into a list, or joins its items."""
    end = len(words)
    while end and words[end - 1].lowered in (*LEADING_IN, *BETWEEN_ITEMS):
        end -= 1
    return words[:end]


def _duties(
    words: list[PlacedWord], first: int, item: ListItem, parties: Parties
) -> list[FoundRow]:
    """The duties that reach past the lead-in, which ends at `first`."""
    text = ClauseText(words)
    dealt = (duty for duty in duties_in(text, parties) if duty.end > first)
    return [_duty(text, duty, first, item, parties) for duty in dealt]


def _duty(
    text: ClauseText, dealt: DealtDuty, first: int, item: ListItem, parties: Parties
) -> FoundRow:
    sentence, verb = text.placed[min(max(first, dealt.rule.verb), text.size - 1)]
    row = sentence_row(sentence, COLUMNS)
    add_place(row, sentence, verb)
    row["party"], row["party_name"] = parties.columns(dealt.rule.parties)
    row["deontic"], row["clause"] = dealt.rule.kind, str(item.number) or None
    fillers = []
    for column, runs in dealt.columns.items():
        row[column] = text.text(runs, SEPARATORS[column])
        if column in MARKED_AS:
            placed = (word for run in runs for word in text.placed[slice(*run)])
            if pieces := pieces_of(index for own, index in placed if own is sentence):
                fillers.append(Filler(MARKED_AS[column], pieces, verb))
    return FoundRow(row, sentence, fillers, verb)
