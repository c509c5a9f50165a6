"""Which message a confirmed action or a picked choice is a label for, if it is a sound one for any."""

from collections.abc import Sequence
from dataclasses import dataclass

from supervisor.actions.record import Action
from supervisor.conversations.transcript import read_messages
from supervisor.conversations.turn import Turn
from supervisor.languages import Words, reading_in
from supervisor.store import Index
from supervisor.store.records import Change, Records
from supervisor.workspace.accepted import Label
from supervisor.workspace.agents import SMALL_TALK

EVIDENCE = "evidence"
"""Lists what has not been looked at yet, as the record's id and then its kind."""
MOST_MESSAGES = 100


@dataclass(frozen=True)
class Evidence:
    turn: Turn
    """Whose message asked for it."""
    label: Label
    is_first: bool
    """No request came before it in its conversation."""
    action: Action | None = None


async def evidence_in(records: Records, changes: Sequence[Change]) -> list[Change]:
    """All that learning adds to a customer's turn: one row, in a commit that is made anyway."""
    return [
        Index(EVIDENCE, change.id + change.kind, records.retention)
        for change in changes
        if (isinstance(change, Action) and change.status == "succeeded" and change.turn_id)
        or (isinstance(change, Turn) and change.picked)
    ]


async def evidence_of(records: Records, words: Words, key: str) -> Evidence | None:
    """By the key of an action or of a pick's turn. It is as the conversation stands now, so it can cease to be."""
    kind, _, record_id = key.partition(":")
    action = await records.get(Action, record_id) if kind == Action.kind else None
    last = await records.get(Turn, (action.turn_id or "") if action else record_id)
    turns = await _turns_of(records, last.conversation_id) if last else []
    if (end := next((place for place, turn in enumerate(turns) if last and turn.id == last.id), None)) is None:
        return None
    start = _asking_for(action, turns[: end + 1]) if action else end - 1
    if start is None or start < 0 or not _is_one_request(turns[start]) or not turns[end].routes:
        return None
    route = action or turns[end].routes[0]
    actions = await records.get_all(Action, [*{each for turn in turns[start:] for each in turn.action_ids}])
    stop = max([end, *(place for place, turn in enumerate(turns) if action and action.id in turn.action_ids)])
    with reading_in(turns[start].language):
        if _was_taken_back(words, turns[start : stop + 2], end - start, [a for a in actions if a.tool == route.tool]):
            return None
    is_first = all(each.agent == SMALL_TALK for turn in turns[:start] for each in turn.routes)
    return Evidence(turns[start], Label(agent=route.agent, tool=route.tool), is_first, action)


async def _turns_of(records: Records, conversation_id: str) -> list[Turn]:
    messages = await read_messages(records.store, conversation_id, -MOST_MESSAGES, MOST_MESSAGES)
    return await records.get_all(Turn, [each.turn_id for each in messages if each.role == "user" and each.turn_id])


def _asking_for(action: Action, turns: list[Turn]) -> int | None:
    """The action's `request` is the words that began its task and then, if they say more, those of the last turn."""
    opening = action.request.removesuffix(f"\n{turns[-1].message}")
    said = _letters(opening.partition("\n")[0])
    earlier = turns if opening == action.request else turns[:-1]
    return next((n for n in reversed(range(len(earlier))) if said and said in _letters(earlier[n].message)), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_one_request(turn: Turn) -> bool:
    """A model's transfer adds a route, which has no tool and leaves no doubt."""
    transfers = [
        route for route in turn.routes[1:] if turn.usage.model_calls and not route.tool and route.confidence == 1
    ]
    requests = [route for route in turn.routes if route.agent != SMALL_TALK]
    return len(requests) - len(transfers) <= 1 and len(turn.action_ids) <= 1


def _was_taken_back(words: Words, turns: list[Turn], end: int, actions: list[Action]) -> bool:
    """`turns` run from the request to the one after its outcome. `end` is the place of the proposal or the pick."""
    shown = {each for turn in turns for each in turn.action_ids}
    if any(action.status == "rejected" for action in actions if action.id in shown):
        return True
    if any(turn.feedback == "down" for turn in turns[end:]):
        return True
    return any(words.has(concept, turn.message) for turn in turns[1:] for concept in ("correction", "refusing_start"))
