"""Why a call to a model failed. Never in the provider's own words, which can quote the prompt or a key."""

from pydantic_ai import exceptions as raised
from pydantic_ai.messages import ModelMessage, ModelResponse, ToolReturnPart

from supervisor.errors import ModelFailed

CAUSES = {
    raised.ModelAuthenticationError: "the key is not accepted",
    raised.ModelNotFoundError: "there is no such model",
    raised.ModelQuotaExceededError: "the account's credit or quota is used up",
    raised.ModelRateLimitError: "the provider's rate limit is reached",
    raised.ModelContextWindowExceededError: "the prompt is longer than the model's context",
    raised.ModelRequestRejectedError: "the request is rejected",
    raised.ModelConnectionError: "the connection failed",
    TimeoutError: "it did not answer in time",
}
CUT, TOO_LONG = "answer_cut", "prompt_too_long"


class Passing(ModelFailed):
    """Worth another try, after `pause` seconds if the provider named any."""

    def __init__(self, cause: str, pause: float | None = None) -> None:
        super().__init__(cause)
        self.pause = pause


def is_unbilled(error: Exception) -> bool:
    """The request was never sent, or was turned away. After a timeout the model may have done the work."""
    if isinstance(error, raised.ModelHTTPError):
        return error.status_code not in (408, 502, 504)
    return isinstance(error, raised.ModelConnectionError) and error.phase in ("pool", "connect")


def failure_of(error: Exception) -> ModelFailed:
    cause = next((words for kind, words in CAUSES.items() if isinstance(error, kind)), None)
    if isinstance(error, raised.ModelHTTPError):
        cause = f"HTTP {error.status_code}: {cause}" if cause else f"HTTP {error.status_code}"
        passing = error.status_code in (408, 429) or error.status_code >= 500
        if passing and not isinstance(error, raised.ModelQuotaExceededError):
            return Passing(cause, error.retry_after)
    cause = cause or type(error).__name__
    if isinstance(error, raised.ModelConnectionError | raised.ModelEmptyResponseError):
        return Passing(cause)
    return ModelFailed(cause, code=TOO_LONG if isinstance(error, raised.ModelContextWindowExceededError) else None)


def cut_failure(response: ModelResponse, cap: int) -> ModelFailed:
    cause = f"its answer was cut at {cap} tokens"
    if response.thinking is not None or response.usage.details.get("reasoning_tokens"):
        advice = "Lower SUPERVISOR_REASONING_EFFORT, or raise SUPERVISOR_MAX_REASONING_TOKENS"
        return ModelFailed(f"{cause}, reasoning included. {advice} or SUPERVISOR_MAX_OUTPUT_TOKENS", code=CUT)
    return ModelFailed(f"{cause}. Raise SUPERVISOR_MAX_OUTPUT_TOKENS", code=CUT)


def check_whole(response: ModelResponse, messages: list[ModelMessage]) -> None:
    """After a tool, a model may have nothing to add."""
    unfinished = response.finish_reason is None and (response.provider_details or {}).get("finish_reason")
    if response.finish_reason == "error" or unfinished:
        raise ModelFailed("its answer was not finished")
    after_a_tool = any(isinstance(part, ToolReturnPart) for part in messages[-1].parts)
    if not (response.tool_calls or (response.text or "").strip() or after_a_tool):
        raise Passing("its answer was empty")
