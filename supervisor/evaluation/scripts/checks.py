"""Holds what happened in one turn against what its test expects."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from supervisor.actions.record import Action
from supervisor.evaluation.answers import Facts, is_cited
from supervisor.evaluation.cases import same_arguments
from supervisor.evaluation.scripts.format import Holds, Step
from supervisor.evaluation.terminal import call_text
from supervisor.turns.view import TurnView
from supervisor.values import Row, as_json, items_of, plain
from supervisor.workspace import Workspace

NOTHING = "nothing"
MAY_GO_UNSAID = ("rejected", "expired")
"""Nothing was done, nor tried."""
Call = tuple[str, dict[str, Any]]


class Miss(BaseModel):
    check: str
    expected: str
    got: str


@dataclass
class Happened:
    language: str
    reply: str = ""
    turn: TurnView | None = None
    proposed: list[Action] = field(default_factory=list)
    outcomes: list[tuple[str, str]] = field(default_factory=list)
    handed_off: bool = False
    mails: list[tuple[str, str]] = field(default_factory=list)
    """Each one's address, and its subject with its body."""


class Checks:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._facts = workspace, Facts(workspace)

    def misses(self, step: Step, happened: Happened) -> list[Miss]:
        of_a_message = self._of_a_message(step, happened.turn) if happened.turn else ()
        return [*of_a_message, *self._of_what_was_done(step, happened), *self._of_what_was_said(step, happened)]

    def _of_a_message(self, step: Step, turn: TurnView) -> Iterator[Miss]:
        agents = list(dict.fromkeys(route.agent for route in turn.routes))
        if step.routes and not (agents and set(agents) <= set(step.routes)):
            yield Miss(check="routes", expected=" | ".join(step.routes), got=_listed(agents))
        made = [(call.tool, call.arguments) for call in turn.tool_calls]
        if self._left_over(step.calls, made)[0]:
            yield Miss(check="calls", expected=_calls(step.calls), got=_calls(made))
        is_unfinished = turn.status == "budget_exceeded" or (turn.status == "failed" and not step.outcome)
        if turn.status not in step.status and (step.status or is_unfinished):
            yield Miss(check="status", expected=" | ".join(step.status) or "a turn that finishes", got=turn.status)
        for sources in step.cites:
            if not any(is_cited(source, turn.citations) for source in sources):
                cited = dict.fromkeys(citation.document for citation in turn.citations)
                yield Miss(check="cites", expected=" | ".join(sources), got=_listed(cited))

    def _of_what_was_done(self, step: Step, happened: Happened) -> Iterator[Miss]:
        """What a turn does not list must not happen."""
        proposed = [(action.tool, action.arguments) for action in happened.proposed]
        if any(self._left_over(step.proposes, proposed)):
            yield Miss(check="proposes", expected=_calls(step.proposes), got=_calls(proposed))
        wanted, got = Counter[tuple[str, str]](step.outcome), Counter(happened.outcomes)
        if wanted - got or any(outcome not in MAY_GO_UNSAID for _, outcome in got - wanted):
            expected, found = (_listed(map(": ".join, each.elements())) for each in (wanted, got))
            yield Miss(check="outcome", expected=expected, got=found)
        if step.hands_off != happened.handed_off:
            yield Miss(check="hands_off", expected=as_json(step.hands_off), got=as_json(happened.handed_off))
        for mail in step.mails:
            texts = [text for to, text in happened.mails if to.casefold() == mail.to.casefold()]
            if all(self._lacking(mail.says, text, happened.language) for text in texts):
                expected = ": ".join([f"to {mail.to}", *(" | ".join(wordings) for wordings in mail.says)])
                yield Miss(check="mails", expected=expected, got=_listed(f"to {to}: {t}" for to, t in happened.mails))

    def _of_what_was_said(self, step: Step, happened: Happened) -> Iterator[Miss]:
        reply = happened.reply
        for wordings in self._lacking(step.says, reply, happened.language):
            yield Miss(check="says", expected=" | ".join(wordings), got=reply or NOTHING)
        for words in step.never_says:
            if self._facts.holds(reply, words, happened.language):
                yield Miss(check="never_says", expected=f"not: {words}", got=reply)

    def _lacking(self, needed: list[list[str]], text: str, language: str) -> list[list[str]]:
        return [each for each in needed if not any(self._facts.holds(text, words, language) for words in each)]

    def _left_over(self, wanted: list[Call], made: list[Call]) -> tuple[list[Call], list[Call]]:
        """Of each, those that have no partner. The most exact choose first."""
        unmet, rest = [], list(made)
        for tool, arguments in sorted(wanted, key=lambda call: -len(call[1])):
            fits = (c for c in rest if c[0] == tool and same_arguments(self._workspace, tool, c[1], arguments))
            rest.remove(found) if (found := next(fits, None)) else unmet.append((tool, arguments))
        return unmet, rest


def database_miss(holds: Holds, rows: list[Row]) -> Miss | None:
    """A row is given as its one value, as its values in order, or as some of its columns by name."""

    def fits(wanted: Any, row: Row) -> bool:
        if isinstance(wanted, dict):
            return all(name in row and _same(value, row[name]) for name, value in wanted.items())
        return len(values := items_of(wanted)) == len(row) and all(map(_same, values, row.values()))

    if len(rows) == len(holds.rows) and all(map(fits, holds.rows, rows)):
        return None
    return Miss(check="database", expected=f"{as_json(holds.rows)} from {holds.sql}", got=as_json(rows))


def _same(wanted: Any, found: Any) -> bool:
    """Databases differ in the types that they give numbers, truth and days."""
    if all(isinstance(each, int | float | Decimal) for each in (wanted, found)):
        return bool(Decimal(str(wanted + 0)) == Decimal(str(found + 0)))
    return bool(plain(wanted) == plain(found))


def _calls(calls: Iterable[Call]) -> str:
    return _listed(call_text(*call) for call in calls)


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(parts) or NOTHING
