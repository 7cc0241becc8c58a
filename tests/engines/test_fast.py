import copy
import shutil
import time

import numpy as np
import pytest
import torch
from support import EVERY_DECODER, flat, invented_sentences, python, structure

import hf_srl
from hf_srl.engines import cores
from hf_srl.engines.onnx import cache, calibration, engine, export
from hf_srl.engines.onnx.constants import SAFE_LEVELS, made
from hf_srl.engines.onnx.quantization import quantize
from hf_srl.engines.onnx.sessions import Graph, opened
from hf_srl.engines.onnx.source import SourceCheckpoint
from hf_srl.labelling.options import Options

SENTENCES = invented_sentences(40, seed=5)


@pytest.fixture
def exports(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_SRL_CACHE", str(tmp_path / "cache"))
    return lambda: sorted(tmp_path.glob("cache/onnx/*"))


def load_fast(folder=None):
    srl = hf_srl.load(folder, fast=True, device="cpu")
    assert isinstance(srl.engine, engine.OnnxEngine)
    return srl


@pytest.mark.parametrize("decoder", EVERY_DECODER)
def test_a_users_own_checkpoint_runs_fast(trained, decoder):
    plain, fast = (
        flat(srl(SENTENCES)) for srl in (hf_srl.load(trained(decoder)), load_fast(trained(decoder)))
    )
    assert hf_srl.score(plain, fast, end_to_end=True).f1 >= 99


def test_the_bundled_model_loses_little_and_batching_changes_less(srl, ewt):
    gold = list(ewt["validation"].select(range(0, 1974, 5)))
    inputs = [
        {"words": r["words"], "predicates": [f["predicate"] for f in r["frames"]]} for r in gold
    ]
    fast = load_fast()
    batched = flat(fast(inputs))
    assert hf_srl.score(gold, batched).f1 >= hf_srl.score(gold, flat(srl(inputs))).f1 - 0.5
    assert hf_srl.score(batched[:100], flat(fast(inputs[:100], batch_size=1))).f1 >= 99


def test_exports_are_cached_by_weights_and_any_damage_is_mended(trained, exports):
    expected = load_fast(trained("bio"))(SENTENCES)
    (path,) = exports()
    whole, written = path.read_bytes(), path.stat().st_mtime_ns
    load_fast(trained("bio"))
    assert path.stat().st_mtime_ns == written
    middle = len(whole) // 2
    for damaged in (b"damaged", whole[:middle] + bytes(4000) + whole[middle + 4000 :]):
        path.write_bytes(damaged)
        assert load_fast(trained("bio"))(SENTENCES) == expected
        assert path.read_bytes() != damaged
    load_fast(trained("span"))
    assert len(exports()) == 2


def test_a_change_to_a_decoders_code_makes_a_new_export(trained, exports, tmp_path, monkeypatch):
    package = tmp_path / "package"
    shutil.copytree(cache.PACKAGE, package, ignore=shutil.ignore_patterns("models", "__pycache__"))
    monkeypatch.setattr(cache, "PACKAGE", package)
    monkeypatch.setattr(export, "export", lambda _: {"about": b"{}"})
    source, decoder = SourceCheckpoint(trained("bio")), package / "network/decoders/bio.py"
    code = decoder.read_text()
    for text, newline, count in (
        (code, "\n", 1),
        (code, "\r\n", 1),
        (f"{code}LAYERS = 2", "\n", 2),
    ):
        decoder.write_text(text, newline=newline)
        cache.graphs_of(source)
        assert len(exports()) == count


def test_a_model_loaded_under_autocast_gets_the_same_graphs(trained, exports):
    with torch.autocast("cpu", torch.bfloat16):
        found = load_fast(trained("bio"))(SENTENCES)
    exports()[0].unlink()
    assert found == load_fast(trained("bio"))(SENTENCES)


def test_a_cache_that_cannot_be_written_costs_only_time(trained, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HF_SRL_CACHE", str(tmp_path / "file"))
    assert load_fast(trained("bio"))("the fox chased a crow")[0]["frames"]
    assert "cannot be kept" in caplog.text


def test_saving_keeps_the_original_even_when_its_folder_has_gone(trained, tmp_path):
    srl = load_fast(shutil.copytree(trained("bio"), tmp_path / "gone"))
    shutil.rmtree(tmp_path / "gone")
    srl.save_pretrained(tmp_path)
    saved, original = (folder / "model.safetensors" for folder in (tmp_path, trained("bio")))
    assert saved.read_bytes() == original.read_bytes()


def test_a_model_that_was_changed_is_not_labelled_with_its_old_graphs(trained):
    srl = load_fast(trained("bio"))
    with torch.no_grad():
        srl.model.predicate_head.detection.bias -= 1000
    assert not srl("the fox chased a crow")[0]["frames"]
    assert not copy.deepcopy(srl)("the fox chased a crow")[0]["frames"]


def test_a_model_unfit_for_8_bits_runs_plain_and_says_so(trained, exports, monkeypatch, cli):
    monkeypatch.setattr(export, "MIN_AGREEMENT", 2.0)
    status, out, err = cli("label", "--model", trained("bio"), "the fox chased a crow")
    assert (status, "[V chased]" in out) == (0, True)
    assert "the fast path is unavailable, so the plain model is used: in 8 bits" in err


def test_a_broken_exporter_is_an_error_with_the_remedy(trained, exports, monkeypatch, cli):
    monkeypatch.setattr(torch.onnx, "export", lambda *_: None)
    status, out, err = cli("label", "--model", trained("bio"), "the fox chased a crow")
    assert (status, out, "--no-fast" in err, exports()) == (1, "", True, [])


@pytest.mark.parametrize("name", ["bundled", "small", "accurate", "multilingual"])
def test_a_shipped_model_needs_neither_an_export_nor_torch(name, tmp_path):
    code = f"""import sys, hf_srl
print(hf_srl.load({name!r}, fast=True, device="cpu")("Mina ran.")[0]["frames"][0]["lemma"])
assert not {{"torch", "transformers", "onnx"}} & sys.modules.keys()"""
    assert python("-c", code, env={"HF_SRL_CACHE": str(tmp_path)}).stdout == "run\n"
    assert not list(tmp_path.iterdir())


def test_a_checkpoint_in_bfloat16_and_in_shards_runs_fast(trained, tmp_path):
    srl = hf_srl.load(trained("bio_crf"))
    expected = structure(flat(srl(SENTENCES)))
    srl.model.bfloat16().save_pretrained(tmp_path, max_shard_size="100kB")
    assert structure(flat(load_fast(tmp_path)(SENTENCES))) == expected


def test_passes_of_any_size_give_the_same_frames(trained, monkeypatch):
    srl = load_fast(trained("bio_crf"))
    expected = structure(flat(srl(SENTENCES)))
    for size in (1, 50, 10**6):
        monkeypatch.setattr(engine, "SUBWORDS_PER_PASS", size)
        monkeypatch.setattr(engine, "WORDS_PER_PASS", size)
        assert structure(flat(srl(SENTENCES))) == expected


def test_the_weights_that_this_processor_is_given_do_not_overflow(trained):
    model = hf_srl.load(trained("bio")).model
    ids = np.array([[2, 9, 40, 3, 7], [2, 50, 60, 70, 3]])
    expected = model.encoder.backbone(torch.tensor(ids), torch.tensor(ids > 0)).detach().numpy()
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    for levels in (SAFE_LEVELS, None):
        graph = opened(export.export(model), weights, levels)["backbone"]
        (found,) = graph(input_ids=ids, mask=np.ones_like(ids), wanted=np.arange(ids.size))
        np.testing.assert_allclose(found.reshape(expected.shape), expected, atol=0.1)
        for rows, wanted in ((ids[:1], np.arange(5)), (ids, np.array([1, 3, 8]))):
            (some,) = graph(input_ids=rows, mask=np.ones_like(rows), wanted=wanted)
            np.testing.assert_allclose(found[:, wanted], some, atol=1e-5)


def test_a_far_reaching_channel_does_not_coarsen_the_others():
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.LayerNorm(64), torch.nn.Linear(64, 32))
    layers.requires_grad_(False)
    layers[0].weight[0] *= 100
    layers[1].weight[:, 0] /= 100
    samples, inputs = torch.randn(2, 1, 200, 64)
    step = export._Step(layers, lambda model, states: {"result": model(states)}, ["states"])
    graph = export._traced(step, {"states": samples})
    weights, factors = {name: t.numpy() for name, t in layers.state_dict().items()}, {}
    peaks = calibration.channel_peaks(graph, weights, [{"states": samples.numpy()}])
    constants = made(quantize(graph, weights, peaks, factors), weights, factors, SAFE_LEVELS)
    assert "Add" not in {node.op_type for node in graph.graph.node}
    (found,) = Graph(graph.SerializeToString(), constants)(states=inputs.numpy())
    assert np.abs(found - layers(inputs).numpy()).mean() < 0.03


def test_an_interruption_stops_the_other_threads_between_passes(trained, monkeypatch):
    def answer(_, batch, options):
        while batch == "endless":
            time.sleep(0.001)
            options.check_wanted()
        raise KeyboardInterrupt

    onnx = load_fast(trained("bio")).engine
    onnx.threads = 2
    monkeypatch.setattr(engine, "answer", answer)
    with pytest.raises(KeyboardInterrupt):
        list(onnx.answers(["interrupted", "endless"], Options()))


def test_threads_keep_to_a_containers_quota(monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 64)
    monkeypatch.setattr("loky.cpu_count", lambda: 3)
    assert cores.usable_cores() == 3
