"""Devices, process groups and other releases, as far as a processor can show them."""

import re
import tomllib
from datetime import timedelta

import accelerate
import pytest
import torch
import transformers
from packaging.requirements import Requirement
from packaging.version import Version
from support import ROOT, invented_sentences, launch_two, python

import hf_srl


class Stop(Exception):
    pass


@pytest.fixture
def process_group(trained):
    trained("bio")  # A run ends any process group, so this one cannot come later.
    torch.distributed.init_process_group(
        "gloo", store=torch.distributed.HashStore(), rank=0, world_size=1
    )
    yield
    torch.distributed.destroy_process_group()


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: True)
    monkeypatch.setattr(
        torch.accelerator, "current_accelerator", lambda *_, **__: torch.device("mps")
    )
    monkeypatch.setattr(transformers.pipelines.base, "is_torch_mps_available", lambda: True)


@pytest.fixture
def joining(cli, monkeypatch, tmp_path, trained):
    """What a command asks of Accelerate as one of two processes."""
    (tmp_path / "in.txt").write_text("a b")
    commands = {
        "label": ("label", "--input", tmp_path / "in.txt", "--output", tmp_path / "out.jsonl"),
        "train": ("train", "tiny", "--output_dir", tmp_path / "model"),
    }

    def stop(self, cpu=False, **options):
        raise Stop({"cpu": cpu, **options})

    def run(command):
        monkeypatch.setenv("WORLD_SIZE", "2")
        monkeypatch.setattr(accelerate.PartialState, "__init__", stop)
        with pytest.raises(Stop) as stopped:
            cli(*commands[command])
        return stopped.value.args[0]

    return run


def test_a_model_goes_to_its_device_in_a_process_group(trained, process_group):
    srl = hf_srl.load(trained("bio"), device="meta")
    assert (srl.device.type, srl.model.device.type) == ("meta", "meta")


def test_a_forest_trains_with_two_processes(fifty, tmp_path):
    flags = ("--decoder_type", "forest", "--forest_classifier", "maxent")
    flags += ("--max_steps", 2, "--classifier_iterations", 2)
    launch_two(
        "-m", "hf_srl", "train", "tiny", *flags, "--train_file", fifty, "--output_dir", tmp_path
    )
    assert hf_srl.load(tmp_path).model.config.num_feature_weights > 0


def test_no_kernels_are_fetched_unless_asked_for(trained):
    assert not hf_srl.load(trained("bio")).model.train().use_kernels


def test_splitting_a_batch_between_gpus_is_refused_with_the_remedy(trained):
    model = hf_srl.load(trained("bio")).model
    batch = hf_srl.SrlCollator(model)(invented_sentences(4))
    with pytest.raises(ValueError, match="accelerate launch"):
        model(**{name: tensor.chunk(2)[1] for name, tensor in batch.items()})
    with pytest.raises(ValueError, match="accelerate launch"):
        model._replicate_for_data_parallel()


def test_a_mac_takes_the_8_bit_path(trained, request):
    expected = hf_srl.load(trained("bio"), fast=True)("the fox chased a crow")
    request.getfixturevalue("mac")
    assert hf_srl.load(trained("bio"), fast=True)("the fox chased a crow") == expected


@pytest.mark.parametrize("command", ["label", "train"])
def test_a_macs_processes_meet_on_its_processor(joining, mac, command):
    assert joining(command)["cpu"]


@pytest.mark.parametrize("command", ["label", "train"])
def test_processes_wait_for_a_slow_one(joining, command):
    assert joining(command)["timeout"] > timedelta(days=7)


def test_each_floor_is_the_oldest_tested_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    optional = [need for name in ("serve", "lora", "chinese", "soap") for need in extras[name]]
    needs = project["dependencies"] + optional
    floors = {
        need.name: Version(limit.version)
        for need in map(Requirement, needs)
        for limit in need.specifier
        if limit.operator == ">="
    }
    assert floors["torch"] <= Version("2.11")
    pins = re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints-oldest.txt").read_text(), re.M)
    assert floors == {name.lower().replace("_", "-"): Version(version) for name, version in pins}


def test_the_gpu_check_reports_each_part():
    out = python(ROOT / "scripts" / "check_gpu.py", "label-plain").stdout.splitlines()
    assert ("runs on the processor" in out[0]) == (not torch.cuda.is_available())
    assert re.fullmatch(r"pass +label-plain +[\d.]+ sentences/s +.*", out[1])
