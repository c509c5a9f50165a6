"""Letting a request go, taking it back, or taking it up again."""

from supervisor.actions.record import OPEN
from supervisor.dialogue.commands import AskAbout, Chat, Command, Decline, Person, Set, Start, Unable, Withdraw
from supervisor.dialogue.state import Details, Task
from supervisor.understanding.routing.clauses import clauses_of
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.talk import Talk
from supervisor.workspace.agents import HANDOFF, SMALL_TALK


async def change_of_mind(talk: Talk) -> list[Command]:
    scene, text = talk.scene, talk.text
    if scene.current:
        return await _declined(talk)
    latest = {task.action for task in scene.state.past[-1:]}
    pool = [action for action in scene.actions.values() if scene.names(action.tool, text)]
    pool = pool or [each for each in scene.own_actions if talk.found.kind == "withdrawing" or each.id in latest]
    if sum(scene.proposes(tool) and scene.names(tool, text) for tool in scene.workspace.tools) > 1:
        # In "cancel the booking", the verb says what to do with another request, and names no earlier cancellation.
        pool = [action for action in pool if not scene.readers.consent.is_for_stopping(scene.proposal(action))]
    actions = await talk.meant([action for action in pool if action.status in (*OPEN, "succeeded")])
    scene.note_about(actions[:1])
    if waiting := [action.id for action in actions if action.waits_for_staff]:
        asks_for_it = talk.found.kind == "withdrawing" and not scene.words.has("denying", text)
        return [Withdraw(tuple(waiting)) if asks_for_it else AskAbout(waiting[0])]
    if actions and actions[0].status != "pending":
        return [AskAbout(actions[0].id), Unable("cannot_change")]
    if talk.found.kind == "withdrawing":
        return []
    scene.note(Route(text, SMALL_TALK))
    return [Chat("acknowledged")]


def going_on(talk: Talk) -> list[Command]:
    scene, agrees = talk.scene, talk.found.kind == "agreeing"
    if scene.current:
        scene.note_about(scene.current)
        task = scene.current[-1]
        if not agrees and task.earlier:  # an optional value that the earlier version did not have must go
            cleared = Details.of(dict.fromkeys(task.details.values.keys() - task.earlier.values.keys()))
            return [Set(task.id, task.earlier.updated(cleared))]
        return [*([Chat("needs_plain_yes")] if task.action and agrees else []), Set(task.id)]
    if agrees and scene.state.person_offered:
        scene.note(Route(talk.text, HANDOFF))
        return [Person()]
    if (not agrees or talk.found.sure) and (commands := revival(scene)):
        return commands
    latest = [scene.actions[task.action] for task in scene.state.past[-1:] if task.action in scene.actions]
    told = [action for action in latest if talk.found.sure or action.was_rejected_by_staff]
    scene.note_about(told)
    return [AskAbout(action.id) for action in told]


def keeps_things_as_they_are(talk: Talk) -> bool:
    """ "Keep the old one" is a no, where there is no earlier proposal that it could mean."""
    tasks = talk.scene.current
    is_first = bool(tasks) and not any(task.earlier for task in tasks)
    return talk.found.kind == "restoring" and is_first and talk.scene.words.has("holding_back", talk.text)


def revival(scene: Scene) -> list[Command]:
    """The last request, where it was let go or declined. It is proposed again, and needs a yes of its own."""
    task = next((task for task in reversed(scene.state.past) if scene.proposes(task.tool)), None)
    if not task or not scene.can_serve(task.agent, task.tool):
        return []
    if action := scene.actions.get(task.action or ""):
        is_theirs = not (action.waits_for_staff or action.was_rejected_by_staff)
        can_go_on = is_theirs and action.status in ("pending", "rejected", "expired")
    else:
        can_go_on = task.asking is not None
    scene.note_about([task] if can_go_on and not scene.routes else [])
    return [Start(task.agent, task.tool, task.text, task.proposed or task.details)] if can_go_on else []


def singled_out(scene: Scene, text: str) -> list[Command]:
    """ "Only the first of those": the others are declined, and that one is asked about alone."""
    proposals = [task for task in scene.current if task.action]
    clauses = (
        [c.text for c in clauses_of(text, scene.words) if scene.words.has("singling_out", c.text)]
        if proposals[1:]
        else []
    )
    kept = [task for task in proposals if clauses and scene.names(task.tool, clauses[0])]
    if (
        len(kept) != 1
        or scene.readers.router.mentions.kind(kept[0].tool, text)
        or scene.readers.values.has_amount(text, scene.context.language)
    ):
        return []
    scene.note_about(proposals)
    return [*(Decline(task.id) for task in proposals if task not in kept), Set(kept[0].id)]


async def _declined(talk: Talk) -> list[Command]:
    scene, text = talk.scene, talk.text
    proposals = [task for task in scene.current if task.action in scene.actions]
    if not (meant := [task for task in scene.state.tasks if scene.is_turned_down(task, text)]):
        # Of several, each word may be for keeping one or for dropping it. With one named, that one goes.
        named = [task for task in proposals if await _names(talk, task)] if proposals[1:] else []
        meant = named or scene.current
        if named[1:] or (named and scene.words.has("singling_out", text)) or any(_may_be_a_yes(talk, t) for t in meant):
            scene.note_about(proposals)
            return [Chat("needs_plain_yes")] if proposals else []
    scene.note_about(meant)
    return [Decline(task.id) for task in meant]


def _may_be_a_yes(talk: Talk, task: Task) -> bool:
    """Where stopping something is what was proposed, "I don't need it" is as likely a reason to go on."""
    scene, text, has = talk.scene, talk.text, talk.scene.words.has
    action, names_it = scene.actions.get(task.action or ""), scene.names(task.tool, text)
    if action and scene.words.pattern("yes").match(text) and not has("acknowledgement", text):
        return True
    if has("holding_back", text):
        return False
    if not action:
        return names_it and not has("refusing_start", text)
    return scene.readers.consent.is_for_stopping(scene.proposal(action)) and (
        names_it or not has("refusing_start", text)
    )


async def _names(talk: Talk, task: Task) -> bool:
    things = await talk.things_named(task.agent, task.tool) or set()
    return talk.scene.names(task.tool, talk.text) or not things.isdisjoint(map(str, task.details.arguments.values()))
