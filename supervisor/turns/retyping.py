"""A correction of the one free text in the request just served: typed again, or only the part that was wrong."""

import re

from supervisor.specialists.direct import Direct
from supervisor.turns.state import TurnState
from supervisor.understanding.values.reader import Reading, kind_of

NUMBER = re.compile(r"\d+(?:-\d+)*[A-Za-z호동층]?")
FRAGMENT_WORDS = 6
FRAGMENT_SHARE = 0.6
"""Of the earlier text's words. With fewer, the rest was probably left out and not meant to go."""


async def mended_text(turn: TurnState, direct: Direct, reading: Reading, *, correcting: bool) -> Reading:
    """Empty where the message is no such correction. Where only a part is given, the whole is asked for again."""
    names = [name for name, parameter in direct.tool.parameters.items() if kind_of(parameter) == "text"]
    served = turn.expecting.served
    if len(names) != 1 or not served or not (before := str(served.arguments.get(name := names[0]) or "")):
        return Reading()
    if any(reference.values for reference in reading.references.values()):
        return Reading()
    if turn.expecting.proposed and (swapped := _swapped(turn, before)):
        return Reading(values={name: swapped})
    plain = direct.says_no_more(reading, repeating=correcting)
    value = reading.values.get(name) if plain else correcting and _typed_again(turn, direct, name, before)
    if not direct.tool.parameters[name].find:  # prose has no parts to lose
        return Reading(values={name: value}) if value and not plain else Reading()
    if value and not (_alike(value, before) and len(value.split()) < FRAGMENT_SHARE * len(before.split())):
        return reading if plain else Reading(values={name: value})
    return Reading(unclear={name}) if value or await _is_fragment(turn, direct.tool.name) else Reading()


def _swapped(turn: TurnState, before: str) -> str | None:
    """ "21, not 12", where 12 stands once in the earlier text."""
    text, has = turn.text, turn.words.has
    if len(numbers := list(NUMBER.finditer(text))) != 2:
        return None
    wrong = [n for n in numbers if has("excluded_before", text[: n.start()]) or has("excluded_after", text[n.end() :])]
    if len(wrong) != 1 or NUMBER.findall(before).count(wrong[0][0]) != 1:
        return None
    right = next(number[0] for number in numbers if number is not wrong[0])
    fixed = NUMBER.sub(lambda number: right if number[0] == wrong[0][0] else number[0], before)
    return fixed if len(text.split()) <= FRAGMENT_WORDS + 2 else None


def _typed_again(turn: TurnState, direct: Direct, name: str, before: str) -> str | None:
    opening = rf"^(?:\W*(?:{turn.words.source('correction')}|{turn.words.source('no')}))+\W*"
    rest = re.sub(opening, "", turn.text, flags=re.IGNORECASE)
    if rest == turn.text or turn.words.has("request", rest):
        return None
    value: str | None = turn.crew.reader.answer(direct.tool.parameters[name], rest)
    return value if value and (_alike(value, before) or rest[:1].isdigit()) else None


async def _is_fragment(turn: TurnState, tool: str) -> bool:
    """ "The zip is 78702": a few words with a number, which ask for nothing else."""
    text = turn.text
    if not turn.expecting.proposed or len(text.split()) > FRAGMENT_WORDS or not NUMBER.search(text):
        return False
    first = (await turn.routed())[0]
    commands = first.tool and first.tool != tool and turn.crew.router.mentions.names(first.tool, text)
    return not (commands or any(turn.words.has(concept, text) for concept in ("question", "stalling", "thanks")))


def _alike(first: str, second: str) -> bool:
    return not set(re.findall(r"\w{3,}", first.lower())).isdisjoint(re.findall(r"\w{3,}", second.lower()))
