"""An answer to a task's question, or to "which of these do you need?"."""

import re

from supervisor.dialogue.commands import Command, Set, Start
from supervisor.dialogue.state import Choice, Details, Doubt, Task
from supervisor.languages.text import stems
from supervisor.understanding.arguments import Arguments
from supervisor.understanding.requests import requests
from supervisor.understanding.routing.clauses import clauses_of, joined
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.values.candidates import by_position
from supervisor.understanding.values.free_text import answered_text
from supervisor.understanding.values.reader import Reading, kind_of
from supervisor.understanding.values.references import Reference
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.agents import BUILT_IN, HANDOFF, SMALL_TALK
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.patterns import LimitedPattern

FEW_WORDS = 4


async def exact_answer(scene: Scene, text: str) -> list[Command]:
    """The value and nothing else."""
    if not (waiting := _waiting(scene)):
        return []
    task, name, arguments = waiting
    parameter, kind = arguments.tool.parameters[name], kind_of(arguments.tool.parameters[name])
    chosen = next((choice for choice in task.choices if choice.label == text.strip()), None)
    if len(task.choices) == 1 and scene.readers.consent.is_yes(text):
        chosen = task.choices[0]
    if chosen:
        picked = Reading(references={name: Reference([str(chosen.value)])})
        return await _given(scene, task, arguments, picked if kind == "reference" else Reading({name: chosen.value}))
    if kind == "boolean" and (given := scene.readers.values.answer(parameter, text)) is not None:
        return await _given(scene, task, arguments, Reading({name: given}))
    if kind == "text":
        return []
    reading = await arguments.read(text, name)
    return await _given(scene, task, arguments, reading) if arguments.says_no_more(reading, repeating=True) else []


async def loose_answer(scene: Scene, text: str, *, only_free_text: bool = False) -> list[Command]:
    """A value among other words, or free text. What is no answer and no new subject gets the question again."""
    if not (waiting := _waiting(scene)):
        return []
    task, name, arguments = waiting
    parameter = arguments.tool.parameters[name]
    if only_free_text and not (kind_of(parameter) == "text" and len(text) <= (parameter.max_length or len(text))):
        return []
    reading = await _reading(scene, text, arguments, name)
    if reading and (beside := await _asked_beside(scene, text, reading, task)):
        return [*await _given(scene, task, arguments, reading), *await requests(scene, beside)]
    if await _is_new_subject(scene, text, arguments, reading):
        return []
    if reading:
        return await _given(scene, task, arguments, reading)
    if not scene.question or scene.question.task != task.id:
        return []
    scene.note_about([task])
    among = task.details.doubts.get(name, Doubt()).among
    return [Set(task.id, Details(doubts={name: Doubt(among=among, unusable=True)}))]


async def choice_of_tool(scene: Scene, text: str) -> list[Command]:
    question = scene.question
    if not question or question.kind != "which":
        return []
    request, choice = question.text, _picked(scene, text, question.choices)
    if not choice and not re.search(r"\d", text):  # said again in other words, which add to the first
        first, *more = await scene.routed(text)
        if not more and not first.mention and (first.sure or len(text.split()) <= FEW_WORDS):
            choice = next((option for option in question.choices if option.value == [first.agent, first.tool]), None)
            request = text if scene.searches(first.tool) else f"{request}\n{text}"
    elif not choice:  # an id may be what was missing
        first, *more = await scene.routed(request := f"{request}\n{text}")
        if not more and first.sure and first.sure_of_tool:
            choice = next((option for option in question.choices if option.value == [first.agent, first.tool]), None)
    if not choice:
        return []
    agent, tool = choice.value
    known = agent in BUILT_IN or (
        agent in scene.workspace.agents and tool in (None, *scene.workspace.agents[agent].tools)
    )
    return await requests(scene, [Route(request, agent, tool)]) if known and scene.named_agent in (None, agent) else []


def _waiting(scene: Scene) -> tuple[Task, str, Arguments] | None:
    for task in scene.current:
        if task.asking and scene.can_serve(task.agent, task.tool):
            return task, task.asking, scene.arguments(task.agent, task.tool, task)
    return None


async def _given(scene: Scene, task: Task, arguments: Arguments, reading: Reading) -> list[Command]:
    scene.note_about([task])
    first, *more = await arguments.details(reading, asked=task.asking)
    return [Set(task.id, first), *(Start(task.agent, task.tool, task.text, task.details.updated(d)) for d in more)]


def _picked(scene: Scene, text: str, choices: list[Choice]) -> Choice | None:
    if len(choices) == 1 and scene.readers.consent.is_yes(text):
        return choices[0]
    said = stems(text)
    named = [choice for choice in choices if said and said <= stems(choice.label)]
    if len(named) == 1:
        return named[0]
    return by_position(Scan(text), choices, scene.words) if len(text.split()) <= FEW_WORDS else None


async def _reading(scene: Scene, text: str, arguments: Arguments, name: str) -> Reading:
    """Free text that was asked for is the whole message, unless that is plainly something else."""
    reading, parameter = await arguments.read(text, name), arguments.tool.parameters[name]
    if kind_of(parameter) != "text" or (name not in reading.values and arguments.says_no_more(reading)):
        return reading
    given = scene.readers.values.answer(parameter, text)
    if given and _has_its_shape(given, parameter) and text.startswith(given):  # whatever is asked after it
        return Reading({name: given}, rest=text.removeprefix(given))
    first = (await scene.routed(text))[0]
    asks, numberless = scene.words.has("request", answered_text(text, scene.words)), not re.search(r"\d", text)
    if (asks and (name in reading.values or first.sure)) or (first.sure and numberless and first.agent == HANDOFF):
        return reading
    if first.agent == SMALL_TALK and first.confidence > 0.99 and numberless:
        return Reading()
    return reading if given is None else Reading({name: given})


def _has_its_shape(value: str, parameter: Parameter) -> bool:
    return any(value[0].isdigit() or LimitedPattern(source).fits(value) for source in parameter.find)


async def _asked_beside(scene: Scene, text: str, reading: Reading, task: Task) -> list[Route]:
    """The requests in those clauses that gave no value: "the blue one. And is there a fee?"."""
    left = " ".join(reading.rest.split())
    clauses = clauses_of(text, scene.words)
    apart = [clause for clause in clauses[1:] if clause.asks and " ".join(joined([clause]).split()) in left]
    routes = await scene.routed(joined(apart)) if apart else []
    return [route for route in routes if route.sure and route.is_request and route.tool != task.tool]


async def _is_new_subject(scene: Scene, text: str, arguments: Arguments, reading: Reading) -> bool:
    if arguments.says_no_more(reading, repeating=True) or scene.words.has("describing", text):
        return False
    first, *more = await scene.routed(text)
    if first.mention or more:
        return True
    if first.tool == arguments.name:
        return False
    asks = scene.words.has("request", text)
    if reading.values or arguments.things_in(reading):
        is_asked = scene.words.has("question", text) or (first.sure and (asks or scene.names(first.tool or "", text)))
        return first.is_request and is_asked
    if not first.is_request:
        return first.sure and (asks or first.agent == SMALL_TALK)
    describes = scene.words.has("describing_loosely", text) and not scene.names(first.tool or "", text)
    return asks or (first.sure and not describes)
