"""A message becomes commands. It is read against the last question first, and as a new request last."""

from supervisor.dialogue.commands import AskAbout, Chat, Command, Decline, Drop, Search, Set, Unable, Unclear
from supervisor.understanding.answers import choice_of_tool, exact_answer, loose_answer
from supervisor.understanding.consent import NOTHING
from supervisor.understanding.corrections import correction
from supervisor.understanding.follow_ups import follow_up
from supervisor.understanding.names import routed_with_names
from supervisor.understanding.remarks import remark
from supervisor.understanding.requests import requests
from supervisor.understanding.scene import Scene
from supervisor.understanding.verdicts import agreement, cannot_bear_on_it, verdict

LONGEST_IN_CONTEXT = 700
"""The encoder reads no more than this, so a longer message can only be an answer or a new request."""


async def understand(scene: Scene) -> list[Command]:
    """At least one command. Raises `LookupFailed` where the values that a task could take cannot be listed."""
    text, consent = scene.context.words, scene.readers.consent
    if commands := verdict(scene, text):
        return commands
    asked = [scene.actions[task.action] for task in scene.current if task.action in scene.actions]
    opening = (
        consent.opening(text, [scene.proposal(action) for action in asked] or [NOTHING]) if scene.current else None
    )
    if opening and not asked and consent.is_never_mind(opening.words):
        rest = await requests(scene, await routed_with_names(scene, opening.rest))
        return [*(Decline(task.id) for task in scene.current), *(each for each in rest if not _leaves_it_open(each))]
    if not opening or not asked:
        return await _read(scene, text, correcting=False)
    commands = await _read(scene, opening.rest, correcting=not opening.adds)
    if opening.is_yes and await cannot_bear_on_it(scene, opening, commands, asked):
        if agreed := agreement(scene, opening.words):
            return [*agreed, *commands]
    if opening.is_yes and not scene.words.has("holding_back", text) and not scene.words.has("correction", text):
        commands = [command for command in commands if not isinstance(command, Decline)]
    if any(isinstance(command, Set | Decline | Drop) for command in commands):
        return commands
    served = [command for command in commands if not _leaves_it_open(command)]
    if opening.is_yes:
        return served or [Chat("needs_plain_yes")]
    if Chat("take_your_time") in commands or any(isinstance(command, Search | AskAbout) for command in commands):
        return commands  # "no wait, how long does it take?"
    return [*(Decline(task.id) for task in scene.current), *served]


async def _read(scene: Scene, text: str, *, correcting: bool) -> list[Command]:
    if commands := await exact_answer(scene, text) or await choice_of_tool(scene, text):
        return commands
    is_short = len(text) <= LONGEST_IN_CONTEXT
    if commands := (is_short and await remark(scene, text)) or await loose_answer(scene, text):
        return commands
    if is_short and (commands := await correction(scene, text, correcting=correcting) or await follow_up(scene, text)):
        return commands
    return await requests(scene, await routed_with_names(scene, text))


def _leaves_it_open(command: Command) -> bool:
    lost = isinstance(command, Unable) and command.obstacle in ("out_of_scope", "not_understood")
    return lost or isinstance(command, Chat | Unclear)
