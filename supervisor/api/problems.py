"""Every error as application/problem+json (RFC 9457), with a stable `code`."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from supervisor.errors import RetryLater, SupervisorError, Unauthenticated

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    title: str
    status: int
    code: str
    detail: str


_DOCUMENTED = {"description": "A problem", "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
RESPONSES: dict[int | str, dict[str, Any]] = {"4XX": _DOCUMENTED, "503": _DOCUMENTED}


def problem(status: int, code: str, detail: str) -> dict[str, Any]:
    detail = detail.encode(errors="replace").decode()  # it may quote a lone surrogate from the request
    return Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail).model_dump()


def problem_response(status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(problem(status, code, detail), status, headers, MEDIA_TYPE)


def response_for(error: SupervisorError) -> JSONResponse:
    headers = {"Retry-After": str(error.retry_after)} if isinstance(error, RetryLater) else {}
    headers |= {"WWW-Authenticate": "Bearer"} if isinstance(error, Unauthenticated) else {}
    return problem_response(error.status, error.code, str(error), headers)


def install(api: FastAPI) -> None:
    @api.exception_handler(SupervisorError)
    async def ours(_: Request, error: SupervisorError) -> JSONResponse:
        if error.status == HTTPStatus.INTERNAL_SERVER_ERROR:
            raise error  # its text is for the log
        return response_for(error)

    @api.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return problem_response(422, "invalid_request", "; ".join(map(_cause, error.errors()[:5])))

    @api.exception_handler(HTTPException)
    async def starlette(_: Request, error: HTTPException) -> JSONResponse:
        code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "_")
        return problem_response(error.status_code, code, str(error.detail), error.headers)


def _cause(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']}, at character {error['loc'][-1]}"
    if tuple(error["loc"]) == ("body",):
        return "The body must be a JSON object, sent as Content-Type: application/json"
    place = ".".join(str(step)[:60] for step in error["loc"][1:])
    return f"{place}: {error['msg'].removeprefix('Value error, ')}"
