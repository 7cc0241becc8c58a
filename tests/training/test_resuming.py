"""Runs that are killed, repeated or spread over processes."""

import json
from itertools import count
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from support import ROOT, invented_sentences, launch_two, sentence

import hf_srl

NOISY = ("--dropout", 0.2, "--subword_dropout", 0.1, "--batch_tokens", 60, "--max_steps", 6)


class Killed(BaseException):
    pass


def weights(folder):
    last = load_file(folder / "training_state" / "checkpoint.safetensors")
    return {**load_file(folder / "model.safetensors"), **last}


@pytest.fixture
def run(cli, fifty):
    files = ("--train_file", fifty, "--validation_file", fifty)
    return lambda folder, *flags: cli(
        *("train", "tiny", *files, *NOISY, "--eval_steps", 3, "--save_steps", 2),
        *("--output_dir", folder, *flags),
    )


def test_a_run_killed_while_saving_ends_with_the_same_weights(run, tmp_path, monkeypatch):
    """Files only ever appear by renaming, so kills are tried just before each kind of rename."""
    flags = ("--decoder_type", "head_auto", "--gradient_accumulation_steps", 2)
    assert run(tmp_path / "unbroken", *flags).status == 0
    rename = Path.replace
    moments = [("run.json", 0), ("model.safetensors", 1), ("config.json", 0), ("README.md", 0)]
    for name, occurrence in [*moments, *(("checkpoint.safetensors", n) for n in range(4))]:
        folder, seen = tmp_path / f"{name}{occurrence}", count()

        def dying(source, target, name=name, occurrence=occurrence, seen=seen):
            if target.name == name and next(seen) == occurrence:
                raise Killed
            return rename(source, target)

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Path, "replace", dying)
            run(folder, *flags)
        assert run(folder, *flags, "--resume").status == 0
        torch.testing.assert_close(weights(folder), weights(tmp_path / "unbroken"), rtol=0, atol=0)
        assert (folder / "README.md").exists()


def test_a_run_with_soap_resumes_with_its_bases(run, tmp_path, monkeypatch):
    pytest.importorskip("pytorch_optimizer")
    monkeypatch.setattr("hf_srl.training.soap.STEPS_PER_BASIS", 2)
    assert run(tmp_path / "unbroken", "--optimizer", "soap").status == 0
    rename, seen = Path.replace, count()

    def dying(source, target):
        if target.name == "checkpoint.safetensors" and next(seen) == 2:
            raise Killed
        return rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dying)
        run(tmp_path / "broken", "--optimizer", "soap")
    assert "after step 3" in run(tmp_path / "broken", "--optimizer", "soap", "--resume").err
    broken, unbroken = weights(tmp_path / "broken"), weights(tmp_path / "unbroken")
    assert any("/Q/" in name for name in broken)
    torch.testing.assert_close(broken, unbroken, rtol=0, atol=0)


def test_an_output_folder_is_not_overwritten_unasked(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for flags in ([], ["--resume"]):
        assert "--overwrite" in run(tmp_path, *flags).err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
    assert run(tmp_path, "--overwrite").status == 0
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert "pass --resume" in run(tmp_path).err


def test_resuming_refuses_other_settings_or_data_but_may_train_longer(run, tmp_path):
    folder, other = tmp_path / "run", tmp_path / "other.jsonl"
    hf_srl.write(invented_sentences(5), other)
    run(folder)
    assert "with other seed;" in run(folder, "--resume", "--seed", 7).err
    assert "with other data;" in run(folder, "--resume", "--train_file", other).err
    log = run(folder, "--resume", "--max_steps", 8).err
    assert "Resuming after step 6" in log
    assert "step 8/8: dev F1" in log


def test_two_processes_match_one_even_when_a_batch_has_no_predicate(cli, tmp_path):
    train, dev = tmp_path / "train.jsonl", tmp_path / "dev.jsonl"
    hf_srl.write(invented_sentences(3) + [sentence("the old fox")] * 3, train)
    hf_srl.write(invented_sentences(7), dev)
    # A batch is one sentence. Plain Adam would blow rounding noise up to the size of a step.
    flags = ("tiny", "--train_file", train, "--validation_file", dev, "--batch_tokens", 1)
    flags += ("--max_steps", 9, "--adam_epsilon", 1e-3, "--decoder_type", "bio_crf")
    log = launch_two(ROOT / "scripts" / "train.py", *flags, "--output_dir", tmp_path / "two").stderr
    assert "on 2 cpu process" in log
    assert ", 7 sentences;" in log
    cli("train", *flags, "--gradient_accumulation_steps", 2, "--output_dir", tmp_path / "one")
    torch.testing.assert_close(
        weights(tmp_path / "two"), weights(tmp_path / "one"), rtol=0, atol=1e-5
    )
    assert json.loads((tmp_path / "two" / "scores.json").read_text())["given"]["sentences"] == 7
