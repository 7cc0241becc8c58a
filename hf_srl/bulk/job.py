"""A run from file to file that several processes can share and that survives a kill.

Each finished chunk is one file in `OUTPUT.parts`, renamed into place. At the end the parts become
the output, in order, and are removed.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..caching import file_digest
from ..corpora.files import numbered_lines, write_text
from ..corpora.jsonl import format_line
from ..modeling.inputs import Record
from .documents import CHARACTERS_PER_CHUNK, DOCUMENTS_PER_CHUNK, Document, chunks
from .labeller import Labeller
from .processes import Processes

logger = logging.getLogger(__name__)


class Job:
    def __init__(
        self,
        source: str,
        target: str,
        labeller: Labeller,
        processes: Processes,
        reading: dict[str, Any],
    ) -> None:
        self.source, self.labeller, self.processes = source, labeller, processes
        self.folder = Path(f"{target}.parts")
        self.identity = {
            "input": file_digest(source),
            **labeller.identity(),
            **reading,
            "chunk size": [DOCUMENTS_PER_CHUNK, CHARACTERS_PER_CHUNK],
        }

    def run(
        self, documents: Iterable[Document], save: Callable[[Iterable[Record]], None], restart: bool
    ) -> None:
        leader = self.processes.rank == 0
        if leader:
            self._open(restart)
        self.processes.wait()
        if not self.folder.is_dir():
            raise ValueError(f"{self.folder} is not on storage that all the machines share")
        count, total = 0, sum(len(line) for _, line in numbered_lines(self.source)) if leader else 0
        with tqdm(
            total=total, unit="char", unit_scale=True, disable=None if leader else True
        ) as bar:
            for count, chunk in enumerate(chunks(documents), start=1):
                mine = count % self.processes.count == self.processes.rank
                if mine and not self._part(count).exists():
                    self._label(chunk, self._part(count))
                bar.update(min(total - bar.n, sum(document.size for document in chunk)))
            bar.update(total - bar.n)
        self.processes.finish()
        if leader:
            save(self._records(count))
            self._discard()

    def _part(self, number: int) -> Path:
        return self.folder / f"{number:08d}.jsonl"

    def _open(self, restart: bool) -> None:
        description = self.folder / "job.json"
        if description.exists() and not restart and any(self.folder.glob("[0-9]*.jsonl")):
            before = json.loads(description.read_bytes())
            if changed := [key for key, value in self.identity.items() if before.get(key) != value]:
                raise ValueError(
                    f"cannot resume from {self.folder}: the {' and the '.join(changed)} changed; "
                    "pass --restart to discard that work"
                )
            logger.info("Resuming from %s", self.folder)
            return
        self._discard()
        with write_text(description) as stream:
            json.dump(self.identity, stream)

    def _discard(self) -> None:
        """Remove this job's files, and only those."""
        for pattern in ("job.json", "[0-9]" * 8 + ".jsonl", ".*.json*"):
            for file in self.folder.glob(pattern):
                file.unlink()
        if self.folder.is_dir() and not any(self.folder.iterdir()):
            self.folder.rmdir()

    def _label(self, chunk: list[Document], part: Path) -> None:
        records, problems = self.labeller.label(chunk)
        with write_text(part) as stream:
            stream.writelines(map(format_line, [problems, *records]))

    def _records(self, count: int) -> Iterator[Record]:
        """Problems are reported from here, so that those from before a kill still count."""
        for number in range(1, count + 1):
            with self._part(number).open("rb") as stream:
                self.labeller.report(json.loads(next(stream)))
                yield from map(json.loads, stream)
