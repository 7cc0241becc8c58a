import pytest
import torch
from support import EVERY_DECODER, flat, invented_sentences, structure

import hf_srl
from hf_srl.fast import export
from hf_srl.fast import pipeline as fast_pipeline
from hf_srl.fast.runtime import OnnxModule, run_side_by_side
from hf_srl.modeling.layers import LayerStack

SENTENCES = invented_sentences(40, seed=5)


@pytest.fixture
def exports(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_SRL_CACHE", str(tmp_path / "cache"))
    return lambda: sorted(tmp_path.glob("cache/onnx/*"))


def load_fast(folder=None):
    srl = hf_srl.load(folder, fast=True, device="cpu")
    assert srl.engine is not srl.model
    return srl


@pytest.mark.parametrize("decoder", EVERY_DECODER)
def test_a_users_own_checkpoint_runs_fast(trained, decoder):
    threads = torch.get_num_threads()
    plain, fast = (
        flat(srl(SENTENCES)) for srl in (hf_srl.load(trained(decoder)), load_fast(trained(decoder)))
    )
    assert hf_srl.score(plain, fast, end_to_end=True).f1 >= 99
    assert torch.get_num_threads() == threads


def test_the_bundled_model_loses_little_and_batching_changes_less(srl, ewt):
    gold = list(ewt["validation"].select(range(0, 1974, 5)))
    inputs = [
        {"words": r["words"], "predicates": [f["predicate"] for f in r["frames"]]} for r in gold
    ]
    fast = load_fast()
    batched = flat(fast(inputs))
    assert hf_srl.score(gold, batched).f1 >= hf_srl.score(gold, flat(srl(inputs))).f1 - 0.5
    assert hf_srl.score(batched, flat(fast(inputs, batch_size=1))).f1 >= 99


def test_exports_are_cached_by_weights_and_mended(trained, exports):
    expected = load_fast(trained("bio"))(SENTENCES)
    first = {path: path.stat().st_mtime_ns for path in exports()}
    load_fast(trained("bio"))
    assert {path: path.stat().st_mtime_ns for path in exports()} == first
    exports()[0].write_bytes(b"damaged")
    assert load_fast(trained("bio"))(SENTENCES) == expected
    load_fast(trained("span"))
    assert len(exports()) == 2 * len(first) == 4


def test_saving_keeps_the_original(trained, tmp_path):
    load_fast(trained("bio")).save_pretrained(tmp_path)
    assert (tmp_path / "model.safetensors").read_bytes() == (
        trained("bio") / "model.safetensors"
    ).read_bytes()


def test_it_says_when_it_falls_back(trained, exports, monkeypatch, cli):
    monkeypatch.setattr(fast_pipeline, "MIN_AGREEMENT", 2.0)
    status, out, err = cli(
        "label", "--model", trained("bio"), "--device", "cpu", "the fox chased a crow"
    )
    assert (status, "[V chased]" in out, exports()) == (0, True, [])
    assert "the fast path is unavailable, so the plain model is used: in 8 bits" in err


def test_half_precision_leaves_the_model_alone(trained):
    """This is the GPU's path; a processor can run it too, slowly."""
    model = hf_srl.load(trained("bio_crf")).model
    halved = fast_pipeline.half_engine(model).predict(SENTENCES)
    assert {parameter.dtype for parameter in model.parameters()} == {torch.float32}
    assert structure(flat(halved)) == structure(flat(model.predict(SENTENCES)))


def test_passes_of_any_size_give_the_same_frames(trained):
    srl = load_fast(trained("bio_crf"))
    expected = structure(flat(srl(SENTENCES)))
    for per_pass in (1, 50, 10**6):
        srl.engine.encoder.backbone.per_pass = per_pass
        srl.engine.encoder.predicate_layers.per_pass = per_pass
        assert structure(flat(srl(SENTENCES))) == expected


@pytest.mark.parametrize("signed", {False, export.signed_weights_are_safe()})
def test_each_word_is_scaled_on_its_own(srl, signed, monkeypatch, tmp_path):
    monkeypatch.setattr(export, "signed_weights_are_safe", lambda: signed)
    torch.manual_seed(0)
    layers = LayerStack(srl.model.config, 1).eval()

    def example(rows, words):
        states = torch.randn(rows, words, srl.model.config.hidden_size)
        return states, torch.ones(rows, words, dtype=torch.bool)

    export.export(layers, example(2, 6), tmp_path / "layers.onnx")
    exported = OnnxModule(tmp_path / "layers.onnx", 1000)
    for shape in [(1, 1), (1, 7), (7, 1), (3, 5)]:
        states, mask = example(*shape)
        found = exported(states, mask)
        torch.testing.assert_close(found, layers(states, mask), atol=0.05, rtol=0)
        torch.testing.assert_close(found[:1], exported(states[:1], mask[:1]), atol=1e-5, rtol=0)


def test_the_callers_arithmetic_is_left_alone():
    run_side_by_side([lambda: None])
    assert (torch.tensor(1e-38) / 100).item() > 0
