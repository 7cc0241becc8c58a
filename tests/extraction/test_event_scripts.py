"""The manual's commands that need data from outside this repository."""

import runpy
import shlex
import sys

import pytest
from snippets import Reader, handed_to
from support import ROOT

from hf_srl.corpora import archives

# For each script, the flags that keep it offline and a row that its table must have.
SCRIPTS = {
    "scripts/scoring/score_events.py": (["--sections", "coding"], "| 143 |"),
    "scripts/scoring/score_triples.py": ([], "| Other 40 | 171 |"),
    "scripts/studies/description_study.py": (["--epochs", "1", "--folds", "0"], "| Rules | "),
    "scripts/score_pronouns.py": ([], "| 1,064 |"),
}


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_studies_commands(script, shared_data, capsys, monkeypatch):
    commands = [c for block in handed_to("test_the_studies_commands") for c, _ in block.commands]
    assert len(commands) == len(SCRIPTS)
    (arguments,) = (words[1:] for words in map(shlex.split, commands) if words[1] == script)
    flags, row = SCRIPTS[script]
    monkeypatch.chdir(shared_data)
    monkeypatch.setattr(sys, "argv", [w.replace("DATA_DIR", ".") for w in [*arguments, *flags]])
    runpy.run_path(str(ROOT / script), run_name="__main__")
    assert row in capsys.readouterr().out


def test_the_command_that_explains_roles(cli, capsys, tmp_path, monkeypatch):
    (block,) = handed_to("test_the_command_that_explains_roles")
    monkeypatch.setattr(archives, "locate", lambda *_: ROOT / "tests/data/samples/frames")
    monkeypatch.chdir(tmp_path)
    Reader(cli, capsys).run(block)
