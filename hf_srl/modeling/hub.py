"""What an upload to the Hub needs: a repository, a card that names it, and plain errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from huggingface_hub import HfApi, ModelCardData, constants, get_token
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import build_hf_headers, get_session, hf_raise_for_status

from .checkpoint_files import (
    CARD_FILE,
    CONFIG_FILE,
    LEXICON_FILE,
    LIST_FILE,
    SCORES_FILE,
    owned_files,
)
from .settings import LEAST_TRANSFORMERS

CARD_METADATA: dict[str, Any] = {
    # The Hub has no task for this, and its snippets for transformers' own tasks would fail.
    "library_name": "hf_srl",
    "tags": ["semantic-role-labeling", "srl", "propbank", "hf_srl"],
}
USAGE = f"""## Usage

```python
from transformers import pipeline

{{checkpoint}}
srl = pipeline("srl", model=checkpoint, trust_remote_code=True)
print(srl("Mina lent Omar a ladder."))
```

A saved or published checkpoint needs only Python 3.10, torch and transformers {LEAST_TRANSFORMERS},
or later releases. With hf_srl installed, `hf_srl.load(checkpoint)` runs no code from it.
"""
HANDLER = '''"""Serves this checkpoint on Hugging Face Inference Endpoints."""

from transformers import pipeline


class EndpointHandler:
    def __init__(self, path=""):
        self.srl = pipeline("srl", model=path or ".", trust_remote_code=True)

    def __call__(self, data):
        return self.srl(data["inputs"], **(data.get("parameters") or {}))
'''
THIS_FOLDER = 'checkpoint = "."  # this folder'
CHECKPOINT_LINE = re.compile(r"^(from hf_srl import \w+_MODEL\n)?checkpoint = .*$", re.M)
FAILING_TAGS = re.compile(
    r"^library_name: transformers\n((?:license: .*\n)?)pipeline_tag: token-classification\n", re.M
)
"""As the cards of stored checkpoints have them."""


def card_for(repo_id: str, card: str | None) -> str:
    """The card with its usage snippet pointing at the repository; a plain one if there is none."""
    card = card or (
        f"---\n{ModelCardData(**CARD_METADATA).to_yaml()}\n---\n\n# Semantic role labeller\n\n"
        f"Made with hf_srl. Its training data and scores were not recorded.\n\n"
        + USAGE.format(checkpoint=THIS_FOLDER)
    )
    card = FAILING_TAGS.sub("library_name: hf_srl\n\\1", card, count=1)
    return CHECKPOINT_LINE.sub(f'checkpoint = "{repo_id}"', card)


def require_token(token: bool | str | None) -> None:
    if not isinstance(token, str) and (token is False or not get_token()):
        raise OSError("publishing needs a Hub token: run `hf auth login`, or set HF_TOKEN")


def open_repository(
    repo_id: str, token: bool | str | None, private: bool | None, revision: str | None, as_pr: bool
) -> tuple[HfApi, str]:
    """Create the repository and the branch where they are missing, and give the full name."""
    if as_pr and revision not in (None, "main"):
        raise ValueError(
            f"a pull request is always against main, so it takes no revision such as {revision!r}"
        )
    require_token(token)
    api = HfApi(token=token)
    repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
    if revision not in (None, "main") and not str(revision).startswith("refs/pr/"):
        api.create_branch(repo_id, branch=str(revision), exist_ok=True)
    return api, repo_id


def sort_files(api: HfApi, repo_id: str, revision: str | None) -> tuple[set[str], set[str]]:
    """The files of the checkpoint that is in the repository, and the others."""
    present = set(api.list_repo_files(repo_id, revision=revision))
    if LEXICON_FILE not in present:
        return set(), present
    address = f"{api.endpoint}/{repo_id}/resolve/{quote(revision or 'main', safe='')}"
    with TemporaryDirectory() as folder:
        # An outline of the repository: its own files are told apart just as in a folder.
        for name in (name for name in present if Path(name).name == name):
            content = b""
            if name in (CONFIG_FILE, LIST_FILE, CARD_FILE, SCORES_FILE) or name.endswith(".py"):
                reply = get_session().get(
                    f"{address}/{quote(name)}", headers=build_hf_headers(token=api.token)
                )
                hf_raise_for_status(reply)
                content = reply.content
            Path(folder, name).write_bytes(content)
        owned = owned_files(Path(folder))
    return owned, present - owned


@contextmanager
def hub_errors(repo_id: str) -> Iterator[None]:
    """Turn a failed upload into one `OSError` that says why."""
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        advice = "; check that your token may write there" if status in (401, 403) else ""
        reason = error.server_message or error.response.reason_phrase
        raise OSError(f"the Hub refused {repo_id} ({status}: {reason}){advice}") from error
    except Exception as error:
        # The Hub's client has changed its HTTP library, so that library's errors go by name.
        if not type(error).__module__.startswith("httpx"):
            raise
        raise OSError(
            f"could not reach {constants.ENDPOINT} to publish {repo_id}: {error}"
        ) from error
