"""Who may import whom, and what it takes to add a decoder."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from snippets import handed_to
from support import ROOT, flat, invented_sentences, structure

import hf_srl
from hf_srl.network import model

ROOMS = [
    ["record"],
    ["text", "files"],
    ["languages"],
    ["labelling", "corpora"],
    ["checkpoints", "evaluation", "readers", "extraction"],
    ["network", "outputs"],
    ["engines"],
    ["loading"],
    ["registration", "serving", "interop", "training"],
    ["commands"],
    ["cli"],
    ["__init__", "__main__"],
]
LEVELS = {room: level for level, rooms in enumerate(ROOMS) for room in rooms}
HEAVY = {"torch", "transformers"}
MAY_BE_HEAVY = {
    "network",
    "engines",
    "loading",
    "registration",
    "training",
    "commands",
}


def imports_of(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield resolve_name("." * node.level + node.module, package)


IMPORTS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imports_of(path))
    for path in (ROOT / "hf_srl").rglob("*.py")
}


def room_of(module):
    return module.split(".")[1]


def test_each_room_imports_only_from_those_before_it():
    for module, imported in IMPORTS.items():
        room = room_of(module)
        others = {room_of(name) for name in imported if name.startswith("hf_srl.")} - {room}
        assert all(LEVELS[other] < LEVELS[room] for other in others), (module, others)
        if room not in MAY_BE_HEAVY:
            assert not HEAVY & {name.partition(".")[0] for name in imported}, module


def test_a_model_reaches_english_only_through_its_language():
    """Files are read before there is a model, and some corpora and rules are English alone."""
    lists = {"hf_srl.languages.english.reading", "hf_srl.languages.english.function_words"}
    for module, imported in IMPORTS.items():
        english = {name for name in imported if name.startswith("hf_srl.languages.english")}
        if room_of(module) in ("readers", "training", "interop"):
            english -= lists
        assert not english or room_of(module) in ("languages", "extraction"), module


def test_no_imports_form_a_circle():
    order = TopologicalSorter({name: needs & IMPORTS.keys() for name, needs in IMPORTS.items()})
    assert len(list(order.static_order())) == len(IMPORTS)


def test_no_folder_is_crowded():
    folders = Counter(module.rpartition(".")[0] for module in IMPORTS)
    assert {folder: count for folder, count in folders.items() if count > 21} == {}


def test_no_model_goes_untyped():
    files = (ROOT / "hf_srl").rglob("*.py")
    assert [f.name for f in files if re.search(r"\bmodel: Any", f.read_text())] == []


@pytest.mark.parametrize("fast", [False, True])
def test_a_decoder_added_as_the_docs_say_trains_and_labels(train, monkeypatch, fast, tmp_path):
    (block,) = handed_to("test_a_decoder_added_as_the_docs_say_trains_and_labels")
    monkeypatch.setattr(model, "MODEL_CLASSES", dict(model.MODEL_CLASSES))
    name = f"decoder_added_{fast}"
    (tmp_path / f"{name}.py").write_text(block.text.replace("from ...", "from hf_srl."))
    monkeypatch.syspath_prepend(tmp_path)
    __import__(name)
    gold = invented_sentences(20)
    srl = hf_srl.load(train(gold, "--decoder_type", "words", "--max_steps", 60), fast)
    _, frames = structure(flat(srl(gold)))[0]
    wanted = gold[0]["frames"][0]["arguments"]
    assert frames[0][2] == [
        (span["role"], word, word + 1)
        for span in wanted
        for word in range(span["word_start"], span["word_end"])
    ]


def test_no_class_name_is_defined_twice():
    trees = (ast.parse(path.read_text()) for path in (ROOT / "hf_srl").rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []
