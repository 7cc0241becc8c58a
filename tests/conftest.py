import gc
import importlib.metadata
import io
import json
import os
from contextlib import redirect_stderr
from functools import cache
from typing import NamedTuple

import datasets
import pytest
from accelerate.state import AcceleratorState
from huggingface_hub import constants
from mock_hub import TOKEN, mock_hub
from packaging.requirements import Requirement
from support import ROOT, invented_sentences, python, serving
from transformers import BertConfig, BertModel, pipeline

import hf_srl
from hf_srl.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def pytest_collection_finish():
    """The collector would otherwise walk the objects of torch and transformers again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def private_caches(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_SRL_CACHE", str(folder))
        patch.setattr(datasets.config, "HF_DATASETS_CACHE", folder / "datasets")
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_subprocesses():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests/support/startup"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora's archives in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def ewt(shared_data):
    return hf_srl.load_corpus("ewt", data_dir=shared_data)


@pytest.fixture(scope="session")
def srl():
    return pipeline("srl")


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def fifty(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "fifty.jsonl"
    hf_srl.write(invented_sentences(50), path)
    return path


@pytest.fixture(scope="session")
def trained(tmp_path_factory, fifty):
    """The folder of a tiny model that was fitted to the fifty sentences."""

    @cache
    def train(decoder, *more):
        folder = tmp_path_factory.mktemp(decoder) / "final"
        flags = ("--decoder_type", decoder, "--train_file", fifty, "--validation_file", fifty)
        flags += ("--output_dir", folder, "--max_steps", 100, *more)
        with redirect_stderr(io.StringIO()) as log:
            assert main(["train", "tiny", *map(str, flags)]) == 0, log.getvalue()
        AcceleratorState._reset_state(reset_partial_state=True)
        return folder

    return train


@pytest.fixture(scope="session")
def small_backbone(tmp_path_factory, srl):
    """The folder of a narrow, random BERT of twelve layers."""
    folder, tokenizer = tmp_path_factory.mktemp("backbone"), srl.model.tokenizer
    sizes = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def bare_python(tmp_path_factory):
    """Runs code where only torch, transformers and their requirements are installed.

    Gives the JSON on the last line that the code prints.
    """
    site = tmp_path_factory.mktemp("bare")
    pending, seen = ["torch", "transformers"], set()
    while pending:
        package = importlib.metadata.distribution(pending.pop())
        if package.name in seen:
            continue
        seen.add(package.name)
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(package.locate_file(top))
        for needed in map(Requirement, package.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                pending.append(needed.name)

    def run(code, *arguments, env=None):
        home = tmp_path_factory.mktemp("home")
        guard = "import importlib.util\nassert not importlib.util.find_spec('hf_srl')\n"
        env = {"PYTHONPATH": str(site), "HF_HOME": str(home), **(env or {"HF_HUB_OFFLINE": "1"})}
        done = python("-S", "-c", guard + code, *arguments, env=env, cwd=home, input="")
        return json.loads(done.stdout.splitlines()[-1])

    return run


@pytest.fixture
def hub(monkeypatch, tmp_path, tmp_path_factory):
    handler, repositories = mock_hub()
    with serving(handler) as url:
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "no-token"))
        # Users have Xet, which changes how the Hub's client uploads.
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
        monkeypatch.delenv("HF_HUB_DISABLE_XET", raising=False)
        monkeypatch.setenv("HF_XET_CACHE", str(tmp_path_factory.mktemp("xet")))
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        yield repositories


@pytest.fixture
def train(cli, tmp_path):
    """Trains in this process on some records, and gives the output folder."""

    def run(records, *flags, recipe="tiny", name="model"):
        path = tmp_path / "train.jsonl"
        hf_srl.write(records, path)
        done = cli("train", recipe, "--train_file", path, "--output_dir", tmp_path / name, *flags)
        assert done.status == 0, done.err
        return tmp_path / name

    return run


@pytest.fixture(autouse=True)
def fresh_accelerate():
    """Accelerate keeps one state for the process, which would tie each run to the first."""
    yield
    AcceleratorState._reset_state(reset_partial_state=True)
