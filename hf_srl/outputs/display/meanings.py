"""What labels mean: a glossary of the modifiers, and each roleset's own wording."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ...corpora import archives
from ...corpora.frame_files import parse_roleset, roleset_sources
from ...files.replacing import StrPath
from ...record.roles import base_role, normalize_role
from ...record.types import Argument, Frame, Record

GLOSSARY = {
    "ARGA": "secondary agent: who makes another act",
    "ARGM-ADJ": "adjectival: describes a noun predicate",
    "ARGM-ADV": "adverbial: modifies the whole event, and fits no other role",
    "ARGM-CAU": "cause: why",
    "ARGM-COM": "comitative: with whom",
    "ARGM-CXN": "construction: part of a comparison, such as more ... than",
    "ARGM-DIR": "direction: which way",
    "ARGM-DIS": "discourse: a connective, an interjection or a form of address",
    "ARGM-DSP": "direct speech: a quotation split around its verb",
    "ARGM-EXT": "extent: how much",
    "ARGM-GOL": "goal: to or for whom",
    "ARGM-LOC": "location: where",
    "ARGM-LVB": "light verb: the verb that carries a noun predicate, as in make a decision",
    "ARGM-MNR": "manner: how",
    "ARGM-MOD": "modal verb, such as will, may or must",
    "ARGM-NEG": "negation, such as not or never",
    "ARGM-PNC": "purpose: what for (the older name of ARGM-PRP)",
    "ARGM-PRD": "secondary predication: the state that a participant is in",
    "ARGM-PRP": "purpose: what for",
    "ARGM-PRR": "the noun that is a light verb's real predicate",
    "ARGM-REC": "reciprocal or reflexive, such as each other",
    "ARGM-TMP": "time: when, how long or how often",
}
PREFIXES = {"C-": "continues: ", "R-": "refers to: "}


def role_meaning(role: str, roleset: dict[str, str] | None = None) -> str | None:
    meaning = (roleset or {}).get(base_role(role)) or GLOSSARY.get(base_role(role))
    return meaning and PREFIXES.get(normalize_role(role)[:2], "") + meaning


class Explainer:
    """Adds a `meaning` to frames and arguments.

    Args:
        frames: PropBank's frame files, as a folder or an archive; by default downloaded once.
    """

    def __init__(self, frames: StrPath | None = None) -> None:
        if frames is not None and not os.path.exists(frames):
            raise FileNotFoundError(f"no frame files at {frames}")
        try:
            source = Path(frames) if frames else archives.locate(archives.PROPBANK_FRAMES, None)
        except OSError as error:
            raise OSError(
                f"could not download {archives.PROPBANK_FRAMES.url} ({error.__cause__ or error}); "
                "fetch it yourself and pass it as --frames"
            ) from error
        self.sources = dict(roleset_sources(source))
        if not self.sources:  # A data folder that holds the archive.
            self.sources = dict(roleset_sources(archives.locate(archives.PROPBANK_FRAMES, source)))
        self.wording = lru_cache(20_000)(self._wording)

    def _wording(self, sense: str | None) -> tuple[str | None, dict[str, str]]:
        if sense is None or sense not in self.sources:
            return None, {}
        roleset = parse_roleset(sense, self.sources[sense])
        roles = {f"ARG{r.get('n')}": r.get("descr", "") for r in roleset.iterfind("roles/role")}
        return roleset.get("name"), roles

    def __call__(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            yield {**record, "frames": [self._explain(frame) for frame in record["frames"]]}

    def _explain(self, frame: Frame) -> Frame:
        name, roles = self.wording(frame.get("sense"))
        arguments: list[Argument] = [
            {**a, "meaning": role_meaning(a["role"], roles)} for a in frame["arguments"]
        ]
        return {**frame, "meaning": name, "arguments": arguments}
