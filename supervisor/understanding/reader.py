"""A message becomes commands. It is read against the last question first, and as a new request last."""

from supervisor.actions.record import Action
from supervisor.dialogue.commands import AskAbout, Chat, Command, Decline, Drop, Search, Set, Unable, Unclear, Withdraw
from supervisor.languages.text import normalised
from supervisor.understanding.answers import choice_of_tool, exact_answer, loose_answer
from supervisor.understanding.consent import NOTHING, Opening
from supervisor.understanding.corrections import correction
from supervisor.understanding.follow_ups import follow_up
from supervisor.understanding.handover import handed_over
from supervisor.understanding.leads import picked_lead
from supervisor.understanding.names import routed_with_names
from supervisor.understanding.other_languages import in_another_language
from supervisor.understanding.remarks import remark
from supervisor.understanding.requests import requests
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.signing_in import meant_for_the_form
from supervisor.understanding.staying import staying
from supervisor.understanding.verdicts import agreement, cannot_bear_on_it, verdict, withdrawal_of
from supervisor.workspace.agents import OUT_OF_SCOPE

LONGEST_IN_CONTEXT = 700
"""The encoder reads no more than this, so a longer message can only be free text or a new request."""
MOST_UNFOLDED = 10_000
"""One character can stand for eighteen."""


async def understand(scene: Scene) -> list[Command]:
    """At least one command. Raises `LookupFailed` where the values that a task could take cannot be listed."""
    text = scene.context.words
    if len(normalised(text)) > MOST_UNFOLDED:
        scene.note(Route(text, OUT_OF_SCOPE))
        return [Unable("not_understood")]
    if commands := await meant_for_the_form(scene, text):
        return commands
    if scene.context.language not in scene.words.languages:
        return await in_another_language(scene, text)
    if not (commands := picked_lead(scene, text) or verdict(scene, text)):
        commands = await _after_an_answer(scene, text) or await _read(scene, text, correcting=False)
        commands = await handed_over(scene, text, commands)
    # A no that was written before the last reply is not about what that proposed.
    return [Set(c.task) if isinstance(c, Decline | Drop) and not scene.saw_reply else c for c in commands]


async def _after_an_answer(scene: Scene, text: str) -> list[Command]:
    """For a message that opens with a yes or a no to the last question, and goes on."""
    consent, question = scene.readers.consent, scene.question
    asked = [scene.actions[task.action] for task in scene.current if task.action in scene.actions]
    withdrawing = tuple(question.actions) if question and question.kind == "withdrawal" else ()
    proposals = [scene.proposal(action) for action in asked] or [withdrawal_of(scene) or NOTHING]
    if not (scene.current or withdrawing) or not (opening := consent.opening(text, proposals)):
        return []
    if asked:
        return await _after_a_verdict(scene, opening, asked)
    if not (withdrawing or consent.is_never_mind(opening.words)):
        return []
    served = _served(await requests(scene, await routed_with_names(scene, opening.rest)))
    if not withdrawing:
        return [*(Decline(task.id) for task in scene.current), *served]
    return [*served, Withdraw(withdrawing)] if opening.is_yes else [AskAbout(withdrawing[0]), *served]


async def _after_a_verdict(scene: Scene, opening: Opening, asked: list[Action]) -> list[Command]:
    commands = await _read(scene, opening.rest, correcting=not opening.adds)
    if opening.is_yes and await cannot_bear_on_it(scene, opening, commands, asked):
        if agreed := agreement(scene, opening.words):
            return [*agreed, *commands]
    takes_it_back = scene.words.has("acknowledgement", opening.words) or scene.words.has("correction", opening.rest)
    if opening.is_yes and not takes_it_back:
        commands = [command for command in commands if not isinstance(command, Decline)]
    if any(isinstance(command, Set | Decline | Drop) for command in commands):
        return commands
    if opening.is_yes:
        return _served(commands) or [Chat("needs_plain_yes")]
    waits = Chat("take_your_time") in commands or any(isinstance(each, Search | AskAbout) for each in commands)
    if waits or any(scene.names(action.tool, opening.rest) for action in asked if Chat("needs_plain_yes") in commands):
        return commands  # "no wait, how long does it take?"
    return [*(Decline(task.id) for task in scene.current), *_served(commands)]


async def _read(scene: Scene, text: str, *, correcting: bool) -> list[Command]:
    if commands := await staying(scene, text):
        return commands
    if len(text) > LONGEST_IN_CONTEXT:
        commands = await loose_answer(scene, text, only_free_text=True)
    else:
        commands = (
            await exact_answer(scene, text)
            or await choice_of_tool(scene, text)
            or await remark(scene, text)
            or await loose_answer(scene, text)
            or await correction(scene, text, correcting=correcting)
            or await follow_up(scene, text)
        )
    return commands or await requests(scene, await routed_with_names(scene, text))


def _served(commands: list[Command]) -> list[Command]:
    """Without those that only say that the words were not understood."""
    lost = (Unable("out_of_scope"), Unable("not_understood"))
    return [command for command in commands if command not in lost and not isinstance(command, Chat | Unclear)]
