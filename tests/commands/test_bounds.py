"""Input past a limit is refused in little memory, and costs nothing else."""

import random
import tracemalloc

import pytest
import regex

import hf_srl
from hf_srl.languages.english import words as splitting_words
from hf_srl.languages.english.sentences import EnglishSplitter

SIZE = 200_000_000


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("huge")
    (folder / "line").write_bytes(b"some words " * (SIZE // 11))
    (folder / "lines").write_bytes(
        b"She sold the old mill to a baker, and nobody minded\n" * (SIZE // 52)
    )
    yield folder
    for file in folder.iterdir():
        file.unlink()


@pytest.mark.parametrize("shape", ["line", "lines"])
@pytest.mark.parametrize(
    "command",
    [
        "convert {} out.jsonl",
        "score {0} {0}",
        "evaluate {}",
        "label --input {} --by paragraph --output out.jsonl",
        "label --input {} --by file",
        "events --input {} --input-format markdown",
        "label --input {} --input-format jsonl",
        "train {}",
        "train tiny --train_file {}",
        "train tiny --teacher bundled --teacher_text {}",
    ],
)
def test_200_mb_are_refused_without_being_held(huge, shape, command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tracemalloc.start()
    try:
        status, _, err = cli(*command.format(huge / shape).split())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (status, str(huge / shape) in err, list(tmp_path.iterdir())) == (1, True, [])
    assert peak < SIZE * 0.75


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_what_follows_an_overlong_paragraph_keeps_its_line_number(end, cli, trained, tmp_path):
    lines = ["first", "", *["word " * 20] * 70_000, " ", "", "next", "line", "", "last"]
    source, target = tmp_path / "in.txt", tmp_path / "out.jsonl"
    source.write_bytes(end.join(lines).encode())
    flags = ("--input", source, "--output", target, "--by", "paragraph", "--no-fast")
    status, _, err = cli("label", "--model", trained("bio"), *flags)
    assert (status, "line 3: the paragraph is longer than the limit" in err) == (1, True)
    assert [(record["id"], record["text"]) for record in hf_srl.read(target)] == [
        ("1", "first"),
        ("70005", f"next{end}line"),
        ("70008", "last"),
    ]


def test_flags_are_split_without_the_rule_that_counts_back(monkeypatch):
    pattern = splitting_words.TOKEN
    never = regex.compile(regex.sub(r"\| \\X\s*$", "", pattern.pattern), pattern.flags)
    monkeypatch.setattr(splitting_words, "TOKEN", never)
    flags = "\U0001f1eb\U0001f1f7" * 3 + "\U0001f1eb"
    assert list(splitting_words.split_words(flags)) == [(0, 2), (2, 4), (4, 6), (6, 7)]


def test_deeply_nested_yaml_gets_one_line(cli, tmp_path):
    (tmp_path / "deep.yaml").write_text("seed: " + "[" * 3000 + "]" * 3000)
    status, _, err = cli("train", tmp_path / "deep.yaml")
    assert (status, err.count("\n"), "deep.yaml" in err) == (1, 1, True)


def test_a_text_read_in_pieces_has_the_sentences_of_the_whole(tmp_path, monkeypatch):
    from hf_srl.training.data import teacher_text

    parts = ["Dr. Lee left.", "Why?", '"Go!" she said.', "and so on", "\n", "\n\n", "No. 4", "U.S."]
    text = " ".join(random.Random(0).choices(parts, k=600))
    (tmp_path / "a.txt").write_text(text)
    monkeypatch.setattr(teacher_text, "PIECE_CHARACTERS", 37)
    found = teacher_text.file_sentences(tmp_path / "a.txt")
    assert [(place.line, words) for place, words in found] == [
        (text.count("\n", 0, offsets[0][0]) + 1, [text[start:end] for start, end in offsets])
        for offsets in EnglishSplitter.split(text)
    ]
