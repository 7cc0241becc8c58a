"""The page's request: pasted text or files, which are answered with the report's data."""

import os
import shutil
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count
from pathlib import PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

from ..engines.bulk.tally import Tally
from ..labelling.host import LabelledDocument
from ..labelling.labeller import Labeller
from ..outputs.display.json_pieces import json_object, json_values
from ..outputs.display.meanings import Explainer
from ..outputs.display.page import frame_rows
from ..outputs.display.report import report_data
from ..outputs.writing.kinds import ROW_KINDS
from ..readers.document import Document, ReadingOptions, Source, Unread
from ..readers.finding import format_of
from ..readers.left_out import LeftOut
from ..readers.reading import check_options, read_documents
from ..text.masking import HIDDEN
from .schema import PageOptions, Refusal, ServerLimits
from .tasks import Task
from .turns import LANE_SECONDS

PASTED = "the pasted text"


class Upload(NamedTuple):
    name: str
    content: IO[bytes]


class UploadTask(Task):
    def __init__(
        self,
        text: str,
        files: list[Upload],
        options: PageOptions,
        explainer: Explainer | None,
        limits: ServerLimits,
    ) -> None:
        labelling = {"on_error": "skip", "check_language": options.check_language}
        super().__init__(labelling, len(text), limits)
        self.text, self.files, self.date, self.explainer = text, files, options.date, explainer
        self.reading = ReadingOptions(**options.model_dump(include=set(ReadingOptions._fields)))
        try:
            check_options(self.reading)
        except ValueError as error:
            raise Refusal(422, str(error)) from None
        self.shares, self.tally = False, Tally("row")
        if files:  # A file is read in one step, which may be long however small the file is.
            self.guess += LANE_SECONDS[-1] + 1

    def split(self, labeller: Labeller) -> None:
        self.progress, characters = ("reading", None), 0
        with closing(self._documents()) as documents:
            for document in self.tally.inputs_among(documents, quiet=True):
                if (characters := characters + _length(document.item)) > self.limits.max_bytes:
                    raise Refusal(
                        413,
                        f"the text is past the limit of {self.limits.max_bytes:,} characters; send "
                        "it in parts, or use the command hf-srl, which has no such limit",
                    )
                for problem in self.add_text(labeller, self._dated(document.item)).problems:
                    self.tally.leave_out(LeftOut.of(document, problem), quiet=True)

    def _documents(self) -> Generator[Document]:
        if self.text:
            yield Document(PASTED, {"text": self.text, "first_line": 1})
        names: set[str] = set()
        for name, content in self.files:
            self.carry_on()
            names.add(name := _unused(PureWindowsPath(name).name, names))
            with content:
                yield from _read(name, content, self.reading)

    def _dated(self, item: Any) -> Any:
        meta = isinstance(item, dict) and (item.get("meta") or {})
        if not self.date or not isinstance(meta, dict):
            return item
        return {**item, "meta": {**meta, "date": meta.get("date") or self.date.isoformat()}}

    def pieces(self, labelled: list[LabelledDocument]) -> Iterator[str]:
        self.progress = "finishing", None
        records = [record for document in labelled for record in document.records]
        tables = list(ROW_KINDS.values())
        explained = self.explainer(records) if self.explainer else records
        frames = json_values(map(frame_rows, explained))
        data = json_object(**report_data(records, tables, self.tally), frames=frames)
        return json_object(report=data)


def _read(name: str, content: IO[bytes], options: ReadingOptions) -> Iterator[Document]:
    """The readers need a path, so the file is on disk while it is read. No result shows where."""
    with TemporaryDirectory(prefix="hf-srl-") as folder:
        path = os.path.join(folder, name)
        try:
            with open(path, "xb") as copy:
                shutil.copyfileobj(content, copy)
        except (OSError, ValueError):
            yield Document(name, Unread("it could not be stored under this name; rename it"))
            return
        source = Source(path, options.input_format or format_of(path), among_others=True)
        for document in read_documents([source], options):
            yield Document(*(_without(folder + os.sep, field) for field in document))


def _without(prefix: str, value: Any) -> Any:
    """Take a folder out of a place, a message, or an input's id and meta."""
    if isinstance(value, dict):
        return {key: _without(prefix, own) for key, own in value.items()}
    if isinstance(value, ValueError):
        value.args = tuple(_without(prefix, own) for own in value.args)
    return value.replace(prefix, "") if isinstance(value, str) else value


def _unused(name: str, taken: set[str]) -> str:
    """Files of one name, from several folders, become `a.pdf` and `a (2).pdf`."""
    stem, dot, ending = name.partition(".")
    others = (f"{stem} ({number}){dot}{ending}" for number in count(2))
    return name if name not in taken else next(other for other in others if other not in taken)


def _length(item: Any) -> int:
    """The characters of an input, without those that a reader has masked as markup."""
    text = (item.get("text") or item.get("words")) if isinstance(item, dict) else item
    return len(text) - text.count(HIDDEN) if isinstance(text, str) else len(str(text))
