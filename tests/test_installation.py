"""The package as users install it: outside the checkout, with the network off."""

import json
import shlex
import zipfile

import pytest
from snippets import handed_to
from support import ROOT, python

OFFLINE_USER = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"used the network: {arguments}")

sys.addaudithook(refuse)
import hf_srl, hf_srl.cli
from transformers import pipeline

assert hf_srl.__file__.startswith(sys.argv[1]), hf_srl.__file__
print(pipeline("srl")("Mina lent Omar a ladder.")[0]["frames"][0]["sense"])
assert hf_srl.cli.main(["label", "Mina lent Omar a ladder."]) == 0
assert not {"datasets", "evaluate", "spacy"} & sys.modules.keys()
"""
ALONE = ("--no-deps", "--no-build-isolation", "--no-index", "--quiet")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python("-m", "pip", "wheel", *ALONE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_labels_offline(source, wheel, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    site, settings = tmp_path / "site", tmp_path / "gitconfig"
    # Like a git host, the checkout then sends pip none of the weights in its history.
    settings.write_text("[uploadpack]\nallowFilter = true\n[core]\ncompression = 0\n")
    python(
        "-m",
        "pip",
        "install",
        *ALONE,
        "--target",
        site,
        wheel if source == "wheel" else f"git+{ROOT.as_uri()}",
        env={"GIT_CONFIG_GLOBAL": str(settings)},
    )
    env = {"PYTHONPATH": str(site), "HF_HOME": str(tmp_path / "home")}
    out = python("-c", OFFLINE_USER, site, env=env, cwd=tmp_path).stdout
    assert out == "lend.01\nlend.01  [ARG0 Mina] [V lent] [ARG2 Omar] [ARG1 a ladder] .\n"
    assert (site / "bin" / "hf-srl").exists()


def test_the_wheel_holds_the_recipes_and_the_card(wheel):
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {
        "hf_srl/recipes/tiny.yaml",
        "hf_srl/recipes/sample.jsonl",
        "hf_srl/models/bundled/README.md",
        "hf_srl/models/small/model.safetensors",
    } <= names
    assert not [name for name in names if "studies" in name]


def test_the_manuals_pip_commands():
    """Each runs in the checkout as a dry run, which leaves the tests' environment as it is."""
    found = handed_to("test_the_manuals_pip_commands")
    commands = {command for block in found for command, _ in block.commands}
    assert commands
    for program, *arguments in map(shlex.split, commands):
        done = python("-m", program, *arguments, *ALONE, "--dry-run", "--report", "-", cwd=ROOT)
        (package,) = json.loads(done.stdout)["install"]
        assert package["metadata"]["name"] == "hf-srl"
        assert set(package.get("requested_extras", ())) <= {*package["metadata"]["provides_extra"]}
