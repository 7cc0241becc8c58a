"""The messages of `.eml` and `.mbox` files."""

import io
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from email import policy
from email.message import Message
from email.parser import BytesParser
from functools import partial
from typing import Any

from ..files.decoding import decoded
from ..files.reading import NOT_UTF8, UNDECODED
from ..text.markup.reading import masked_html
from .document import Document, PartlyRead, PassedOver, Source, Unread
from .omissions import passed_over

PARSER: Any = BytesParser(policy=policy.default)
MBOX_START = re.compile(r"From \S.* \d\d?:\d\d.*\d{4}")
MAIL_START = re.compile(r"(Return-Path|Received|Delivered-To|Message-ID|MIME-Version):", re.I)
ESCAPED_FROM = re.compile(r"^>(?=>*From )", re.MULTILINE)
LOOSE_CHARSETS = (None, "us-ascii", "iso-8859-1", "windows-1252", "utf-8")
"""Mail programs often declare one of these and write another."""
TRANSFER_CODING = "Content-Transfer-Encoding"
CODED = ("base64", "quoted-printable")
FORWARDS = ("message/rfc822", "message/global")
DELIVERY_REPORT = re.compile(r"message/.*(?:status|notification|report|headers)|text/.*-headers")
ATTACHMENT = "a file is attached ({}); save it, and read that file"
NOT_TEXT = "it is an attached picture, sound or signature ({})"
WITHOUT_TEXT = re.compile(r"(image/(?!tiff)|audio/|video/|application/.*-signature|text/.*vcard)")


def read_mail(source: Source, format: str) -> Iterator[Document]:
    if format == "eml":
        with open(source.path, "rb") as file:
            yield from _documents(PARSER.parse(file), source.path, source.id, is_escaped=False)
        return
    with open(source.path, "rb") as file:
        # The library skips, without a word, whatever stands before the first such line.
        first = next(filter(bytes.strip, iter(partial(file.readline, 100), b"")), None)
        if first and not first.startswith(b"From "):
            raise ValueError(
                'a mailbox starts with a "From " line, and this does not; '
                "if it is one message, pass --input-format eml"
            )
    with closing(mailbox.mbox(source.path, PARSER.parse, create=False)) as box:
        for number, message in enumerate(box, start=1):
            place = f"{source.path}, message {number}"
            yield from _documents(message, place, source.numbered(number), is_escaped=True)


def _documents(message: Message, place: str, name: str, is_escaped: bool) -> Iterator[Document]:
    """The message's own text, and then each message that it forwards as an attachment."""
    forwarded: list[Any] = []
    texts, has_lost_text = [], False
    for part in _shown_parts(message):
        kind = part.get_content_type()
        is_body = part.get_content_disposition() != "attachment" and not part.get_filename()
        # The parser does not decode a forwarded message, so a coded one counts as a file.
        if kind in FORWARDS and getattr(part[TRANSFER_CODING], "cte", "") not in CODED:
            forwarded += part.get_payload()
        elif is_body and kind in ("text/plain", "text/html"):
            text = _text(part)
            if UNDECODED.search(text):
                has_lost_text = True
                yield Document(place, Unread(NOT_UTF8, text))
                continue
            text = ESCAPED_FROM.sub("", text) if is_escaped else text
            if kind == "text/html":
                text, omissions = masked_html(text)
                yield from passed_over(Document(place, {"text": text}), omissions)
            texts.append(text)
        elif DELIVERY_REPORT.fullmatch(kind):
            yield Document(place, PassedOver(f"it is a mail server's report ({kind})"))
        elif WITHOUT_TEXT.match(kind):
            yield Document(place, PassedOver(NOT_TEXT.format(part.get_filename() or kind)))
        else:
            yield Document(place, PartlyRead(ATTACHMENT.format(part.get_filename() or kind)))
    if texts or not has_lost_text:
        text = "\n\n".join(texts)
        yield Document(place, {"text": text, "id": name, "meta": _meta(message)}, len(text))
    for number, inner in enumerate(forwarded, start=1):
        yield from _documents(inner, f"{place}, forward {number}", f"{name}:{number}", is_escaped)


def _shown_parts(part: Any) -> Iterator[Any]:
    """Of alternatives, HTML is taken, since only it shows what is struck out or hidden."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
    elif part.get_content_subtype() == "alternative":
        options = [list(_shown_parts(option)) for option in part.get_payload()]
        yield from max(options, key=_richness, default=[])
    else:
        for inner in part.get_payload():
            yield from _shown_parts(inner)


def _richness(parts: list[Any]) -> tuple[bool, bool]:
    kinds = {part.get_content_type() for part in parts}
    return "text/html" in kinds, "text/plain" in kinds


def _text(part: Any) -> str:
    if coding := part[TRANSFER_CODING]:  # A space after its name would leave the body undecoded.
        part.replace_header(TRANSFER_CODING, coding.cte)
    content, charset = part.get_payload(decode=True) or b"", part.get_content_charset()
    if charset not in LOOSE_CHARSETS:
        with suppress(LookupError, UnicodeError):
            return str(content.decode(charset, "surrogateescape"))
    return decoded(io.BufferedReader(io.BytesIO(content)), newline=None).read()


def _meta(message: Message) -> dict[str, str | None]:
    date = getattr(_header(message, "date"), "datetime", None)
    sender, subject = (_header(message, name) for name in ("from", "subject"))
    return {
        "sender": sender and str(sender),
        "date": date and date.isoformat(),
        "subject": subject and str(subject),
    }


def _header(message: Message, name: str) -> Any:
    try:
        return message[name] or None
    except Exception:  # The parser raises all kinds of errors at malformed addresses.
        return next((value for key, value in message.raw_items() if key.lower() == name), None)
