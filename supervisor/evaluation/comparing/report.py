"""What a comparison found, with like differences together."""

from collections import Counter
from datetime import datetime

from pydantic import BaseModel, Field

from supervisor.conversations.transcript import Message
from supervisor.evaluation.comparing.replay import Cause, Later, Verdict
from supervisor.evaluation.comparing.traces import Difference, Kind

CAUSES: dict[Cause | Later, str] = {
    "after_a_difference": "they follow a turn that differs",
    "model": "they need the model",
    "outside": "they need an HTTP, MCP or Python tool, or a remote agent",
    "masked": "their text is masked",
    "data": "they differ, but so does the data that they read",
    "staff": "a member of staff had taken over",
    "trouble": "they met a failure, a limit or a paused tool",
    "not_kept": "their record is no longer kept, or is not saved yet",
    "old": "they differ, but an earlier release stored too little to tell why",
    "after_a_gap": "they follow a turn that could not be replayed",
}


class Place(BaseModel):
    conversation_id: str
    turn_id: str | None
    at: datetime


class Example(Place):
    message: str
    was: str
    now: str


class Group(BaseModel):
    kind: Kind
    what: str
    turns: list[Example]


class Gap(BaseModel):
    cause: Cause | Later
    why: str
    turns: list[Place]


class Comparison(BaseModel):
    conversations: int = 0
    turns: int = 0
    same: int = 0
    different: int = 0
    not_replayed: int = 0
    differences: list[Group] = Field(default_factory=list)
    gaps: list[Gap] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)


def summarised(found: list[tuple[str, Message, Verdict]], notes: list[str]) -> Comparison:
    """`found` has each customer's message, with its conversation's id."""
    groups: dict[tuple[Kind, str], list[Example]] = {}
    gaps: dict[Cause | Later, list[Place]] = {cause: [] for cause in CAUSES}
    counts: Counter[str] = Counter()
    for conversation_id, said, verdict in found:
        place = Place(conversation_id=conversation_id, turn_id=said.turn_id, at=said.at)
        if isinstance(verdict, Difference):
            example = Example(**dict(place), message=said.text, was=verdict.was, now=verdict.now)
            groups.setdefault((verdict.kind, verdict.group), []).append(example)
        elif verdict != "same":
            gaps[verdict].append(place)
        counts["different" if isinstance(verdict, Difference) else "same" if verdict == "same" else "not_replayed"] += 1
    largest_first = sorted(groups.items(), key=lambda group: -len(group[1]))
    return Comparison(
        conversations=len({conversation_id for conversation_id, _, _ in found}),
        turns=len(found),
        same=counts["same"],
        different=counts["different"],
        not_replayed=counts["not_replayed"],
        differences=[Group(kind=kind, what=what, turns=turns) for (kind, what), turns in largest_first],
        gaps=[Gap(cause=cause, why=CAUSES[cause], turns=turns) for cause, turns in gaps.items() if turns],
        notes=notes,
    )


HEADINGS: dict[Kind, str] = {
    "confirmed": "Confirmed or declined otherwise",
    "proposed": "Proposed otherwise",
    "routed": "Routed otherwise",
    "read": "Read otherwise",
    "model": "With or without the model",
}
SHOWN_GROUPS, SHOWN_TURNS, SHOWN_CHARACTERS = 10, 3, 120


def as_lines(comparison: Comparison) -> list[str]:
    lines = []
    for kind, heading in HEADINGS.items():
        if groups := [group for group in comparison.differences if group.kind == kind]:
            lines.append(f"{heading}: {sum(len(group.turns) for group in groups):,}")
            lines += [line for group in groups[:SHOWN_GROUPS] for line in _lines_of(group)]
            more = len(groups) - SHOWN_GROUPS
            lines += [f"        And {more} more kinds: --json lists them all.", ""] if more > 0 else [""]
    if comparison.gaps:
        lines.append(f"Not replayed: {comparison.not_replayed:,}")
        lines += [*(f"{len(gap.turns):>6,}  {gap.why}" for gap in comparison.gaps), ""]
    totals = "Conversations: {conversations:,}. Turns: {turns:,}. Same: {same:,}. Different: {different:,}."
    return [*lines, *comparison.notes, f"{totals} Not replayed: {{not_replayed:,}}.".format(**dict(comparison))]


def _lines_of(group: Group) -> list[str]:
    lines = [f"{len(group.turns):>6,}  {group.what}"]
    for turn in list({turn.message.casefold(): turn for turn in group.turns}.values())[:SHOWN_TURNS]:
        lines.append(f'          "{turn.message[:SHOWN_CHARACTERS]}"  in {turn.conversation_id}')
        if not group.what.endswith(turn.now):
            lines += [f"             was  {turn.was[:200]}", f"             now  {turn.now[:200]}"]
    return lines
