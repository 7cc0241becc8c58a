"""Rows wait on disk, since a table's columns and its actors' names depend on all of them.

They come and go in packed batches, which other processes can make and encode. This process reads
only what each batch says of its columns and names.
"""

import json
import marshal
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain, filterfalse
from typing import IO, Any, TypeVar

from ...extraction.naming.joining import Cell, rename, renamings
from ...files.replacing import StrPath
from ...files.writing import claimed_output
from ...labelling.collector import collector_paused
from ...labelling.flow import Map, in_parts

ROWS_PER_BATCH = 2000
INTEGERS = {"int": 2**53, "long int": 2**63 - 1}
"""The largest that a float holds exactly, and the largest that a table's integers hold."""

Row = dict[str, Any]
Kinds = dict[str, set[str]]
"""Each column that is not fixed, with the kinds of the values in it. The `id` is never fixed."""
Encoded = TypeVar("Encoded")


def packed(rows: list[Row], fixed: Collection[str], names: Mapping[Cell, int]) -> bytes:
    """Pack rows of JSON values, with the counts of any names that are to be joined."""
    kinds: Kinds = {}
    is_fixed = (set(fixed) - {"id"}).__contains__
    for row in rows:
        for name in filterfalse(is_fixed, row):
            kinds.setdefault(name, set()).add(_kind(row[name]))
    return marshal.dumps((len(rows), kinds, dict(names), marshal.dumps(rows)))


def _kind(value: Any) -> str:
    if type(value) is not int:
        return type(value).__name__
    return next((kind for kind, largest in INTEGERS.items() if abs(value) <= largest), "str")


def in_batches(rows: Iterable[Row], fixed: Collection[str]) -> Iterator[bytes]:
    """Pack any rows. A value that JSON lacks, such as a date, becomes text."""
    for batch in in_parts(rows, ROWS_PER_BATCH):
        yield packed(json.loads(json.dumps(batch, default=str)), fixed, {})


class Spool:
    def __init__(
        self, batches: Iterable[bytes], file: IO[bytes], map: Map, aliases: Mapping[str, str] | None
    ) -> None:
        self.kinds: Kinds = {}
        self._file, self._map = file, map
        self._sizes: list[int] = []
        counts: Counter[Cell] = Counter()
        for batch in batches:
            _, kinds, names, _ = marshal.loads(batch)
            for column, own in kinds.items():
                self.kinds.setdefault(column, set()).update(own - {"NoneType"})
            counts.update(names)
            self._sizes.append(file.write(batch))
        self._changes = renamings(counts, aliases) if counts else {}

    def encoded(self, encode: Callable[[list[Row], int], Encoded]) -> Iterator[Encoded]:
        """Encode each batch, given its rows with their joined names, and its first row's number."""
        return self._map(partial(_encoded, encode), self._tasks())

    def rows(self) -> Iterator[Row]:
        return chain.from_iterable(_encoded(lambda rows, _: rows, task) for task in self._tasks())

    def _tasks(self) -> Iterator[tuple[bytes, dict[Cell, str], int]]:
        self._file.seek(0)
        first = 1
        for size in self._sizes:
            count, _, names, rows = marshal.loads(self._file.read(size))
            changed = filter(self._changes.__contains__, names)
            if count:
                yield rows, {cell: self._changes[cell] for cell in changed}, first
            first += count


@collector_paused()
def _encoded(encode: Callable[[list[Row], int], Any], task: Any) -> Any:
    content, changes, first = task
    for row in (rows := marshal.loads(content)):
        rename(row, changes)
    return encode(rows, first)


@contextmanager
def spooled(
    batches: Iterable[bytes],
    target: StrPath,
    map: Map = map,
    aliases: Mapping[str, str] | None = None,
) -> Iterator[Spool]:
    with claimed_output(target) as work, tempfile.TemporaryFile(dir=work) as file:
        yield Spool(batches, file, map, aliases)
