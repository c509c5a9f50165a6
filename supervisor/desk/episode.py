"""A stored conversation as it happened: its turns in order, and how each action stood at any time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self

from supervisor.actions.record import Action
from supervisor.caller import GUEST_PREFIX, STAFF_PREFIX, Caller
from supervisor.conversations.cards import MASK
from supervisor.conversations.circumstances import Circumstances
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, read_messages
from supervisor.conversations.turn import Turn
from supervisor.store.records import Records

MOST_MESSAGES = 2000
Decision = Literal["confirmed", "declined"]


@dataclass(frozen=True)
class Moment:
    """A customer's message, and the turn that served it."""

    said: Message
    turn: Turn
    circumstances: Circumstances

    @property
    def at(self) -> datetime:
        """Just before the turn decided anything: a yes is written down before it is obeyed."""
        return min(self.said.at, self.turn.created_at)

    @property
    def caller(self) -> Caller:
        given, user = self.circumstances, self.turn.user
        return Caller(user, frozenset(given.roles), given.guest, given.claims, staff=user.startswith(STAFF_PREFIX))

    @property
    def used_model(self) -> bool:
        return self.circumstances.wanted_model or bool(self.turn.usage.model_calls)

    @property
    def was_for_staff(self) -> bool:
        """A person had taken over, so the bot kept quiet."""
        return self.turn.status == "handed_off" and not self.turn.reply


@dataclass(frozen=True)
class Episode:
    conversation: Conversation
    messages: list[Message]
    turns: dict[str, Turn]
    actions: dict[str, Action]

    @classmethod
    async def read(cls, records: Records, conversation: Conversation) -> Self:
        messages = await read_messages(records.store, conversation.id, 0, MOST_MESSAGES)
        turns = await records.get_all(Turn, [each.turn_id or "" for each in messages if each.role == "user"])
        ids = [*(name for turn in turns for name in turn.action_ids), *(each.action_id for each in messages)]
        actions = await records.get_all(Action, list(dict.fromkeys(filter(None, ids))))
        return cls(conversation, messages, {turn.id: turn for turn in turns}, {each.id: each for each in actions})

    def moment_of(self, said: Message) -> Moment | None:
        """None where the turn or one of its actions is no longer kept, or the turn is not saved yet."""
        turn = self.turns.get(said.turn_id or "")
        if not turn or not self.actions.keys() >= set(turn.action_ids):
            return None
        return Moment(said, turn, turn.circumstances or self._likely_circumstances(said))

    def standing(self, action: Action, at: datetime) -> Action:
        """The action as it was then. One that was under way is `settling`, which nobody waits for."""
        if (ended := self.ended_at(action)) and ended <= at:
            return action
        undone: dict[str, Any] = {"result": None, "decided_at": None, "decided_by": None, "due": None}
        if action.approved_at and action.approved_at <= at:
            return action.changed(**undone | {"status": "settling", "decided_at": action.approved_at})
        is_early = (handed := self.handed_at(action)) and at < handed
        return action.changed(**undone, status="pending", approver="customer" if is_early else action.approver)

    def handed_at(self, action: Action) -> datetime | None:
        """When the customer's yes sent it to staff."""
        told = self._told_of(action)
        return told[0].at if action.approver == "admin" and told and told[0].unprompted is None else None

    def ended_at(self, action: Action) -> datetime | None:
        if action.status in ("pending", "running"):
            return None
        outcomes = [message.at for message in self._told_of(action) if message.unprompted is not None]
        return outcomes[-1] if outcomes else action.decided_at

    def decided_in(self, moment: Moment) -> dict[str, Decision]:
        """What the customer's message itself decided, by the action's id."""
        decided: dict[str, Decision] = {}
        for action in map(self.actions.__getitem__, moment.turn.action_ids):
            before, after = self.standing(action, moment.at), self.standing(action, moment.turn.created_at)
            if decision := decision_between(before, after):
                decided[action.id] = decision
        return decided

    def proposed_in(self, turn: Turn) -> list[Action]:
        return still_proposed(turn, [self.standing(self.actions[name], turn.created_at) for name in turn.action_ids])

    def _told_of(self, action: Action) -> list[Message]:
        return [message for message in self.messages if message.action_id == action.id]

    def _likely_circumstances(self, said: Message) -> Circumstances:
        """For a turn of an earlier release."""
        asked = next(iter(self.actions.values()), None)
        return Circumstances(
            roles=asked.roles if asked else [],
            claims=asked.claims if asked else {},
            guest=self.conversation.user.startswith(GUEST_PREFIX),
            masked=MASK in said.text,
            has_model=any(turn.usage.model_calls for turn in self.turns.values()),
        )


def decision_between(before: Action, after: Action) -> Decision | None:
    if before.status != "pending" or after.status == "expired":
        return None
    if after.status == "rejected":
        return "declined" if after.reason == "withdrawn" else None
    has_moved = after.status != "pending" or after.waits_for_staff
    return "confirmed" if has_moved and not before.waits_for_staff else None


def still_proposed(turn: Turn, actions: list[Action]) -> list[Action]:
    """Of the actions that a turn carries, those that it proposed or proposed again."""
    tools = {call.tool for call in turn.tool_calls if call.outcome == "proposed"}
    return [action for action in actions if action.tool in tools and action.status == "pending"]
