"""A run gives the same rows however it is divided among workers, chunks and attempts."""

import json
import shutil
import signal
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import ROOT

import hf_srl
from hf_srl.engines.bulk import chunk_labeller, job
from hf_srl.engines.pool import WorkerPool
from hf_srl.labelling import labeller
from hf_srl.outputs.writing.kinds import RowKind
from hf_srl.outputs.writing.rows import RowWriter
from hf_srl.readers import reading


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Runs a command on a folder, of which each file is a chunk, and gives what it wrote."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reading, "GROUP_BYTES", 1)
    monkeypatch.setattr(chunk_labeller, "DOCUMENTS_PER_CHUNK", 1)
    shutil.copytree(ROOT / "docs/examples/news", "news")
    Path("news/00.txt").write_text("Police arrested Sarvik on Monday.")
    Path("news/98.csv").write_text("id,text,desk\n=1,Tilda Sarvik sold the mill.,law\n2,a,b,c\n")
    Path("news/99.pdf").write_text("%PDF-1.4 cut short")

    def run(command, output, *flags, source="news"):
        files = ("--input", source, "--output", output, "--left-out", "left-out.csv")
        done = cli(command, "--model", "small", *files, *flags)
        written = [
            Path(name).read_bytes() for name in (output, "left-out.csv") if Path(name).exists()
        ]
        return done.status, sorted(done.err.splitlines()), written

    return run


@pytest.mark.parametrize(("command", "output"), [("events", "o.csv"), ("triples", "o.parquet")])
def test_workers_write_what_one_process_does(command, output, run):
    alone = run(command, output)
    assert (alone[0], len(alone[2])) == (1, 2)
    assert run(command, output, "--workers", 2) == alone


def test_the_rows_are_pythons_wherever_the_chunks_end(run):
    run("label", "frames.jsonl")
    expected = hf_srl.join_names(hf_srl.events(hf_srl.read("frames.jsonl")))
    for source in ("news", "frames.jsonl"):
        run("events", "o.jsonl", source=source)
        assert list(map(json.loads, Path("o.jsonl").read_text().splitlines())) == expected


def test_names_are_joined_across_packs(tmp_path):
    def find(names):
        return (SimpleNamespace(row={"agent_name": n, "agent_type": "person"}) for n in names)

    writer = RowWriter(RowKind("event", {"agent_name": str}, find, list), "csv", True, {})
    packs = [writer.pack(names)[1] for names in (["Sarvik"], [], ["Tilda Sarvik"])]
    writer.write(tmp_path / "o.csv", packs, map)
    assert (tmp_path / "o.csv").read_text().splitlines()[1:] == ["Tilda Sarvik,person"] * 2


def test_a_resumed_run_writes_what_a_whole_one_does(run, monkeypatch):
    _, _, expected = run("events", "whole.csv")
    store = job._store

    def stopping(result, part):
        store(result, part)
        if part.name.startswith("00000003"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(job, "_store", stopping)
        assert run("events", "o.csv")[0] == 130
    assert "the --date changed" in "".join(run("events", "o.csv", "--date", "2021-03-05")[1])
    _, messages, written = run("events", "o.csv")
    assert ("Resuming" in "".join(messages), written) == (True, expected)


@pytest.mark.filterwarnings("ignore:skipped")
def test_a_pipelines_workers_read_the_files_and_make_the_rows(run, monkeypatch):
    srl, readers = hf_srl.load("small", fast=True), []
    monkeypatch.setattr(labeller, "FIRST_CHUNK_CHARACTERS", 1)
    srl.engine.batching = srl.engine.batching._replace(characters=1)
    expected = list(srl(hf_srl.documents("news", on_error="skip"), output="events"))
    read = reading._read
    monkeypatch.setattr(reading, "_read", lambda *given: readers.append(given) or read(*given))
    inputs = hf_srl.documents("news", on_error="skip")
    assert list(srl(inputs, output="events", workers=1)) == expected
    assert len(readers) < len(expected) / 2


def test_a_workers_warning_reaches_the_caller_and_its_death_is_explained():
    with (pool := WorkerPool()).kept():
        pool.start(1, int)
        with pytest.warns(UserWarning, match="mind"):
            list(pool.map(warnings.warn, ["mind"]))
        with pytest.raises(OSError, match="a worker process was killed"):
            list(pool.map(signal.raise_signal, [signal.SIGKILL]))
