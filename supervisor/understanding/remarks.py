"""Talk about a request, where there is one to talk about and the words hold nothing more."""

import re

from supervisor.dialogue.commands import Chat, Command
from supervisor.understanding.courtesy import courtesy
from supervisor.understanding.enquiries import enquiry
from supervisor.understanding.scene import Scene
from supervisor.understanding.second_thoughts import change_of_mind, going_on, keeps_things_as_they_are, singled_out
from supervisor.understanding.talk import Talk
from supervisor.workspace.agents import HANDOFF


async def remark(scene: Scene, text: str) -> list[Command]:
    state = scene.state
    has_subject = state.tasks or state.past or any(scene.names(action.tool, text) for action in scene.actions.values())
    if not has_subject or (scene.question and scene.question.kind == "agent"):
        return []
    if not any(map(str.isalnum, text)):
        return [Chat("needs_plain_yes")] if any(task.action for task in scene.current) else []
    if commands := singled_out(scene, text):
        return commands
    if (found := await scene.remark(text)).kind in ("other", "correcting"):
        return []
    route, *more = await scene.routed(text)
    if more or (route.sure and route.agent == HANDOFF and found.kind != "outcome"):
        return []
    return await _commands(Talk(scene, text, found, route))


async def _commands(talk: Talk) -> list[Command]:
    scene, kind = talk.scene, talk.found.kind
    if kind in ("outcome", "reason"):
        return await enquiry(talk)
    if await _asks_for_more(talk) or await _gives_values(talk):
        return []
    if kind in ("declining", "withdrawing") or keeps_things_as_they_are(talk):
        return await change_of_mind(talk)
    if kind in ("agreeing", "restoring"):
        return going_on(talk)
    if kind == "hesitating" and scene.current:
        scene.note_about(scene.current)
        like_a_yes = scene.words.pattern("yes").match(talk.text) and scene.current[0].action
        return [Chat("needs_plain_yes" if like_a_yes else "take_your_time")]
    is_courtesy = kind == "closing" and not scene.words.has("request", talk.text)
    return courtesy(scene, talk.text) if is_courtesy else []


async def _asks_for_more(talk: Talk) -> bool:
    """Whether the words hold a request of their own, for another tool than the one in hand."""
    scene, route, text = talk.scene, talk.route, talk.text
    ours = {task.tool for task in talk.subjects if scene.proposes(task.tool)}
    if not route.is_request or route.mention or route.tool in ours:
        return False
    if not ours and not scene.current:  # after a mere lookup, there is nothing to agree to or to drop
        return not (talk.found.sure and (talk.found.kind == "closing" or scene.own_actions))
    if not scene.proposes(route.tool):
        asks = scene.words.has("question", text) or (route.sure and scene.words.has("request", text))
        return asks and not (talk.found.sure and "?" not in text and len(text.split()) < 8)
    if await talk.things_named(route.agent, route.tool or "") not in (None, _things_in_hand(talk)):
        return True
    undoes_ours = talk.found.kind == "withdrawing" and (talk.found.sure or any(scene.names(t, text) for t in ours))
    return route.sure and scene.names(route.tool or "", text) and not undoes_ours


def _things_in_hand(talk: Talk) -> set[str]:
    tasks = [task for task in talk.subjects if talk.scene.can_serve(task.agent, task.tool)]
    names = {name for task in tasks for name in talk.scene.arguments(task.agent, task.tool).of_kind("reference")}
    return {str(value) for task in tasks for name, value in task.details.arguments.items() if name in names}


async def _gives_values(talk: Talk) -> bool:
    scene, kind, has_number = talk.scene, talk.found.kind, bool(re.search(r"\d", talk.text))
    if kind == "restoring" and not has_number and any(task.earlier for task in talk.subjects):
        return False  # "the first one" is then no place in a list
    for task in talk.subjects:
        if not scene.can_serve(task.agent, task.tool) or scene.searches(task.tool):
            continue
        arguments = scene.arguments(task.agent, task.tool, task)
        reading = await arguments.read(talk.text, task.asking)
        if any(each.listed and each.listed.unwanted for each in reading.references.values()):
            return True  # "without A" changes the list, and declines nothing
        known = {name: str(value) for name, value in task.details.arguments.items()}
        differs = reading.unclear or any(known.get(name, "") != str(value) for name, value in reading.values.items())
        differs = differs or any(each.values != [known.get(name)] for name, each in reading.references.items())
        if kind in ("declining", "withdrawing"):  # a name then says which to drop
            has_amount = scene.readers.values.has_amount(talk.text, scene.context.language) and not (
                reading.values and not differs
            )
            if has_amount or reading.unclear or (task.asking and has_number):
                return True
        elif differs and (
            kind != "hesitating"
            or not talk.found.sure
            or reading.values.keys() & scene.readers.values.vocabulary.taught(arguments.tool)
            or (task.asking and (reading.values or arguments.things_in(reading)))
        ):
            return True
    return False
