"""A guest types a sign-in code or an address into the chat, where the form was meant."""

import re

from supervisor.conversations.cards import MASK
from supervisor.dialogue.commands import Command, Unable
from supervisor.languages.text import WORD
from supervisor.understanding.quantities.emails import addresses
from supervisor.understanding.scene import Scene

CODE = re.compile(r"(?<![A-Z\d$€£₩¥•])(?<![A-Z\d][-_])\d{3}[ -]?\d{3}(?![-_]?[A-Z\d])")
"""Six digits that are no part of an id or a price."""
MASKED_CODE = MASK + MASK[:2]
MOST_OTHER_WORDS = 6


def without_codes(text: str) -> str:
    """Whatever has the shape, right or wrong: masking only the right code would tell which it is."""
    return CODE.sub(MASKED_CODE, text)


async def meant_for_the_form(scene: Scene, text: str) -> list[Command]:
    """Nothing where the words ask for something else, or answer a tool's question."""
    if not (scene.context.caller.guest and scene.readers.gate.signs_in_by_code):
        return []
    rest = text
    for start, end, _ in reversed(list(addresses(text))):
        rest = f"{rest[:start]} {rest[end:]}"
    others = WORD.findall(rest)
    if len(others) > MOST_OTHER_WORDS:
        return []
    if MASKED_CODE in text:
        return [Unable("code_in_chat")]
    if (scene.question and scene.question.kind != "which") or scene.state.speaker:  # that may have asked for it
        return []
    if rest == text:
        return [Unable("code_in_chat")] if CODE.fullmatch(text.strip(" .\n")) else []
    if others and (scene.words.has("request", rest) or await _is_for_a_tool(scene, text)):
        return []
    return [Unable("address_for_staff" if scene.has_ticket else "address_in_chat")]


async def _is_for_a_tool(scene: Scene, text: str) -> bool:
    return any(route.sure and route.is_request and not scene.searches(route.tool) for route in await scene.routed(text))
