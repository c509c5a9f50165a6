"""What staff do with examples: label a message, accept an offer, change an example or remove it."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from supervisor.conversations.cards import mask_cards
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import LABELLED, Turn
from supervisor.desk.review import turn_of
from supervisor.errors import Conflict, Invalid, NotFound
from supervisor.learning.records import EXAMPLES, LONGEST_TEXT, AcceptedExample, Offer, Source
from supervisor.learning.teacher import Teacher
from supervisor.store import Check
from supervisor.store.records import Change, Record, Records, now
from supervisor.workspace.accepted import Label, Teaching
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.examples import Example
from supervisor.workspace.tools import Tool

MOST_EXAMPLES = 5000
AT_ONCE = 200


class Edit(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, max_length=2 * LONGEST_TEXT)
    label: Label | None = None
    arguments: dict[str, list[str]] | None = Field(None, max_length=50)


@dataclass(frozen=True)
class Examples:
    """Each change is one commit with the turn, while that is kept, so the two never disagree about the label."""

    records: Records
    teacher: Teacher

    async def label(self, turn_id: str, label: Label) -> Turn:
        self._check(label)
        while True:
            turn, example = await turn_of(self.records, turn_id), await self.records.get(AcceptedExample, turn_id)
            if earlier := example or await self.records.get(Offer, turn_id):
                example = self._edited(example or await self._new(earlier, earlier, earlier.source), Edit(label=label))
            else:
                teaching = await self.teacher.of_label(await made_whole(self.records.store, turn), label)
                example = await self._new(turn, teaching, "label")
            if await self._save(example, earlier or turn):
                return await made_whole(self.records.store, turn.changed(label=label, needs_review=False))

    async def accepting(self, offer_id: str, edit: Edit) -> AcceptedExample:
        """What `accept` would save. It raises what that would."""
        if example := await self.records.get(AcceptedExample, offer_id):  # a second press, or a colleague's
            return self._edited(example, edit)
        if not (offer := await self.records.get(Offer, offer_id)):
            raise NotFound("There is no such offer. It may be served rightly by now.")
        return self._edited(await self._new(offer, offer, offer.source), edit)

    async def accept(self, offer_id: str, edit: Edit) -> AcceptedExample:
        while True:
            offer, example = await self.records.get(Offer, offer_id), await self.accepting(offer_id, edit)
            if await self._save(example, offer or example):
                return example

    async def change(self, example_id: str, edit: Edit) -> AcceptedExample:
        while True:
            example = self._edited(await self._get(example_id), edit)
            if await self._save(example, example):
                return example

    async def remove(self, example_id: str) -> AcceptedExample:
        while True:
            example, turn = await self._get(example_id), await self.records.get(Turn, example_id)
            unlabelled: list[Change] = [turn.unchanged(), turn.changed(label=None)] if turn else []
            if await self.records.save(example.unchanged(), *self.records.removing(example), *unlabelled):
                return example

    async def carry_over(self) -> None:
        """An earlier release kept a label on its turn alone, where it would expire. Its replicas may still run."""
        store, below = self.records.store, None
        while ids := await store.members(LABELLED, limit=AT_ONCE, below=below):
            kept, below = await store.get_many([f"{AcceptedExample.kind}:{each}" for each in ids]), ids[-1]
            for turn in await self.records.get_all(
                Turn, [each for each, raw in zip(ids, kept, strict=True) if not raw]
            ):
                if turn.label:
                    teaching = await self.teacher.of_label(await made_whole(store, turn), turn.label)
                    example = _example(turn, teaching, "label").changed(created_at=turn.created_at)
                    with suppress(Conflict):  # its user is being erased
                        await (await self.records.for_work_of(turn.user)).update(example, turn.unchanged())

    async def _get(self, example_id: str) -> AcceptedExample:
        if not (example := await self.records.get(AcceptedExample, example_id)):
            raise NotFound("There is no such example.")
        return example

    async def _new(self, origin: Turn | Offer | AcceptedExample, teaching: Teaching, source: Source) -> AcceptedExample:
        if len(await self.records.store.members(EXAMPLES, limit=MOST_EXAMPLES)) >= MOST_EXAMPLES:
            cause = f"{MOST_EXAMPLES:,} examples are kept at most. Remove some, or export and then remove them."
            raise Conflict(cause, code="too_many_examples")
        return _example(origin, teaching, source)

    async def _save(self, example: AcceptedExample, origin: Record) -> bool:
        """Not if what it was made from has changed, as by an erasure."""
        records = await self.records.for_work_of(example.user)
        turn, offer = await records.get(Turn, example.id), await records.get(Offer, example.id)
        changes: list[Change] = [origin.unchanged()]
        changes += [turn.unchanged(), turn.changed(label=example.label, needs_review=False)] if turn else []
        changes += records.removing(offer) if offer else [Check(f"{Offer.kind}:{example.id}", None)]
        return await records.update(example, *changes)

    def _edited(self, example: AcceptedExample, edit: Edit) -> AcceptedExample:
        """Arguments that no longer fit the text or the tool are dropped: the example then teaches only its route."""
        workspace, label = self.teacher.workspace, edit.label or example.label
        text = example.text if edit.text is None else _one_line(mask_cards(edit.text, workspace.words))
        if not any(map(str.isalnum, text)) and edit.text is not None:
            raise Invalid("text: must have some words.")
        if edit.label:
            self._check(edit.label)
        tool, arguments = workspace.tools.get(label.tool or ""), edit.arguments
        if arguments is None and label.tool == example.label.tool:
            arguments = example.arguments
        mistakes = _mistakes(text, arguments, tool) if arguments is not None and (tool or edit.arguments) else []
        if mistakes and edit.arguments is not None:
            raise Invalid(f"arguments: {mistakes[0]}")
        return example.changed(text=text, label=label, arguments=None if mistakes else arguments, created_at=now())

    def _check(self, label: Label) -> None:
        workspace = self.teacher.workspace
        agent = workspace.agents.get(label.agent)
        if not agent and label.agent not in BUILT_IN:
            raise Invalid(f"agent must be one of {', '.join([*workspace.agents, *BUILT_IN])}.")
        if label.tool and label.tool not in (agent.tools if agent else ()):
            raise Invalid(f"The agent {label.agent} has no such tool.")


def _example(origin: Turn | Offer | AcceptedExample, teaching: Teaching, source: Source) -> AcceptedExample:
    taught = teaching.model_dump(include=set(Teaching.model_fields))
    return AcceptedExample(
        id=origin.id, user=origin.user, conversation_id=origin.conversation_id, source=source, **taught
    )


def _mistakes(text: str, arguments: dict[str, list[str]], tool: Tool | None) -> list[str]:
    parameters = tool.parameters if tool else {}
    example = Example.model_construct(text=text, arguments=arguments)
    return [f"{name} {cause}" for name, cause in example.mistakes(parameters)] + [
        f"{name} has no words." for name, words in arguments.items() if not words
    ]


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
