"""The buttons of a reply. Each names its turn, and counts only while that turn is the conversation's last."""

import re

from supervisor.channels.channel import Button
from supervisor.dialogue.state import State
from supervisor.dialogue.wording import Phrase

YES, NO = "yes", "no"
VALUE = re.compile(rf"(?P<answer>{YES}|{NO}|\d{{1,2}}):(?P<turn>[0-9a-f]{{32}})")
"""Telegram takes 64 bytes."""


def labels_of(state: State, say: Phrase) -> dict[str, str]:
    """By answer, for the question that ended the last reply."""
    if not (question := state.question):
        return {}
    if question.actions:
        return {YES: say("button_confirm"), NO: say("button_decline")}
    choices = task.choices if (task := state.task(question.task)) else question.choices
    return {str(number): choice.label for number, choice in enumerate(choices, 1)}


def buttons_for(turn_id: str, labels: dict[str, str]) -> list[Button]:
    return [Button(label=label, value=f"{answer}:{turn_id}") for answer, label in labels.items()]


def answer_in(value: str, last_turn: str | None) -> str:
    """Empty for any other turn's button."""
    found = VALUE.fullmatch(value)
    return found["answer"] if found and found["turn"] == last_turn else ""
