"""A stored conversation as the turns of a test, with its real values still in them."""

import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from supervisor.actions.record import Action
from supervisor.conversations.cards import MASK
from supervisor.conversations.turn import ToolCallView
from supervisor.desk.episode import Episode, Moment
from supervisor.gate.gate import Gate
from supervisor.saved_tests.evidence import Evidence, Lost
from supervisor.saved_tests.sensitive import Secrets
from supervisor.templates import strings_in, words_in
from supervisor.values import Row, thaw
from supervisor.workspace.tools import Tool

MOST_TURNS = 200
SENTENCE_END = re.compile(r"\n|(?<=[^\n]{3}[.!?]) ")
ENDS = {"failed": "failed", "unknown": "unknown", "stale": "stale"}
"""Any other end of a confirmed action is played as a success."""


@dataclass
class Answer:
    key: str
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    rows: list[Row] | None = None
    ending: dict[str, str] = field(default_factory=dict)


@dataclass
class Step:
    at: datetime
    does: dict[str, Any]
    answers: list[Answer] = field(default_factory=list)
    checks: dict[str, Any] = field(default_factory=dict)
    """Those that hold no value of the customer's."""
    calls: dict[str, list[tuple[str, dict[str, Any]]]] = field(default_factory=dict)
    """By key: `of`, `calls` and `proposes`."""
    outcomes: list[dict[str, str]] = field(default_factory=list)
    says: list[str] = field(default_factory=list)
    language: str = ""


class Steps:
    def __init__(self, gate: Gate, episode: Episode) -> None:
        self._gate, self._episode, self._tools = gate, episode, gate.workspace.tools
        self._evidence, self._secrets = Evidence(gate, episode), Secrets()
        self._proposed: dict[str, Action] = {}
        """Each as the test has left it."""
        self.moments: list[Moment] = []

    async def each(self) -> AsyncIterator[Step]:
        """Raises `Lost` at the first turn that a test cannot hold."""
        for said in (message for message in self._episode.messages if message.role == "user"):
            if not (moment := self._episode.moment_of(said)):
                raise Lost("the record of the next turn is no longer kept")
            for step in self._decisions_until(moment.at):
                yield step
            given = moment.circumstances
            # A yes that is masked, or was a channel's button, is played as a press.
            if (
                (given.masked or given.pressed_yes is not None)
                and self._episode.decided_in(moment)
                and not moment.turn.tool_calls
            ):
                continue
            step = await self._message(moment)
            if self.moments and self.moments[-1].caller.guest and not moment.caller.guest:
                yield Step(moment.at, {"signs_in": True})
            self.moments.append(moment)
            yield step
        for step in self._decisions_until(self._episode.messages[-1].at) if self.moments else ():
            yield step

    async def _message(self, moment: Moment) -> Step:
        turn, given, episode = moment.turn, moment.circumstances, self._episode
        self._check(moment)
        step = Step(moment.at, {"text": self._secrets.filled_in(moment, self._tools)}, language=turn.language)
        step.does |= {"agent": given.named_agent} if given.named_agent else {}
        decided = episode.decided_in(moment)
        if not moment.used_model and turn.routes:
            step.checks["routes"] = list(dict.fromkeys(route.agent for route in turn.routes))
            step.checks |= {} if decided else {"status": turn.status}
            step.checks |= {"cites": list({c.document: None for c in turn.citations})} if turn.citations else {}
        if turn.status == "handed_off" and not any(each.turn.status == "handed_off" for each in self.moments):
            step.checks["hands_off"] = True
        remote = (name for name, agent in self._gate.workspace.agents.items() if agent.remote)
        for name in set(remote) & {route.agent for route in turn.routes}:  # its words may hold anything
            step.answers.append(Answer("agent", name, ending={"gives": "…?" if turn.reply.endswith("?") else "…"}))
        for name, action in list(self._proposed.items()):
            self._note_change(step, action, episode.standing(episode.actions[name], turn.created_at))
        await self._lists(moment, step)
        for call in turn.tool_calls:
            await self._answer(moment, step, call)
        for action in episode.proposed_in(turn):
            if action.id not in self._proposed:
                self._propose(step, action)
        step.says = [] if moment.used_model else step.says
        return step

    def _check(self, moment: Moment) -> None:
        turn, episode = moment.turn, self._episode
        own = {*self._proposed, *(a.id for a in episode.proposed_in(turn) if a.turn_id == turn.id)}
        causes = {
            "a member of staff had taken over": moment.was_for_staff,
            "the next turn ran out of its budget": turn.status == "budget_exceeded",
            "the next message was written before the last reply": self.moments and moment.circumstances.missed_reply,
            "the next reply was a draft for staff": moment.circumstances.is_draft,
            "the next turn is about an action from another conversation": not own >= set(turn.action_ids),
            "the next turn used a tool that is gone": any(
                call.tool not in self._tools and call.outcome != "refused" for call in turn.tool_calls
            ),
            "a tool was paused": self._gate.phrases.say(turn.language, "paused") in turn.reply,
            f"a saved test holds at most {MOST_TURNS} turns": len(self.moments) >= MOST_TURNS,
        }
        if cause := next((cause for cause, holds in causes.items() if holds), None):
            raise Lost(cause)

    async def _lists(self, moment: Moment, step: Step) -> None:
        """The gate reads candidates to check whose a thing is, and leaves no trace of that."""
        used = [self._tools[call.tool] for call in moment.turn.tool_calls if call.tool in self._tools]
        for name in sorted({each.listed_by for tool in used for each in tool.parameters.values() if each.listed_by}):
            lister = self._tools[name]
            if moment.caller.may_use(lister.access) and not any(each.needed for each in lister.parameters.values()):
                step.answers.append(Answer("tool", name, rows=await self._evidence.rows(moment, lister, {})))

    async def _answer(self, moment: Moment, step: Step, call: ToolCallView) -> None:
        if not (tool := self._tools.get(call.tool)) or tool.search or tool.chain or call.outcome == "proposed":
            return
        given = call.arguments
        if tool.action:
            if tool.action.preview and call.outcome == "empty":
                step.answers.append(Answer("preview", tool.name, given, []))
            elif call.outcome == "error":
                raise Lost(f"{tool.name} failed in the next turn")
            elif tool.action.preview and moment.caller.may_use(tool.access):
                rows, words = await self._evidence.refused_preview(moment, tool, given)
                step.answers.append(Answer("preview", tool.name, given, rows))
                step.says.append(words)
        elif call.outcome == "error":
            step.answers.append(Answer("tool", tool.name, given, ending={"outcome": "failed"}))
        elif call.outcome != "refused":
            await self._read(moment, step, tool, call)

    async def _read(self, moment: Moment, step: Step, tool: Tool, call: ToolCallView) -> None:
        rows = await self._evidence.rows(moment, tool, call.arguments) if call.outcome == "ok" else []
        step.answers.append(Answer("tool", tool.name, call.arguments, rows))
        if any(route.tool == tool.name for route in moment.turn.routes):
            if call.outcome == "ok" and not rows:
                raise Lost(f"{tool.name} no longer finds what it found in the next turn")
            step.calls.setdefault("calls", []).append((tool.name, call.arguments))
            text = self._evidence.wording(moment, tool, call.arguments, rows)
            step.says += [line for line in SENTENCE_END.split(text) if line in moment.turn.reply]

    def _propose(self, step: Step, action: Action) -> None:
        if action.needs_staff and action.staff_cause not in ("always", "rule", None):
            raise Lost("a switch or a daily limit sent the next proposal to staff")
        self._proposed[action.id] = action
        step.answers += self._preview_of(action, thaw(action.frozen_preview))
        step.calls.setdefault("proposes", []).append((action.tool, action.arguments))
        step.says.append(action.phrase)

    def _decisions_until(self, until: datetime) -> Iterator[Step]:
        """What the buttons and staff did between two messages."""
        episode, changes = self._episode, []
        for name in self._proposed:
            stored = episode.actions[name]
            times = (episode.handed_at(stored), stored.approved_at, episode.ended_at(stored))
            changes += [(at, name) for at in times if at and at <= until]
        for at, name in sorted(changes):
            before, after = self._proposed[name], episode.standing(episode.actions[name], at)
            if before.status != "pending" or after.status == "expired" or _stage(before) == _stage(after):
                continue
            by_staff = before.waits_for_staff and (after.status != "rejected" or after.was_rejected_by_staff)
            words = ("approve", "reject") if by_staff else ("confirm", "decline")
            step = Step(at, {"staff" if by_staff else "press": words[after.status == "rejected"]})
            if sum(action.status == "pending" for action in self._proposed.values()) > 1:
                step.calls["of"] = [(before.tool, before.arguments)]
            self._note_change(step, before, after)
            yield step

    def _note_change(self, step: Step, before: Action, after: Action) -> None:
        if before.status != "pending" or _stage(before) == _stage(after):
            return
        self._proposed[after.id], stored, tool = after, self._episode.actions[after.id], self._tools[after.tool]
        if after.status in ("pending", "rejected", "expired"):
            step.outcomes += [{after.tool: _stage(after)}] * (after.status != "expired")
            return
        end = (
            ENDS.get(stored.status, "succeeded")
            if stored.status != "stale" or self._preview_of(after, [])
            else "failed"
        )
        step.outcomes.append({after.tool: end})
        step.answers += self._preview_of(after, [] if end == "stale" else thaw(after.frozen_preview))
        step.answers.append(Answer("tool", after.tool, ending={"outcome": "succeeded" if end == "stale" else end}))
        is_made_anew = any(words_in(text) & {"result", "action_id"} for text in strings_in(tool.reply))
        if stored.status == "succeeded" and stored.result and not stored.reason and not is_made_anew:
            step.says.append(stored.result.message)

    def _preview_of(self, action: Action, rows: list[Row]) -> list[Answer]:
        spec = self._tools[action.tool].action
        given = {name: value for name, value in action.arguments.items() if value != MASK}
        return [Answer("preview", action.tool, given, rows)] if spec and spec.preview else []


def _stage(action: Action) -> str:
    return "with_staff" if action.waits_for_staff else action.status
