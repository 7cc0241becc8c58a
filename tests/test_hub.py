"""Publishing, against a mock Hub on the loopback address."""

import re

import pytest
from huggingface_hub import ModelCard, constants
from mock_hub import TOKEN, mock_hub
from support import ROOT, free_port, serving

import hf_srl

TEXT = "the old fox chased a crow today"
STRANGER = """
import json, re, sys
from huggingface_hub import ModelCard
from transformers import AutoModel

model = AutoModel.from_pretrained("org/srl-headsyntax", trust_remote_code=True)
exec(re.search("```python(.*?)```", ModelCard.load("org/srl-headsyntax").text, re.DOTALL)[1])
print(json.dumps([type(model).__name__, checkpoint, model.predict(sys.argv[1]), srl(sys.argv[1])]))
"""


@pytest.fixture
def hub(monkeypatch, tmp_path):
    handler, repositories = mock_hub()
    with serving(handler) as url:
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "no-token"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        yield repositories


def test_a_stranger_loads_a_published_checkpoint(hub, cli, trained, bare_python):
    folder = trained("head_syntax")
    status, out, _ = cli("publish", folder, "org/srl-headsyntax")
    assert (status, "org/srl-headsyntax/commit/" in out) == (0, True)
    files = hub["org/srl-headsyntax"]["branches"]["main"]
    assert {"model.safetensors", "tokenizer.json", "pipeline_srl.py", "README.md"} <= files.keys()
    assert not [
        name for name, content in files.items() if str(folder.parents[1]).encode() in content
    ]

    expected = hf_srl.load(folder)(TEXT)
    assert expected[0]["frames"]
    env = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_DISABLE_XET": "1", "HF_TOKEN": ""}
    found = bare_python(STRANGER, TEXT, env=env)
    assert found == ["SrlHeadSyntaxModel", "org/srl-headsyntax", expected, expected]


def test_the_headsyntax_card_publishes_what_its_snippet_loads(
    hub, cli, trained, bare_python, tmp_path, monkeypatch
):
    card = (ROOT / "model_cards" / "headsyntax.md").read_text()
    commands, snippet = re.findall("```(?:console|python)\n(.*?)```", card, re.DOTALL)
    training, _, publishing = map(str.split, commands.splitlines())
    monkeypatch.chdir(tmp_path)
    (tmp_path / training[-1]).symlink_to(trained("head_syntax"))
    assert cli(*publishing[1:]).status == 0
    code = f"import json\n{snippet}\nprint(json.dumps(srl({TEXT!r})))"
    env = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_DISABLE_XET": "1", "HF_TOKEN": ""}
    assert bare_python(code, env=env) == hf_srl.load(training[-1])(TEXT)


def test_a_private_repository_and_a_branch(hub, trained, bare_python):
    srl = hf_srl.load(trained("bio"))
    srl.push_to_hub("org/private", private=True, revision="v2", token=TOKEN)
    assert hub["org/private"]["private"]
    assert not hub["org/private"]["branches"]["main"]
    code = f"""
import json
from transformers import pipeline
srl = pipeline("srl", model="org/private", revision="v2", token="{TOKEN}", trust_remote_code=True)
print(json.dumps(srl("{TEXT}")))
"""
    env = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_DISABLE_XET": "1", "HF_TOKEN": ""}
    assert bare_python(code, env=env) == srl(TEXT)


def test_a_model_tuned_elsewhere_does_not_publish_its_old_scores(hub, trained, fifty):
    model = hf_srl.load(trained("bio")).model.train()
    model(**hf_srl.SrlCollator(model)(list(hf_srl.read(fifty))))
    model.push_to_hub("org/tuned")
    card = ModelCard(hub["org/tuned"]["branches"]["main"]["README.md"].decode())
    assert card.data.eval_results is None
    assert 'checkpoint = "org/tuned"' in card.text


def test_training_publishes_when_it_ends(hub, cli, tmp_path):
    done = cli(
        "train", "tiny", "--max_steps", 1, "--output_dir", tmp_path, "--push_to_hub", "org/new"
    )
    assert done.status == 0
    assert b"model-index" in hub["org/new"]["branches"]["main"]["README.md"]


@pytest.mark.parametrize("message", ["needs a Hub token", "the Hub refused", "could not reach"])
def test_a_failed_upload_says_why_and_leaves_the_folder_whole(
    hub, cli, trained, monkeypatch, message
):
    folder = trained("bio")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    monkeypatch.setenv("HF_TOKEN", "" if "token" in message else "hf_wrong")
    if "reach" in message:
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{free_port()}")
    status, _, err = cli("publish", folder, "org/name")
    assert (status, err.count("\n"), hub) == (1, 1, {})
    assert message in err
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_publishing_again_leaves_no_stale_file_and_keeps_the_users(hub, trained):
    hf_srl.load(trained("bio")).push_to_hub("org/name")
    files = hub["org/name"]["branches"]["main"]
    files["notes.txt"] = b"mine"
    newer = hf_srl.load(trained("span"))
    newer.push_to_hub("org/name", max_shard_size="50KB")
    assert "model.safetensors" not in files
    del files["hf_srl_files.json"]  # A checkpoint without a list is known by its names.
    newer.push_to_hub("org/name")
    assert [name for name in files if name.startswith("model") and ".py" not in name] == [
        "model.safetensors"
    ]
    assert files["notes.txt"] == b"mine"


def test_a_pull_request_on_a_branch_is_refused_before_anything_is_made(hub, cli, trained):
    status, _, err = cli("publish", trained("bio"), "org/name", "--create-pr", "--revision", "v2")
    assert (status, "always against main" in err, hub) == (1, True, {})


def test_a_card_offers_no_snippet_that_fails_and_names_the_least_version(hub, trained):
    model = hf_srl.load(trained("bio")).model
    model.push_to_hub("org/new")
    model.card = "---\nlibrary_name: transformers\npipeline_tag: token-classification\n---\nOld."
    model.push_to_hub("org/old")
    new, old = (ModelCard(hub[n]["branches"]["main"]["README.md"].decode()) for n in hub)
    for card in (new, old, ModelCard(hf_srl.load().model.card)):
        assert (card.data.pipeline_tag, card.data.library_name) == (None, "hf_srl")
    assert "transformers 5.12" in new.text
