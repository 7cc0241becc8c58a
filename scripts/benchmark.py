"""Speed, accuracy and memory on EWT dev, beside one BERT-base pass for each predicate.

Each system runs in a process of its own, so that start-up time and peak memory are its own. Use an
otherwise idle machine. `--systems bf16 torchao` times the fast path's rivals, given torchao.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer, BertConfig

import hf_srl
from hf_srl.corpora.sources import corpus_splits
from hf_srl.modeling.record import Record

BASELINE = "google-bert/bert-base-uncased"
BASELINE_BATCH = 32
WARM_UP_SENTENCES = 64
LATENCY_SENTENCES = 100
OTHER_BATCH_SIZE = 5
SYSTEMS = ["baseline", "plain", "fast"]
RIVALS = ["bf16", "torchao"]
START_UP = "import hf_srl; hf_srl.load({model!r}, {fast}, {device!r})('Mina lent Omar a ladder.')"
SCORES = ("f1", "agreement")
COLUMNS = {
    "sentences_per_second": "Sentences/s",
    "ratio": "Ratio",
    "f1": "F1",
    "agreement": "Agreement",
    "raw_sentences_per_second": "Raw text, sentences/s",
    "latency_ms": "One sentence, ms",
    "start_up_s": "Start-up, s",
    "peak_mb": "Peak MB",
    "peak_gpu_mb": "Peak GPU MB",
}


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = function(*arguments)
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter() - start, result


def measure_baseline(gold: list[Record], device: str, random: bool) -> dict[str, float]:
    """Only the forward passes are timed: neither tokenizing nor any decoding."""
    if random:  # The bundled model has BERT's vocabulary, and the default config is BERT-base's.
        tokenizer, bert = hf_srl.load().model.tokenizer, AutoModel.from_config(BertConfig()).eval()
    else:
        tokenizer = AutoTokenizer.from_pretrained(BASELINE)
        bert = AutoModel.from_pretrained(BASELINE)
    bert.to(device, torch.float32)
    copies = [record["words"] for record in gold for _ in record["frames"]]
    rows = sorted(tokenizer(copies, is_split_into_words=True)["input_ids"], key=len)
    batches = [
        tokenizer.pad({"input_ids": rows[start : start + BASELINE_BATCH]}, return_tensors="pt")
        for start in range(0, len(rows), BASELINE_BATCH)
    ]

    @torch.inference_mode()
    def run(chosen: list[Any]) -> None:
        for batch in chosen:
            bert(**batch.to(device))

    run(batches[:2])
    return {"sentences_per_second": len(gold) / timed(run, batches)[0]}


def load_system(system: str, model: str, device: str) -> Any:
    srl = hf_srl.load(model, system == "fast", device)
    if system == "bf16":
        return torch.autocast(srl.device.type, torch.bfloat16)(srl)
    if system == "torchao":
        from torchao.quantization import Int8DynamicActivationInt8WeightConfig, quantize_

        quantize_(srl.model.encoder, Int8DynamicActivationInt8WeightConfig())
    return srl


def measure_pipeline(gold: list[Record], srl: Any) -> dict[str, float]:
    inputs = [
        {"words": r["words"], "predicates": [f["predicate"] for f in r["frames"]]} for r in gold
    ]
    srl(inputs[:WARM_UP_SENTENCES])
    seconds, labelled = timed(srl, inputs)
    found = [sentence for (sentence,) in labelled]
    rebatched = [sentence for (sentence,) in srl(inputs, batch_size=OTHER_BATCH_SIZE)]
    documents = [
        " ".join(r["text"] for r in group) for _, group in groupby(gold, lambda r: r["id"])
    ]
    spread = gold[:: max(1, len(gold) // LATENCY_SENTENCES)]
    return {
        "sentences_per_second": len(gold) / seconds,
        "f1": hf_srl.score(gold, found, normalize_roles=True).f1,
        "agreement": hf_srl.score(found, rebatched).f1,
        "raw_sentences_per_second": len(gold) / timed(srl, documents)[0],
        "latency_ms": 1000 * statistics.median(timed(srl, r["text"])[0] for r in spread),
    }


def peak_memory() -> dict[str, float]:
    unit = 1 if sys.platform == "darwin" else 1024
    peaks = {"peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6}
    if torch.cuda.is_initialized():
        peaks["peak_gpu_mb"] = torch.cuda.max_memory_allocated() / 1e6
    return peaks


def python(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def compare(arguments: argparse.Namespace) -> dict[str, dict[str, float]]:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        gold = arguments.gold or str(Path(folder, "dev.jsonl"))
        if not arguments.gold:
            hf_srl.write(corpus_splits("ewt", arguments.data_dir)["validation"].records(), gold)
        for system in arguments.systems:
            figures = {}
            if system in ("plain", "fast"):
                code = START_UP.format(**vars(arguments), fast=system == "fast")
                python("-c", code)  # Fills the caches, so that the second start is the usual one.
                figures["start_up_s"] = timed(python, "-c", code)[0]
            measured = python(__file__, *sys.argv[1:], "--measure", system, gold)
            results[system] = figures | json.loads(measured)
    for figures in results.values() if "baseline" in results else ():
        figures["ratio"] = (
            figures["sentences_per_second"] / results["baseline"]["sentences_per_second"]
        )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data_dir", help="a folder with EWT's two archives (default: download)")
    parser.add_argument("--gold", help="labelled sentences with their text, instead of EWT dev")
    parser.add_argument("--random_baseline", action="store_true", help="do not download BERT")
    parser.add_argument("--model", default=hf_srl.DEFAULT_MODEL)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS + RIVALS, default=SYSTEMS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        system, gold = arguments.measure[0], list(hf_srl.read(arguments.measure[1]))
        if system == "baseline":
            figures = measure_baseline(gold, arguments.device, arguments.random_baseline)
        else:
            figures = measure_pipeline(gold, load_system(system, arguments.model, arguments.device))
        print(json.dumps(figures | peak_memory()))
        return
    results = compare(arguments)
    if arguments.json:
        print(json.dumps(results, indent=1))
        return
    keys = [key for key in COLUMNS if any(key in figures for figures in results.values())]
    print(f"| System | {' | '.join(COLUMNS[key] for key in keys)} |\n|---|{'--:|' * len(keys)}")
    for system, figures in results.items():
        cells = (f"{figures[k]:.{1 + (k in SCORES)}f}" if k in figures else "" for k in keys)
        print(f"| {system} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
