"""Makes an example of a message, and tells whether it has anything to teach."""

from dataclasses import dataclass
from decimal import Decimal
from random import Random

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.conversations.cards import MASK
from supervisor.conversations.turn import Turn
from supervisor.gate.context import CallContext
from supervisor.languages import reading_in
from supervisor.learning.accepted import label_in
from supervisor.learning.evidence import Evidence
from supervisor.learning.records import LONGEST_TEXT
from supervisor.learning.stand_ins import Draft, StandIns
from supervisor.learning.worded import Worded, worded
from supervisor.understanding.routing.labelled import is_served_as, wording_of
from supervisor.understanding.routing.route import Route
from supervisor.understanding.routing.router import Router
from supervisor.understanding.values.candidates import Candidate
from supervisor.understanding.values.kinds import kind_of
from supervisor.understanding.values.reader import ValueReader
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Label, Teaching
from supervisor.workspace.agents import SMALL_TALK

READING_SECONDS = 60


@dataclass(frozen=True)
class Teacher:
    workspace: Workspace
    router: Router
    values: ValueReader
    stand_ins: StandIns

    async def of_label(self, turn: Turn, label: Label) -> Teaching:
        """Of a long message it keeps the two ends, which are what the router reads."""
        text, half = turn.message, LONGEST_TEXT // 2
        text = (
            text if len(text) <= LONGEST_TEXT else f"{text[:half].rpartition(' ')[0]} {text[-half:].partition(' ')[2]}"
        )
        return await self._teaching(turn, text.strip() or turn.message[:half], label, None)

    async def of_evidence(self, evidence: Evidence) -> Teaching | None:
        """None where it would teach wrongly, or nothing."""
        turn, action, label = evidence.turn, evidence.action, label_in(self.workspace, evidence.label)
        if not label or len(turn.message) > LONGEST_TEXT:
            return None
        tool = self.workspace.tools.get(label.tool or "")
        found = worded(action, tool, turn, self.values.quantities) if action and tool else None
        arguments = (
            {n: [turn.message[slice(*place)] for place in each] for n, each in found.places.items()} if found else {}
        )
        was_served = action and action.turn_id == turn.id and not turn.needs_review and not turn.usage.model_calls
        if was_served or await self.is_known(turn.message, label, arguments, turn.language):
            return None
        if not await self._asks_for_that_alone(evidence, label):
            return None
        teaching = await self._teaching(turn, turn.message, label, found)
        return None if teaching.text.count(MASK) > 1 else teaching

    async def is_known(self, text: str, label: Label, arguments: dict[str, list[str]] | None, language: str) -> bool:
        """Whether the router is sure and right, and the values that the tagger is there for are found."""
        routes = await self.routes(text, language)
        if routes[1:] or not is_served_as(routes[0], label):
            return False
        tool, given = self.workspace.tools.get(label.tool or ""), arguments or {}
        names = [n for n, each in tool.parameters.items() if n in given and kind_of(each) == "text"] if tool else []
        if not tool or not names or MASK in text:
            return True
        budget = Budget(READING_SECONDS, Decimal(0), 0)
        context = CallContext(caller=anyone(self.workspace), budget=budget, language=language, words=text)
        with reading_in(language):
            reading = await self.values.read(tool, text, context, _no_candidates, {}, {})
        return all(reading.values.get(name) in (given[name], given[name][0]) for name in names)

    async def routes(self, text: str, language: str) -> list[Route]:
        return await requests_in(self.router, self.workspace, text, language)

    async def _asks_for_that_alone(self, evidence: Evidence, label: Label) -> bool:
        """Not a bare id, "do that for the other one too" or "don't do it", though each may lead to an action."""
        text, language, words = evidence.turn.message, evidence.turn.language, self.workspace.words
        mentions, tool = self.router.mentions, self.workspace.tools.get(label.tool or "")
        with reading_in(language):
            if len(await self.routes(text, language)) > 1 or mentions.only_names_a_thing(text):
                return False
            if not self.values.vocabulary.other_words(text, set(), "agreeing"):
                return False
            if tool and self.workspace.proposes(tool) and mentions.kind(tool.name, text):
                return False
            if evidence.is_first:
                return True
            leans = any(words.has(concept, text) for concept in ("correction", "refusing_start", "elliptic"))
            return bool(tool and not leans and (mentions.names(tool.name, text) or mentions.speaks_of(tool.name, text)))

    async def _teaching(self, turn: Turn, text: str, label: Label, found: Worded | None) -> Teaching:
        words, tool = self.workspace.words, self.workspace.tools.get(label.tool or "")
        draft = Draft(text, turn.language if turn.language in words.languages else words.languages[0], Random(turn.id))
        with reading_in(draft.language):
            text, said = await self.stand_ins.replaced(draft, turn.user, tool, found.places if found else {})
        is_whole = found and found.is_whole and all(said.values())
        return Teaching(
            text=" ".join(text.split()),
            label=label,
            arguments=said | found.values if found and is_whole else None,
            wording=wording_of(turn.message, words),
        )


def anyone(workspace: Workspace) -> Caller:
    """Who may use every tool and agent, so that no route is denied."""
    limits = [each.access for each in workspace.tools.values()] + [each.access for each in workspace.agents.values()]
    return Caller("", frozenset(role for access in limits if isinstance(access, list) for role in access))


async def requests_in(router: Router, workspace: Workspace, text: str, language: str) -> list[Route]:
    """At least one, and small talk only where there is nothing else."""
    with reading_in(language):
        routes = await router.route(text, anyone(workspace))
    return [route for route in routes if route.agent != SMALL_TALK] or routes[:1]


async def _no_candidates(parameter: str) -> list[Candidate]:
    return []
