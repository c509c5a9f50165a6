"""The figures of a run. `Report` is what `--json` prints."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby

import numpy as np
from pydantic import BaseModel

from supervisor.evaluation.scoring import UNFINISHED, Guess, Marked

FIGURES = {
    "agent": "Right agent",
    "tool": "Right agent and tool",
    "arguments": "Right arguments",
    "status": "Right status",
    "facts": "Answers with every fact",
    "cites": "Answers that cite the source",
    "cases": "Cases right in every turn",
    "no_model": "Served rightly with no model",
    "sure": "The classifier is sure",
    "right_when_sure": "Right agent when it is sure",
}
OF_THE_OUTCOME = ("arguments", "status", "facts", "cites")
Confusion = dict[str, dict[str, int]]
"""Expected, then chosen, then how often."""


class Share(BaseModel):
    share: float
    count: int
    of: int


class Point(BaseModel):
    """Trusting the classifier from this confidence up covers that share of messages, with that precision."""

    confidence: float
    coverage: float
    precision: float


class Side(BaseModel):
    figures: dict[str, Share]
    """Here `tool` does not ask for the right agent."""
    unexpected_proposals: int
    unfinished: int
    model_calls: int
    usd: float
    seconds: dict[str, float]


class Comparison(BaseModel):
    """Of the cases that both played."""

    routed: Side
    flat: Side
    flat_turns: list[Marked]


class Report(BaseModel):
    format: int = 1
    file: str
    model: str | None
    figures: dict[str, Share]
    """One that no case gives a label for is left out."""
    unexpected_proposals: int
    model_calls: int
    usd: float
    seconds: dict[str, float]
    agent_confusion: Confusion
    tool_confusion: Confusion
    precision_coverage: list[Point]
    notes: list[str]
    turns: list[Marked]
    comparison: Comparison | None = None

    @property
    def misses(self) -> list[Marked]:
        return [turn for turn in self.turns if not turn.right]


def summarise(file: str, model: str | None, turns: list[Marked], notes: list[str]) -> Report:
    guesses = [turn.classifier for turn in turns if turn.classifier]
    marks = {
        **_marks(turns, "agent", "tool", *OF_THE_OUTCOME),
        "cases": [all(turn.right for turn in case) for _, case in groupby(turns, lambda turn: turn.case)],
        "no_model": [turn.no_model for turn in turns if turn.marks],
        "sure": [guess.sure for guess in guesses],
        "right_when_sure": [guess.right for guess in guesses if guess.sure],
    }
    totals = _side(turns)
    return Report(
        file=file,
        model=model,
        figures=_shares(marks),
        unexpected_proposals=totals.unexpected_proposals,
        model_calls=totals.model_calls,
        usd=totals.usd,
        seconds=totals.seconds,
        agent_confusion=_confusion(map(_agent_pair, (turn for turn in turns if "agent" in turn.marks))),
        tool_confusion=_confusion(_pair(t.expected["tools"], t.tools) for t in turns if "tool" in t.marks),
        precision_coverage=_curve(guesses),
        notes=notes,
        turns=turns,
    )


def compared(routed: list[Marked], flat: list[Marked]) -> Comparison:
    played = {turn.case for turn in flat}
    return Comparison(routed=_side([t for t in routed if t.case in played]), flat=_side(flat), flat_turns=flat)


def _side(turns: list[Marked]) -> Side:
    tools = [turn.has_the_right_tool for turn in turns if "tool" in turn.marks]
    seconds = [turn.usage.seconds for turn in turns]
    return Side(
        figures=_shares({"tool": tools, **_marks(turns, *OF_THE_OUTCOME)}),
        unexpected_proposals=sum(turn.unexpected_proposal for turn in turns),
        unfinished=sum(turn.status in UNFINISHED for turn in turns),
        model_calls=sum(turn.usage.model_calls for turn in turns),
        usd=round(sum(turn.usage.usd for turn in turns), 6),
        seconds={f"p{p}": round(float(np.percentile(seconds, p)), 6) for p in (50, 95, 99)},
    )


def _marks(turns: list[Marked], *names: str) -> dict[str, list[bool]]:
    return {name: [turn.marks[name] for turn in turns if name in turn.marks] for name in names}


def _shares(marks: dict[str, list[bool]]) -> dict[str, Share]:
    return {name: Share(share=sum(m) / len(m), count=sum(m), of=len(m)) for name, m in marks.items() if m}


def _agent_pair(turn: Marked) -> tuple[str, str]:
    if every := turn.expected.get("all_routes"):
        return " + ".join(sorted(every)), " + ".join(sorted(turn.agents))
    return _pair(turn.expected["routes"], turn.agents)


def _pair(acceptable: list[str], chosen: list[str]) -> tuple[str, str]:
    """Any acceptable answer lands on the diagonal. A wrong one is set against the best."""
    wrong = [name for name in chosen if name not in acceptable] if chosen else ["none"]
    return (acceptable[0], wrong[0]) if wrong else (chosen[0], chosen[0])


def _confusion(pairs: Iterable[tuple[str, str]]) -> Confusion:
    table: Confusion = defaultdict(dict)
    for (expected, chosen), count in sorted(Counter(pairs).items()):
        table[expected][chosen] = count
    return dict(table)


def _curve(guesses: list[Guess]) -> list[Point]:
    points = []
    for bar in (step / 100 for step in range(100)):
        if covered := [guess.right for guess in guesses if guess.confidence >= bar]:
            points.append(
                Point(confidence=bar, coverage=len(covered) / len(guesses), precision=sum(covered) / len(covered))
            )
    return points
