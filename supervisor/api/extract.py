"""POST /v1/extract/{name}"""

import time
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import UploadFile

from supervisor.api.access import Anyone, services_of
from supervisor.api.envelope import check_values
from supervisor.api.problems import problem_response
from supervisor.api.shapes import Body, Id
from supervisor.budget import Budget
from supervisor.conversations.turn import Usage
from supervisor.errors import BudgetExceeded, Invalid, ModelFailed, RateLimited, TooLarge
from supervisor.extraction.findings import written
from supervisor.extraction.service import Upload
from supervisor.extraction.source import MAX_CHARACTERS
from supervisor.monitoring.metrics import Metrics
from supervisor.retrieval.reading import Document, Section

router = APIRouter(prefix="/v1", tags=["extraction"])


class ExtractRequest(Body):
    text: str = Field(pattern=r"\S")


class Extracted(BaseModel):
    fields: dict[str, Any]
    quotes: dict[str, str | list[str] | None]
    worked_out: dict[str, str]
    """The sum, for each field whose value code worked out."""
    problems: list[str]
    usage: Usage


A_FILE = {"type": "object", "required": ["file"], "properties": {"file": {"type": "string", "format": "binary"}}}
BODIES = {"application/json": {"schema": ExtractRequest.model_json_schema()}, "multipart/form-data": {"schema": A_FILE}}


@router.post(
    "/extract/{name}", response_model=Extracted, openapi_extra={"requestBody": {"required": True, "content": BODIES}}
)
async def extract(name: Id, caller: Anyone, request: Request) -> Extracted | Response:
    """The fields of extractors/NAME.yaml, from a text or a file, each with the quotation that it was read from."""
    extractors, outcome = services_of(request).extractors, "error"
    with extractors.admitted(name, caller) as budget:
        try:
            async with budget.timeout():
                given = await _received(request)
            result = await extractors.extract(name, caller, given, budget)
            outcome = "problems" if result.problems else "ok"
        except BudgetExceeded as error:
            outcome = "budget_exceeded"
            if error.code == "daily_usd":
                raise RateLimited(str(error), code=outcome, retry_after=3600) from None
            return problem_response(503 if error.code == "seconds" else 422, outcome, str(error))
        except ModelFailed as error:
            return problem_response(503, "model_failed", str(error))
        finally:
            _count(request.app.state.metrics, name, outcome, budget)
    fields = {field: written(value) for field, value in result.fields.items()}
    return Extracted(**vars(result) | {"fields": fields, "usage": _usage(budget)})


async def _received(request: Request) -> Document | Upload:
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=1, max_fields=10) as form:
            for _, part in form.multi_items():
                if isinstance(part, UploadFile):
                    return Upload(part.filename or "", await part.read())
        raise Invalid("The form has no file. Send one as the part `file`.")
    check_values(body := await request.body())
    try:
        text = ExtractRequest.model_validate_json(body).text
    except ValidationError as error:
        cause = error.errors()[0]
        place = "".join(f"{str(step)[:60]}: " for step in cause["loc"])
        said = "must not be blank" if cause["type"] == "string_pattern_mismatch" else cause["msg"]
        raise Invalid(f'{place}{said}. Send {{"text": ...}} as JSON, or a file as multipart/form-data.') from None
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"The text has over {MAX_CHARACTERS:,} characters.")
    return Document([Section(text)])


def _usage(budget: Budget) -> Usage:
    return Usage(
        model_calls=budget.model_calls,
        tool_calls=0,
        input_tokens=budget.input_tokens,
        output_tokens=budget.output_tokens,
        usd=float(budget.usd_spent),
        seconds=round(time.monotonic() - budget.started, 4),
    )


def _count(metrics: Metrics, name: str, outcome: str, budget: Budget) -> None:
    metrics.extractions.labels(name, outcome).inc()
    metrics.model_calls.inc(budget.model_calls)
    metrics.tokens.labels("input").inc(budget.input_tokens)
    metrics.tokens.labels("output").inc(budget.output_tokens)
    metrics.usd.inc(float(budget.usd_spent))
