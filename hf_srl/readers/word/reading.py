"""Opens a Word file, and yields its text and what was left out of it."""

import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from ..document import Document, Source
from ..package import COMPOUND_FILE, Package
from ..paragraphs import PICTURE, as_documents
from .body import WordBody
from .pictures import SCAN

DAMAGE = (BadZipFile, ParseError, KeyError, EOFError, RuntimeError, zlib.error)


def read_word(source: Source) -> Iterator[Document]:
    """The file as one input, in which each sentence has the number of its `paragraph`."""
    with open(source.path, "rb") as file:
        if file.read(len(COMPOUND_FILE)) == COMPOUND_FILE:
            raise ValueError(
                "this Word file is locked with a password, or is an old .doc file; "
                "save it as .docx without a password"
            )
        try:
            body = WordBody(Package(ZipFile(file)))
            yield from as_documents(source, body.paragraphs(), "paragraph")
        except DAMAGE as error:
            raise ValueError("this Word file is damaged, or is not a Word file") from error
    if not body.has_text and any(str(item) in (SCAN, PICTURE) for _, item in body.left_out):
        raise ValueError("this Word file has pictures but no text; if it is scanned, run OCR")
    for place, item in body.left_out:
        yield Document(f"{source.path}, {place}", item)
