"""Events, duties or triples as the data that `assets/report.html` shows, and as that page."""

import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import tee
from pathlib import PurePath
from typing import Any, Protocol
from urllib.parse import quote

from ...extraction.columns import FoundRow
from ...extraction.naming.joining import names_in, rename, renamings
from ...extraction.structure.sentence import Sentence
from ...extraction.word_classes.common import GENERAL_VERBS, PRONOUN_NAMES
from ...extraction.word_classes.stances import NEGATIVE_WORDS
from ...files.replacing import StrPath
from ...record.records import meta_columns
from ...record.types import Record
from ..writing.kinds import RowKind
from .inlining import ASSETS, inlined
from .json_pieces import json_object, json_values
from .segments import colour_class

POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
DATA_MARK = "/* DATA */"
DATA_SCRIPTS = f"""<script id="data" type="application/json">{DATA_MARK}</script>
<script>openReport(JSON.parse(byId("data").textContent));</script>"""
NUMBER = "number_in_report"
"""Each record is given this key, by which its rows find their way back to it."""
IN_THE_SENTENCE = ("id", "sentence_index", "sentence")
"""The columns that all rows of a sentence share, and that the page therefore holds once."""
MARKED_ROLES = ("V", "ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5", "ARGM-GOL", "ARGM-TMP")
WORDS = {"pronouns": PRONOUN_NAMES, "general": GENERAL_VERBS, "negative": NEGATIVE_WORDS}
LARGEST_EXACT_NUMBER = 2**53


class Accounts(Protocol):
    """What a run read and what it left out."""

    def columns_read(self) -> list[str]: ...
    def by_reason(self) -> Sequence[tuple[int, Any]]:
        """Each reason's count, and an example with its `reason`, `place` and `is_failure`."""


def report(
    records: Iterable[Record],
    table: RowKind,
    path: StrPath,
    accounts: Accounts | None = None,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """The page, in pieces. It links to the source files from `path`, where it will lie."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    page = inlined(ASSETS / "report.html", policy=policy, data=DATA_SCRIPTS)
    before, after = page.split(DATA_MARK)
    link_to = lru_cache(maxsize=1)(partial(_link, folder=os.path.dirname(os.path.abspath(path))))
    yield before
    for piece in json_object(**report_data(records, [table], accounts, aliases, link_to)):
        # With every < escaped, the data cannot close its element or open a comment.
        yield piece.replace("<", "\\u003c")
    yield after


def report_data(
    records: Iterable[Record],
    tables: Sequence[RowKind],
    accounts: Accounts | None,
    aliases: Mapping[str, str] | None = None,
    link_to: Callable[[str], str | None] = lambda file: None,
) -> dict[str, Iterator[str]]:
    """The members of a JSON object. They must be read in order, as the first reads the records."""
    sentences: list[dict[str, Any]] = []

    def numbered() -> Iterator[Any]:
        last_source = None
        for number, record in enumerate(records):
            sentences.append(entry := _sentence_entry(record))
            if (source := _source_entry(record, link_to)) != last_source:
                entry["source"] = last_source = source
            yield {**record, NUMBER: number}

    copies = zip(tables, tee(numbered(), len(tables)), strict=True)
    return {
        "tables": json_object(**{table.unit: _table(table, own, aliases) for table, own in copies}),
        "sentences": json_values(sentences, compact=True),
        "words": json_object(**{name: json_values(sorted(own)) for name, own in WORDS.items()}),
        "accounts": _accounts(accounts),
    }


def _sentence_entry(record: Record) -> dict[str, Any]:
    line = next(iter(record.get("lines") or ()), None)
    return {"text": Sentence(record).text, "index": record.get("sentence_index"), "line": line}


def _source_entry(record: Record, link_to: Callable[[str], str | None]) -> dict[str, Any]:
    meta = {name: _cell(value) for name, value in meta_columns(record, ()).items()}
    file = meta.get("source_file") or meta.get("file")
    return {
        "id": _cell(record.get("id")),
        "meta": meta,
        "link": file and link_to(str(file)),
        "isProse": bool(record.get("lines")),
    }


def _table(
    table: RowKind, records: Iterable[Record], aliases: Mapping[str, str] | None
) -> Iterator[str]:
    """Each row is its sentence's number, its cells and its marks."""
    found = []
    for finding in table.find(records):
        found.append((finding.sentence.record.get(NUMBER), finding.row, _marks(finding)))
        yield ""  # Names are joined once all rows are known, and a server may pause until then.
    changes = renamings(names_in(row for _, row, _ in found), aliases)
    for _, row, _ in found:
        rename(row, changes)
    rows = ([number, _cells(row, table.columns), marks] for number, row, marks in found)
    yield from json_object(keys=json_values(table.columns), rows=json_values(rows, compact=True))


def _cells(row: dict[str, Any], columns: Collection[str]) -> dict[int, Any]:
    """The cells that have a value, by their column's number."""
    return {
        number: _cell(row[name])
        for number, name in enumerate(columns)
        if row[name] is not None and name not in IN_THE_SENTENCE
    }


def _marks(finding: FoundRow) -> list[tuple[int, int, str]]:
    places = finding.sentence.places
    return [
        (places[start][0], places[end - 1][1], colour_class(filler.role))
        for filler in finding.fillers
        if filler.role in MARKED_ROLES
        for start, end in filler.pieces
    ]


def _accounts(accounts: Accounts | None) -> Iterator[str]:
    """Only a failure is placed, since even the name of a hidden sheet or file may be a secret."""
    left_out = (
        {
            "count": count,
            "reason": example.reason,
            "place": example.place if example.is_failure else None,
            "isFailure": example.is_failure,
        }
        for count, example in (accounts.by_reason() if accounts else ())
    )
    columns = accounts.columns_read() if accounts else ()
    yield from json_object(columns=json_values(columns), leftOut=json_values(left_out))


def _cell(value: Any) -> Any:
    """Turn a value into text if JavaScript could not hold it exactly or could not show it."""
    if isinstance(value, int | float):
        return value if abs(value) < LARGEST_EXACT_NUMBER else str(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return None if value is None else str(value)


def _link(file: str, folder: str) -> str | None:
    """A relative address, so that the page and its sources can be moved together."""
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        if os.path.isfile(file):
            return "./" + quote(os.fsencode(PurePath(os.path.relpath(file, folder)).as_posix()))
    return None
