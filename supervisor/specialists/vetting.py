"""What of a model's text is shown. Where none is, the tools' own words answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from supervisor.actions.record import Action
from supervisor.conversations.turn import Status
from supervisor.gate.context import CallContext, CallMade, Outcome
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.retrieval.citations import checked
from supervisor.retrieval.passage import Passage
from supervisor.specialists.claims import ClaimCheck
from supervisor.specialists.facts import FactCheck, Sources
from supervisor.specialists.parts import Part
from supervisor.specialists.sentences import (
    has_any,
    is_question,
    marks_of,
    marks_of_result,
    sentences_of,
    tells_only_of,
)
from supervisor.specialists.situation import Situation
from supervisor.specialists.tool_replies import MISTAKES, reply_of, tool_replies, worth_telling
from supervisor.specialists.toolset import for_model
from supervisor.understanding.routing.mentions import Mentions
from supervisor.values import thaw
from supervisor.workspace.agents import Agent

MOST_SENTENCES = 20
"""That are checked one by one."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    context: CallContext
    situation: Situation
    agent: Agent
    calls: Sequence[CallMade]
    """Those made for this request."""
    earlier: Sequence[CallMade]
    """Those of earlier turns."""
    instructions: str
    told: Sequence[str]
    """All else that the model was told and may take figures from."""

    @cached_property
    def sources(self) -> Sources:
        outcomes = [call.outcome for call in [*self.earlier, *self.calls]]
        results = (each for outcome in outcomes for each in (for_model(outcome), outcome.text))
        return Sources([*self.told, *results], self.instructions)

    @property
    def passages(self) -> list[Passage]:
        return [passage for call in self.calls for passage in call.outcome.result.passages]

    @property
    def marks(self) -> set[str]:
        results = (call.outcome for call in [*self.earlier, *self.calls] if call.outcome.kind == "ok")
        return set[str]().union(*map(marks_of_result, results))


class Vetting:
    def __init__(self, gate: Gate, words: Words, mentions: Mentions) -> None:
        self._gate, self._tools, self._words, self._mentions = gate, gate.workspace.tools, words, mentions
        config = gate.workspace.config
        self._facts, self._of_tools = FactCheck(words, config.zone, config.currency), ClaimCheck(words)

    def _holds(self, text: str, evidence: Evidence) -> bool:
        """Every check of a text, or of a sentence, against what the model had to go by."""
        if not evidence.agent.check_facts:
            return True
        now, earlier = ([call.outcome for call in calls] for calls in (evidence.calls, evidence.earlier))
        # The model is shown the customer's actions, so it needs no call to tell of one.
        acted = {action.tool for action in evidence.situation.actions.values()} & self._tools.keys()
        earlier += [Outcome("ok", "") for tool in acted if self._mentions.names(tool, text)]
        language, question = evidence.context.language, evidence.context.words
        return self._of_tools.holds(text, now, earlier) and self._facts.holds(
            text, evidence.sources, language=language, question=question
        )

    async def parts(self, text: str, evidence: Evidence, *, drops: bool) -> list[Part]:
        """With `drops`, the model has dropped a task, which code tells of."""
        replies = tool_replies(self._tools, evidence.calls)
        statuses = {part.status for part in replies}
        if statuses & {"failed", "needs_sign_in"}:
            return replies
        real = [call for call in evidence.calls if call.outcome.reason not in MISTAKES]
        changes = [call for call in real if self._gate.workspace.proposes(self._tools[call.tool])]
        if changes or drops:
            return self._beside_a_change(text, evidence, changes)
        if evidence.agent.check_facts and await self._invents_a_change(text, evidence):
            text = ""
        if evidence.passages:
            cited = checked(text, evidence.passages)
            return [self._part("answered", *cited)] if cited else replies
        if statuses == {"declined"} and any(part.offer_person for part in replies):
            return replies
        if not (shown := self._shown(text, evidence)):
            return replies or [Part("declined", self._say(evidence, "not_sure"), offer_person=True)]
        uses = [Part("answered", "", used=part.used) for part in replies if part.used]
        status: Status = "needs_input" if shown.endswith("?") and not uses else "answered"
        return [*uses, self._part(status, "\n".join([*self._gaps(evidence), shown]))]

    def _shown(self, text: str, evidence: Evidence) -> str:
        from_memory = all(self._tools[name].search for name in evidence.agent.tools) and not text.endswith("?")
        if not text or (from_memory and evidence.agent.check_facts):
            return ""
        if self._holds(text, evidence):
            return text
        kept = "".join(self._holding(sentences_of(text), evidence)).strip()
        return f"{self._say(evidence, 'part_unchecked')}\n{kept}" if has_any(kept, evidence.marks) else ""

    def _holding(self, sentences: Sequence[str], evidence: Evidence) -> list[str]:
        """Each is read after those that are kept, from whose figures it may be worked out."""
        kept: list[str] = []
        for sentence in sentences[:MOST_SENTENCES]:
            kept += [sentence] if self._holds("".join([*kept, sentence]), evidence) else []
        return kept

    def _gaps(self, evidence: Evidence) -> list[str]:
        """What was empty or cut, in the words of code."""
        told = worth_telling(self._tools, evidence.calls)
        empty = [
            call.outcome.text for call in told if call.outcome.kind == "empty" and not call.outcome.result.passages
        ]
        is_cut = any(call.outcome.result.cut for call in evidence.calls)
        return [*empty, *([self._say(evidence, "cut")] if is_cut else [])]

    def _beside_a_change(self, text: str, evidence: Evidence, changes: list[CallMade]) -> list[Part]:
        """No list of words can tell that a sentence claims no change. So one is kept only for telling of a result."""
        sentences, theirs = sentences_of(text), self._marks_of_changes(changes)
        can_read = evidence.context.language in self._words.languages
        apart = [each for each in sentences if can_read and not self._is_about_it(each, evidence, changes, theirs)]
        citing = [each for each in apart if checked(each, evidence.passages)]
        cited, passages = checked("".join(citing), evidence.passages) or ("", [])
        marks = evidence.marks - theirs
        telling = [] if evidence.passages else [each for each in apart if tells_only_of(each, marks)]
        kept = self._holding(telling, evidence)
        lost = "".join(each for each in sentences if each not in kept and each not in citing)
        is_wrong = not evidence.passages and not self._holds(lost, evidence)
        reads, own = [], []
        for call in worth_telling(self._tools, evidence.calls):
            part, is_read = reply_of(self._tools, call), call.outcome.kind == "ok"
            if call.outcome.result.passages:
                reads += [] if cited or not is_read else [part]
            elif is_read:
                # It speaks for itself where the model's words about it were lost. Else it only prepared the change.
                is_owed = is_wrong or not can_read or has_any(lost, marks_of_result(call.outcome) - theirs)
                is_owed |= not kept and marks_of_result(call.outcome).isdisjoint(theirs)
                reads.append(part if is_owed else replace(part, text=""))
            else:
                own.append(part)
        is_cut = kept and any(call.outcome.result.cut for call in evidence.calls)
        said = "\n".join([*([self._say(evidence, "cut")] if is_cut else []), cited or "".join(kept).strip()])
        return [*([Part("answered", said, citations=passages)] if said else []), *reads, *own]

    def _marks_of_changes(self, changes: list[CallMade]) -> set[str]:
        marks = set[str]().union(*(marks_of(call.arguments, call.outcome.text) for call in changes))
        for action in filter(None, (call.outcome.action for call in changes)):
            marks |= {mark for mark in marks_of(thaw(action.frozen_preview)) if has_any(action.summary, [mark])}
        return marks

    def _is_about_it(self, sentence: str, evidence: Evidence, changes: list[CallMade], marks: set[str]) -> bool:
        """A question counts too: the customer's yes must have one meaning."""
        tools = {*(call.tool for call in changes), *(task.tool for task in evidence.situation.tasks)}
        acts = (self._gate.workspace.last_step(self._tools[name]) for name in tools if name in self._tools)
        if is_question(sentence) or self._claims(sentence) or has_any(sentence, marks):
            return True
        # The documents may well name the action, as when they say how long it takes.
        is_quoted = checked(sentence, evidence.passages) is not None
        return not is_quoted and any(tool.action and self._mentions.names(tool.name, sentence) for tool in acts)

    def _claims(self, text: str) -> bool:
        return bool(self._mentions.claimed(text)) or self._words.has("all_done", normalised(text))

    def _part(self, status: Status, text: str, citations: Sequence[Passage] = ()) -> Part:
        if not self._claims(text):
            return Part(status, text, list(citations), beside_a_proposal=text.strip())
        cautious = "".join(each for each in sentences_of(text) if not self._claims(each))
        return Part(status, text, list(citations), beside_a_proposal="" if self._claims(cautious) else cautious.strip())

    async def _invents_a_change(self, text: str, evidence: Evidence) -> bool:
        """Only an action that succeeded is evidence: not a lookup, a rejection, or what anyone has said."""
        if not self._claims(text):
            return False
        situation = evidence.situation
        found = [await self._gate.records.get(Action, m.action_id) for m in situation.history if m.action_id]
        told = [action for action in found if action]
        actions = [*reversed(list(situation.actions.values())), *told]
        latest = {action.tool: action for action in actions}
        meant = [latest.get(tool) for tool in self._mentions.claimed(text)] or told[-1:] or [None]
        if not all(action and action.status == "succeeded" for action in meant):
            return True
        done = [a for a in actions if a.status == "succeeded" and a.tool in {each.tool for each in meant if each}]
        sources = Sources(f"{a.summary}\n{a.result and a.result.message}" for a in done)
        return not self._facts.holds(text, sources, language=evidence.context.language, sums=False)

    def _say(self, evidence: Evidence, name: str) -> str:
        return self._gate.phrases.say(evidence.context.language, name)
