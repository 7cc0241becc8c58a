"""The shipped models other than the bundled one, and their names."""

import pickle
import shutil
from pathlib import Path

import pytest
from support import ROOT
from transformers import pipeline

import hf_srl
from hf_srl.checkpoints.hub import card_for
from hf_srl.checkpoints.packaged import MODELS

TEXT = "Mina lent Omar a ladder."


def roles(sentences):
    return [(span["role"], span["text"]) for span in sentences[0]["frames"][0]["arguments"]]


def test_the_english_models_fit_in_80_megabytes_and_their_resolver_in_8():
    folders = map(Path, (hf_srl.DEFAULT_MODEL, hf_srl.SMALL_MODEL, hf_srl.ACCURATE_MODEL))
    files = [MODELS / "lexicon.json", *(file for folder in folders for file in folder.iterdir())]
    assert (MODELS / "pronouns.safetensors").stat().st_size < 8e6
    assert sum(file.stat().st_size for file in files) < 80e6


def test_no_two_shipped_lexicons_are_the_same():
    lexicons = [file.read_bytes() for file in MODELS.rglob("lexicon.json")]
    assert len(set(lexicons)) == len(lexicons)


def test_a_copy_with_windows_line_ends_labels_with_the_shipped_graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_SRL_CACHE", str(tmp_path / "cache"))
    copy = shutil.copytree(hf_srl.SMALL_MODEL, tmp_path / "copy")
    for file in copy.glob("*.json"):
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    assert roles(hf_srl.load(copy, fast=True, device="cpu")(TEXT))[1] == ("V", "lent")
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("fast", [False, True])
def test_it_loads_by_name(fast):
    srl = hf_srl.load("small", fast, "cpu")
    assert srl(TEXT) == hf_srl.load(hf_srl.SMALL_MODEL, fast, "cpu")(TEXT)
    assert srl.model.card == (ROOT / "model_cards" / "small.md").read_text()


def test_the_command_and_the_pipeline_take_it(cli):
    done = cli("label", "--model", "small", TEXT)
    assert done.out.startswith("lend.01  [ARG0 Mina] [V lent]")
    assert done.out == cli("label", "--model", hf_srl.SMALL_MODEL, TEXT).out
    assert pipeline("srl", model=hf_srl.SMALL_MODEL)(TEXT) == hf_srl.load("small")(TEXT)


def test_a_checkpoint_of_that_name_comes_first(trained, tmp_path, monkeypatch):
    shipped = hf_srl.load("small", fast=True, device="cpu")
    monkeypatch.chdir(tmp_path)
    Path("small").mkdir()
    assert hf_srl.load("small").model.config.decoder_type == "bio_crf"
    hf_srl.load(trained("bio")).save_pretrained("small")
    assert hf_srl.load("small").model.config.decoder_type == "bio"
    assert hf_srl.load(hf_srl.SMALL_MODEL, fast=True, device="cpu")(TEXT) == shipped(TEXT)
    assert pickle.loads(pickle.dumps(shipped))(TEXT) == shipped(TEXT)


def test_its_published_card_names_the_repository():
    card = card_for("org/srl-small", (ROOT / "model_cards" / "small.md").read_text())
    assert 'checkpoint = "org/srl-small"' in card
    assert "SMALL_MODEL" not in card


@pytest.mark.parametrize("fast", [False, True])
def test_it_tells_two_objects_apart(fast):
    expected = [("ARG0", "Mina"), ("V", "lent"), ("ARG2", "Omar"), ("ARG1", "a ladder")]
    assert roles(hf_srl.load("small", fast, "cpu")(TEXT)) == expected


def test_the_accurate_model_labels_and_carries_its_card():
    srl = hf_srl.load("accurate", device="cpu")
    (sentence,) = srl(TEXT)
    assert roles([sentence])[2:] == [("ARG2", "Omar"), ("ARG1", "a ladder")]
    assert [name["text"] for name in sentence["names"]] == ["Mina", "Omar"]
    assert srl.model.card == (ROOT / "model_cards" / "accurate.md").read_text()


def test_the_multilingual_model_gives_english_senses_on_both_paths():
    texts = ["Die Polizei hat den Mann verhaftet.", "Police arrested the man."]
    plain = hf_srl.load("multilingual", device="cpu")
    assert plain.model.card == (ROOT / "model_cards" / "multilingual.md").read_text()
    assert sum(file.stat().st_size for file in Path(hf_srl.MULTILINGUAL_MODEL).iterdir()) < 10.5e6
    for srl in (plain, hf_srl.load("multilingual", fast=True, device="cpu")):
        (german,), (english,) = srl(texts, output="events")
        keys = "agent", "sense", "patient", "stance"
        assert [german[key] for key in keys] == ["Die Polizei", "arrest.01", "den Mann", None]
        assert [english[key] for key in keys] == ["Police", "arrest.01", "the man", "asserted"]
