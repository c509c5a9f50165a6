"""Reads a message in the light of the last reply: a yes or no, an answer, a correction, or something new."""

import re
from contextlib import suppress

from supervisor.actions.record import Action
from supervisor.errors import Conflict, Forbidden, NotFound
from supervisor.journal.transcript import read_messages
from supervisor.languages.text import stems
from supervisor.monitoring.spans import span
from supervisor.routing.router import Route
from supervisor.specialists.direct import Direct, LookupFailed
from supervisor.specialists.parts import Part, Question, Request, part_of
from supervisor.specialists.reading.candidates import by_position
from supervisor.specialists.reading.reader import Reading, kind_of
from supervisor.specialists.reading.scan import Scan
from supervisor.turns.serving import serve_request, serve_routes
from supervisor.turns.state import TurnState
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

SHORT_WORDS = 14


class Dialogue:
    def __init__(self, turn: TurnState) -> None:
        self._turn, self._crew, self._text = turn, turn.crew, turn.text
        self._expecting, self._words = turn.conversation.expecting, turn.crew.reader.words
        self._workspace = turn.crew.gate.workspace
        self._routes: list[Route] | None = None

    async def respond(self) -> None:
        proposed = await self._proposed()
        if await self._decides(proposed) or await self._plain_answer():
            return
        try:
            continued = await self._answers_question() or await self._amends(proposed)
        except LookupFailed as failure:
            self._turn.parts.append(part_of(failure.outcome))
            return
        if not continued:
            await serve_routes(self._turn, await self._routed())
            await self._drop_if_corrected(proposed)

    async def _routed(self) -> list[Route]:
        if self._routes is None:
            turn = self._turn
            with span("route"):
                async with turn.context.budget.timeout():
                    self._routes = await self._crew.router.route(self._text, turn.context.caller, turn.named_agent)
        return self._routes

    async def _proposed(self) -> list[Action]:
        found = [await self._crew.gate.records.get(Action, action_id) for action_id in self._expecting.proposed]
        return [action for action in found if action]

    async def _decides(self, proposed: list[Action]) -> bool:
        if not proposed:
            return False
        turn, consent = self._turn, self._crew.consent
        action = next((a for a in proposed if a.id == self._expecting.confirming), None)
        about = action or proposed[0]
        tool = self._workspace.tools.get(about.tool)
        yes = consent.is_yes(self._text, about, tool)
        if not yes and not consent.is_no(self._text, about, tool):
            return False
        if self._expecting.person_offered or not await self._follows_last_reply():
            return False
        turn.note_route(Route(self._text, about.agent, about.tool))
        if yes and not action:  # several were proposed, or they wait for staff: ask again, one at a time
            turn.still_open = [a.id for a in proposed]
        elif yes and action:
            await self._confirm(action)
        else:
            for each in [action] if action else proposed:
                turn.decided.append(await self._crew.decisions.reject(each.id, turn.context.caller, "withdrawn"))
        if action:
            turn.still_open += [a.id for a in proposed if a is not action]
        return True

    async def _follows_last_reply(self) -> bool:
        """Not where the reply was saved after this message arrived, or where anything has been said since."""
        store = self._crew.gate.records.store
        before = await read_messages(store, self._turn.conversation.id, -2, 1)
        return self._turn.seen_reply and [message.id for message in before] == [self._expecting.reply_id]

    async def _confirm(self, action: Action) -> None:
        turn, context = self._turn, self._turn.context
        wait = min(10, max(context.budget.seconds_left - 0.05, 0))
        try:
            turn.decided.append(
                await self._crew.decisions.confirm_as_customer(action.id, context.caller, action.token or "", wait)
            )
        except Conflict:
            turn.parts.append(Part("declined", turn.say("paused"), offer_person=True))
        except Forbidden as refusal:
            if refusal.code == "needs_staff":
                turn.still_open.append(action.id)
            else:
                turn.parts.append(Part("declined", turn.say("forbidden")))

    async def _plain_answer(self) -> bool:
        """A yes, a no or a "never mind" that decides no action."""
        turn, consent, expecting = self._turn, self._crew.consent, self._expecting
        yes, no = consent.is_yes(self._text), consent.is_no(self._text)
        if yes and expecting.person_offered:
            await serve_routes(turn, [Route(self._text, HANDOFF)])
            return True
        question, never_mind = expecting.question, consent.is_never_mind(self._text)
        if not (yes or no) or (not never_mind and (expecting.it_asked or turn.named_agent)):
            return False
        if question and not never_mind:
            tool = self._workspace.tools.get(question.request.tool or "")
            parameter = tool and tool.parameters.get(question.parameter or "")
            if yes or (parameter and parameter.type == "boolean"):
                return False
        turn.note_route(Route(self._text, SMALL_TALK))
        if yes and not self._words.has("acknowledgement", self._text):
            turn.parts.append(Part("answered", turn.say("nothing_to_confirm")))
        else:
            turn.parts.append(Part("answered", turn.say("acknowledged")))
        return True

    async def _answers_question(self) -> bool:
        question, turn = self._expecting.question, self._turn
        if not question or not self._still_possible(question.request):
            return await self._stays_with_agent()
        if not await (
            self._gives_argument(question, question.parameter) if question.parameter else self._picks_tool(question)
        ):
            return False
        for request in self._expecting.queued:
            await serve_request(turn, request)
        return True

    def _still_possible(self, request: Request) -> bool:
        """The workspace may have changed since the last turn."""
        agent = self._workspace.agents.get(request.agent)
        if self._turn.named_agent not in (None, request.agent):
            return False
        if not request.tool:
            return True
        return bool(
            agent
            and request.tool in agent.tools
            and request.arguments.keys() <= self._workspace.tools[request.tool].parameters.keys()
        )

    async def _stays_with_agent(self) -> bool:
        """A short answer goes to the model or remote agent that spoke last."""
        agent = self._expecting.talking_to
        if self._turn.named_agent or agent not in self._workspace.agents or len(self._text.split()) > SHORT_WORDS:
            return False
        first, *more = await self._routed()
        asks_anew = first.sure and (
            self._words.has("request", self._text) or first.agent == HANDOFF or not self._expecting.it_asked
        )
        if more or asks_anew:
            return False
        await serve_routes(self._turn, [Route(self._text, agent, sure_of_tool=False)])
        return True

    async def _picks_tool(self, question: Question) -> bool:
        choice = next((c for c in question.choices if c.label.casefold() == self._text.strip().casefold()), None)
        if not choice and len(self._text.split()) <= 4:
            choice = by_position(Scan(self._text), question.choices, self._words)
        if len(question.choices) == 1 and self._crew.consent.is_yes(self._text):
            choice = question.choices[0]
        if not choice:
            first, said = (await self._routed())[0], stems(self._text)
            likely = [c for c in question.choices if c.value == [first.agent, first.tool]]
            named = [c for c in question.choices if said and said <= stems(c.label)]
            restated = len(self._text.split()) <= 4 and not first.mention and not re.search(r"\d", self._text)
            choice = named[0] if len(named) == 1 else likely[0] if likely and restated else None
        if not choice or not self._still_possible(Request(agent=choice.value[0], tool=choice.value[1], text="")):
            return False
        await serve_routes(self._turn, [Route(question.request.text, *choice.value)])
        return True

    async def _gives_argument(self, question: Question, name: str) -> bool:
        turn, request = self._turn, question.request
        direct = turn.direct(request)
        if not (parameter := direct.tool.parameters.get(name)):
            return False
        turn.memory.shown[name] = question.choices
        clicked = next((choice for choice in question.choices if choice.label == self._text.strip()), None)
        reading = await direct.read(str(clicked.value) if clicked else self._text, name)
        if kind_of(parameter) in ("text", "boolean") and not self._words.has("request", self._text):
            plain_word = self._crew.consent.is_yes(self._text) and parameter.type != "boolean"
            given = (
                None
                if plain_word or self._is_fragment(direct, reading, name)
                else self._crew.reader.answer(parameter, self._text)
            )
            if given is not None and not await self._wants_person():
                reading = Reading(values={name: given})
        elif not reading and len(question.choices) == 1 and self._crew.consent.is_yes(self._text):
            reading = await direct.read(str(question.choices[0].value), name)
        if not clicked and await self._is_new_subject(direct, reading, request):
            return False
        turn.note_route(Route(self._text, request.agent, request.tool))
        if reading:
            turn.parts += await direct.serve(reading)
        else:
            turn.parts.append(direct.ask(name, turn.say("ask_again"), question.choices))
        return True

    async def _wants_person(self) -> bool:
        first = (await self._routed())[0]
        return first.agent == HANDOFF and first.sure and not re.search(r"\d", self._text)

    async def _is_new_subject(self, direct: Direct, reading: Reading, request: Request) -> bool:
        if reading and not self._crew.reader.other_words(reading.rest, self._names_of(direct), "polite"):
            return False
        first, *more = await self._routed()
        if first.mention or more:
            return True
        if first.tool == request.tool:
            return False
        asks = self._words.has("request", self._text)
        if reading:
            return (
                first.is_request
                and first.sure
                and (asks or bool(first.tool and self._crew.router.mentions.names(first.tool, self._text)))
            )
        return (first.is_request and (first.sure or asks)) or (first.agent == OUT_OF_SCOPE and first.sure and asks)

    async def _amends(self, proposed: list[Action]) -> bool:
        """ "No, make it $10", "and the other one?": new values for the request just served."""
        served, has = self._expecting.served, self._words.has
        correcting = has("correction", self._text) or has("refusing_start", self._text)
        hinted = (
            correcting
            or has("follow_up", self._text)
            or re.search(r"\d", self._text)
            or (proposed and len(self._text.split()) <= 4)
        )
        if not served or not hinted or not self._crew.settings.direct or not self._still_possible(served):
            return False
        direct = self._turn.direct(served)
        if direct.tool.search or len(self._text.split()) > 2 * SHORT_WORDS:
            return False
        reading = await direct.read(self._text)
        if not self._is_fragment(direct, reading, repeating=correcting):
            return False
        adding = has("follow_up", self._text) and not correcting
        if self._workspace.proposes(direct.tool):
            if self._crew.router.mentions.kind(direct.tool.name, self._text) or (
                adding and "?" in self._text and not proposed
            ):
                return False
        if adding:
            kept = {n: v for n, v in served.arguments.items() if direct.tool.parameters[n].type != "money"}
            direct = self._turn.direct(served.model_copy(update={"arguments": kept, "currency": None}))
        self._turn.note_route(Route(self._text, served.agent, served.tool))
        self._turn.parts += await direct.serve(reading)
        if not adding:
            await self._replace([action for action in proposed if action.tool == served.tool][-1:])
        return True

    def _is_fragment(
        self, direct: Direct, reading: Reading, besides: str | None = None, *, repeating: bool = False
    ) -> bool:
        """Whether the message gives values and says nothing else."""
        known = self._names_of(direct) if repeating else stems(" ".join(direct.tool.parameters).replace("_", " "))
        other = self._crew.reader.other_words(reading.rest, known, "correction", "follow_up", "polite")
        return bool(reading) and besides not in reading.values and not other and not re.search(r"\d", reading.rest)

    def _names_of(self, direct: Direct) -> set[str]:
        return self._crew.reader.own_words(direct.tool)

    async def _drop_if_corrected(self, proposed: list[Action]) -> None:
        """A whole new request replaces the last proposal only where the customer says that it does."""
        if len(proposed) != 1:
            return
        (earlier,), turn, has = proposed, self._turn, self._words.has
        same_tool = any(part.action and part.action.tool == earlier.tool for part in turn.parts)
        by_model = (
            same_tool
            and turn.talking_to
            and not has("follow_up", self._text)
            and len(self._text.split()) <= 6
            and not has("request", self._text)
        )
        negated = (
            earlier.tool in self._workspace.tools
            and self._crew.router.mentions.kind(earlier.tool, self._text) == "negated"
        )
        instead = has("replacing", self._text) and any(part.action or part.question for part in turn.parts)
        if (
            negated
            or instead
            or by_model
            or has("refusing_start", self._text)
            or (same_tool and has("correction", self._text))
        ):
            await self._replace([earlier])

    async def _replace(self, earlier: list[Action]) -> None:
        turn = self._turn
        again = {part.action.id for part in turn.parts if part.action}
        for action in earlier:
            with suppress(NotFound):
                if (
                    action.id not in again
                    and action.status == "pending"
                    and (await self._crew.decisions.reject(action.id, turn.context.caller, "replaced")).status
                    == "rejected"
                ):
                    turn.replaced.append(action.id)
