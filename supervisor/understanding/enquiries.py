"""A question about a request: "did it go through?", "why?"."""

from supervisor.actions.record import OPEN
from supervisor.dialogue.commands import AskAbout, Command, Start
from supervisor.understanding.requests import requests
from supervisor.understanding.talk import Talk


async def enquiry(talk: Talk) -> list[Command]:
    scene, text, is_why = talk.scene, talk.text, talk.found.kind == "reason"
    named = [action for action in scene.actions.values() if scene.names(action.tool, text)]
    if not named and any(scene.proposes(tool) and scene.names(tool, text) for tool in scene.workspace.tools):
        return []  # it is about something that was not asked for here
    if talk.is_a_read and scene.searches(talk.route.tool) and scene.words.has("how_or_whether", text):
        return []
    if not named and talk.is_a_read and not (talk.found.sure or scene.news):
        return []
    if is_why and not named and not scene.news and not any(task.action for task in talk.subjects):
        return _refusal_again(talk)
    own = [action for action in [*scene.news, *scene.own_actions] if not named or action in named]
    meant = await talk.meant(list({action.id: action for action in own or named}.values()))
    if is_why and talk.is_a_read and not talk.found.sure:
        meant = [action for action in meant if action.status != "succeeded"]
    live = [action for action in meant if action.status in (*OPEN, "succeeded")]
    # The latest, or all that were asked for together with it.
    told = [each for each in live if each.turn_id == meant[0].turn_id] if live[:1] == meant[:1] else meant[:1]
    scene.note_about(told)
    is_open = any(scene.state.task_of(action.id) for action in told)
    beside = await requests(scene, [talk.route]) if is_open and talk.is_a_read and not named else []
    return [*(AskAbout(action.id) for action in told), *beside]


def _refusal_again(talk: Talk) -> list[Command]:
    """A rule's own words are all the reason that there is."""
    scene = talk.scene
    refused = [task for task in scene.state.past[-1:] if scene.proposes(task.tool) and not task.asking]
    if scene.current or not refused or not scene.can_serve(refused[0].agent, refused[0].tool):
        return []
    scene.note_about(refused)
    return [Start(task.agent, task.tool, task.text, task.details) for task in refused]
