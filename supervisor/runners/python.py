"""Python tools."""

import asyncio
import inspect
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, is_dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel

from supervisor.errors import OutcomeUnknown, Refusal
from supervisor.runners.protocol import Invocation, Result, result_of
from supervisor.workspace.python_tools import Context, context_parameter

THREADS = 8


class PythonRunner:
    """A thread cannot be stopped, so each sync tool has a small pool: one that hangs holds up only itself."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._context = function, context_parameter(function)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix=function.__name__)

    async def __call__(self, call: Invocation) -> Result:
        context = {self._context: _context(call)} if self._context else {}
        run = partial(self._function, **call.arguments, **context)
        try:
            if inspect.iscoroutinefunction(self._function):
                value = await run()
            else:
                value = await asyncio.get_running_loop().run_in_executor(self._threads, run)
        except Refusal:
            raise
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            raise OutcomeUnknown(f"{type(error).__name__} at {where.filename}:{where.lineno}") from error
        return result_of([_fields(item) for item in value] if isinstance(value, list | tuple) else _fields(value))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _context(call: Invocation) -> Context:
    return Context(
        user_id=call.scope["user_id"],
        roles=call.caller.roles,
        claims=call.caller.claims,
        language=call.scope["language"],
        values=call.scope,
        idempotency_key=call.action_id,
    )


def _fields(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump()
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
