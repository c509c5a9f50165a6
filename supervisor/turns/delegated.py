"""What an agent's answer tells the dialogue."""

import re
from dataclasses import replace

from supervisor.dialogue.commands import Command, Decline, Delegate, Drop, Person
from supervisor.dialogue.events import Event, Heard, Spoke
from supervisor.dialogue.state import State
from supervisor.languages import Words
from supervisor.specialists.parts import Part

QUESTION = re.compile(r"[?\uff1f](?![\w=&])")
"""Not the mark in a link."""


def asks(text: str) -> bool:
    return QUESTION.search(text) is not None


def heard(agent: str, answer: Part, words: Words) -> Heard:
    """Its question may come before a list of choices, or be put as "please give me the dates"."""
    if answer.status != "answered":
        return Heard(agent, "failed")
    last_line = answer.text[-200:].rpartition("\n")[2].replace("?", "")
    return Heard(agent, "asked" if asks(answer.text) or words.has("request", last_line) else "answered")


def what_follows(
    request: Delegate, speaker: str, parts: list[Part], dropped: list[int], state: State
) -> list[Command | Event]:
    """Never an `Agree`."""
    used = [replace(part.used, task=request.task) for part in parts if part.used]
    # A proposal that was made again comes first, so that it is not taken for one that the next call corrects.
    used.sort(key=lambda each: (bool(each.action), not (each.action and state.task_of(each.action))))
    proposes = any(part.action for part in parts)
    ended = [(Drop if proposes else Decline)(task) for task in dropped]
    if not used and parts and all(part.status in ("failed", "budget_exceeded") for part in parts):
        return []  # no one has spoken, so the open tasks stand as they did
    last_line = parts[-1].text.rpartition("\n")[2] if parts else ""
    asked = "?" in last_line and not proposes and not any(part.offer_person for part in parts)
    wants_person = any(part.status == "handed_off" for part in parts)
    return [*used, *ended, Spoke(speaker, asked, request.task), *([Person()] if wants_person else [])]
