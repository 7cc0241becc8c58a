"""Reads a PDF file as paragraphs with their page numbers, and yields what was left out."""

import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, groupby
from typing import BinaryIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from ...languages.english.reading import WORDING
from ...text.hyphens import SOFT_HYPHEN, LineJoiner
from ..document import RUNNING_LINE, Document, PartlyRead, PassedOver, Source
from ..paragraphs import PICTURE, PlacedParagraph, as_documents
from .annotations import ATTACHED
from .flow import LineGroup, passages_of
from .margins import running_lines
from .pages import PdfPage, read_page

MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
PDFIUM_LOCK = threading.Lock()
"""PDFium is not safe in threads, even on different files. All its objects are closed under this."""

SCANNED = "scanned or drawn, with no text layer; run OCR on the file"
PARTLY_SCANNED = "partly a picture that may be a scan of text; run OCR on the file"
DAMAGED = "damaged"
LOCKED_PDF = "this PDF is locked with a password; save a copy without one"
XFA_FORM = "this PDF is an XFA form, which only Adobe Reader shows; print it to a new PDF there"


def read_pdf(source: Source) -> Iterator[Document]:
    """Yield the file as one input whose sentences get their `page`, and then all that it lacks."""
    with open(source.path, "rb") as file, PDFIUM_LOCK:
        try:
            pages, attachments = _read_pages(file)
        except pdfium.PdfiumError as error:
            if error.err_code in LOCKED:
                raise ValueError(LOCKED_PDF) from error
            raise ValueError("this PDF is damaged, or is not a PDF") from error
    _leave_out_running_lines(pages)
    for page in pages:
        page.problem = page.problem or _scan_problem(page)
        if page.imagery.share and not (page.problem or page.imagery.has_layer):
            page.left_out.append(PassedOver(PICTURE))
    problems = [page.problem for page in pages if page.problem or page.lines]
    if problems and all(problem not in ("", PARTLY_SCANNED) for problem in problems):
        raise ValueError(f"this PDF is {problems[0]}")
    lines = [page.lines for page in pages]
    joiner = LineJoiner(WORDING, [line.text for on_page in lines for line in on_page])
    paragraphs = (_paragraph(passage, joiner) for passage in passages_of(lines))
    yield from as_documents(source, (found for found in paragraphs if found.text.strip()), "page")
    for number, page in enumerate(pages, start=1):
        yield from (Document(f"{source.path}, page {number}", item) for item in page.left_out)
    yield from (Document(source.path, PartlyRead(ATTACHED, name)) for name in attachments)
    for cause in dict.fromkeys(filter(None, problems)):
        numbers = [number for number, page in enumerate(pages, start=1) if page.problem == cause]
        subject = "page {} is" if len(numbers) == 1 else "pages {} are"
        yield Document(source.path, PartlyRead(f"{subject.format(_ranges(numbers))} {cause}"))


def _read_pages(file: BinaryIO) -> tuple[list[PdfPage], list[str]]:
    """Return the pages, and the names of the files that are attached."""
    with closing(pdfium.PdfDocument(file)) as pdf:
        if (count := len(pdf)) > MAX_PAGES:
            raise ValueError(f"this has {count:,} pages and the limit is {MAX_PAGES:,}; split it")
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            raise ValueError(XFA_FORM)
        pdf.init_forms()
        pages, characters = [], 0
        for index in range(count):
            try:
                with closing(pdf[index]) as page:
                    pages.append(read_page(page))
            except pdfium.PdfiumError:
                pages.append(PdfPage(problem=DAMAGED))
            if (characters := characters + pages[-1].characters) > MAX_CHARACTERS:
                raise ValueError(
                    f"its text is past the limit of {MAX_CHARACTERS:,} characters; split it"
                )
        return pages, [pdf.get_attachment(n).get_name() for n in range(pdf.count_attachments())]


def _leave_out_running_lines(pages: list[PdfPage]) -> None:
    running = running_lines([page.sheets for page in pages])
    for page, lines in zip(pages, running, strict=True):
        page.left_out += (
            PassedOver(RUNNING_LINE, line.text) for line in page.lines if line in lines
        )
        page.sheets = [[line for line in sheet if line not in lines] for sheet in page.sheets]


def _scan_problem(page: PdfPage) -> str:
    if page.imagery.is_all(page.lines):
        return SCANNED
    return PARTLY_SCANNED if page.imagery.shows_print else ""


def _paragraph(passage: LineGroup, joiner: LineJoiner) -> PlacedParagraph:
    pages, lines = zip(*((n, line.text) for n, line in passage.lines if line.text), strict=True)
    ended = [*map(joiner.ending, lines, lines[1:]), lines[-1]]
    texts = [text.replace(SOFT_HYPHEN, "") for text in ended]
    starts = accumulate(map(len, texts[:-1]), initial=0)
    return PlacedParagraph("".join(texts), list(zip(starts, pages, strict=True)), passage.is_aside)


def _ranges(numbers: list[int]) -> str:
    """Write page numbers as ranges, such as `2, 5-7`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
