"""The file of `--aliases` is an input like any other."""

import os
import sys

from hf_srl.commands.aliases import read_aliases


def test_aliases_in_json_can_come_through_a_pipe(monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, b'{"US": "USA"}\n')
    os.close(writing)
    with open(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert read_aliases("-") == {"US": "USA"}


def test_the_table_of_what_was_left_out_does_not_replace_the_aliases(cli, tmp_path):
    (path := tmp_path / "aliases.csv").write_text("US,USA\n")
    outcome = cli("events", "The US voted.", "--aliases", path, "--left-out", path)
    assert outcome.status == 1
    assert path.read_text() == "US,USA\n"
