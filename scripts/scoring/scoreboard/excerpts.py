"""Reads labels for verbs in excerpts of `news.txt`, which is in `prose.tar.gz`.

An excerpt's lines, counted from 1, are joined by empty lines, and `start` is the verb's offset in
the result. In a cell, `/` separates the accepted values, `-` is null and `*` accepts anything.
"""

import csv
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from hf_srl.extraction.rows import find_events

from .board import Board


def labelled_rows(
    board: Board, name: str, split: str
) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
    """Each line of labels with its verb's row, which is empty if the verb has none."""
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        labels = [line for line in csv.DictReader(file, delimiter="\t") if line["split"] == split]
    excerpts = [
        (k, list(g)) for k, g in groupby(labels, itemgetter("first_line", "last_line", "date"))
    ]
    lines = board.text("news.txt", "prose.tar.gz").split("\n")
    texts = ["\n\n".join(lines[int(first) - 1 : int(last)]) for (first, last, _), _ in excerpts]
    for ((*_, date), own), records in zip(excerpts, board.labelled(texts), strict=True):
        rows = {}
        for record in records:
            record["meta"] = {"date": date}
        for event in find_events(records):
            row = event.row | {"stance": "not " * event.row["negated"] + event.row["stance"]}
            rows[row["start"]] = row
            # A support verb shares the row of its noun.
            offsets = event.sentence.record["offsets"] or []
            rows.setdefault(offsets[event.verb][0], row)
        for line in own:
            yield line, rows.get(int(line["start"]), {})


def is_accepted(value: str | None, cell: str) -> bool:
    return cell == "*" or (value or "-").lower() in cell.lower().split("/")
