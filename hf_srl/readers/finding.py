"""Which files some paths stand for, and the format that each one's name implies."""

import os
import re
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..files.reading import STANDARD_STREAM, plain_name, require_file
from ..files.replacing import StrPath
from .document import Document, PassedOver, Source
from .own_output import is_own_output

ENDINGS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdx"),
    "html": (".html", ".htm", ".xhtml"),
    "jsonl": (".jsonl", ".ndjson", ".jsonlines"),
    "json": (".json",),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "parquet": (".parquet", ".pq"),
    "xlsx": (".xlsx", ".xlsm"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm"),
    "eml": (".eml",),
    "mbox": (".mbox",),
}
BINARY_FORMATS = ("parquet", "xlsx", "pdf", "docx", "eml", "mbox")
REMEDIES = {
    "is in a format that is not read; save it as .docx first": ".doc .odt .rtf .pages",
    "is in a format that is not read; save it as PDF first": ".ppt .pptx .odp .key",
    "is in a format that is not read; save it as text or Markdown first, as with `pandoc`": (
        ".epub .rst .tex .ipynb"
    ),
    "is mail that is not read; save it as .eml or .mbox first": ".msg .pst .ost .emlx",
    "is a packed web page; save it as .html first": ".mht .mhtml .webarchive",
    "holds subtitles, which are not read; save their words as .txt first": ".srt .vtt",
    "is XML, which is not read; save the text that you want as .txt, .csv or .json": ".xml",
    "may be a scan; run OCR on it first, and save the result as PDF or .txt": ".tif .tiff",
    "is a spreadsheet that is not read; save it as .xlsx first": ".xls .xlsb .ods .numbers",
    "is an archive; unpack it first": ".zip .tar .tgz .7z .rar .bz2 .xz .zst",
    "is a corpus file; run `hf-srl evaluate` on it, or convert it to JSONL": (
        ".props .conllu .conll .conll05 gold_conll gold_skel"
    ),
}
WITHOUT_PROSE = {
    "is a picture; if it shows text, run OCR on it first": (
        ".png .jpg .jpeg .gif .bmp .webp .heic .avif .svg .ico"
    ),
    "is sound or video; if it holds speech, transcribe it first": (
        ".mp3 .wav .m4a .flac .ogg .mp4 .mov .webm .avi .mkv"
    ),
    "is a style, a script, a font or a folder's settings": (
        ".css .js .woff .woff2 .ttf .otf thumbs.db desktop.ini"
    ),
    "is a graph": ".gexf .graphml",
}
UNREAD_ENDINGS = {text: tuple(ends.split()) for text, ends in (REMEDIES | WITHOUT_PROSE).items()}
UNKNOWN_KIND = (
    "this kind of file is not read; if it is plain text, name it in --input or end it in .txt"
)
ENDING = re.compile(r".\.\d*[a-z][a-z\d]*$")
"""Names such as `Smith v. Jones` and `notes.2` have no ending."""
HIDDEN_NAMES = (".", "~$")
"""Word and Excel keep a lock file that starts with `~$` beside each file that is open."""
HIDDEN_FILE = "this is a hidden file or folder; name it to read it"
READ_ALREADY = "this is another name for what is already read"
NO_TEXT = "there is no text in it"


def format_of(path: StrPath) -> str | None:
    return _by_ending(path, ENDINGS)


def remedy_for(path: StrPath) -> str | None:
    """What to do about a kind of file that is known, but is not read."""
    return _by_ending(path, UNREAD_ENDINGS)


def _by_ending(path: StrPath, kinds: Mapping[str, tuple[str, ...]]) -> str | None:
    name = plain_name(path)
    return next((kind for kind, ends in kinds.items() if name.endswith(ends)), None)


def find_sources(
    paths: Sequence[StrPath], format: str | None = None
) -> tuple[list[Source], list[Document]]:
    """List each file once, however many paths and links lead to it.

    What will not be opened comes second, each with the `ValueError` that says why.
    """
    found: dict[str, Source] = {}
    left_out: list[Document] = []
    for path in [os.fspath(given) for given in paths]:
        if os.path.isdir(path):
            sources = _in_folder(path, format, left_out)
        else:
            require_file(path)
            if format is None and (remedy := remedy_for(path)):
                raise ValueError(f"{path} {remedy}")
            sources = [Source(path, format or format_of(path), among_others=len(paths) > 1)]
        for source in sources:
            if (real := os.path.realpath(source.path)) not in found:
                found[real] = source
            elif source.path == STANDARD_STREAM:
                raise ValueError("standard input can be read only once")
            else:
                left_out.append(Document(source.path, PassedOver(READ_ALREADY)))
    return list(found.values()), [thing._replace(file=thing.place) for thing in left_out]


def _in_folder(folder: str, format: str | None, left_out: list[Document]) -> list[Source]:
    paths = _walk(Path(folder), left_out)
    sources, names = [], {path.name for path in paths}
    for path in paths:
        if problem := _why_left_out(path, format, names):
            left_out.append(Document(str(path), problem))
        else:
            sources.append(Source(str(path), format or format_of(path), True, in_folder=True))
    if not sources:
        endings = ", ".join(ends[0] for ends in ENDINGS.values())
        such = f" ({left_out[-1].place}: {left_out[-1].item})" if left_out else ""
        raise ValueError(
            f"{folder} holds no file to read{such}; the endings that are read are {endings}"
        )
    return sources


def _why_left_out(path: Path, format: str | None, names: set[str]) -> ValueError | None:
    if not os.path.exists(path):
        return ValueError("this link leads nowhere")
    if not path.is_file():
        return PassedOver("this is a pipe or a device; name it to read it")
    if not path.stat().st_size:
        return PassedOver(NO_TEXT)
    if (remedy := remedy_for(path)) in WITHOUT_PROSE:
        return PassedOver(f"this {remedy}")
    if not (format or format_of(path)) and ENDING.search(plain_name(path)):
        return ValueError(f"this {remedy}" if remedy else UNKNOWN_KIND)
    if not os.access(path, os.R_OK):
        return ValueError("there is no permission to read this file")
    if is_own_output(str(path), format_of(path), names):
        return PassedOver("this is an output of hf-srl; name it to read it")
    return None


def _walk(root: Path, left_out: list[Document]) -> list[Path]:
    """Files in the order of their names, without hidden ones and unfinished outputs.

    Links are followed last, so that a file is known by its own name where it has one.
    """
    files, seen, waiting = [], set(), deque([root])
    while waiting:
        path = waiting.popleft()
        real = Path(os.path.realpath(path))
        leads_up = path.is_symlink() and path.parent.resolve().is_relative_to(real) and path != root
        if real in seen or leads_up:
            left_out.append(Document(str(path), PassedOver(READ_ALREADY)))
            continue
        seen.add(real)
        if not os.path.isdir(path):
            files.append(path)
        elif not os.access(path, os.R_OK | os.X_OK):
            left_out.append(
                Document(str(path), ValueError("there is no permission to read this folder"))
            )
        else:
            for entry in sorted(path.iterdir()):
                if entry.name.startswith(HIDDEN_NAMES):
                    left_out.append(Document(str(entry), PassedOver(HIDDEN_FILE)))
                elif not (entry.suffix == ".parts" and entry.is_dir()):
                    (waiting.append if entry.is_symlink() else waiting.appendleft)(entry)
    return sorted(files)
