"""What an upload to the Hub needs: a repository, a card that names it, and plain errors."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from huggingface_hub import HfApi, ModelCardData, constants, get_token
from huggingface_hub.errors import HfHubHTTPError

CARD_METADATA: dict[str, Any] = {
    "library_name": "transformers",
    "pipeline_tag": "token-classification",
    "tags": ["semantic-role-labeling", "srl", "propbank", "hf_srl"],
}
USAGE = """## Usage

```python
from transformers import pipeline

checkpoint = "."  # this folder
srl = pipeline("srl", model=checkpoint, trust_remote_code=True)
print(srl("Mina lent Omar a ladder."))
```

A saved or published checkpoint needs only torch and transformers. With hf_srl installed,
`hf_srl.load(checkpoint)` runs no code from it.
"""
CHECKPOINT_LINE = re.compile(r"^(from hf_srl import DEFAULT_MODEL\n)?checkpoint = .*$", re.M)


def card_for(repo_id: str, card: str | None) -> str:
    """The card with its usage snippet pointing at the repository; a plain one if there is none."""
    card = card or (
        f"---\n{ModelCardData(**CARD_METADATA).to_yaml()}\n---\n\n# Semantic role labeller\n\n"
        f"Made with hf_srl. Its training data and scores were not recorded.\n\n{USAGE}"
    )
    return CHECKPOINT_LINE.sub(f'checkpoint = "{repo_id}"', card)


def require_token(token: bool | str | None) -> None:
    if not isinstance(token, str) and (token is False or not get_token()):
        raise OSError("publishing needs a Hub token: run `hf auth login`, or set HF_TOKEN")


def open_repository(
    repo_id: str, token: bool | str | None, private: bool | None, revision: str | None, as_pr: bool
) -> tuple[HfApi, str]:
    """Create the repository and the branch where they are missing, and give the full name."""
    require_token(token)
    api = HfApi(token=token)
    repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
    if revision not in (None, "main") and not as_pr and not str(revision).startswith("refs/pr/"):
        api.create_branch(repo_id, branch=str(revision), exist_ok=True)
    return api, repo_id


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
