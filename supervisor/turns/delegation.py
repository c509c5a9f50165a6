"""Gives a request to a model agent or a remote one, and keeps what each remote agent was asked and answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from supervisor.conversations.transcript import Message, RemotePart
from supervisor.dialogue.commands import Delegate
from supervisor.errors import BudgetExceeded, ModelFailed, Unavailable
from supervisor.gate.context import CallContext
from supervisor.specialists.parts import Part, stopped
from supervisor.specialists.situation import Situation
from supervisor.turns.crew import Crew
from supervisor.turns.lines import unanswered
from supervisor.turns.replays import Attempt
from supervisor.turns.shares import OVERLOADED, THE_MODEL

if TYPE_CHECKING:
    from supervisor.specialists.model import Served

MAX_REPLY_CHARACTERS = 16_000


@dataclass
class Answered:
    agents: list[str]
    """Each transferred the request to the next."""
    parts: list[Part]
    dropped: list[int] = field(default_factory=list)
    silent: bool = True
    """Whether those before the last added nothing."""


@dataclass
class Delegation:
    crew: Crew
    attempt: Attempt
    remote_parts: list[RemotePart] = field(default_factory=list)
    wanted_model: bool = False

    async def serve(
        self, context: CallContext, request: Delegate, situation: Situation, *, among_others: bool
    ) -> Answered | None:
        """None where the model gave out, and the request's `otherwise` is to be obeyed."""
        answered = Answered([request.agent], [])
        if request.agent not in self.crew.remote_agents:
            if not (served := await self._ask_the_model(context, request, situation)):
                return None
            answered = Answered(served.agents, served.parts, served.dropped, silent=not served.parts)
        if (last := answered.agents[-1]) in self.crew.remote_agents:
            request = replace(request, agent=last)
            part = await self._ask_remote(context, request, situation.history, among_others=among_others)
            self.remote_parts.append(RemotePart(agent=last, asked=request.text, answer=part.text))
            answered.parts.append(part)
        return answered

    def to_store(self, context: CallContext, message: str, reply: str) -> list[RemotePart] | None:
        """`message` and `reply` are as they are stored. A part is masked no less than its message."""
        if not self.crew.remote_agents:
            return None
        masker, kept = context.masker, []
        for part in self.remote_parts:
            asked = masker.message(part.asked or "", may_be_sensitive=message != masker.text(context.words))
            answer = masker.text(part.answer or "")
            own = {"asked": None if asked == message else asked, "answer": None if answer == reply else answer}
            kept.append(part.model_copy(update=own))
        return kept

    async def _ask_the_model(self, context: CallContext, request: Delegate, situation: Situation) -> "Served | None":
        crew = self.crew
        self.wanted_model |= crew.model_agents is not None
        if not crew.model_agents or (request.otherwise and crew.shares.is_full(THE_MODEL)):
            return None
        with crew.shares.taking(THE_MODEL):
            return await crew.model_agents.serve(context, request, situation)

    async def _ask_remote(
        self, context: CallContext, request: Delegate, history: Sequence[Message], *, among_others: bool
    ) -> Part:
        gate = self.crew.gate
        try:
            with self.crew.shares.taking(request.agent):
                if not await self.attempt.is_first_call_to(request.agent):  # it may have acted on its side
                    raise ModelFailed("The remote agent's answer was lost.")
                text = await self.crew.remote_agents[request.agent].answer(context, request, history)
        except (BudgetExceeded, ModelFailed, Unavailable) as error:
            if isinstance(error, Unavailable) and not (among_others and error.code == OVERLOADED):
                raise
            if among_others or isinstance(error, Unavailable):
                return unanswered(gate, context, gate.workspace.agents[request.agent].title_in(context.language), error)
            return stopped(error, gate.phrases, context.language)
        if len(text) > MAX_REPLY_CHARACTERS:
            return Part("answered", f"{text[:MAX_REPLY_CHARACTERS]}\n{gate.phrases.say(context.language, 'cut')}")
        return Part("answered", text, source=request.agent)
