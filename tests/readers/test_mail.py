"""Mail, as single messages and as mailboxes."""

import mailbox
from email.message import EmailMessage
from pathlib import Path

import pytest

import hf_srl
from hf_srl.text.masking import MASKS

SIGNED = "Ren\u00e9e didn\u2019t sign."
META = {
    "sender": "Zo\u00eb Dunn <zoe@example.org>",
    "date": "2021-03-05T09:30:00+01:00",
    "subject": "Caf\u00e9",
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mail(text, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = META["sender"], META["subject"]
    message["Date"] = "Fri, 05 Mar 2021 09:30:00 +0100"
    message.set_content(text, **options)
    return message


def read(message, name="a.eml"):
    Path(name).write_bytes(bytes(message))
    lost = []
    found = hf_srl.documents(name, on_left_out=lost.append)
    return [MASKS.sub("", document["text"]).strip() for document in found], lost


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252", "macintosh"])
def test_a_message_gives_its_body_with_its_sender_date_and_subject(cte, charset):
    Path("a.eml").write_bytes(bytes(mail(SIGNED, cte=cte, charset=charset)))
    expected = {"text": f"{SIGNED}\n", "id": "a.eml", "meta": {"file": "a.eml", **META}}
    assert list(hf_srl.documents("a.eml")) == [expected]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_message_with_careless_headers_is_read(encoding):
    content = f'Received: by x\r\nFrom: "<\r\nDate: soon\r\n\r\n{SIGNED}'.encode(encoding)
    assert read(content, "12.") == ([SIGNED], [])
    assert next(hf_srl.documents("12."))["meta"]["date"] is None


def test_spaces_after_the_headers_do_no_harm():
    content = bytes(mail(SIGNED, cte="base64")).replace(b"base64", b"Base64  ")
    assert read(content) == ([SIGNED], [])


def test_html_is_preferred_since_it_shows_what_is_struck_out():
    message = mail("Ann did not sign.")
    message.add_alternative("<p>Ann did <s>not </s>sign.</p>", subtype="html")
    texts, lost = read(message)
    assert (texts, [row["text"] for row in lost]) == (["Ann did sign."], ["not"])


def test_a_forwarded_message_is_read_and_attachments_are_reported():
    message = mail("See these.")
    message.add_attachment(b"%PDF", "application", "pdf", filename="deed.pdf")
    message.add_attachment(b"x", "image", "png", filename="logo.png")
    message.add_attachment(mail(SIGNED))
    with pytest.warns(UserWarning, match=r"a file is attached \(deed\.pdf\)"):
        texts, lost = read(message)
    assert (texts, len(lost)) == (["See these.", SIGNED], 2)


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
def test_each_message_of_a_mailbox_is_a_document(name):
    box = mailbox.mbox(name)
    for text in ("From Oslo he flew home.", SIGNED):
        box.add(mail(text))
    box.close()
    found = [(d["id"], d["text"].strip(), d["meta"]["date"]) for d in hf_srl.documents(name)]
    assert found == [("1", "From Oslo he flew home.", META["date"]), ("2", SIGNED, META["date"])]


def test_a_mailbox_that_is_none_is_refused():
    with pytest.raises(ValueError, match="--input-format eml"):
        read(mail(SIGNED), "a.mbox")


@pytest.mark.parametrize("opening", [b" From ann\n", b"\n" * 100], ids=["indent", "blank lines"])
def test_text_before_a_mailboxs_first_message_is_not_lost_silently(opening):
    with pytest.raises(ValueError, match=r'^a\.mbox: a mailbox starts with a "From " line'):
        read(opening + bytes(mail(SIGNED)), "a.mbox")


def test_a_forwarded_message_with_international_headers_is_read():
    message = mail("See this.")
    message.add_attachment(mail(SIGNED))
    content = bytes(message).replace(b"message/rfc822", b"message/global")
    assert read(content) == (["See this.", SIGNED], [])


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        (b"message/delivery-status\n\nStatus: 5.1.1", "server's report"),
        (b"message/disposition-notification\n\nDisposition: displayed", "server's report"),
        (b"message/partial; id=a; number=1\n\nSubject: Half\n\nAnn left.", "a file is attached"),
        (b"message/external-body; name=a.txt\n\n", "a file is attached"),
        (b"message/global\nContent-Transfer-Encoding: BASE64\n\nCkFubiBsZWZ0Lg==", "a file is"),
    ],
)
def test_a_message_that_is_no_plain_forward_is_reported(part, reason):
    opening = b"Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee this.\n--b\n"
    texts, left_out = read(opening + b"Content-Type: " + part + b"\n--b--\n")
    assert texts == ["See this."]
    assert len(left_out) == 1 and reason in str(left_out[0])
