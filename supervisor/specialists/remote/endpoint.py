"""A deployed agent's endpoint, as a model that can be metered."""

import logging
from collections.abc import Iterator
from typing import Any

import httpx2
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RequestUsage

from supervisor.errors import NotReached
from supervisor.llm.providers import MAX_ANSWER_BYTES
from supervisor.runners.connections import new_client
from supervisor.runners.oauth import ClientCredentials
from supervisor.specialists.remote.answers import Answer, Body
from supervisor.workspace.agents import Remote
from supervisor.workspace.base import expand

PATHS = {"chat": "/chat/completions", "responses": "/responses"}
OPENAIS_OWN = ("api.openai.com", ".openai.azure.com")
"""They refuse `max_tokens` for a model that reasons. Many other servers know no other name for the cap."""
log = logging.getLogger(__name__)


class Endpoint(Model):
    def __init__(self, spec: Remote) -> None:
        super().__init__()
        self._spec, self._url = spec, _address(spec)
        self._key = {"Authorization": f"Bearer {expand(spec.api_key)}"} if spec.api_key else {}
        self._http = new_client(MAX_ANSWER_BYTES)
        if spec.oauth:
            self._http.auth = ClientCredentials(spec.oauth)

    @property
    def model_name(self) -> str:
        return self._spec.model

    @property
    def system(self) -> str:
        return "remote"

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        settings = model_settings or {}
        body, headers = self._body(messages, settings["max_tokens"]), self._key | settings.get("extra_headers", {})
        try:
            async with self._http.stream("POST", self._url, json=body, headers=headers) as response:
                if not response.is_success:
                    raise ModelHTTPError(response.status_code, self.model_name)
                answer = await _read(response)
        except NotReached as error:
            log.warning("The remote agent %s was not called: %s.", self.model_name, error)
            raise ModelConnectionError(self.model_name, "", phase="connect") from None
        except httpx2.HTTPError as error:
            unsent = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
            raise ModelConnectionError(self.model_name, "", phase="connect" if unsent else "read") from None
        usage = RequestUsage(input_tokens=answer.usage.read or 0, output_tokens=answer.usage.written or 0)
        return ModelResponse([TextPart(answer.text)], usage=usage, finish_reason=answer.ending)

    def _body(self, messages: list[ModelMessage], cap: int) -> dict[str, Any]:
        body = {"model": self.model_name, **({"stream": True} if self._spec.stream else {})}
        if self._spec.api == "responses":
            return body | {"input": list(_plain(messages)), "max_output_tokens": cap, "store": False}
        name = "max_completion_tokens" if self._url.host.endswith(OPENAIS_OWN) else "max_tokens"
        return body | {"messages": list(_plain(messages)), name: cap}


def _address(spec: Remote) -> httpx2.URL:
    url = httpx2.URL(expand(spec.url))
    path = url.path.rstrip("/")
    if not path.endswith("/invocations"):
        path = path.removesuffix(PATHS["chat"]).removesuffix(PATHS["responses"]) + PATHS[spec.api]
    return url.copy_with(path=path)


def _plain(messages: list[ModelMessage]) -> Iterator[dict[str, str]]:
    for message in messages:
        texts = (str(part.content) for part in message.parts if isinstance(part, TextPart | UserPromptPart))
        yield {"role": "assistant" if isinstance(message, ModelResponse) else "user", "content": "\n\n".join(texts)}


async def _read(response: httpx2.Response) -> Answer:
    answer = Answer()
    if "text/event-stream" not in response.headers.get("Content-Type", ""):
        answer.take(Body.model_validate_json(await response.aread()))
        return answer
    async for event in httpx2.EventSource(response, MAX_ANSWER_BYTES):
        if event.data.strip() == "[DONE]":
            return answer
        if event.data.strip():
            answer.take(Body.model_validate_json(event.data))
    if not answer.is_finished:
        answer.ending = "error"
    return answer
