"""An answer to the question that the last reply asked. A new subject leaves the question behind."""

import re

from supervisor.dialogue.state import Choice, Question, Request
from supervisor.languages.text import stems
from supervisor.specialists.direct import Direct
from supervisor.turns.serving import serve_request, serve_routes
from supervisor.turns.state import TurnState
from supervisor.understanding.routing.router import Route
from supervisor.understanding.values.candidates import by_position
from supervisor.understanding.values.free_text import answered_text
from supervisor.understanding.values.reader import Reading, kind_of
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.patterns import LimitedPattern

SHORT_WORDS = 14


async def answers_question(turn: TurnState) -> bool:
    question = turn.expecting.question
    if not question or not turn.can_serve(question.request):
        return False
    answered = (
        _gives_argument(turn, question, question.parameter) if question.parameter else _picks_tool(turn, question)
    )
    if not await answered:
        return False
    for request in filter(turn.can_serve, turn.expecting.queued):
        await serve_request(turn, request)
    return True


async def stays_with_agent(turn: TurnState) -> bool:
    """A short answer goes to the model or remote agent that spoke last."""
    agent = turn.expecting.talking_to
    if turn.named_agent or agent not in turn.workspace.agents or len(turn.text.split()) > SHORT_WORDS:
        return False
    first, *more = await turn.routed()
    asks_anew = turn.words.has("request", turn.text) or first.agent == HANDOFF or not turn.expecting.it_asked
    goes_on = first.agent == OUT_OF_SCOPE and turn.words.pattern("follow_up").match(turn.text)
    if more or (first.sure and asks_anew and not goes_on):
        return False
    await serve_routes(turn, [Route(turn.text, agent, sure_of_tool=False)])
    return True


async def _picks_tool(turn: TurnState, question: Question) -> bool:
    text = question.request.text
    choice = _picked(turn, question.choices)
    if not choice and not re.search(r"\d", turn.text):  # said again in other words, which add to the first
        first, *more = await turn.routed()
        if not more and not first.mention and (first.sure or len(turn.text.split()) <= 4):
            choice = next((option for option in question.choices if option.value == [first.agent, first.tool]), None)
            text = turn.text if first.tool and turn.workspace.tools[first.tool].search else f"{text}\n{turn.text}"
    if not choice or not turn.can_serve(Request(agent=choice.value[0], tool=choice.value[1], text=text)):
        return False
    await serve_routes(turn, [Route(text, choice.value[0], choice.value[1])])
    return True


def _picked(turn: TurnState, choices: list[Choice]) -> Choice | None:
    if len(choices) == 1 and turn.crew.consent.is_yes(turn.text):
        return choices[0]
    said = stems(turn.text)
    named = [choice for choice in choices if said and said <= stems(choice.label)]
    if len(named) == 1:
        return named[0]
    return by_position(Scan(turn.text), choices, turn.words) if len(turn.text.split()) <= 4 else None


async def _gives_argument(turn: TurnState, question: Question, name: str) -> bool:
    request, direct = question.request, turn.direct(question.request)
    if name not in direct.tool.parameters:
        return False
    turn.memory.shown[name] = question.choices
    chosen = next((choice for choice in question.choices if choice.label == turn.text.strip()), None)
    if len(question.choices) == 1 and turn.crew.consent.is_yes(turn.text):
        chosen = question.choices[0]
    reading = direct.chosen(name, chosen) if chosen else await _reading(turn, direct, name)
    stalling = not reading and turn.words.has("stalling", turn.text) and len(turn.text.split()) <= 8
    if not (chosen or stalling) and await _is_new_subject(turn, direct, reading):
        return False
    turn.note_route(Route(turn.text, request.agent, request.tool))
    opening = "" if stalling else turn.say("ask_again")
    turn.parts += await direct.serve(reading) if reading else [direct.ask(name, opening, question.choices)]
    return True


async def _reading(turn: TurnState, direct: Direct, name: str) -> Reading:
    """Free text that was asked for is the whole message, unless that is plainly something else."""
    reading, parameter = await direct.read(turn.text, name), direct.tool.parameters[name]
    if kind_of(parameter) == "boolean":
        given = turn.crew.reader.answer(parameter, turn.text)
        return reading if given is None else Reading(values={name: given})
    if kind_of(parameter) != "text" or turn.crew.consent.is_yes(turn.text):
        return reading
    if name not in reading.values and direct.says_no_more(reading):
        return reading
    given = turn.crew.reader.answer(parameter, turn.text)
    if given and _has_its_shape(given, parameter) and turn.text.startswith(given):  # whatever is asked after it
        return Reading(values={name: given})
    first = (await turn.routed())[0]
    asks, numberless = turn.words.has("request", answered_text(turn.text, turn.words)), not re.search(r"\d", turn.text)
    if (asks and (name in reading.values or first.sure)) or (first.sure and numberless and first.agent == HANDOFF):
        return reading
    if first.agent == SMALL_TALK and first.confidence > 0.99 and numberless:
        return Reading()
    return reading if given is None else Reading(values={name: given})


def _has_its_shape(value: str, parameter: Parameter) -> bool:
    return any(value[0].isdigit() or LimitedPattern(source).fits(value) for source in parameter.find)


async def _is_new_subject(turn: TurnState, direct: Direct, reading: Reading) -> bool:
    if direct.says_no_more(reading, repeating=True) or turn.words.has("describing", turn.text):
        return False
    first, *more = await turn.routed()
    if first.mention or more:
        return True
    if first.tool == direct.tool.name:
        return False
    asks = turn.words.has("request", turn.text)
    if reading:
        commands = bool(first.tool and turn.crew.router.mentions.names(first.tool, turn.text))
        return first.is_request and first.sure and (asks or commands)
    return (first.is_request and (first.sure or asks)) or (first.agent == OUT_OF_SCOPE and first.sure and asks)
