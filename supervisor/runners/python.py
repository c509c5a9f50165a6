"""Python tools."""

import asyncio
import inspect
import sqlite3
import traceback
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import asdict, is_dataclass, replace
from datetime import time
from functools import partial
from itertools import islice
from typing import Any

from pydantic import BaseModel

from supervisor.errors import OutcomeUnknown, Refusal
from supervisor.runners.answers import result_of
from supervisor.runners.departure import Departure
from supervisor.runners.protocol import WHOLE_ROWS, Invocation, Result
from supervisor.values import items_of
from supervisor.workspace.python_tools import Context, context_parameter

THREADS = 8


class PythonRunner:
    """A thread cannot be stopped, so each sync tool has a small pool: one that hangs holds up only itself."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._context = function, context_parameter(function)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix=function.__name__)

    async def __call__(self, call: Invocation, departure: Departure) -> Result:
        context = {self._context: _context(call)} if self._context else {}
        run = partial(self._function, **self._arguments(call), **context)
        try:
            if inspect.iscoroutinefunction(self._function):
                departure.leave()
                value = run()
            else:
                value = await asyncio.get_running_loop().run_in_executor(self._threads, _finished, run, departure)
            # An async function behind a plain decorator has not run yet either.
            value = _fields(await value if inspect.isawaitable(value) else value)
            if isinstance(value, list | tuple | set | Iterator):
                value = [*map(_fields, islice(value, WHOLE_ROWS + 1))]
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise OutcomeUnknown(f"{type(error).__name__} at {self._place_of(error)}") from error
        result = result_of(value, call)
        return replace(result, cut=result.cut or len(result.rows) > WHOLE_ROWS)

    def _arguments(self, call: Invocation) -> dict[str, Any]:
        """Lists are copies, so that the function cannot change what was approved."""
        arguments, declared = dict(call.arguments), inspect.signature(self._function).parameters
        for name, value in call.arguments.items():
            parameter = call.tool.parameters[name]
            if value is not None:
                items = [time.fromisoformat(item) if parameter.type == "time" else item for item in items_of(value)]
                arguments[name] = items if parameter.many else items[0]
            elif declared[name].default in ([], ()):
                arguments[name] = []
        return arguments

    def _place_of(self, error: BaseException) -> str:
        """The last line of the tool's own file. The error's text is left out, since it can quote a customer."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == inspect.getfile(inspect.unwrap(self._function))]
        return f"{(own or frames)[-1].filename}:{(own or frames)[-1].lineno}"

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _finished(run: Callable[[], Any], departure: Departure) -> Any:
    """A cursor is read in the thread that made it."""
    departure.leave()
    value = run()
    return list(islice(value, WHOLE_ROWS + 1)) if isinstance(value, Iterator) else value


def _context(call: Invocation) -> Context:
    return Context(
        user_id=call.scope["user_id"],
        roles=call.caller.roles,
        claims=deepcopy(call.caller.claims),
        language=call.scope["language"],
        values=deepcopy(call.scope),  # the workspace's values are shared by every caller
        idempotency_key=call.action_id,
    )


def _fields(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if hasattr(value, "_asdict"):  # a named tuple, or SQLAlchemy's row
        return value._asdict()
    if isinstance(value, Mapping | sqlite3.Row):
        return dict(value)
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
