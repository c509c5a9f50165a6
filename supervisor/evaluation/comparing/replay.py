"""Plays one stored conversation again, turn by turn, until one goes otherwise or cannot be played as it was."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from supervisor.actions.record import Action
from supervisor.conversations.cards import MASK
from supervisor.conversations.circumstances import Circumstances
from supervisor.conversations.transcript import Message, telling
from supervisor.conversations.turn import RouteView, Turn
from supervisor.desk.episode import Episode, Moment, decision_between, still_proposed
from supervisor.evaluation.comparing.mirror import Mirror
from supervisor.evaluation.comparing.stand_ins import NoModel, NoRemoteAgent, Reached, Reads
from supervisor.evaluation.comparing.traces import (
    Difference,
    Trace,
    first_difference,
    read_otherwise,
    rerouted,
    route_names,
)
from supervisor.gate.context import ChannelTerms
from supervisor.services import Services
from supervisor.store import Delete
from supervisor.store.records import PRETENDED_NOW, Records
from supervisor.turns.service import ChatRequest, Turns
from supervisor.values import in_any_order, plain

Cause = Literal["model", "outside", "masked", "data", "staff", "trouble", "not_kept", "old"]
Later = Literal["after_a_difference", "after_a_gap"]
Verdict = Literal["same"] | Difference | Cause | Later
TROUBLE = ("paused", "too_many_waiting", "too_many_tickets", "tool_failed")
"""The stock replies that tell of the server's state, and not of the workspace."""
BY_MODEL, BY_CODE = "needs the model", "needs no model"


class Stage:
    """The scratch product, set as the server was for each turn."""

    def __init__(self, services: Services) -> None:
        self.services, self._turns = services, dict[tuple[bool, bool], Turns]()

    def set_for(self, given: Circumstances) -> Turns:
        crew, gate, config = self.services.turns.crew, self.services.gate, self.services.workspace.config
        model: Any = NoModel() if given.has_model else None
        gate.prompts, gate.runners.mailer.is_off = model, given.lacks_mail
        gate.signs_in_by_code = bool(config.sign_in and config.guests) and not given.lacks_mail
        if (key := (given.has_model, given.only_model)) not in self._turns:
            remote: Any = dict.fromkeys(crew.remote_agents, NoRemoteAgent())
            readers = replace(crew.readers, direct=not given.only_model)
            crew = replace(crew, model_agents=model, router_agent=model, remote_agents=remote, readers=readers)
            self._turns[key] = Turns(crew)
        return self._turns[key]


@dataclass
class Replay:
    stage: Stage
    real: Records
    episode: Episode
    _last: Turn | None = None

    def __post_init__(self) -> None:
        services = self.stage.services
        self._workspace, self._gate, self._scratch = services.workspace, services.gate, services.records
        self._mirror, self._reads = Mirror(self.real, self._gate, self.episode), Reads(self._gate.runners)

    async def verdicts(self) -> AsyncIterator[tuple[Message, Verdict]]:
        """For each of the customer's messages. Each answers the reply of that time, so none is played past a change."""
        self._gate.runners.stand_in = self._reads
        later: Later | None = None
        for before, said in zip([None, *self.episode.messages], self.episode.messages, strict=False):
            if said.role == "user":
                yield said, (verdict := later or await self._verdict_on(said, before))
                if not later and verdict != "same":
                    later = "after_a_difference" if isinstance(verdict, Difference) else "after_a_gap"
        await self._mirror.clear()

    async def _verdict_on(self, said: Message, before: Message | None) -> Verdict:
        if not (moment := self.episode.moment_of(said)):
            return "not_kept"
        if cause := self._hindrance(moment):
            return cause
        token = PRETENDED_NOW.set(moment.turn.created_at)
        try:
            if self._last and before and not before.turn_id:  # after it, a yes no longer answers the last reply
                await self._scratch.save(telling(self._scratch, self._last.conversation_id, before))
            is_opening, found = not self._last, await self._play(moment)
            if not isinstance(found, Difference) or not (doubt := self._doubt(moment, found)):
                return found
            return (is_opening and await self._routed_by_words_alone(moment)) or doubt
        finally:
            PRETENDED_NOW.reset(token)

    def _hindrance(self, moment: Moment) -> Cause | None:
        turn, given = moment.turn, moment.circumstances
        if moment.was_for_staff:
            return "staff"
        if given.masked or (given.guest and MASK in moment.said.text):  # a guest's may hide a sign-in code
            return "masked"
        stock = (self._gate.phrases.say(turn.language, name) for name in TROUBLE)
        has_failed = turn.status == "failed" and not self.episode.decided_in(moment)
        if has_failed or turn.status == "budget_exceeded" or any(words in turn.reply for words in stock):
            return "model" if moment.used_model else "trouble"
        return None

    async def _play(self, moment: Moment) -> Verdict:
        stored, episode, routes = moment.turn, self.episode, list[RouteView]()
        proposed, decided = episode.proposed_in(stored), episode.decided_in(moment).items()
        was = Trace.of(self._workspace, stored, proposed, [(episode.actions[n].tool, how) for n, how in decided])
        if (agent := moment.circumstances.named_agent) and agent not in self._workspace.agents:
            return rerouted(was.routes, [])
        before = await self._mirror.bring_to(moment)
        self._reads.begin_turn(moment.circumstances.sightings, [*proposed, *(episode.actions[n] for n, _ in decided)])
        try:
            self._last = turn = await self._chat(moment, routes)
        except Reached as reached:
            return await self._so_far(moment, was, route_names(routes), reached)
        after = {action.id: action for action in await self._scratch.get_all(Action, turn.action_ids)}
        again = still_proposed(turn, list(after.values()))
        decisions = [(a.tool, how) for a in before if a.id in after and (how := decision_between(a, after[a.id]))]
        now = Trace.of(self._workspace, turn, again, decisions)
        if moment.used_model and moment.circumstances.has_model:
            return Difference("model", f"{' + '.join(now.routes)}: {BY_CODE}", BY_MODEL, BY_CODE, "rows")
        if difference := first_difference(self._workspace, was, now):
            return difference
        self._mirror.pair(proposed, again)
        return "same"

    async def _chat(self, moment: Moment, routes: list[RouteView]) -> Turn:
        given, last, channel = moment.circumstances, self._last, None
        request = ChatRequest(
            message=moment.said.text,
            conversation_id=last.conversation_id if last else None,
            reply_to="an earlier turn" if given.missed_reply else None,
            agent=given.named_agent,
        )
        if given.in_channel:
            channel = ChannelTerms(last.id if last else None, given.pressed_yes, given.is_draft, Delete("replayed"))

        def hear(event: str, data: dict[str, Any]) -> None:
            routes.extend([RouteView(**data)] if event == "route" else [])

        view = await self.stage.set_for(given).chat(moment.caller, request, emit=hear, channel=channel)
        (turn,) = await self._scratch.get_all(Turn, [view.turn_id])
        return turn

    async def _so_far(self, moment: Moment, was: Trace, routes: list[str], reached: Reached) -> Verdict:
        """The turn ended early. What it had made of the message by then can still differ."""
        if reached.what == "model" and not moment.used_model:
            return Difference("model", f"{' + '.join(was.routes)}: {BY_MODEL}", BY_CODE, BY_MODEL, "rows")
        if not moment.used_model:
            if not set(routes) <= set(was.routes):
                return rerouted(was.routes, routes)
            if call := reached.call:
                given = {name: value for name, value in plain(call.arguments).items() if value is not None}
                earlier, now = [each for each in was.calls if each[0] == call.tool.name], in_any_order(given)
                if earlier and (call.tool.name, now) not in earlier:
                    return read_otherwise(self._workspace, earlier[:1], [(call.tool.name, now)])
        return (not self._last and await self._routed_by_words_alone(moment)) or reached.what

    def _doubt(self, moment: Moment, difference: Difference) -> Cause | None:
        """Why a difference may not be the workspace's doing."""
        if not moment.turn.circumstances:
            return "old"
        return "data" if getattr(self._reads.moved, difference.hangs_on) else None

    async def _routed_by_words_alone(self, moment: Moment) -> Difference | None:
        """For an opening message. Where the router was sure and is sure, neither data nor a model had a say."""
        was, agent = moment.turn.routes, moment.circumstances.named_agent
        if len(was) != 1 or not was[0].sure or was[0].confidence == 1 or not was[0].tool or agent:
            return None
        now = await self.stage.services.router.route(moment.said.text, moment.caller)
        if len(now) != 1 or not (now[0].sure and now[0].sure_of_tool) or now[0].denied or now[0].mention:
            return None
        names = route_names(was), route_names([now[0].view()])
        return rerouted(*names) if names[0] != names[1] else None
