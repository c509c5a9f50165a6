"""A request that the router is unsure of, with no model to ask: the documents if they are likely, else a question."""

from dataclasses import replace

from supervisor.dialogue.commands import (
    AskAbout,
    Chat,
    Command,
    Search,
    Set,
    Unable,
    Unclear,
)
from supervisor.dialogue.state import Choice
from supervisor.understanding.courtesy import courtesy
from supervisor.understanding.routing.examples import FEW_EXAMPLES
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import DECLINING, UNDONE
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

PROBABLY = 0.6


def when_unsure(scene: Scene, route: Route) -> list[Command]:
    if commands := _only_mentioned(scene, route) or _about_the_open_task(scene, route):
        return commands
    # For a question, the documents come before "something else about ...", which would only offer a person.
    likeliest = next((option for option in route.options if option[1] or "?" not in route.text), None)
    if likeliest and scene.searches(likeliest[1]):
        searches = [(agent, tool) for agent, tool in route.options if tool and scene.searches(tool)]
        rest = replace(route, options=[option for option in route.options if option != likeliest])
        otherwise = _asking(scene, rest) if rest.options else Unable("not_in_documents")
        return [_search(route.text, searches, otherwise)]
    if route.agent == SMALL_TALK and _is_no_request(scene, route):
        return courtesy(scene, route.text)
    return [_asking(scene, route)]


def out_of_scope(scene: Scene, text: str) -> Command:
    """A few examples cannot tell the router all that the documents cover, so those are asked first."""
    unlearnt = [place for place in scene.search_tools() if _has_few_examples(scene, place[1])]
    return _search(text, unlearnt if scene.words.has("request", text) else [], Unable("out_of_scope"))


def _only_mentioned(scene: Scene, route: Route) -> list[Command]:
    if route.mention == "hypothetical":
        return [_search(route.text, scene.search_tools(), Chat("only_if_asked"))]
    if route.mention == UNDONE:
        return [Unable("no_tool")]
    if route.mention not in DECLINING and (not route.mention or route.options):
        return []
    # "I haven't changed anything" must not follow a change.
    made = [
        AskAbout(each.id)
        for each in scene.own_actions[:1]
        if each.status in ("settling", "succeeded") or each.waits_for_staff
    ]
    return [*made] or [Chat("left_alone" if route.mention in DECLINING else "only_if_asked")]


def _about_the_open_task(scene: Scene, route: Route) -> list[Command]:
    """Words that may well be about it get its question again, and no menu of other things."""
    text, has = route.text, scene.words.has
    if same := [task for task in scene.current if [(task.agent, task.tool)] == route.options[:1]]:
        return [Set(same[0].id)]
    if not (task := next((task for task in scene.current if task.action and scene.proposes(task.tool)), None)):
        return []
    names_an_action = any(tool and scene.proposes(tool) and scene.names(tool, text) for _, tool in route.options)
    if not has("request", text) and not names_an_action:
        return [Chat("needs_plain_yes")]
    if ("?" in text or has("question", text)) and not scene.arguments(task.agent, task.tool).names_something_else(text):
        topic = scene.workspace.tools[task.tool].title_in(scene.context.language)
        return [_search(f"{topic}. {text}", scene.search_tools(), Unable("not_sure"))]
    return []


def _is_no_request(scene: Scene, route: Route) -> bool:
    if route.is_request or route.mention:
        return False
    # A tool with few examples is offered before a refusal: they leave out many ways of asking for it.
    unlearnt = route.agent == OUT_OF_SCOPE and any(tool and _has_few_examples(scene, tool) for _, tool in route.options)
    return not route.options or (route.confidence >= PROBABLY and not unlearnt)


def _has_few_examples(scene: Scene, tool: str) -> bool:
    return len(scene.workspace.tools[tool].requests) < FEW_EXAMPLES


def _asking(scene: Scene, route: Route) -> Command:
    if _is_no_request(scene, route):
        return out_of_scope(scene, route.text) if route.agent == OUT_OF_SCOPE else Chat("greeting")
    choices = tuple(Choice(label=_title(scene, agent, tool), value=[agent, tool]) for agent, tool in route.options)
    return Unclear(route.text, choices) if choices else Unable("not_understood")


def _search(text: str, places: list[tuple[str, str]], otherwise: Command) -> Command:
    question = " ".join(IDENTIFIER.sub("", text).split())  # no document holds the customer's own id
    if not question or not places:
        return otherwise
    return Search(question, tuple(places[:2]), otherwise)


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
