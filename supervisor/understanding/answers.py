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
from supervisor.understanding.values.free_text import whole_answer
from supervisor.understanding.values.kinds import kind_of
from supervisor.understanding.values.reading import Reading
from supervisor.understanding.values.references import Reference
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.agents import BUILT_IN, HANDOFF, SMALL_TALK
from supervisor.workspace.parameters import Parameter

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
    if can_be_waived(parameter) and _waives(scene, text, name):
        return await _given(scene, task, arguments, Reading({name: None}))
    if is_an_offer(task) and scene.readers.consent.is_no(text) and not scene.readers.consent.is_never_mind(text):
        scene.note_about([task])
        return [
            Set(
                task.id,
                Details(values={n: v for n, v in task.details.values.items() if n == name}, doubts={name: Doubt()}),
            )
        ]
    if kind == "text":
        return []
    reading = await arguments.read(text, name)
    is_plain = arguments.says_no_more(reading, repeating=True) or await _only_answers(scene, text, arguments, reading)
    return await _given(scene, task, arguments, reading) if is_plain else []


def is_an_offer(task: Task) -> bool:
    """A no to "do you mean this?" is to that alone."""
    return len(task.details.doubts.get(task.asking or "", Doubt()).among) == len(task.choices) == 1


def can_be_waived(parameter: Parameter) -> bool:
    """An amount that is left out may stand for the whole, which a no never asks for."""
    return not parameter.needed and parameter.type not in ("boolean", "money")


def _waives(scene: Scene, text: str, name: str) -> bool:
    named = stems(name.replace("_", " "))
    rest = " ".join(word for word in text.strip(" .!").split() if not stems(word) & named)
    return bool(scene.words.pattern("no_value").fullmatch(rest))


async def _only_answers(scene: Scene, text: str, arguments: Arguments, reading: Reading) -> bool:
    """Where a boolean was asked for, a yes or a no is its value and not a verdict on the task."""
    name = scene.current[0].asking or ""
    if name not in arguments.of_kind("boolean") or name not in reading.values:
        return False
    return not scene.readers.consent.is_never_mind(text) and not await _asked_beside(
        scene, text, reading, scene.current[0]
    )


async def loose_answer(scene: Scene, text: str, *, only_free_text: bool = False) -> list[Command]:
    """A value among other words, or free text. What is no answer and no new subject gets the question again."""
    if not (waiting := _waiting(scene)):
        return []
    task, name, arguments = waiting
    parameter = arguments.tool.parameters[name]
    if only_free_text and not (kind_of(parameter) == "text" and len(text) <= (parameter.max_length or len(text))):
        return []
    reading = await _reading(scene, text, arguments, task)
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
    scene.picked = known and scene.named_agent in (None, agent)
    return await requests(scene, [Route(request, agent, tool)]) if scene.picked else []


def _waiting(scene: Scene) -> tuple[Task, str, Arguments] | None:
    for task in scene.current:
        if task.asking and scene.can_serve(task.agent, task.tool):
            return task, task.asking, scene.arguments(task.agent, task.tool, task)
    return None


async def _given(scene: Scene, task: Task, arguments: Arguments, reading: Reading) -> list[Command]:
    scene.note_about([task])
    scene.weigh(arguments, reading)
    reading.unclear |= _taken_for_another(task, arguments, reading)
    first, *more = await arguments.details(reading, asked=task.asking)
    return [Set(task.id, first), *(Start(task.agent, task.tool, task.text, task.details.updated(d)) for d in more)]


def _taken_for_another(task: Task, arguments: Arguments, reading: Reading) -> set[str]:
    """An answer that another free text holds already shows that the earlier words were misread."""
    texts, known = arguments.of_kind("text"), task.details.arguments
    answer = str(reading.values.get(task.asking or "")).casefold() if task.asking in texts else None
    is_new = task.asking not in task.details.doubts  # so that a customer who means both is asked only once
    return {
        n for n in texts if is_new and n not in reading.values and n in known and str(known[n]).casefold() == answer
    }


def _picked(scene: Scene, text: str, choices: list[Choice]) -> Choice | None:
    if len(choices) == 1 and scene.readers.consent.is_yes(text):
        return choices[0]
    said = stems(text)
    named = [choice for choice in choices if said and said <= stems(choice.label)]
    if len(named) == 1:
        return named[0]
    return by_position(Scan(text), choices, scene.words) if len(text.split()) <= FEW_WORDS else None


async def _reading(scene: Scene, text: str, arguments: Arguments, task: Task) -> Reading:
    """Free text that was asked for is what the tagger marks. Else it is the whole message, if that can be a value."""
    name, tool, vocabulary = task.asking or "", arguments.tool, scene.readers.values.vocabulary
    reading, parameter = await arguments.read(text, name), tool.parameters[name]
    if kind_of(parameter) != "text" or (name not in reading.values and arguments.says_no_more(reading)):
        return reading
    route, is_prose = (await scene.routed(text))[0], vocabulary.is_prose(tool, name)
    is_aside = route.agent == HANDOFF or (route.agent == SMALL_TALK and route.confidence > 0.99)
    if route.sure and is_aside and not re.search(r"\d", text):
        return Reading()
    asks_anew = route.sure and route.is_request and scene.words.has("request", text)
    if asks_anew or not (is_prose or _may_be_the_value(scene, text, arguments, task, reading)):
        return reading
    is_a_sentence = len(text.split()) > FEW_WORDS or not vocabulary.is_mostly_strange(tool, text)
    given = whole_answer(text, parameter, scene.words)
    return reading if given is None else Reading({name: given}, is_taken_whole=is_a_sentence and not is_prose)


def _may_be_the_value(scene: Scene, text: str, arguments: Arguments, task: Task, reading: Reading) -> bool:
    """Whether an answer in which nothing was marked can stand as it is."""
    name, tool, vocabulary, has = task.asking or "", arguments.tool, scene.readers.values.vocabulary, scene.words.has
    if name in reading.values:
        return False
    if name not in vocabulary.taught(tool) and not tool.parameters[name].find:
        # It may be prose, in which a day or a number is no other parameter's.
        return not reading.values or any(map(str.islower, _own_words_left(arguments, reading)))
    is_second_try = task.details.doubts.get(name, Doubt()).unusable
    is_short = not reading and len(text.split()) <= 2 and not vocabulary.has_parts(tool, name)
    if not ("?" in text or has("stalling", text) or has("wavering", text)):
        if is_second_try or (is_short and vocabulary.other_words(text, set(), "polite")):
            return True
    return not reading.values and vocabulary.is_mostly_strange(tool, text)


def _own_words_left(arguments: Arguments, reading: Reading) -> list[str]:
    """The customer's, as typed: those that no request for the tool would have."""
    vocabulary = arguments.reader.vocabulary
    usual = vocabulary.own_words(arguments.tool)
    return [word for word in reading.rest.split() if vocabulary.other_words(word, usual, "polite", "connective")]


async def _asked_beside(scene: Scene, text: str, reading: Reading, task: Task) -> list[Route]:
    """The requests in those clauses that gave no value: "the blue one. And is there a fee?"."""
    left = " ".join(reading.rest.split())
    clauses = clauses_of(text, scene.words)
    apart = [clause for clause in clauses[1:] if clause.asks and " ".join(joined([clause]).split()) in left]
    routes = await scene.routed(joined(apart)) if apart else []
    return [route for route in routes if route.sure and route.is_request and route.tool != task.tool]


def _is_explained(scene: Scene, arguments: Arguments, reading: Reading) -> bool:
    """Whether it gives a value that the tool's examples teach, and is no open question."""
    taught = scene.readers.values.vocabulary.taught(arguments.tool)
    asks = scene.words.has("open_question", reading.rest) or scene.words.pattern("question").match(reading.rest)
    return bool(reading.values.keys() & taught) and not (asks and not scene.words.has("polite_request", reading.rest))


async def _is_new_subject(scene: Scene, text: str, arguments: Arguments, reading: Reading) -> bool:
    if arguments.says_no_more(reading, repeating=True) or scene.words.has("describing", text):
        return False
    first, *more = await scene.routed(text)
    if _is_explained(scene, arguments, reading):
        # The router saw the values too, and a name can hold another tool's words.
        is_named = any(
            scene.names(route.tool or "", reading.rest) for route in [first, *more] if route.tool != arguments.name
        )
        return is_named and scene.words.has("request", text)
    if first.mention or more:
        return True
    if first.tool == arguments.name:
        return False
    asks = scene.words.has("request", text)
    if reading.values or arguments.things_in(reading):
        is_asked = scene.words.has("question", text) or any(each.question for each in clauses_of(text, scene.words))
        is_asked = is_asked or (first.sure and (asks or scene.names(first.tool or "", text)))
        return first.is_request and is_asked
    if not first.is_request:
        return first.sure and (asks or first.agent == SMALL_TALK)
    describes = scene.words.has("describing_loosely", text) and not scene.names(first.tool or "", text)
    return asks or (first.sure and not describes)
