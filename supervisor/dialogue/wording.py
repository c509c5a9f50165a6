"""Which stock reply says each thing, and what it means for the turn's status."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from supervisor.dialogue.state import Choice, Doubt

Phrase = Callable[..., str]
"""A stock reply by its name, with values."""


class Weight(NamedTuple):
    status: Literal["answered", "declined", "needs_input", "needs_sign_in"] = "answered"
    missed: bool = False
    offer_person: bool = False


WEIGHTS = {
    "out_of_scope": Weight("declined", missed=True),
    "not_understood": Weight("needs_input", missed=True),
    "not_in_documents": Weight("declined", offer_person=True),
    "no_sure_answer": Weight("declined", offer_person=True),
    "no_tool": Weight("declined", offer_person=True),
    "not_sure": Weight("declined", offer_person=True),
    "cannot_change": Weight(offer_person=True),
    "needs_sign_in": Weight("needs_sign_in"),
    "code_in_chat": Weight("needs_sign_in"),
    "address_in_chat": Weight("needs_sign_in"),
    "forbidden": Weight("declined"),
}


def consent_question(say: Phrase, summaries: Sequence[str], *, for_staff: Sequence[bool]) -> str:
    """The summaries and their question always end the reply, in words that code wrote."""
    if len(summaries) == 1:
        return f"{summaries[0]}\n{say('confirm_for_staff' if for_staff[0] else 'confirm')}"
    marked = [
        f"{text} {say('needs_staff')}" if staff else text for text, staff in zip(summaries, for_staff, strict=True)
    ]
    return "\n".join([*(f"- {text}" for text in marked), say("confirm_all", count=len(summaries))])


def withdrawal_question(say: Phrase, request: str) -> str:
    return f"{say('withdrawing', summary=request)}.\n{say('confirm')}"


def which_question(say: Phrase, choices: Sequence[Choice]) -> str:
    if len(choices) == 1:
        return say("is_it_this", title=choices[0].label)
    return "\n".join([say("which"), *_numbered(choices)])


def list_of_leads(say: Phrase, choices: Sequence[Choice]) -> str:
    return "\n".join([say("nearest_titles"), *_numbered(choices)])


def value_question(say: Phrase, question: str, doubt: Doubt | None, choices: Sequence[Choice], *, more: bool) -> str:
    """It opens with what was wrong with the last try."""
    opening = ""
    if doubt and (doubt.unknown or doubt.unusable):
        opening = say("unknown_value", value=doubt.unknown) if doubt.unknown else say("ask_again")
    return "\n".join([f"{opening} {question}".strip(), *_numbered(choices), *([say("more_choices")] if more else [])])


def _numbered(choices: Sequence[Choice]) -> list[str]:
    return [f"{number}. {choice.label}" for number, choice in enumerate(choices, 1)]
