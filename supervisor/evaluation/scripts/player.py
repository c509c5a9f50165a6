"""Plays one test on a running scratch product: as the customer, and as staff."""

import email
import email.policy
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, CursorResult

from supervisor.actions.record import Action, actions_of
from supervisor.caller import Caller
from supervisor.conversations.transcript import read_messages, transcript_key
from supervisor.desk.ticket import Ticket
from supervisor.errors import Conflict, Forbidden, ToolFailed
from supervisor.evaluation.cases import same_arguments
from supervisor.evaluation.scripts.checks import Checks, Happened, Miss, database_miss
from supervisor.evaluation.scripts.format import MOST_TURNS, Query, Script, Step
from supervisor.evaluation.scripts.stand_ins import StandIn
from supervisor.evaluation.terminal import call_text
from supervisor.services import Services
from supervisor.store.records import PRETENDED_NOW
from supervisor.turns.service import ChatRequest, Turns
from supervisor.values import Row

STAFF = Caller("staff:test", frozenset({"approver"}), staff=True)
MOST_ROWS = 1000


class CannotGoOn(Exception):
    def __init__(self, check: str, expected: str, got: str) -> None:
        self.miss = Miss(check=check, expected=expected, got=got)


@dataclass
class Player:
    services: Services
    stand_in: StandIn
    checks: Checks
    script: Script
    user: Caller
    usd: float = 0
    _conversation: str | None = None
    _clock: tuple[datetime, float] | None = None
    _mails: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        crew, self.services.gate.runners.stand_in = self.services.turns.crew, self.stand_in
        remote: Any = dict.fromkeys(crew.remote_agents, self.stand_in)
        self._turns, self._records = Turns(replace(crew, remote_agents=remote)), self.services.records
        self._caller = Caller(self.user.id, guest=True) if self.script.guest else self.user
        self._language = self.services.workspace.config.languages[0]

    async def first_failure(self) -> tuple[int, list[Miss]] | None:
        """The turn's position, and all that is wrong in it. Later turns would only fail by it."""
        for position, step in enumerate(self.script.turns):
            token = PRETENDED_NOW.set(None)
            try:
                for scene in [step] if position else [self.script, step]:
                    await self._set(scene)
                misses = self.checks.misses(step, await self._play(step))
                found = [database_miss(holds, await self._rows(holds)) for holds in step.database]
                misses += filter(None, found)
            except CannotGoOn as error:
                misses = [error.miss]
            finally:
                PRETENDED_NOW.reset(token)
            if problems := dict.fromkeys(self.stand_in.problems):  # they are the cause of whatever else is wrong
                misses = [Miss(check="answers", expected="an answer for each call", got=each) for each in problems]
            if misses:
                return position, misses
        return None

    async def _set(self, scene: Any) -> None:
        if (at := scene.now) is not None:
            self._clock = at if at.tzinfo else at.replace(tzinfo=self.services.workspace.config.zone), time.monotonic()
        if self._clock:
            PRETENDED_NOW.set(self._clock[0] + timedelta(seconds=time.monotonic() - self._clock[1]))
        self.stand_in.answers += scene.answers
        for query in scene.setup:
            await self._rows(query, may_write=True)

    async def _play(self, step: Step) -> Happened:
        before, had_ticket = {action.id: action for action in await self._actions()}, await self._has_ticket()
        happened = Happened(self._language)
        if step.text:
            request = ChatRequest(message=step.text, conversation_id=self._conversation, agent=step.agent)
            happened.turn = turn = await self._turns.chat(self._caller, request)
            self._conversation, self._language, self.usd = (
                turn.conversation_id,
                turn.language,
                self.usd + turn.usage.usd,
            )
            happened.reply, happened.language = turn.reply, turn.language
        elif step.signs_in:
            self._caller = self.user
        else:
            happened.reply = await self._decide(step, before.values())
        for action in await self._actions():
            happened.proposed += [action] if action.id not in before else []
            if (stage := _stage(action)) != (_stage(before[action.id]) if action.id in before else "pending"):
                happened.outcomes.append((action.tool, stage))
        happened.handed_off, happened.mails = await self._has_ticket() and not had_ticket, self._new_mails()
        return happened

    async def _decide(self, step: Step, actions: Iterable[Action]) -> str:
        """Gives what the customer is told."""
        action, decisions, store = self._meant(step, actions), self.services.decisions, self._records.store
        told = await store.length(transcript_key(self._conversation or ""))
        try:
            if step.press == "confirm":
                await decisions.confirm_as_customer(action.id, self._caller, action.token or "")
            elif step.press:
                await decisions.reject(action.id, self._caller, "withdrawn")
            elif step.staff == "approve":
                await decisions.confirm_as_staff(action.id, STAFF)
            else:
                await decisions.reject(action.id, STAFF, "by_staff", step.reason)
        except (Conflict, Forbidden) as error:
            raise CannotGoOn("press" if step.press else "staff", "that it is taken", str(error)) from None
        return "\n".join(message.text for message in await read_messages(store, self._conversation or "", told, 10))

    def _meant(self, step: Step, actions: Iterable[Action]) -> Action:
        waiting = [action for action in actions if action.status == "pending"]
        if step.staff or step.press == "confirm":
            waiting = [action for action in waiting if action.waits_for_staff == bool(step.staff)]
        fitting, workspace = waiting, self.stand_in.workspace
        for tool, arguments in step.of:
            fitting = [a for a in waiting if a.tool == tool and same_arguments(workspace, tool, a.arguments, arguments)]
        if len(fitting) != 1:
            expected = f"one action that waits for {'staff' if step.staff else 'the customer'}"
            got = ", ".join(call_text(action.tool, action.arguments) for action in waiting) or "none"
            raise CannotGoOn("press" if step.press else "staff", expected + ". `of` says which" * bool(waiting), got)
        return fitting[0]

    async def _actions(self) -> list[Action]:
        return (await self._records.page(Action, actions_of(self.user.id), limit=5 * MOST_TURNS, ascending=True))[0]

    async def _has_ticket(self) -> bool:
        return await self._records.get(Ticket, self._conversation or "") is not None

    def _new_mails(self) -> list[tuple[str, str]]:
        files = set(self.services.settings.data_dir.glob("mail/*.eml")) - self._mails
        self._mails |= files
        mails = [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in sorted(files)]
        return [(str(mail["To"]), f"{mail['Subject']}\n{mail.get_content()}") for mail in mails]

    async def _rows(self, query: Query, *, may_write: bool = False) -> list[Row]:
        check, database = "setup" if may_write else "database", self.services.gate.runners.databases[query.database]
        if cause := self.stand_in.missing.get(query.database):
            raise CannotGoOn(check, "a database to run it on", cause)
        try:
            return await (database.transaction if may_write else database.read)(partial(_run, query.sql))
        except ToolFailed as error:
            raise CannotGoOn(check, f"that it runs: {query.sql}", str(error)) from None


def _run(sql: str, connection: Connection) -> list[Row]:
    result: CursorResult[Any] = connection.exec_driver_sql(sql, execution_options={"no_parameters": True})
    return [dict(row) for row in result.mappings().fetchmany(MOST_ROWS + 1)] if result.returns_rows else []


def _stage(action: Action) -> str:
    return "with_staff" if action.waits_for_staff else action.status
