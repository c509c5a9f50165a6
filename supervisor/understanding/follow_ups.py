"""A question that leans on the last reply: "what is its number?", "and for children?"."""

from supervisor.dialogue.commands import Command
from supervisor.languages.text import stem, stems
from supervisor.understanding.requests import requests
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.staying import listeners
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

LONGEST_WORDS, SHORT_WORDS, FEW_WORDS = 24, 14, 4


async def follow_up(scene: Scene, text: str) -> list[Command]:
    if len(text.split()) > LONGEST_WORDS or not (scene.state.past or scene.state.tasks or scene.state.speaker):
        return []
    first, *more = await scene.routed(text)
    if more or first.denied:
        return []
    route = _what_comes_after(scene, text, first)
    if not route and len(text.split()) <= SHORT_WORDS and not (first.sure and first.agent == HANDOFF):
        route = _to_the_speaker(scene, text, first) or _about_the_thing(scene, text, first)
        route = route or _on_the_topic(scene, text, first)
    return await requests(scene, [route]) if route else []


def _what_comes_after(scene: Scene, text: str, route: Route) -> Route | None:
    """ "How long will that take?" asks the documents about the action in hand, unless a tool's answer says."""
    task = next((task for task in [*scene.current, *scene.state.past[-1:]] if scene.proposes(task.tool)), None)
    points_at_it = task in scene.current and scene.searches(route.tool) and scene.words.has("pronoun", text)
    if not task or not (points_at_it or scene.words.has("afterwards", text)) or not (places := scene.search_tools()):
        return None
    values, language = scene.readers.values, scene.context.language
    if route.sure and route.tool and not scene.searches(route.tool):
        tool = scene.workspace.tools[route.tool]
        asked = values.vocabulary.other_words(text, set(), "afterwards", "asking", "polite", "connective")
        is_answered = bool(asked) and not values.vocabulary.other_words(
            " ".join(asked), values.vocabulary.reply_words(tool)
        )
        if is_answered or scene.arguments(task.agent, task.tool).names_something_else(text):
            return None
    topic = scene.workspace.tools[task.tool].title_in(language)
    if (action := scene.actions.get(task.action or "")) and action.waits_for_staff:
        topic = f"{topic}. {scene.readers.gate.phrases.say(language, 'needs_staff')}"
    agent, search = next((place for place in places if place[1] == route.tool), places[0])
    return Route(text, agent, search, route.confidence, topic=topic)


def _to_the_speaker(scene: Scene, text: str, route: Route) -> Route | None:
    """A short answer goes to the agent that spoke last, unless `staying` has found that it is not for a remote one."""
    agent, it_asked = scene.state.speaker, bool(scene.question and scene.question.kind == "agent")
    if scene.named_agent or not agent or agent not in scene.workspace.agents or listeners(scene):
        return None
    asks_anew = scene.words.has("request", text) or not it_asked
    goes_on = route.agent == OUT_OF_SCOPE and scene.words.pattern("follow_up").match(text)
    return None if route.sure and asks_anew and not goes_on else Route(text, agent, sure_of_tool=False)


def _about_the_thing(scene: Scene, text: str, route: Route) -> Route | None:
    """A read of the thing in focus: one that speaks of all that is asked, or else the likeliest."""
    last, has = scene.state.past[-1] if scene.state.past else None, scene.words.has
    points = scene.searches(route.tool) and has("pronoun", text) and bool(last and not scene.searches(last.tool))
    if (route.sure and route.sure_of_tool and route.is_request and not points) or not has("request", text):
        return None
    if last and (last.agent, last.tool) in route.options and has("both", text) and not scene.proposes(last.tool):
        return Route(text, last.agent, last.tool, route.confidence)  # "which of those ...?", after a list
    values, focus, tools = scene.readers.values, scene.state.focus, scene.workspace.tools
    reads = [
        (agent, tool)
        for agent, tool in [*([(last.agent, last.tool)] if last else []), *route.options]
        if tool and scene.can_serve(agent, tool) and not scene.proposes(tool)
        if any(len(focus.get(name, ())) == 1 for name in scene.arguments(agent, tool).of_kind("reference"))
    ]
    if asked := " ".join(values.vocabulary.other_words(text, set(), "asking", "polite", "follow_up", "connective")):
        for agent, tool in reads:
            if not values.vocabulary.other_words(
                asked, values.vocabulary.reply_words(tools[tool]) | values.vocabulary.own_words(tools[tool])
            ):
                return Route(text, agent, tool, route.confidence)
    likeliest = next((read for read in reads if route.is_request and route.options[:1] == [read]), None)
    if likeliest and not scene.has_model and not scene.arguments(*likeliest).names_something_else(text):
        return Route(text, *likeliest, route.confidence)
    return None


def _on_the_topic(scene: Scene, text: str, route: Route) -> Route | None:
    """A fragment after an answer from the documents is searched together with the question before it."""
    last = scene.state.past[-1] if scene.state.past else None
    if not last or not scene.searches(last.tool) or not scene.can_serve(last.agent, last.tool):
        return None
    if route.sure and route.tool and route.tool != last.tool:
        return None
    leans = scene.words.pattern("follow_up").match(text) or scene.words.has("back_reference", text)
    is_fragment = len(text.split()) <= FEW_WORDS and not (route.sure and route.agent == SMALL_TALK)
    if not (leans or is_fragment or scene.words.has("afterwards", text)) or not scene.words.has("request", text):
        return None
    own_words = scene.readers.values.vocabulary.other_words(
        text, set(), "asking", "polite", "follow_up", "back_reference"
    )
    new_words = frozenset(() if scene.words.has("afterwards", text) else map(stem, own_words)) - stems(last.text)
    return Route(text, last.agent, last.tool, route.confidence, topic=last.text, new_words=new_words)
