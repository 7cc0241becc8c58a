"""Write a spaCy pipeline's word vectors as a `.vec` file, for `--static_vectors`."""

import argparse
from pathlib import Path
from typing import Any

import spacy

from hf_srl.corpora.files import write_text


def export(vocab: Any, path: Path) -> None:
    """Words go in the order of their rows, which spaCy's pipelines sort by frequency."""
    vectors = vocab.vectors
    rows = {vocab.strings[key]: row for key, row in vectors.key2row.items()}
    words = sorted((word for word in rows if word.split() == [word]), key=rows.__getitem__)
    numbers = " %.4g" * vectors.shape[1]
    with write_text(path) as stream:
        stream.write(f"{len(words)} {vectors.shape[1]}\n")
        for word in words:
            stream.write(f"{word}{numbers % tuple(vectors.data[rows[word]].tolist())}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", help="an installed one, such as en_core_web_lg, or a folder")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    export(spacy.load(arguments.pipeline).vocab, arguments.output)


if __name__ == "__main__":
    main()
