"""Reads the file of `--aliases`: a table of two columns, or a JSON object."""

import csv
import json

from ..files.reading import read_lines

SEPARATORS = "\t;|,"
HEADER = ["alias", "name"]


def read_aliases(path: str) -> dict[str, str]:
    whole = list(read_lines(path))  # A pipe can be read only once.
    lines = [(place, line) for place, line in whole if line.strip(f"{SEPARATORS} \r\n")]
    if lines and lines[0][1].lstrip().startswith("{"):
        try:
            return dict(json.loads("".join(line for _, line in whole)))
        except json.JSONDecodeError as error:
            raise ValueError(f"{path}, line {error.lineno}: {error.msg}") from None
    separator = max(
        SEPARATORS, key=lambda mark: sum(len(_cells(line, mark)) == 2 for _, line in lines)
    )
    rows = [(place, _cells(line, separator)) for place, line in lines]
    for number, (_, cells) in enumerate(rows):
        if sorted(names := [cell.lower() for cell in cells]) == HEADER:
            rows = [
                (place, own if names == HEADER else own[::-1]) for place, own in rows[number + 1 :]
            ]
            break
    aliases: dict[str, str] = {}
    for place, cells in rows:
        if len(cells) != 2:
            raise ValueError(
                f"{place}: a row of aliases has two cells, an alias and the name that you want for "
                f"it, but this has {len(cells)}; put quotation marks around a name with a comma"
            )
        if aliases.setdefault(*cells) != cells[1]:
            raise ValueError(f"{place}: {cells[0]!r} already stands for {aliases[cells[0]]!r}")
    return aliases


def _cells(line: str, separator: str) -> list[str]:
    (cells,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [" ".join(cell.split()) for cell in cells if cell.strip()]
