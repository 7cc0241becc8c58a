"""The server, as a process on the loopback address."""

import json
import shutil
import signal
import threading
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from support import ROOT, started, structure

import hf_srl
from hf_srl.serving.batching import BadRequest, Batcher, Busy

LEND = "Mina lent Omar a ladder."
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def server(*flags):
    with started("serve", "--port", 0, *flags) as process:
        line = process.stderr.readline()
        assert line.startswith("Serving on http://127.0.0.1:"), line
        yield process, line.split()[-1]


@pytest.fixture(scope="module")
def url():
    with server("--max-bytes", 30_000, "--frames", ROOT / "tests/samples/frames") as (_, address):
        yield address


def call(url, body=None):
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        with DIRECTLY.open(url, data, timeout=120) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


def test_frames_events_health_and_the_schema(url):
    srl = hf_srl.load(fast=True)
    assert call(url, {"inputs": LEND}) == (200, srl(LEND))
    both = call(url, {"inputs": [LEND, ""], "parameters": {"output": "events", "threshold": 0}})
    assert both == (200, [list(hf_srl.events(srl(LEND))), []])
    assert call(f"{url}/health")[1]["status"] == "ok"
    assert {"413", "422", "503"} < call(f"{url}/openapi.json")[1]["paths"]["/"]["post"][
        "responses"
    ].keys()


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{broken", 422, "Invalid JSON"),
        ({"text": LEND}, 422, "inputs: Field required"),
        ({"inputs": [LEND, 3]}, 422, "input 1: "),
        ({"inputs": LEND, "parameters": {"verb_only": True}}, 422, "parameters.verb_only"),
        ({"inputs": LEND, "parameters": {"k_best": 2}}, 422, "needs a forest model"),
        ({"inputs": "a" * 30_000}, 413, "30,000 bytes"),
    ],
)
def test_a_bad_request_says_why(url, body, status, message):
    found, answer = call(url, body)
    assert (found, message in answer["error"]) == (status, True)


def test_concurrent_requests_get_their_own_answers_beside_bad_ones(url):
    def ask(number):
        return call(
            url,
            {"inputs": {"text": f"She sold {number} hens.", "id": number} if number % 7 else {}},
        )

    with ThreadPoolExecutor(32) as pool:
        for number, (status, answer) in enumerate(pool.map(ask, range(200))):
            assert status == (200 if number % 7 else 422)
            assert status == 422 or (answer[0]["id"], answer[0]["words"][2]) == (
                number,
                str(number),
            )


def test_waiting_requests_share_a_batch_and_a_full_queue_refuses(trained, monkeypatch):
    model, sizes, held = hf_srl.load(trained("bio")).model, [], threading.Semaphore(0)
    read, entered = model.read, threading.Event()

    def slow_read(batch):
        sizes.append(len(batch["word_mask"]))
        entered.set()
        held.acquire()
        return read(batch)

    monkeypatch.setattr(model, "read", slow_read)
    batcher = Batcher(model, capacity=3, threads=1)
    texts = ["the fox chased a crow", "a b", None, "the judge liked a fox"]
    answers = [batcher.submit(texts[:1], {}, 1)]
    entered.wait()
    answers += [batcher.submit([text], {}, 1) for text in texts[1:]]
    with pytest.raises(Busy):
        batcher.submit(["one too many"], {}, 1)
    held.release(9)
    batcher.close()
    assert (sizes, type(answers[2].exception())) == ([1, 2], BadRequest)
    assert structure(answers[3].result()[0]) == structure(model.predict(texts[3]))


def test_a_full_queue_is_503_and_sigterm_lets_requests_finish_without_logging_text():
    long = {"inputs": "The zebra chased a crow. " * 2400}
    with server("--max-queue", 1) as (process, url), ThreadPoolExecutor(9) as pool:
        calls = [pool.submit(call, f"{url}/?zebra", long) for _ in range(9)]
        while not any(future.done() for future in calls):
            time.sleep(0.01)
        time.sleep(0.3)
        running = [future for future in calls if not future.done()]
        process.send_signal(signal.SIGTERM)
        assert {future.result()[0] for future in calls} == {200, 503}
        assert running and all(len(future.result()[1]) == 2400 for future in running)
        assert "zebra" not in process.stderr.read()


def test_the_page_works_by_keyboard_on_a_phone_and_fetches_nothing_else(url):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        page, fetched = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(url)
        page.wait_for_selector("textarea:focus")
        page.keyboard.type(f"{LEND} She typed <img src=x>.")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.locator("#events tr").first.inner_text().split() == "Mina lend a ladder".split()
        assert "ARG0: " in page.inner_text("#frames")
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert all(address.startswith(url) for address in fetched)


def test_a_checkpoints_handler_answers_as_an_endpoint(trained, bare_python):
    folder, text = trained("bio"), "the fox chased a crow"
    code = f"""
import json, runpy
handler = runpy.run_path({str(folder / "handler.py")!r})["EndpointHandler"]({str(folder)!r})
print(json.dumps(handler({{"inputs": {text!r}, "parameters": {{"threshold": 0}}}})))
"""
    assert bare_python(code) == hf_srl.load(folder)(text)


def test_a_users_own_handler_stays(trained, tmp_path):
    (tmp_path / "handler.py").write_text("mine")
    for _ in range(2):
        hf_srl.load(trained("bio")).save_pretrained(tmp_path)
    assert (tmp_path / "handler.py").read_text() == "mine"
