"""The HTTP interface."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..display.meanings import Explainer
from ..extraction.rows import events
from ..modeling.engine import Engine
from .batching import BadRequest, Batcher, Busy

PAGE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'"
)
PROBLEMS = {
    413: "The body is past the server's limit.",
    422: "The body, an input or a parameter is wrong.",
    503: "The queue is full. Try again shortly.",
}

logger = logging.getLogger(__name__)


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

    output: Literal["frames", "events", "both"] = "frames"
    explain: bool = Field(
        default=False, description="Add what roles mean, if the server has frame files."
    )
    verbs_only: bool = False
    threshold: float | None = Field(default=None, ge=0, le=1)
    on_error: Literal["raise", "skip"] = "raise"
    batch_size: int | None = Field(default=None, ge=1)
    k_best: int | None = None
    pruning_threshold: float | None = None
    fraction_weight: float | None = None


class Body(BaseModel):
    inputs: Any = Field(
        description='A text, {"text": ...} or {"words": [...]}, or a list of those.'
    )
    parameters: Parameters | None = None


def make_app(
    engine: Engine, explainer: Explainer | None, *, max_bytes: int, max_queue: int, threads: int
) -> FastAPI:
    batcher = Batcher(engine, max_queue, threads)
    page = files(__package__).joinpath("page.html").read_text("utf-8")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        batcher.close()

    app = FastAPI(
        title="hf_srl", summary="Who did what to whom.", lifespan=lifespan, redoc_url=None
    )

    @app.get("/", include_in_schema=False)
    async def show_page() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": PAGE_POLICY})

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "explains": explainer is not None}

    @app.post(
        "/",
        openapi_extra=_request_schema(),
        responses={n: {"description": t} for n, t in PROBLEMS.items()},
    )
    async def label(request: Request) -> Response:
        """For each input a list of sentences or of events, as from Python."""
        content = bytearray()
        async for part in request.stream():
            content += part
            if len(content) > max_bytes:
                return _problem(413, f"the body is past the limit of {max_bytes:,} bytes")
        try:
            body = Body.model_validate_json(content)
            parameters = body.parameters or Parameters()
            if parameters.explain and explainer is None:
                raise BadRequest("explain needs the server to be started with --frames")
            options = parameters.model_dump(exclude={"output", "explain"})
            several = isinstance(body.inputs, list)
            answer = batcher.submit(
                body.inputs if several else [body.inputs], options, len(content)
            )
            texts = await asyncio.wrap_future(answer)
            results = [_shaped(text, parameters, explainer) for text in texts]
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            return _problem(422, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}")
        except BadRequest as error:
            return _problem(422, str(error))
        except Busy:
            return _problem(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        except Exception as error:  # Its message might quote the text, so only its kind is logged.
            logger.error("a request failed with %s", type(error).__name__)
            return _problem(500, "the server could not label this")
        return Response(
            json.dumps(results if several else results[0]), media_type="application/json"
        )

    return app


def _shaped(sentences: list[Any], parameters: Parameters, explainer: Explainer | None) -> Any:
    if parameters.output == "events":
        return list(events(sentences))
    frames = list(explainer(sentences)) if explainer and parameters.explain else sentences
    return (
        frames
        if parameters.output == "frames"
        else {"frames": frames, "events": list(events(sentences))}
    )


def _problem(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps({"error": message}), status, headers, "application/json")


def _request_schema() -> dict[str, Any]:
    """The body is read by hand, so that its size is limited before it is held whole."""
    schema = Body.model_json_schema()
    schema["properties"]["parameters"] = schema.pop("$defs")["Parameters"]
    example = {"inputs": "Mina lent Omar a ladder.", "parameters": {"output": "events"}}
    content = {"application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}
