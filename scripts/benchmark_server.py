"""The server's rate, latency and memory, beside the bulk rate on the same sentences.

Each request is one sentence of EWT dev, and each answer is checked to be its own request's. The
clients run on this machine, so use an otherwise idle one. Bulk labelling, one client and many take
turns, so that a machine's drift meets all alike.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice

import psutil

import hf_srl
from hf_srl.corpora.sources import corpus_splits
from hf_srl.files.showing import markdown_table

CLIENTS = 32
ROUNDS = 5
HEADER = (
    "Round", "Bulk, sentences/s", "One client", "Median, ms", "99th percentile", "Many clients",
    "Median, ms", "99th percentile", "Many over bulk", "Many over one", "Server's MB",
)  # fmt: skip


async def client(port: int, work: Iterator[tuple[int, str]], latencies: list[float]) -> None:
    """Plain HTTP on one connection, since a full client would cost as much as the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for number, text in work:
        body = json.dumps({"inputs": {"text": text, "id": number}}).encode()
        start = time.perf_counter()
        writer.write(
            b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        latencies.append(1000 * (time.perf_counter() - start))
        if not all(r["id"] == number and r["text"] in text for r in json.loads(answer) or [{}]):
            sys.exit(f"request {number} got another's answer")
    writer.close()


async def measure(port: int, work: Iterator[tuple[int, str]], clients: int) -> list[float]:
    latencies: list[float] = []
    start = time.perf_counter()
    await asyncio.gather(*(client(port, work, latencies) for _ in range(clients)))
    cuts = statistics.quantiles(latencies, n=100)
    return [len(latencies) / (time.perf_counter() - start), cuts[49], cuts[98]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data_dir", help="a folder with EWT's two archives (default: download)")
    parser.add_argument("--requests", type=int, default=20_000, help="from the many clients")
    arguments = parser.parse_args()
    texts = [r["text"] for r in corpus_splits("ewt", arguments.data_dir)["validation"].records()]
    srl = hf_srl.load(fast=True)
    srl(texts[:100])
    rows = []
    command = [sys.executable, "-m", "hf_srl", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            port = int(server.stderr.readline().rpartition(":")[2])
            work = enumerate(cycle(texts))
            for turn in range(ROUNDS):
                start = time.perf_counter()
                srl(texts)
                bulk = len(texts) / (time.perf_counter() - start)
                one = asyncio.run(measure(port, enumerate(texts[turn::ROUNDS]), 1))
                share = islice(work, arguments.requests // ROUNDS)
                many = asyncio.run(measure(port, share, CLIENTS))
                memory = psutil.Process(server.pid).memory_info().rss / 1e6
                rows.append([bulk, *one, *many, many[0] / bulk, many[0] / one[0], memory])
        finally:
            server.terminate()
    medians = ["Median", *map(statistics.median, zip(*rows, strict=True))]
    print(markdown_table(HEADER, [*([n, *row] for n, row in enumerate(rows, start=1)), medians]))


if __name__ == "__main__":
    main()
