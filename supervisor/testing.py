"""A synchronous client for testing a workspace, on scratch data and with no model."""

import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Self

from anyio.from_thread import start_blocking_portal
from sqlalchemy import text

from supervisor.app import build, running
from supervisor.caller import Caller
from supervisor.encoder import Encoder
from supervisor.errors import Forbidden, Invalid, SetupError
from supervisor.gate.context import CallContext
from supervisor.identity import mint_token
from supervisor.runners.engines import urls_of
from supervisor.runners.seeding import create_own_files
from supervisor.runners.sqlite_copy import copy_sqlite
from supervisor.settings import Settings, load_settings
from supervisor.turns.service import ChatRequest
from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.spelling import likely

__all__ = ["Client", "User"]

LOCAL_MODELS = {"cache_dir", "encoder", "search_encoder", "reranker"}
_encoder = cache(Encoder)


class Client:
    """Runs a workspace in this process, inside a `with` block.

    A database with a `seed` is made afresh, and a SQLite file is copied. Any other must be named in `databases`,
    with the URL of one that the test may change. HTTP and MCP tools call what their variables point at.
    """

    def __init__(self, workspace: str | PathLike[str] = ".", *, databases: Mapping[str, str] | None = None) -> None:
        self._folder, self._urls = Path(workspace), dict(databases or {})

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="supervisor-test-")))
            own = load_settings()
            # The defaults, whatever the environment says of Redis, databases, mail, webhooks and models.
            settings = Settings.model_construct(
                workspace=self._folder, data_dir=scratch, **own.model_dump(include=LOCAL_MODELS)
            )
            built = build(settings, _encoder(settings.encoder, settings.cache_dir), scratch=True)
            built = replace(built, workspace=_on_scratch(built.workspace, settings, self._urls))
            create_own_files(built.workspace, settings)
            self._portal = stack.enter_context(start_blocking_portal())
            self._services = stack.enter_context(self._portal.wrap_async_context_manager(running(settings, built)))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def user(self, id: str, *, roles: Iterable[str] = (), claims: Mapping[str, Any] | None = None) -> "User":
        """A signed-in user, in a new conversation. `claims` are as their token would hold them."""
        roles = [roles] if isinstance(roles, str) else roles
        return self._holder_of(mint_token(self._services.settings, id, roles, more=claims))

    def guest(self) -> "User":
        if not (token := self._services.identities.guest_token()):
            raise Forbidden("This workspace does not allow guests.")
        return self._holder_of(token)

    def sql(self, statement: str, values: Mapping[str, Any] | None = None, *, database: str = "main") -> list[Any]:
        """Runs and commits one statement, to arrange or inspect data. Gives its rows as dicts."""

        def run(connection: Any) -> list[Any]:
            result = connection.execute(text(statement), values or {})
            return [dict(row) for row in result.mappings()] if result.returns_rows else []

        return self._portal.call(self._services.gate.runners.databases[database].transaction, run)

    def _holder_of(self, token: str) -> "User":
        return User(self, self._portal.call(self._services.identities.caller, token))


class User:
    """From `Client.user` or `Client.guest`. Turns and actions are dicts, as the HTTP API gives them."""

    def __init__(self, client: Client, caller: Caller) -> None:
        self._services, self._run, self._caller = client._services, client._portal.call, caller
        self._conversation: str | None = None

    def say(self, message: str) -> dict[str, Any]:
        """The next turn of this user's conversation."""
        request = ChatRequest(message=message, conversation_id=self._conversation)
        turn = self._run(self._services.turns.chat, self._caller, request)
        self._conversation = turn.conversation_id
        return turn.model_dump(mode="json")

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """Calls one tool through the gate, with no routing. Gives `outcome`, `reply`, `rows` and `action`."""
        workspace = self._services.workspace
        if not (listing := [agent for agent in workspace.agents.values() if tool in agent.tools]):
            listed = {name for agent in workspace.agents.values() for name in agent.tools}
            raise Invalid(f"No agent lists a tool named {tool}.{likely(tool, listed)}")
        agent = next((agent for agent in listing if workspace.may_use(self._caller, agent, tool)), listing[0])
        budget, language = self._services.turns.budget(), workspace.config.languages[0]
        context = CallContext(caller=self._caller, budget=budget, language=language)
        outcome = self._run(self._services.gate.call, context, agent, tool, arguments)
        return {
            "outcome": outcome.kind,
            "reply": f"{outcome.text} {outcome.problem}".strip(),
            "rows": outcome.result.rows,
            "action": outcome.action.for_customer().model_dump(mode="json") if outcome.action else None,
        }

    def confirm(self, action: Mapping[str, Any]) -> dict[str, Any]:
        """Gives the action as it then stands. A user with the role approver or admin confirms as staff."""
        decisions, caller = self._services.decisions, self._caller
        if caller.roles & {"approver", "admin"}:
            decided = self._run(decisions.confirm_as_staff, action["id"], caller)
        else:
            decided = self._run(decisions.confirm_as_customer, action["id"], caller, action["token"] or "")
        return decided.for_customer().model_dump(mode="json")


def _on_scratch(workspace: Workspace, settings: Settings, urls: Mapping[str, str]) -> Workspace:
    if unknown := sorted(urls.keys() - workspace.databases.keys()):
        raise SetupError(f"The workspace has no database named {unknown[0]}.{likely(unknown[0], workspace.databases)}")
    databases = {
        name: DatabaseSpec(url=urls[name]) if name in urls else _stand_in(workspace, settings, name)
        for name in workspace.databases
    }
    return replace(workspace, config=workspace.config.model_copy(update={"databases": databases}))


def _stand_in(workspace: Workspace, settings: Settings, name: str) -> DatabaseSpec:
    spec = workspace.databases[name]
    if spec.seed or not spec.url:
        return DatabaseSpec(file=spec.file, seed=spec.seed)
    url = urls_of(workspace, settings, name)[0]
    if url.get_backend_name() != "sqlite":
        raise SetupError(f'The database {name} has no scratch copy. Name one: Client(databases={{"{name}": URL}}).')
    copy_sqlite(name, Path(url.database or ""), copy := settings.data_folder() / f"{name}.copy.db")
    return DatabaseSpec(file=copy.name)
