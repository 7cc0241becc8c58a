"""Batches of fixed shapes, and steps that never wait for the device."""

import gc
import random
import weakref
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from devices import ImitatedGraphs, Watching, WatchingCopies
from support import DECODERS, flat, invented_sentences, sentence

import hf_srl
from hf_srl.engines import cuda
from hf_srl.training import loop, validation
from hf_srl.training.data import batches
from hf_srl.training.data.batches import BatchPlan
from hf_srl.training.data.corpus import EncodedCorpus
from hf_srl.training.data.loading import TrainingData
from hf_srl.training.data.shapes import Padding, Sizes
from hf_srl.training.recipe import Recipe, load_recipe
from hf_srl.training.run import start_accelerator, starting_model
from hf_srl.training.run_folder import RunFolder
from hf_srl.training.stepping import objective, replaying, step
from hf_srl.training.teaching.labelling import taught_lessons

RECORDS = [*invented_sentences(40), *[sentence("the old fox")] * 12]
RECORDS[0]["names"] = [{"type": "person", "word_start": 0, "word_end": 1}]
RECORDS[0]["frames"][0]["factuality"] = 2.0
TAGGERS = {
    "bio": {"decoder_type": "bio"},
    "crf": {"decoder_type": "bio_crf", "static_size": "8"},
    "aware": {"decoder_type": "bio_crf", "predicate_aware": "true", "lora_rank": "2"},
    "frozen": {"decoder_type": "bio_crf", "freeze_backbone": "true"},
    "taught": {"decoder_type": "bio_crf", "teacher": ""},
}
NOISY = {"dropout": "0.1", "backbone_dropout": "0.1", "subword_dropout": "0.1"}


@pytest.fixture
def start(trained, tmp_path, monkeypatch):
    """Prepares a run. One that replays gets imitated graphs, since there may be no GPU."""
    monkeypatch.setattr(replaying, "CudaGraphs", ImitatedGraphs)
    monkeypatch.setattr(ImitatedGraphs, "replays", 0)
    monkeypatch.setattr(step, "step_mode", lambda recipe, *_: recipe.step_mode)
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")

    def prepare(mode, scaled=False, **keys):
        if "teacher" in keys:
            keys["teacher"] = str(trained("bio_crf"))
        recipe = load_recipe("tiny", {"step_mode": mode, "batch_tokens": "60", **keys})
        accelerator = start_accelerator(recipe)
        if scaled:  # Accelerate gives a processor no scaler.
            accelerator.scaler = torch.amp.GradScaler("cpu", init_scale=8, growth_interval=2)
        data = TrainingData(RECORDS, [], [], invented_sentences(30, seed=3))
        model, lessons = starting_model(recipe, data, accelerator), None
        if recipe.teacher:
            lessons = taught_lessons(recipe, data, model.config.roles, tmp_path, accelerator)
        return loop.TrainingRun(accelerator, model, data, RunFolder(recipe), lessons=lessons)

    return prepare


def weights_after(run, count):
    assert len(list(islice(run.steps(), count))) == count
    return dict(run.model.named_parameters())


@pytest.mark.parametrize("precision", ["no", "bf16"])
@pytest.mark.parametrize("keys", TAGGERS.values(), ids=TAGGERS)
def test_a_taggers_step_copies_nothing_to_the_host_and_reads_no_scalar(start, keys, precision):
    run = start("replayed", **keys, **NOISY, mixed_precision=precision)
    run.stepper.replayer = None
    batches = [run.batch(planned) for planned in run.plan.epoch(0)[:4]]
    before = run.model.decoder.classifier.weight.detach().clone()
    run.model.train()
    with Watching() as watching, WatchingCopies() as copying:
        for batch in batches:
            run.stepper([batch], seed=1, rate_factor=1.0)
    assert (watching.waits, copying.copies) == ([], [])
    assert not torch.equal(before, run.model.decoder.classifier.weight)
    with Watching() as watching, WatchingCopies() as copying:
        run.stepper.mean_loss()
    assert (len(watching.waits), copying.copies) == (1, ["item"])


@pytest.mark.parametrize("keys", TAGGERS.values(), ids=TAGGERS)
def test_a_replayed_step_learns_exactly_what_an_unrecorded_one_does(start, keys):
    replayed, unrecorded = (
        start("replayed", **keys, **NOISY, gradient_accumulation_steps="2") for _ in range(2)
    )
    unrecorded.stepper.replayer = None
    found, expected = weights_after(replayed, 10), weights_after(unrecorded, 10)
    assert ImitatedGraphs.replays >= 6
    torch.testing.assert_close(found, expected, rtol=0, atol=0)
    assert replayed.stepper.mean_loss() == unrecorded.stepper.mean_loss()


def test_a_replayed_step_follows_a_scaler_as_its_scale_changes(start):
    replayed, unrecorded = (start("replayed", scaled=True) for _ in range(2))
    unrecorded.stepper.replayer = None
    found, expected = weights_after(replayed, 12), weights_after(unrecorded, 12)
    assert ImitatedGraphs.replays >= 4
    assert replayed.accelerator.scaler.get_scale() == unrecorded.accelerator.scaler.get_scale() > 8
    torch.testing.assert_close(found, expected, rtol=0, atol=0)


@pytest.fixture
def warnings(caplog, monkeypatch):
    monkeypatch.setattr(step.logger, "handlers", [caplog.handler])
    monkeypatch.setattr(step.logger, "propagate", False)
    return caplog


def test_a_step_that_cannot_be_recorded_says_so_and_runs_plainly(start, warnings):
    failing, unrecorded = start("replayed"), start("replayed")
    unrecorded.stepper.replayer = None
    failing.model.encoder.projection.register_forward_hook(
        lambda *call: bool(call[2].sum()) and None
    )
    torch.testing.assert_close(weights_after(failing, 6), weights_after(unrecorded, 6))
    (message,) = warnings.messages
    assert "could not be recorded as a CUDA graph (operation not permitted" in message
    assert ImitatedGraphs.replays == 0


def test_a_warm_up_that_runs_out_of_memory_is_undone_and_taken_plainly(start, warnings):
    failing, unrecorded = (
        start("replayed", **NOISY, gradient_accumulation_steps="2") for _ in range(2)
    )
    unrecorded.stepper.replayer = None

    def beside_graphs(_):
        """By now the later layers have added to their gradients."""
        if failing.stepper.replayer and failing.stepper.replayer.recorded:
            raise torch.OutOfMemoryError("CUDA out of memory")

    failing.model.encoder.projection.weight.register_hook(beside_graphs)
    found, expected = weights_after(failing, 4), weights_after(unrecorded, 4)
    torch.testing.assert_close(found, expected, rtol=0, atol=0)
    assert failing.stepper.mean_loss() == unrecorded.stepper.mean_loss()
    assert ["out of memory" in message for message in warnings.messages] == [True]


def test_a_runs_graphs_are_freed_with_it_and_not_by_a_later_collection(start):
    run = start("replayed")
    replayer = run.stepper.replayer
    run.stepper([run.batch(run.plan.epoch(0)[0])], seed=1, rate_factor=1.0)
    gc.disable()
    try:
        watched = weakref.ref(replayer)
        del run, replayer
        assert watched() is None
    finally:
        gc.enable()


def test_a_process_that_does_not_save_waits_no_more_often_than_one_that_does(start, monkeypatch):
    run, checked = start("plain", max_steps="9"), []
    monkeypatch.setattr(type(run.accelerator), "is_main_process", False)
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: 50 * run.progress.step))
    monkeypatch.setattr(run, "_check_loss", lambda: checked.append(run.progress.step))
    run.run()
    assert sorted(set(checked)) == [3, 6, 9]


def test_validation_on_the_devices_quick_engine_scores_the_same(start, trained, monkeypatch):
    model, accelerator = hf_srl.load(trained("bio_crf")).model, start("plain").accelerator
    plain = validation.argument_scores(accelerator, model, RECORDS)
    monkeypatch.setattr(validation, "QUICK_DEVICES", ("cpu",))
    monkeypatch.setattr(cuda, "GPU_BATCHING", cuda.GPU_BATCHING._replace(subwords=2000))
    monkeypatch.delattr(validation.SrlModel, "answers")
    assert validation.argument_scores(accelerator, model, RECORDS) == plain
    assert plain.f1 > 90


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("aware", ["false", "true"])
def test_padding_changes_neither_the_loss_nor_its_gradient(start, decoder, aware):
    model = start("plain", decoder_type=decoder, predicate_aware=aware).model.eval()
    numbers, shape = [3, 45, 0, 7], Padding(7, 30, 9, 41, frames=11, spans=6, candidates=3)
    padded = objective.batch_loss(model, EncodedCorpus(model, RECORDS).batch(numbers, shape))
    bare = model(**hf_srl.SrlCollator(model)([RECORDS[number] for number in numbers])).loss
    torch.testing.assert_close(padded, bare)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    gradients = (torch.autograd.grad(x, weights, materialize_grads=True) for x in (padded, bare))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_a_batch_holds_the_inputs_that_labelling_would_make(srl):
    """The long sentences take several of the backbone's windows."""
    texts = ["a b", "unpronounceable " * 300, "the old fox", "x " * 600]
    records = [sentence(text) for text in texts]
    batch = EncodedCorpus(srl.model, records).batch([3, 0, 1], Padding())
    for name, array in srl.model.word_encoder([records[n]["words"] for n in (3, 0, 1)]).items():
        assert np.array_equal(batch[name], array), name


def random_sizes(seed):
    chance = np.random.default_rng(seed)
    words = chance.lognormal(2.5, 0.9, chance.integers(1, 800)).astype(int).clip(1, 1000)
    frames, subwords = chance.binomial(words, 0.2), words + 2 + chance.geometric(0.3, len(words))
    costs = words * frames.clip(1)
    return Sizes(costs, words, 1 + subwords // 200, subwords.clip(max=200), frames, 5, 9)


@pytest.mark.parametrize("seed", range(20))
def test_batches_fit_a_few_shapes_and_the_budget_and_cover_each_sentence_once(seed, monkeypatch):
    monkeypatch.setattr(batches, "SORTED_BATCHES", 3)
    sizes, budget = random_sizes(seed), random.Random(seed).choice([1, 80, 2500])
    count = len(sizes.words)
    gold = (count * 5 + 5) // 6
    recipe = Recipe(batch_tokens=budget, example_passes=1, example_epochs=2)
    epochs = [BatchPlan(sizes, gold, recipe).epoch(number) for number in range(3)]
    assert len({shape for _, shape in flat(epochs)}) <= 16
    for numbers, shape in flat(epochs):
        assert len(numbers) == 1 or sizes.costs[numbers].sum() <= budget
        needs = len(numbers), sizes.words[numbers].max(), sizes.windows[numbers].sum()
        needs += sizes.subwords[numbers].max(), sizes.frames[numbers].sum(), 5, 9
        assert all(need <= room for need, room in zip(needs, shape, strict=True))
    dealt = [flat(numbers for numbers, _ in epoch) for epoch in epochs]
    assert sorted(dealt[2]) == list(range(gold))
    assert sorted(flat(dealt)) == sorted([*range(gold)] * 3 + [*range(gold, count)])


def test_an_epoch_of_ewt_has_at_most_16_shapes_and_full_batches(ewt, srl):
    corpus = EncodedCorpus(srl.model, ewt["train"])
    sizes, recipe = corpus.sizes(), load_recipe("default", {})
    epoch = BatchPlan(sizes, len(sizes.words), recipe).epoch(0)
    shapes = {tuple(t.shape for t in corpus.batch(*planned).values()) for planned in epoch}
    assert len(shapes) <= 16
    assert len(epoch) < 1.1 * sizes.costs.sum() / recipe.batch_tokens


def test_a_mode_that_cannot_work_is_refused(cli, tmp_path):
    command = ("train", "tiny", "--output_dir", tmp_path, "--step_mode")
    assert "bio or bio_crf" in cli(*command, "replayed", "--decoder_type", "span").err
    assert torch.cuda.is_available() or "needs a CUDA GPU" in cli(*command, "replayed").err


@pytest.mark.parametrize("decoder", ["bio_crf", "span"])
def test_a_large_validation_set_takes_a_processors_fast_path(start, trained, monkeypatch, decoder):
    model, accelerator = hf_srl.load(trained(decoder)).model, start("plain").accelerator
    plain = validation.argument_scores(accelerator, model, RECORDS)
    monkeypatch.setattr(validation, "LEAST_WORDS", sum(len(r["words"]) for r in RECORDS))
    monkeypatch.delattr(validation.SrlModel, "answers")
    assert plain.f1 > 50
    assert validation.argument_scores(accelerator, model, RECORDS).f1 == pytest.approx(
        plain.f1, abs=1
    )
