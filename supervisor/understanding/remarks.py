"""Talk about a request, where there is one to talk about: a change of mind, "did it go through?", "why?"."""

from supervisor.actions.record import OPEN, Action
from supervisor.dialogue.commands import AskAbout, Chat, Command, Decline, Person, Set, Start, Unable, Withdraw
from supervisor.dialogue.state import Task
from supervisor.understanding.requests import courtesy
from supervisor.understanding.routing.mentions import DECLINING
from supervisor.understanding.routing.remarks import Remark
from supervisor.understanding.routing.router import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, SMALL_TALK


async def remark(scene: Scene, text: str) -> list[Command]:
    state = scene.state
    has_subject = state.tasks or state.past or any(scene.names(a.tool, text) for a in scene.actions.values())
    if not has_subject or (scene.question and scene.question.kind == "agent"):
        return []
    if not any(map(str.isalnum, text)):
        found = Remark("agreeing" if scene.question and scene.question.kind == "consent" else "other", 0)
    else:
        found = await scene.remark(text)
    if found.kind in ("other", "correcting"):
        return []
    first, *more = await scene.routed(text)
    if more or (first.sure and first.agent == HANDOFF):
        return []
    match found.kind:
        case "outcome" | "reason":
            return await _question_about(scene, text, found, first)
        case "declining" | "withdrawing" if not await _asks_anew(scene, text, found, first):
            return await _change_of_mind(scene, text, found)
        case "agreeing" | "restoring" if not await _gives_values(scene, text, found, first):
            return _going_on(scene, found)
        case "hesitating" if scene.current and not await _gives_values(scene, text, found, first):
            scene.note_about(scene.current)
            like_a_yes = scene.words.pattern("yes").match(text) and scene.current[0].action
            return [Chat("needs_plain_yes" if like_a_yes else "take_your_time")]
        case "closing" if not scene.words.has("request", text) and (
            found.sure or not (first.sure and first.is_request)
        ):
            return [] if await _gives_values(scene, text, found, first) else courtesy(scene, text, "acknowledged")
    return []


def revival(scene: Scene) -> list[Command]:
    """The last request, where it was let go or declined. It is proposed again, and needs a yes of its own."""
    task = next((task for task in reversed(scene.state.past) if scene.proposes(task.tool)), None)
    if not task or not scene.can_serve(task.agent, task.tool):
        return []
    action = scene.actions.get(task.action or "")
    still_theirs = action and action.status in ("pending", "rejected", "expired") and not action.waits_for_staff
    if (still_theirs and action and not action.was_rejected_by_staff) or (not action and task.asking):
        return [Start(task.agent, task.tool, task.text, task.proposed or task.details)]
    return []


async def _things_named(scene: Scene, text: str, agent: str, tool: str) -> set[str] | None:
    """None where the text names nothing that the tool could be about."""
    if not scene.can_serve(agent, tool) or (arguments := scene.arguments(agent, tool)).denial():
        return None
    reading = await arguments.read(text) if arguments.of_kind("reference") else None
    return arguments.things_in(reading) if reading and reading.references else None


async def _meant(scene: Scene, text: str, actions: list[Action]) -> list[Action]:
    """Those that the text names by their verb and their thing. With neither named, all of them."""
    by_verb = [action for action in actions if scene.names(action.tool, text)]
    meant = []
    for action in by_verb or actions:
        things = await _things_named(scene, text, action.agent, action.tool)
        if things is None or not things.isdisjoint(map(str, action.arguments.values())):
            meant.append(action)
    return meant


async def _question_about(scene: Scene, text: str, found: Remark, route: Route) -> list[Command]:
    named = [action for action in scene.actions.values() if scene.names(action.tool, text)]
    if not named and any(scene.proposes(tool) and scene.names(tool, text) for tool in scene.workspace.tools):
        return []  # it is about something that was not asked for here
    last = scene.state.past[-1] if scene.state.past else None
    if not named and not (found.sure or scene.news) and route.sure and route.tool and not scene.proposes(route.tool):
        return []
    if found.kind == "reason" and not named and not scene.news and not (last and last.action):
        return _why(scene, last, route)
    own = [action for action in [*scene.news, *scene.own_actions] if not named or action in named]
    meant = await _meant(scene, text, own[:3] or named[:3])
    if found.kind == "reason" and route.sure and route.tool and not scene.proposes(route.tool) and not found.sure:
        meant = [action for action in meant if action.status != "succeeded"]
    live = [action for action in meant if action.status in OPEN or action.status == "succeeded"]
    # The latest, or all that were decided by one yes.
    told = [a for a in live if a.turn_id == meant[0].turn_id] if meant and meant[0] in live else meant[:1]
    scene.note_about(told)
    return [AskAbout(action.id) for action in told]


def _why(scene: Scene, last: Task | None, route: Route) -> list[Command]:
    """After a rule's refusal, its words are all the reason that there is."""
    if not last or not scene.proposes(last.tool) or last.asking or not scene.can_serve(last.agent, last.tool):
        return []
    scene.note_about([last])
    return [Start(last.agent, last.tool, last.text, last.details)]


async def _asks_anew(scene: Scene, text: str, found: Remark, route: Route) -> bool:
    """Whether the words that sound like a change of mind hold a request of their own."""
    if not route.sure or not route.is_request or route.mention or not route.tool:
        return False
    if scene.proposes(route.tool):
        ours = {task.tool for task in scene.current} | {action.tool for action in scene.own_actions[:1]}
        if route.tool in ours:
            return found.kind == "declining" and not found.sure and await _gives_values(scene, text, found, route)
        if not scene.names(route.tool, text):
            return not found.sure and bool(await _things_named(scene, text, route.agent, route.tool))
        undoes_ours = found.kind == "withdrawing" and any(scene.names(tool, text) for tool in ours)
        return not undoes_ours and not (
            found.kind == "withdrawing"
            and found.sure
            and await _things_named(scene, text, route.agent, route.tool) is None
        )
    return scene.words.has("request", text) and not (found.sure and "?" not in text)


async def _gives_values(scene: Scene, text: str, found: Remark, route: Route) -> bool:
    """Or asks for something else. Either way there is more to it than the remark."""
    tasks = [task for task in scene.current or scene.state.past[-1:] if scene.can_serve(task.agent, task.tool)]
    if route.sure and route.tool and not route.mention and route.tool not in {task.tool for task in tasks}:
        if (
            scene.names(route.tool, text)
            if scene.proposes(route.tool)
            else scene.words.has("request", text) and not (found.sure and "?" not in text)
        ):
            return True
    if found.kind == "restoring" and not any(map(str.isdigit, text)):
        return False  # "the first one" is then no place in a list
    for task in tasks:
        arguments = scene.arguments(task.agent, task.tool, task)
        if scene.searches(task.tool) or not (reading := await arguments.read(text, task.asking)):
            continue
        said = (await arguments.details(reading))[0]
        if said.doubts or any(str(task.details.arguments.get(n)) != str(v) for n, v in said.arguments.items()):
            return found.kind != "hesitating" or not found.sure or bool(task.asking and said.values)
    return False


async def _change_of_mind(scene: Scene, text: str, found: Remark) -> list[Command]:
    if open_tasks := scene.state.tasks:
        mentions = scene.readers.router.mentions
        known = [task for task in open_tasks if task.tool in scene.workspace.tools]
        named = [task for task in known if mentions.kind(task.tool, text) in DECLINING or scene.names(task.tool, text)]
        meant = named or scene.current
        if len(meant) > 1 and all(task.action in scene.actions for task in meant):
            actions = await _meant(scene, text, [scene.actions[task.action or ""] for task in meant])
            meant = [task for task in meant if scene.actions[task.action or ""] in actions] or meant
        scene.note_about(meant)
        return [Decline(task.id) for task in meant]
    latest = scene.state.past[-1].action if scene.state.past else None
    named_actions = [action for action in scene.actions.values() if scene.names(action.tool, text)]
    pool = named_actions or [a for a in scene.own_actions if found.kind == "withdrawing" or a.id == latest]
    actions = await _meant(scene, text, [a for a in pool if a.status in (*OPEN, "succeeded")][:3])
    scene.note_about(actions[:1])
    if waiting := [action.id for action in actions if action.waits_for_staff]:
        return [Withdraw(tuple(waiting))]
    if actions and actions[0].status != "pending":
        return [AskAbout(actions[0].id), Unable("cannot_change")]
    if found.kind == "withdrawing":
        return []
    scene.note(Route(text, SMALL_TALK))
    return [Chat("acknowledged")]


def _going_on(scene: Scene, found: Remark) -> list[Command]:
    if tasks := scene.current:
        scene.note_about(tasks)
        task = tasks[-1]
        if found.kind == "restoring" and task.earlier and task.tool in scene.workspace.tools:
            # An optional value that the first version did not have must go.
            cleared = type(task.earlier).of(dict.fromkeys(task.details.values.keys() | task.details.doubts.keys()))
            return [Set(task.id, cleared.updated(task.earlier))]
        return [*([Chat("needs_plain_yes")] if task.action and found.kind == "agreeing" else []), Set(task.id)]
    if found.kind == "agreeing" and scene.state.person_offered:
        scene.note(Route(scene.context.words, HANDOFF))
        return [Person()]
    if commands := revival(scene) if found.kind == "restoring" or found.sure else []:
        scene.note(Route(scene.context.words, commands[0].agent, commands[0].tool))  # type: ignore[union-attr]
        return commands
    latest = scene.actions.get(scene.state.past[-1].action or "") if scene.state.past else None
    if latest and (found.sure or latest.was_rejected_by_staff):
        scene.note_about([latest])
        return [AskAbout(latest.id)]
    return []
