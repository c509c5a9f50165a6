"""New requests: each route becomes the command that serves it, or a question."""

from dataclasses import replace

from supervisor.actions.record import OPEN
from supervisor.dialogue.commands import (
    AskAbout,
    Chat,
    Command,
    Courtesy,
    Decline,
    Delegate,
    Drop,
    Person,
    Search,
    Set,
    Start,
    Unable,
    Unclear,
)
from supervisor.dialogue.state import Choice, Details, Doubt, Task
from supervisor.languages.text import stems
from supervisor.understanding.arguments import LookupFailed
from supervisor.understanding.routing.examples import FEW_EXAMPLES
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import DECLINING, UNDONE
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

PROBABLY = 0.6
LONGEST_TOPIC = 160


async def requests(scene: Scene, routes: list[Route]) -> list[Command]:
    """Reads come before actions, and the handoff comes last."""
    scene.unsure |= any(not (route.sure and route.sure_of_tool) for route in routes)
    try:
        routes = [_by_its_title(scene, route) for route in routes]
        routes = [route if route.sure else await _by_the_model(scene, route) for route in routes]
    finally:
        for route in routes:
            scene.note(route)
    ordered = sorted(routes, key=lambda route: (route.agent == HANDOFF, scene.proposes(route.tool)))
    commands = [command for route in ordered for command in await _commands(scene, route)]
    commands = _without_repeats(scene, commands)
    given_up = _given_up(scene, commands)
    if any(isinstance(command, Decline) for command in given_up):
        commands = [command for command in commands if not isinstance(command, Chat | Unable | Unclear)]
    return [*given_up, *commands]


def courtesy(scene: Scene, text: str, otherwise: Courtesy) -> list[Command]:
    """What a button or staff have decided since the last reply is told, so that no thanks goes unanswered."""
    if not scene.routes:
        scene.note(Route(text, SMALL_TALK))
    kinds: dict[str, Courtesy] = {"goodbye": "goodbye", "thanks": "thanks", "acknowledgement": "acknowledged"}
    kind = next((kind for concept, kind in kinds.items() if scene.words.has(concept, text)), otherwise)
    return [*(AskAbout(action.id) for action in scene.news), Chat(kind)]


def _by_its_title(scene: Scene, route: Route) -> Route:
    """A message that is little more than the likeliest tool's title asks for that tool."""
    if (route.sure and route.sure_of_tool) or route.mention or route.doubtful or not route.options:
        return route
    agent, name = route.options[0]
    tool = scene.workspace.tools.get(name or "")
    if tool and tool.title and stems(tool.title_in(scene.context.language)) <= stems(route.text):
        return replace(route, agent=agent, tool=name, sure=True, sure_of_tool=True, denied=False)
    return route


async def _by_the_model(scene: Scene, route: Route) -> Route:
    if not scene.second_opinion or not (agent := await scene.second_opinion(route.text)):
        return route
    agreed = agent == route.agent
    tool, denied = route.tool if agreed else None, route.denied and agreed
    return replace(route, agent=agent, tool=tool, sure=True, sure_of_tool=False, denied=denied)


async def _commands(scene: Scene, route: Route) -> list[Command]:
    caller, workspace = scene.context.caller, scene.workspace
    barred = (
        route.sure and route.agent in workspace.agents and not workspace.may_use(caller, workspace.agents[route.agent])
    )
    if barred or (route.denied and (route.sure or not route.options)):
        return [Unable("needs_sign_in" if caller.guest else "forbidden")]
    if not route.sure:
        return _when_unsure(scene, route)
    if route.agent == HANDOFF:
        return [Person()]
    if route.agent == SMALL_TALK:
        return courtesy(scene, route.text, "acknowledged" if scene.state.past else "greeting")
    if route.agent == OUT_OF_SCOPE:
        return [_out_of_scope(scene, route.text)]
    direct = route.tool if scene.readers.direct and route.sure_of_tool else None
    written_by_model = scene.searches(route.tool) and not scene.model_is_busy
    if workspace.agents[route.agent].remote or (scene.has_model and (written_by_model or not direct)):
        return [Delegate(route.agent, route.text, direct)]
    if direct and scene.searches(direct):
        return [_search_on_topic(route, (route.agent, direct))]
    if direct:
        return await _starts(scene, route, direct)
    return [Unable("no_tool")] if route.sure_of_tool else _when_unsure(scene, route)


async def _starts(scene: Scene, route: Route, tool: str) -> list[Command]:
    arguments = scene.arguments(route.agent, tool)
    try:
        each = (
            [Details()]
            if arguments.denial()
            else await arguments.details(await arguments.read(route.text), request=route.text)
        )
    except LookupFailed:  # asking for the value tells why it cannot be had
        each = [Details(doubts={name: Doubt() for name in arguments.of_kind("reference")})]
    waiting = next((task for task in scene.state.tasks if task.tool == tool and task.asking), None)
    if waiting and len(each) == 1 and not scene.words.has("additive", scene.context.words):
        return [Set(waiting.id, each[0])]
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
    return [*unseen[:1], *(starts if things or not unseen else [])]


def _without_repeats(scene: Scene, commands: list[Command]) -> list[Command]:
    """What is proposed already is not proposed anew for being in other words, and does not come before a new action."""
    starts = [command for command in commands if isinstance(command, Start) and scene.proposes(command.tool)]
    kept: list[Command] = []
    for command in commands:
        prose = scene.arguments(command.agent, command.tool).of_kind("message") if isinstance(command, Start) else []
        same = _proposed_already(scene, command, prose) if isinstance(command, Start) else None
        if not same or not starts[1:]:
            kept.append(Set(same.id) if same and prose else command)
    return kept or commands


def _proposed_already(scene: Scene, start: Start, prose: list[str]) -> Task | None:
    def values(details: Details) -> dict[str, str]:
        return {name: str(value) for name, value in details.arguments.items() if name not in prose}

    proposals = (task for task in scene.state.tasks if task.tool == start.tool and task.action)
    return next(
        (task for task in proposals if values(task.details) == values(start.details) and not start.details.doubts), None
    )


def _given_up(scene: Scene, commands: list[Command]) -> list[Command]:
    """An open task ends only where the customer says so: "don't do that", or another action "instead"."""
    text, mentions, has = scene.context.words, scene.readers.router.mentions, scene.words.has
    acts = any(isinstance(command, Start) and scene.proposes(command.tool) for command in commands)
    may_act = any(isinstance(command, Delegate) and not command.tool for command in commands) and "?" not in text
    replacing = (acts and has("correction", text)) or ((acts or may_act) and has("replacing", text))
    replacing &= not has("additive", text)
    given_up: list[Command] = []
    for task in scene.state.tasks:
        if any(isinstance(command, Set) and command.task == task.id for command in commands):
            continue
        if scene.proposes(task.tool) and mentions.kind(task.tool, text) in DECLINING:
            given_up.append(Decline(task.id))
        elif replacing and scene.current == [task] and len(commands) == 1:
            given_up.append(Drop(task.id))
    return given_up


def _when_unsure(scene: Scene, route: Route) -> list[Command]:
    """With no model to ask: the documents, if they are a likely place and they answer; else a question."""
    if route.mention == "hypothetical":
        return [_search(scene, route.text, scene.search_tools(), Chat("only_if_asked"))]
    if route.mention == UNDONE:
        return [Unable("no_tool")]
    if route.mention in DECLINING or (route.mention and not route.options):
        done = [a for a in scene.own_actions[:1] if a.status == "succeeded" or a.waits_for_staff]
        return [AskAbout(done[0].id) if done else Chat("left_alone" if route.mention in DECLINING else "only_if_asked")]
    searches = [(agent, tool) for agent, tool in route.options if tool and scene.searches(tool)]
    if (
        task := next((task for task in scene.current if (task.agent, task.tool) == route.options[0]), None)
        if route.options
        else None
    ):
        return [Set(task.id)]
    if proposals := [task for task in scene.current if task.action and scene.proposes(task.tool)]:
        names_another = any(
            tool and scene.proposes(tool) and scene.names(tool, route.text) for _, tool in route.options
        )
        if not scene.words.has("request", route.text) and not names_another:
            return [Chat("needs_plain_yes")]
        is_question = "?" in route.text or scene.words.has("question", route.text)
        if is_question and not scene.arguments(proposals[0].agent, proposals[0].tool).names_something_else(route.text):
            topic = scene.workspace.tools[proposals[0].tool].title_in(scene.context.language)
            return [_search(scene, f"{topic}. {route.text}", scene.search_tools(), Unable("not_sure"))]
    likeliest = next((option for option in route.options if option[1] or "?" not in route.text), None)
    if likeliest in searches:
        rest = replace(route, options=[option for option in route.options if option != likeliest])
        return [
            _search(scene, route.text, searches, _asking(scene, rest) if rest.options else Unable("not_in_documents"))
        ]
    if (
        not route.is_request
        and not route.mention
        and route.agent == SMALL_TALK
        and (route.confidence >= PROBABLY or not route.options)
    ):
        return courtesy(scene, route.text, "acknowledged" if scene.state.past else "greeting")
    return [_asking(scene, route)]


def _asking(scene: Scene, route: Route) -> Command:
    if not route.is_request and not route.mention and (route.confidence >= PROBABLY or not route.options):
        return _out_of_scope(scene, route.text) if route.agent == OUT_OF_SCOPE else Chat("greeting")
    choices = tuple(Choice(label=_title(scene, agent, tool), value=[agent, tool]) for agent, tool in route.options)
    return Unclear(route.text, choices) if choices else Unable("not_understood")


def _out_of_scope(scene: Scene, text: str) -> Command:
    """A few examples cannot tell the router all that the documents cover, so those are asked first."""
    unlearnt = [place for place in scene.search_tools() if len(scene.workspace.tools[place[1]].examples) < FEW_EXAMPLES]
    return _search(scene, text, unlearnt if scene.words.has("request", text) else [], Unable("out_of_scope"))


def _search(scene: Scene, text: str, places: list[tuple[str, str]], otherwise: Command) -> Command:
    question = " ".join(IDENTIFIER.sub("", text).split())  # no document holds the customer's own id
    if not question or not places:
        return otherwise
    return Search(question, tuple(places[:2]), otherwise)


def _search_on_topic(route: Route, place: tuple[str, str]) -> Command:
    """With its topic first. Where that only finds the topic's answer again, the words are tried alone."""
    alone = Search(route.text, (place,), Unable("not_in_documents"))
    topic = route.topic[-LONGEST_TOPIC:].replace("?", ".").rstrip(". ")  # so that it counts as background
    return Search(f"{topic}. {route.text}", (place,), alone, route.new_words) if topic else alone


def _title(scene: Scene, agent: str, tool: str | None) -> str:
    workspace, language = scene.workspace, scene.context.language
    say = scene.readers.gate.phrases.speaker(language)
    if tool:
        title = workspace.tools[tool].title_in(language)
    elif agent == HANDOFF:
        title = say("a_person")
    else:
        title = workspace.agents[agent].title_in(language)
        title = title if workspace.agents[agent].remote else say("something_about", topic=title)
    return title[:1].upper() + title[1:]
