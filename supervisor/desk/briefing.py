"""What someone who picks up a ticket needs to know: the request, why the bot gave way, and what it had tried."""

from supervisor.actions.record import OPEN, Action, actions_of
from supervisor.conversations.masking import words_of
from supervisor.conversations.transcript import read_messages
from supervisor.conversations.turn import Turn
from supervisor.desk.ticket import Reason
from supervisor.languages import Words
from supervisor.store.records import Records
from supervisor.workspace.agents import HANDOFF, SMALL_TALK
from supervisor.workspace.loading import read_examples

RECENT_MESSAGES, RECENT_ACTIONS = 30, 100
LONGEST_SUBJECT = 300
ASKS_BACK = ("needs_input", "needs_confirmation")
BY_STATUS: dict[str, Reason] = {
    "failed": "failed",
    "budget_exceeded": "failed",
    "needs_sign_in": "sign_in",
    "declined": "no_answer",
}
BY_OUTCOME: dict[str, Reason] = {"error": "failed", "refused": "refused", "empty": "no_answer"}


async def recent_turns(records: Records, conversation_id: str) -> list[Turn]:
    """Oldest first."""
    messages = await read_messages(records.store, conversation_id, -RECENT_MESSAGES, RECENT_MESSAGES)
    keys = [f"{Turn.kind}:{message.turn_id}" for message in messages if message.role == "user" and message.turn_id]
    return [Turn.parse(raw) for raw in await records.store.get_many(keys) if raw]


async def open_actions(records: Records, user: str) -> list[Action]:
    """From any of the customer's conversations, the newest first."""
    actions, _ = await records.page(Action, actions_of(user), limit=RECENT_ACTIONS)
    return [action for action in actions if action.status in OPEN]


def is_request(turn: Turn) -> bool:
    """Whether the bot took it for more than courtesy or a call for a person."""
    # A remark about an earlier request is noted under that one's tool, and calls none.
    did_nothing = turn.status == "answered" and not (turn.tool_calls or turn.usage.model_calls)
    is_remark = did_nothing and all(route.tool for route in turn.routes)
    return not is_remark and any(route.agent not in (HANDOFF, SMALL_TALK) or not route.sure for route in turn.routes)


def reason_for(turns: list[Turn]) -> Reason:
    """By how the last request had gone."""
    last = next(filter(is_request, reversed(turns)), None)
    if last is None:
        return "asked"
    failures = [BY_OUTCOME[call.outcome] for call in last.tool_calls if call.outcome in BY_OUTCOME]
    if failures and last.status not in ("needs_sign_in", "needs_confirmation"):
        return failures[-1]
    if last.status == "needs_input" and not any(route.sure and route.tool for route in last.routes):
        return "not_understood"
    return BY_STATUS.get(last.status, "asked")


class Subjects:
    def __init__(self, words: Words) -> None:
        files = (file for label in (HANDOFF, SMALL_TALK) for file in words.files(f"examples/{label}.txt"))
        self._stock_words = words_of(line for file in files for line in read_examples(file))

    def is_bare(self, turn: Turn) -> bool:
        """Whether it says nothing that the stock examples of asking for a person, and of courtesy, do not."""
        has_number = any(map(str.isdigit, turn.message))
        return not (is_request(turn) or has_number) and words_of([turn.message]) <= self._stock_words

    def of(self, turns: list[Turn]) -> str | None:
        """The last request, and what the last turn adds to it. None where they have only asked for a person."""
        *before, last = turns
        texts = [] if is_request(last) and not _goes_on(turns) else _last_request(before)
        texts += [] if self.is_bare(last) else [last.message]
        share = LONGEST_SUBJECT // max(len(texts), 1)
        return clipped(" · ".join(clipped(text, share) for text in texts)) or None


def clipped(text: str, most: int = LONGEST_SUBJECT) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _last_request(turns: list[Turn]) -> list[str]:
    """The words that began it, and not the answers to the bot's questions about it."""
    requests = list(filter(is_request, turns))
    while _goes_on(requests):
        requests.pop()
    return [turn.message for turn in requests[-1:]]


def _goes_on(turns: list[Turn]) -> bool:
    """Whether the last turn answers what the one before it asked."""
    if len(turns) < 2 or turns[-2].status not in ASKS_BACK:
        return False
    asked, answered = ({route.tool for route in turn.routes} - {None} for turn in turns[-2:])
    return bool(asked & answered)
