"""The report, the served page and the page of frames, in a real browser."""

import csv
import shutil
import socket
import tempfile
import threading
import time
from itertools import count

import pytest
import uvicorn
from office_files import line, paragraph, run, write_pdf, write_word
from playwright.sync_api import expect, sync_playwright
from stored_records import StoredRecords
from support import ROOT, sentence

import hf_srl
from hf_srl.outputs.display.meanings import Explainer
from hf_srl.outputs.writing.kinds import EVENTS, TRIPLES
from hf_srl.outputs.writing.rows import RowWriter, write_report
from hf_srl.serving.app import make_app
from hf_srl.serving.schema import ServerLimits

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 700}
LEND = "Mina lent Omar a ladder."
NEWS = [
    "Thank goodness. Angela Merkel praised Barack Obama. What a day.",
    "Police accused Smith of stealing the car.",
    "The US and France vetoed the plan.",
    "They don\u2019t trust us because of the famous \U0001f600 bus.",
    "You must not sell the data.",
    *["He said that it was late. She had a cold. It was old. They opened it."] * 12,
    *["Angela Merkel met Barack Obama."] * 60,
]
HOSTILE = ["</script><img/src=x>", "=1+1", "\u202eab\x1b", "<!--", '"a,b"', "\ud83d"]

labelled = StoredRecords(__file__)


@pytest.fixture(scope="module")
def tab():
    """All tests share one tab, as each new one costs a process."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()


@pytest.fixture
def visit(tab):
    """Opens an address. No script may fail, and nothing may be fetched from another."""
    visited, fetched, errors = ["blob:"], [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "request": lambda r: fetched.append(r.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(address, viewport=DESKTOP):
        visited.append(address)
        tab.set_viewport_size(viewport)
        tab.goto(address)
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors + [url for url in fetched if not url.startswith(tuple(visited))] == []


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    (source := folder / "May #1.txt").touch()
    records = [
        {**record, "id": n, "lines": [n] * len(record["words"]), "meta": {"file": str(source)}}
        for n, text in enumerate(NEWS, start=1)
        for record in labelled(text)
    ]
    write_report(EVENTS, records, folder / "report.html")
    return (folder / "report.html").as_uri()


@pytest.fixture
def report_of(visit, tmp_path):
    numbers = count()

    def open_report(records, kind=EVENTS, viewport=DESKTOP):
        write_report(kind, records, path := tmp_path / f"{next(numbers)}.html")
        return visit(path.as_uri(), viewport)

    return open_report


class SlowEngine:
    """Passes work on to a real engine. If told to, it stalls after a batch until dropped."""

    def __init__(self, engine):
        self.engine, self.stalls, self.is_dropped = engine, False, threading.Event()

    def __getattr__(self, name):
        return getattr(self.engine, name)

    def answers(self, batches, options):
        for batch in batches:
            yield from self.engine.answers([batch], options)
            while self.stalls and options.is_wanted():
                time.sleep(0.01)
            if self.stalls:
                self.stalls = False
                self.is_dropped.set()


@pytest.fixture(scope="module")
def engine():
    return SlowEngine(hf_srl.load(fast=True).engine)


@pytest.fixture(scope="module")
def url(engine):
    limits = ServerLimits(5_000, max_upload_bytes=50_000, max_answer_bytes=10**7, max_queue=9)
    app = make_app(engine, Explainer(ROOT / "tests/data/samples/frames"), limits, threads=1)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def uploads(tmp_path_factory, monkeypatch):
    """The folder in which the server makes its temporary files."""
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path_factory.mktemp("uploads")))
    return folder


def parts(page):
    """Each row's participants and action."""
    return page.locator("tbody tr").evaluate_all(
        """rows => rows.map(row => [...row.cells].slice(0, -2)
            .map(cell => cell.firstChild?.textContent ?? ""))"""
    )


def values(page, facet):
    return page.locator(f"#{facet} .value span").all_text_contents()


def choose(page, facet, value):
    page.locator(f"#{facet} .value").filter(has=page.get_by_text(value, exact=True)).click()


def search(page, text, field="search"):
    address = page.url
    page.fill(f"#{field}", text)
    page.wait_for_url(lambda now: now != address)
    return [row[1] for row in parts(page)]


def table_in(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def exported(page):
    with page.expect_download() as download:
        page.click("#export")
    return table_in(download.value.path())


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_report_opens_on_names_and_actions_and_says_what_it_hides(visit, news):
    page = visit(news)
    assert (values(page, "agent")[0], values(page, "action")[0]) == ("Angela Merkel", "meet")
    assert not {"be", "say", "have", "open"} & set(values(page, "action"))
    assert "The counts leave out" in page.inner_text("#filters")
    page.get_by_role("button", name="hidden events too").click()
    assert page.inner_text("#counted") == ""
    total = page.inner_text("#extent").split()[0]
    expect(page.locator("#count")).to_have_text(f"1 to 50 of {total} events")
    assert "he" not in values(page, "agent")[:4]
    page.locator("#action").get_by_text("More").click()
    assert {"be", "say"} < set(values(page, "action"))


def test_filters_combine_and_come_back_with_back(visit, news):
    page = visit(news)
    choose(page, "duty", "prohibition")
    assert parts(page) == [["You", "must not sell", "the data", ""]]
    page.go_back()
    choose(page, "agent", "Smith")
    choose(page, "agent", "France")
    assert [row[1] for row in parts(page)] == ["steal", "veto"]
    choose(page, "stance", "reported")
    expect(page.locator("#stance [aria-pressed=true]")).to_be_focused()
    assert "according to police" in page.inner_text("#rows")
    page.goto("about:blank")
    page.go_back()
    assert [row[1] for row in parts(page)] == ["steal"]
    page.click("#clear")
    assert search(page, "smith", "actor") == ["accuse", "steal"]


def test_search_finds_whole_words_of_the_text_as_they_are_typed(visit, news):
    page = visit(news)
    assert "not trust" in search(page, "don't")
    assert set(search(page, "US")) <= {"veto", "plan"} and "veto" in page.inner_text("#rows")
    assert search(page, "txt") == search(page, "prais") == search(page, "(") == []
    assert search(page, "prais*") == search(page, '"merkel praised" obama') == ["praise"]


def test_the_picture_and_the_source_lead_from_a_pair_to_its_place(visit, news):
    page = visit(news)
    page.get_by_label("Angela Merkel: meet, praise: Barack Obama, 61 events").click()
    expect(page.locator("#count")).to_have_text("1 to 50 of 61 events")
    page.get_by_role("button", name="May #1.txt, line 1").first.click()
    expect(page.locator(".context")).to_have_text(f"{NEWS[0]} {NEWS[1]}")
    marks = page.locator(".context mark").all_text_contents()
    assert marks == ["Angela Merkel", "praised", "Barack Obama"]
    assert page.get_attribute(".more a", "href") == "./May%20%231.txt"
    header, *rows = exported(page)
    assert [row[header.index("agent_name")] for row in rows] == ["Angela Merkel"] * 61


def test_on_a_phone_the_rows_come_first_and_paging_keeps_the_focus(visit, news):
    page = visit(news, PHONE)
    agent = page.locator("#rows td.arg0").first
    assert agent.bounding_box()["y"] < PHONE["height"] * 2 / 3
    page.get_by_role("button", name="Next").last.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_contain_text("51 to ")
    expect(page.get_by_role("button", name="Next").first).to_be_focused()
    expect(page.get_by_role("button", name="Next").first).to_be_disabled()
    for panel in ("#filters", "#pairs"):
        page.click(f"{panel} > summary")
    assert fits(page)


def test_on_a_phone_the_picture_cuts_no_word(report_of):
    name = "The Northern Varn Regional Water Authority"
    text = f"{name} might not have compensated Maximiliana Featherstonehaugh."
    page = report_of(labelled(text), viewport=PHONE)
    page.click("#pairs summary")
    expect(page.locator(".arrow")).to_have_text("might not compensate (1)")
    is_cut = "b => b.scrollWidth > b.clientWidth || b.scrollHeight > b.clientHeight"
    assert [part.evaluate(is_cut) for part in page.locator(".pairs button").all()] == [False] * 3
    assert fits(page)


def test_the_picture_has_the_commonest_pairs_whoever_acts_in_them(report_of):
    counts = {("police", f"thing{n}"): 15 - n for n in range(13)} | {("Mina", "Omar"): 2}
    records = [record_of(*pair) for pair, times in counts.items() for _ in range(times)]
    page = report_of(records)
    assert page.locator(".arrow small").all_text_contents() == [f"({15 - n})" for n in range(12)]
    assert "The 12 commonest of 14 pairs" in page.inner_text("#pairs")


def test_a_whole_arrow_can_be_clicked_and_the_first_is_a_few_keys_away(visit, news):
    page = visit(news)
    arrow = page.locator(".arrow").first
    for _ in range(6):
        page.keyboard.press("Tab")
    expect(arrow).to_be_focused()
    box = arrow.bounding_box()
    arrow.click(position={"x": box["width"] - 12, "y": box["height"] - 6})
    expect(page.locator("#count")).to_have_text("1 to 50 of 61 events")


def test_a_filter_leads_to_the_top_of_its_rows(visit, news):
    page = visit(news)
    page.locator("#rows tr").nth(30).scroll_into_view_if_needed()
    choose(page, "agent", "Angela Merkel")
    expect(page.locator("#rows tr").first).to_be_in_viewport()
    expect(page.locator("#agent [aria-pressed=true]")).to_be_in_viewport()


def test_a_search_finds_hidden_rows_and_clearing_it_hides_them_again(visit, news):
    page = visit(news)
    before = page.inner_text("#count")
    assert "have" in search(page, "cold")
    search(page, "")
    assert page.inner_text("#count") == before and page.is_visible("#set-aside")


def test_actor_finds_a_name_as_the_text_writes_it(report_of):
    text = (
        "Donald Trump visited Ohio. President Trump praised Sainsbury\u2019s. Zac Goldsmith "
        "resigned. Mr Goldsmith thanked the voters."
    )
    page = report_of(labelled(text))
    assert search(page, "Sainsbury's", "actor") == ["praise"]
    assert search(page, "President Trump", "actor") == ["visit", "praise"]
    assert search(page, "mr goldsmith", "actor") == ["resign", "thank"]


def test_a_row_negates_once_and_keeps_its_manner_and_direction(report_of):
    text = "Nobody signed. They did nothing. She did not say nobody came. He did not act alone."
    north = record_of("Ann", "north")
    north["frames"][0]["arguments"][-1]["role"] = "ARGM-DIR"
    page = report_of([*labelled(text), north])
    actions = page.locator("#rows td.v").all_inner_texts()
    assert actions == ["sign", "do", "not say", "come", "not act\nalone", "sold\nnorth"]
    assert page.locator("#rows .negated").count() == 5


def test_selected_rows_paste_into_a_spreadsheet_as_their_columns(report_of):
    page = report_of(labelled(f"{LEND} Ann sold the farm."))
    page.locator("#rows").select_text()
    page.keyboard.press("Control+c")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.press("textarea", "Control+v")
    pasted = page.input_value("textarea").splitlines()
    assert list(csv.reader(pasted, delimiter="\t")) == exported(page) and len(pasted) == 3


def test_a_saved_report_tells_what_was_left_out_but_holds_none_of_it(visit, cli, tmp_path):
    hidden = paragraph(run("Omar stole a zebra.", "<vanish/>"))
    write_word(tmp_path / "a.docx", paragraph(run(LEND)), hidden)
    cli("events", "--input", tmp_path / "a.docx", "--output", tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    expect(page.locator("#accounts li")).to_have_text("1: it is hidden")
    assert "zebra" not in (tmp_path / "a.html").read_text()


def test_entities_are_the_actors_and_names_are_joined_across_documents(report_of):
    texts = [
        "Peruvian troops attacked Bolivian rebels.",
        "Pia Norrel arrived in Amman.",
        "Police arrested Norrel.",
    ]
    page = report_of([record for own in labelled(texts) for record in own])
    assert page.locator(".pairs .node").all_text_contents() == [
        *("Peru", "Bolivia", "Pia Norrel", "Amman", "police", "Pia Norrel")
    ]
    choose(page, "class", "Attack")
    expect(page.locator("#rows td.arg0")).to_have_text("Peruvian troopsacting: Peru")


def test_the_timeline_leads_from_years_to_days_and_orders_the_rows(report_of):
    dates = ["on 9 May 1961", "in 1973", "in 1961", "on 4 March 1961", "at last"]
    page = report_of(labelled(" ".join(f"Mina sold a farm {date}." for date in dates)))
    periods = ["Some time in 1961", "4 March 1961", "9 May 1961", "Some time in 1973"]
    expect(page.locator(".timeline span")).to_have_text(periods)
    assert "4 of the 5 events" in page.inner_text("#timeline")
    page.get_by_text("List them in order of time").click()
    expect(page.locator("#rows time")).to_have_text(["1961", *periods[1:3], "1973"])
    page.locator(".timeline").get_by_text(periods[0]).click()
    expect(page.locator("#rows time")).to_have_text(["1961"])

    days = [f"{day} {month} 1961" for month in ("May", "June") for day in range(1, 8)]
    page = report_of(labelled(" ".join(f"It rained on {day}." for day in days)))
    expect(page.locator(".timeline span")).to_have_text(["May 1961", "June 1961"])
    page.locator(".timeline").get_by_text("June").click()
    expect(page.locator(".timeline span")).to_have_text(days[7:])


def test_a_row_of_another_language_has_no_stance(report_of):
    record = record_of("Mina", "Häuser", language="de")
    record["frames"][0]["sense"] = "sell.01"
    page = report_of([record])
    assert parts(page) == [["Mina", "sell", "Häuser", ""]]
    assert page.locator(".badge, #stance, .unasserted").count() == 0
    assert "null" not in page.inner_text("body") and "undefined" not in page.inner_text("body")


def test_rows_find_their_sentences_when_one_record_is_given_twice(report_of):
    (lend,), (hello,) = labelled([LEND, "Hello."])
    records = [hello, {**lend, "id": "a"}, {**lend, "id": "b"}]
    places = report_of(records).locator("#rows button").all_text_contents()
    assert places == ["id a, sentence 1", "id b, sentence 1"]


def record_of(agent, patient="it", **extras):
    frame = (1, ("ARG0", 0, 1), ("V", 1, 2), ("ARG1", 2, 3))
    syntax = {
        "tags": ["NN", "VBD", "NN"],
        "heads": [1, -1, 1],
        "relations": ["nsubj", "root", "obj"],
    }
    return sentence(f"{agent} sold {patient}", frame, **syntax, **extras)


def test_users_text_stays_text_and_the_export_is_the_csv_output(report_of, tmp_path):
    records = [
        record_of(word, id=word, meta={"file": word, word: word, "n": 2**64, "note": "a\n-b"})
        for word in HOSTILE
    ]
    records.append(record_of("Mina", id="-7", meta={"n": -1, "note": [1], "agent": "mine"}))
    page = report_of(records)
    for button in page.locator(".evidence > button").all():
        button.click()
    assert page.locator("img").count() == 0
    shown = [word.encode("unicode_escape").decode() for word in HOSTILE]
    assert page.locator("#rows .context mark.arg0").all_text_contents() == [*shown, "Mina"]
    with pytest.warns(UserWarning, match="looks like a formula"):
        writer = RowWriter(EVENTS, "csv", joins=True, options={})
        writer.write(tmp_path / "out.csv", [writer.pack(records)[1]], map)
    assert exported(page) == table_in(tmp_path / "out.csv")


def test_a_row_names_its_place_in_each_kind_of_file(report_of):
    places = {
        "a.pdf, page 3": ("a.pdf", {"file": "a.pdf", "page": 3}),
        "in/a.docx, paragraph 7": ("a.docx", {"file": "in/a.docx", "paragraph": 7}),
        "a.xlsx, sheet May, row 4": ("May:4", {"file": "a.xlsx", "sheet": "May", "row": 4}),
        "a.csv, id v, sentence 1": ("v", {"source_file": "a.csv", "file": "mine"}),
    }
    page = report_of(
        [record_of("Mina", id=name, meta=meta, sentence_index=0) for name, meta in places.values()]
    )
    assert page.locator("#rows button").all_text_contents() == list(places)


def test_triples_have_a_report_of_their_own_columns(report_of):
    page = report_of(labelled("Ada Byron moved to Kent and Surrey."), TRIPLES)
    assert page.locator("th").all_text_contents()[:3] == ["Subject", "Relation", "Object"]
    choose(page, "patient", "Surrey")
    assert parts(page) == [["Ada Byron", "moved to", "Surrey"]]
    header, row = exported(page)
    assert row[header.index("relation")] == "moved to"


def test_a_report_without_rows_says_so(report_of):
    expect(report_of([sentence("Hello")]).locator("#count")).to_have_text("0 events")


def label(page, text):
    page.fill("textarea", text)
    page.press("textarea", "Control+Enter")


def open_tab(page, name):
    page.locator("#tabs").get_by_role("button", name=name).click()


def drop(page, *paths):
    files = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files)
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [[path.name, list(path.read_bytes())] for path in paths],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_the_served_page_works_by_keyboard_on_a_phone(visit, url):
    page = visit(url, PHONE)
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.insert_text(f"\U0001f600 {LEND} She typed &lt;img src=x&gt;.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="line 1").first.press("Enter")
    assert parts(page)[0] == ["Mina", "lend", "a ladder", "Omar"]
    page.locator(".more summary", has_text="Frames").press("Enter")
    expect(page.locator("#rows .more")).to_contain_text("Omar ARG2borrower")
    open_tab(page, "Frames")
    expect(page.locator("#legend")).to_contain_text("ARG4")
    assert page.locator("img").count() == 0 and fits(page)


def test_pasted_markup_is_in_no_sentence_or_frame(visit, url):
    page = visit(url)
    label(page, '<p><b>Mina</b> lent <a href="x">Omar</a> a <i>ladder</i>.</p> **Ann** left.')
    open_tab(page, "Frames")
    assert page.locator(".evidence > span").all_text_contents() == [LEND, "Ann left."]
    assert not set("<>*") & set(page.inner_text("#rows"))


def test_dropped_files_give_the_commands_rows_and_are_not_kept(
    visit, url, uploads, cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    write_pdf(tmp_path / "deal.pdf", line(LEND, 100))
    hidden, struck = run("Omar stole a zebra. ", "<vanish/>"), run("never ", "<strike/>")
    write_word(tmp_path / "memo.docx", paragraph(hidden, run("Ann "), struck, run("sold a farm.")))
    (tmp_path / "notes.csv").write_text("Comment,year\nThe bank closed the mill in May.,1999\n")
    (tmp_path / "old.doc").write_text("x")
    names = ["deal.pdf", "memo.docx", "notes.csv"]
    page = visit(url)
    drop(page, *(tmp_path / name for name in (*names, "old.doc")))
    expect(page.locator("#extent")).to_contain_text("of 3 files")
    accounts = page.inner_text("#accounts")
    for told in ("'Comment' of notes.csv", "1: it is hidden", "1: it is struck out", "1 (old.doc)"):
        assert told in accounts
    assert "zebra" not in page.evaluate("JSON.stringify(report)")
    assert list(uploads.iterdir()) == []
    open_tab(page, "Triples")
    cli("triples", "--input", *names, "--output", "out.csv")
    assert without_scores(exported(page)) == without_scores(table_in("out.csv"))


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_pdf_contract_becomes_a_spreadsheet_of_one_partys_duties(visit, url, tmp_path, viewport):
    clauses = [
        "1.1 The Seller shall deliver the goods within 30 days.",
        "1.2 The Buyer must not resell the goods without consent.",
        "1.3 This Agreement is governed by Irish law.",
    ]
    write_pdf(tmp_path / "deal.pdf", "".join(line(c, 100 + 40 * n) for n, c in enumerate(clauses)))
    page = visit(url, viewport)
    drop(page, tmp_path / "deal.pdf")
    open_tab(page, "Duties")
    expect(page.locator("#count")).to_contain_text("2 duties")
    page.get_by_role("button", name="Seller", exact=True).click()
    header, row = exported(page)
    assert dict(zip(header[:5], row, strict=False)) == {
        "clause": "1.1", "party": "Seller", "deontic": "obligation",
        "action": "deliver the goods", "deadline": "within 30 days",
    }  # fmt: skip
    assert fits(page)


def without_scores(table):
    """The last digits of a score depend on what shares its batch."""
    kept = [n for n, name in enumerate(table[0]) if name not in ("score", "factuality")]
    return [[row[n] for n in kept] for row in table]


def test_the_page_states_its_limits_and_refuses_what_is_past_them(visit, url, tmp_path):
    page, alert = visit(url), "#problem"
    expect(page.locator("#terms")).to_contain_text("0.05 MB of files, with 5,000 characters")
    (file := tmp_path / "long.txt").write_text(f"{LEND}\n" * 3000)
    page.set_input_files("#files", file)
    expect(page.locator(alert)).to_have_text("These files have 0.075 MB, and the limit is 0.05 MB.")
    file.write_text(f"{LEND}\n" * 300)
    page.set_input_files("#files", file)
    expect(page.locator(alert)).to_contain_text("past the limit of 5,000 characters")
    page.route("**/*", lambda route: route.abort(), times=1)
    page.click("#label")
    expect(page.locator(alert)).to_contain_text("The server did not answer")


def test_another_language_is_reported_and_can_be_labelled_anyway(visit, url):
    page = visit(url)
    label(page, "Die Regierung hat das Gesetz nicht verabschiedet, und wir sind sehr traurig.")
    expect(page.locator("#accounts li")).to_be_visible()
    assert "not English" in page.inner_text("#accounts")
    page.click("#options summary")
    page.get_by_label("--no-check-language").check()
    page.click("#label")
    expect(page.locator("#extent")).to_contain_text("in 1 sentence")


def test_a_result_is_shown_only_beside_its_own_text(visit, url):
    page, held = visit(url), []
    label(page, "Omar left.")
    expect(page.locator("#rows")).to_contain_text("leave")
    page.fill("textarea", "Omar left")
    expect(page.locator("#report")).to_be_hidden()
    page.fill("textarea", "Omar left.")
    expect(page.locator("#report")).to_be_visible()
    page.route("**/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/*"):
        label(page, "Omar slept.")
    label(page, LEND)
    expect(page.locator("#rows")).to_contain_text("lend")
    held[0].abort()
    page.evaluate("fetch('health')")
    assert page.is_visible("#rows") and page.is_hidden("#problem")


def test_the_work_shows_its_progress_and_can_be_cancelled(visit, url, engine):
    page = visit(url)
    engine.stalls = True
    label(page, "Omar left the old mill. " * 190)
    expect(page.locator("#status")).to_have_text("Labelling\u2026")
    assert 0 < page.locator("#progress").evaluate("bar => bar.value") < 1
    page.click("#cancel")
    expect(page.locator("#status")).to_have_text("Cancelled.")
    assert page.is_hidden("#progress") and page.is_hidden("#report")
    assert engine.is_dropped.wait(30)


def test_the_page_of_frames_has_a_heading_and_names_each_file_once(visit, tmp_path):
    path = "reports/2021/a.txt"
    records = labelled({"text": f"{LEND} Omar left.", "id": path, "meta": {"file": path}})
    hf_srl.write(records, tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri(), PHONE)
    expect(page.get_by_role("heading")).to_have_text(["Semantic roles", path])
    assert page.inner_text("body").count("a.txt") == 1
    assert all(word in page.inner_text(".legend") for word in ("ARG4", "--explain"))
    assert page.locator(".frame p").last.bounding_box()["width"] > 0.85 * PHONE["width"]
    expect(page.locator(".frame b").first).to_have_css("font-size", "12px")
    assert fits(page)
