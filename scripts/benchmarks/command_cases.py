"""The benchmark's cases that run a command. Their times include its start-up."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from measuring import SENTENCE, Figures, megabytes, sentences_in, settings

REFUSERS = (
    "convert huge out.jsonl",
    "score huge huge",
    "evaluate huge",
    "label --by paragraph --input huge --output out.jsonl",
    "events --by paragraph --input huge --output out.jsonl",
    "train huge",
    "train tiny --train_file huge --output_dir model",
    "train tiny --teacher bundled --teacher_text huge --output_dir model",
)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    log: str


def run(*arguments: str, is_refused: bool = False) -> Run:
    start, command = time.perf_counter(), [sys.executable, "-m", "hf_srl", *arguments]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    log = process.stderr.read() if process.stderr else ""
    _, status, usage = os.wait4(process.pid, 0)
    # A run that left out a passage has the status of a refusal too, but it wrote some documents.
    if bool(status and not re.search("Wrote [1-9]", log)) != is_refused:
        sys.exit(log or f"{arguments[0]} was not refused")
    return Run(time.perf_counter() - start, megabytes(usage), log)


def feature(folder: Path, name: str) -> Figures:
    given, is_frames = settings(folder), name == "frames"
    command = ("label" if is_frames else name, "--model", given.model, "--device", given.device)
    small = run(*command, SENTENCE)
    large = run(*command, "--input", "news", "--output", "out.jsonl" if is_frames else "out.csv")
    return {
        "news, sentences/s": sentences_in(large.log) / large.seconds,
        "one sentence, ms": 1000 * small.seconds,
    }


def converting(folder: Path) -> Figures:
    figures = {}
    for times in (1, 10):
        with (folder / "corpus").open("wb") as stream:
            stream.writelines([(folder / "ewt.gold_conll").read_bytes()] * times)
        done = run("convert", "corpus", "out.jsonl")
        figures[f"{times} x EWT train, s"] = done.seconds
        figures[f"{times} x EWT train, peak MB"] = done.megabytes
    return figures


def refusing(folder: Path) -> Figures:
    """Each command is given one huge line, and then one huge paragraph."""
    runs = []
    for unit in (b"some words ", b"some words\n"):
        with (folder / "huge").open("wb") as stream:
            stream.writelines([unit * 18_200] * 1000)
        runs += [run(*command.split(), is_refused=True) for command in REFUSERS]
    return {
        "longest, s": max(done.seconds for done in runs),
        "largest peak, MB": max(done.megabytes for done in runs),
    }
