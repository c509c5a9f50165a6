"""Every error that the product raises on purpose. `code` and `status` are what an HTTP client sees."""


class SupervisorError(Exception):
    """The message names the cause and is safe to show."""

    code = "error"
    status = 500

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code


class SetupError(SupervisorError):
    """A setting, a file or the machine keeps a command from running."""

    code = "setup"


class WorkspaceError(SetupError):
    """One line for each mistake: file, line and cause."""

    code = "workspace"


class Invalid(SupervisorError):
    code, status = "invalid_request", 422


class Refused(SupervisorError):
    """A reload found a mistake, and the old workspace serves on. One line for each: file, line and cause."""

    code, status = "workspace_refused", 422


class TooLarge(SupervisorError):
    code, status = "too_large", 413


class Unauthenticated(SupervisorError):
    code, status = "unauthenticated", 401


class Forbidden(SupervisorError):
    code, status = "forbidden", 403


class NotFound(SupervisorError):
    code, status = "not_found", 404


class Conflict(SupervisorError):
    code, status = "conflict", 409


class RetryLater(SupervisorError):
    def __init__(self, message: str, *, code: str | None = None, retry_after: int = 1) -> None:
        super().__init__(message, code=code)
        self.retry_after = retry_after


class RateLimited(RetryLater):
    code, status = "rate_limited", 429


class Unavailable(RetryLater):
    """The store or a database cannot be reached, or the server is past its capacity."""

    code, status = "unavailable", 503


class NewerFormat(SupervisorError):
    """Something was stored by a later release than this one."""

    code, status = "newer_format", 503


class BudgetExceeded(SupervisorError):
    """`code` names the limit: seconds, usd, tool_calls, daily_usd or no_progress."""


class ModelFailed(SupervisorError):
    code = "model_failed"


class ToolFailed(SupervisorError):
    """The tool changed nothing. The message goes to the log, never to a customer or a model."""

    code = "tool_failed"

    def __init__(
        self,
        message: str,
        *,
        code: str | None = None,
        retry_after: float | None = None,
        is_replay: bool = False,
        is_final: bool = False,
        http_status: int | None = None,
    ) -> None:
        super().__init__(message, code=code)
        self.http_status = http_status
        self.retry_after = retry_after
        """The seconds that the far side asked to be left alone for."""
        self.is_replay = is_replay
        """This is the answer that the far side kept for the idempotency key, so it tells of the first call."""
        self.is_final = is_final
        """The far side says that the same call would get the same answer again."""


class NotReached(ToolFailed):
    """The call was never sent, or the far side did not take it. It may take it later."""

    code = "not_reached"


class OutcomeUnknown(ToolFailed):
    """A call went out and no clear answer came back, so it may have had its effect."""

    code = "outcome_unknown"


class Refusal(SupervisorError):
    """A tool declines, having changed nothing. The customer reads the message."""

    code = "refused"


class RefusedValue(Refusal):
    """Another value for this parameter might be accepted."""

    def __init__(self, message: str, parameter: str) -> None:
        super().__init__(message)
        self.parameter = parameter
