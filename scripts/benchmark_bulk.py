"""How time and peak memory grow with the input, for labelling and for reading.

The input is EWT's training split, repeated as needed. Use an otherwise idle machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

# Children inherit their parent's peak memory, so this process imports nothing heavy.
EXPORT = """
import sys, hf_srl
from hf_srl.corpora.sources import corpus_splits
folder, *data_dir = sys.argv[1:]
records = list(corpus_splits("ewt", *data_dir)["train"].records())
hf_srl.write(records, f"{folder}/ewt.gold_conll")
with open(f"{folder}/ewt.txt", "w", encoding="utf-8") as stream:
    stream.writelines(record["text"] + "\\n" for record in records)
"""


def measure(name: str, *arguments: str | Path) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "hf_srl", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"| {name} | {time.perf_counter() - start:.1f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data_dir", help="a folder with EWT's two archives (default: download)")
    data_dir = parser.parse_args().data_dir
    with tempfile.TemporaryDirectory() as name:
        subprocess.run([sys.executable, "-c", EXPORT, name, *filter(None, [data_dir])], check=True)
        folder = Path(name)
        source, target = folder / "input", folder / "output.jsonl"
        print("| Job | Seconds | Peak MB |\n|---|--:|--:|")
        for times in (0, 1, 10):
            with source.open("wb") as stream:
                stream.writelines([(folder / "ewt.gold_conll").read_bytes()] * times)
            measure(f"convert, {times} x EWT train", "convert", source, target)
        lines = (folder / "ewt.txt").read_bytes().splitlines(keepends=True)
        for count in (1, 10_000, 100_000):  # The first also fills the cache of exports.
            source.write_bytes(b"".join(islice(cycle(lines), count)))
            measure(f"label, {count:,} lines", "label", "--input", source, "--output", target)


if __name__ == "__main__":
    main()
