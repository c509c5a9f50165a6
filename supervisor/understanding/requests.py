"""New requests: each route becomes the command that serves it, or a question."""

from dataclasses import replace

from supervisor.actions.record import OPEN
from supervisor.dialogue.commands import (
    AskAbout,
    Chat,
    Command,
    Decline,
    Delegate,
    Person,
    Search,
    Set,
    Start,
    Unable,
    Unclear,
)
from supervisor.dialogue.state import Details, Doubt
from supervisor.languages.text import stems
from supervisor.understanding.arguments import LookupFailed
from supervisor.understanding.courtesy import courtesy
from supervisor.understanding.open_tasks import given_up, still_the_proposal, without_repeats
from supervisor.understanding.policy_questions import is_a_guests_own_case, refused
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.unsure import out_of_scope, when_unsure
from supervisor.understanding.values.wishes import shortened
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

LONGEST_TOPIC = 160
BARE_WORDS = 3


async def requests(scene: Scene, routes: list[Route]) -> list[Command]:
    """Reads come before actions, and the handoff comes last."""
    scene.unsure |= any(not (route.sure and route.sure_of_tool) for route in routes)
    try:
        routes = [_by_its_title(scene, route) for route in routes]
        pairs = [pair for route in routes for pair in await _by_the_model(scene, route)]
        pairs = _once_to_each_remote(scene, pairs)
        routes = [route for route, _ in pairs]
    finally:
        for route in routes:
            scene.note(route)
    commands: list[Command] = []
    for route, own in sorted(pairs, key=lambda pair: (pair[0].agent == HANDOFF, scene.proposes(pair[0].tool))):
        for command in await _commands(scene, route, own):
            commands.append(
                replace(command, about=route.text) if pairs[1:] and isinstance(command, Unable) else command
            )
    commands = _with_unclear_left_out(scene, without_repeats(scene, commands))
    ended = given_up(scene, commands)
    if any(isinstance(command, Decline) for command in ended):
        commands = [command for command in commands if not isinstance(command, Chat | Unable | Unclear)]
    return [*ended, *commands]


def _with_unclear_left_out(scene: Scene, commands: list[Command]) -> list[Command]:
    """A reply ends with one question, which is the action's. So what is unclear beside it is said to be left out."""
    unclear = [shortened(command.text) for command in commands if isinstance(command, Unclear)]
    first = next((each for each in commands if isinstance(each, Start) and scene.proposes(each.tool)), None)
    if not unclear or not first:
        return commands
    noted = replace(first, details=first.details.updated(Details(left_out=unclear)))
    return [noted if command is first else command for command in commands if not isinstance(command, Unclear)]


def _by_its_title(scene: Scene, route: Route) -> Route:
    """A message that is little more than the likeliest tool's title asks for that tool."""
    if (route.sure and route.sure_of_tool) or route.mention or route.doubtful or not route.options:
        return route
    agent, name = route.options[0]
    tool = scene.workspace.tools.get(name or "")
    if tool and tool.title and stems(tool.title_in(scene.context.language)) <= stems(route.text):
        return replace(route, agent=agent, tool=name, sure=True, sure_of_tool=True, denied=False)
    return route


async def _by_the_model(scene: Scene, route: Route) -> list[tuple[Route, Route]]:
    """Each route with the classifier's own for the same words."""
    if route.sure or not scene.second_opinion or not (chosen := await scene.second_opinion(route.text)):
        return [(route, route)]
    pairs = []
    for part in chosen:
        own = replace((await scene.routed(part.text))[0], text=part.text) if chosen[1:] else route
        agreed = part.agent == own.agent
        tool, denied = own.tool if agreed else None, own.denied and agreed
        pairs.append((replace(own, agent=part.agent, tool=tool, sure=True, sure_of_tool=False, denied=denied), own))
    return pairs


def _once_to_each_remote(scene: Scene, pairs: list[tuple[Route, Route]]) -> list[tuple[Route, Route]]:
    """It gets all of its parts as one message."""
    merged: dict[object, tuple[Route, Route]] = {}
    for place, (route, own) in enumerate(pairs):
        agent = scene.workspace.agents.get(route.agent)
        key = route.agent if agent and agent.remote and route.sure else place
        merged[key] = replace(route, text=f"{merged[key][0].text}\n{route.text}") if key in merged else route, own
    return list(merged.values())


async def _commands(scene: Scene, route: Route, local: Route) -> list[Command]:
    """`local` is the route as it was before a model gave its opinion."""
    caller, workspace = scene.context.caller, scene.workspace
    barred = (
        route.sure and route.agent in workspace.agents and not workspace.may_use(caller, workspace.agents[route.agent])
    )
    only_documents = all(scene.searches(tool) for _, tool in route.options) and is_a_guests_own_case(scene, route.text)
    if barred or (route.denied and (route.sure or not route.options or only_documents)):
        return [refused(scene, route)]
    if not route.sure:
        return when_unsure(scene, route)
    if route.agent == HANDOFF:
        return [Person()]
    if route.agent == SMALL_TALK:
        return courtesy(scene, route.text)
    if route.agent == OUT_OF_SCOPE:
        return [out_of_scope(scene, route.text)]
    direct = route.tool if scene.readers.direct and route.sure_of_tool else None
    if direct and await _only_asks_why(scene, route.text):
        return [Unable("not_sure")]
    written_by_model = scene.searches(route.tool) and not scene.model_is_busy
    if workspace.agents[route.agent].remote or (scene.has_model and (written_by_model or not direct)):
        can_ask = scene.readers.direct and not direct and local.options and not workspace.agents[route.agent].remote
        return [Delegate(route.agent, route.text, direct, tuple(when_unsure(scene, local)) if can_ask else ())]
    if direct and scene.searches(direct):
        return [_search_on_topic(route, (route.agent, direct))]
    if direct:
        return await _starts(scene, route, direct)
    return [Unable("no_tool")] if route.sure_of_tool else when_unsure(scene, route)


async def _only_asks_why(scene: Scene, text: str) -> bool:
    """A bare question about the last answer names no tool, however sure the router is."""
    if not scene.state.past or len(text.split()) > BARE_WORDS or any(map(str.isdigit, text)):
        return False
    return (await scene.remark(text)).kind == "reason"


async def _starts(scene: Scene, route: Route, tool: str) -> list[Command]:
    arguments = scene.arguments(route.agent, tool)
    each = [Details()]
    try:
        if not arguments.denial():
            scene.weigh(arguments, reading := await arguments.read(route.text))
            each = await arguments.details(reading, request=route.text)
    except LookupFailed:  # asking for the value tells why it cannot be had
        each = [Details(doubts={name: Doubt() for name in arguments.of_kind("reference")})]
    waiting = next((task for task in scene.state.tasks if task.tool == tool and task.asking), None)
    if waiting and len(each) == 1 and not scene.words.has("additive", scene.context.words):
        return [Set(waiting.id, each[0])]
    if len(each) == 1 and (going_on := still_the_proposal(scene, tool, each[0])):
        return [going_on]
    starts: list[Command] = [Start(route.agent, tool, route.text, details) for details in each]
    if scene.proposes(tool):
        return starts
    # No record of the business shows a request that still waits, or that staff turned down.
    things = {str(value) for details in each for value in details.arguments.values()}
    unseen = [
        AskAbout(action.id)
        for action in scene.actions.values()
        if (action.status in OPEN or action.was_rejected_by_staff) and not scene.state.task_of(action.id)
        if scene.names(action.tool, route.text) and (not things or things & set(map(str, action.arguments.values())))
    ]
    return [*unseen[:1], *(starts if things or not unseen or not arguments.tool.parameters else [])]


def _search_on_topic(route: Route, place: tuple[str, str]) -> Command:
    """With its topic first. Where that only finds the topic's answer again, the words are tried alone."""
    alone = Search(route.text, (place,), Unable("not_in_documents"))
    topic = route.topic[-LONGEST_TOPIC:].replace("?", ".").rstrip(". ")  # so that it counts as background
    return Search(f"{topic}. {route.text}", (place,), alone, route.new_words) if topic else alone
