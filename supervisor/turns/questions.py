"""The question for a value that a task lacks, and the choices that go with it."""

from collections import Counter

from supervisor.dialogue import wording
from supervisor.dialogue.state import Choice, Doubt, Task
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.languages.text import stands_alone
from supervisor.store.records import now
from supervisor.templates import render
from supervisor.understanding.arguments import Arguments, LookupFailed, each_of
from supervisor.understanding.values.candidates import SHORT_MENU, Candidate, is_cut
from supervisor.understanding.values.identifiers import is_code
from supervisor.understanding.values.kinds import kind_of
from supervisor.understanding.values.references import noun_of
from supervisor.workspace.parameters import Parameter

MAX_CHOICES = 30
"""Of an enum. A menu of candidates is shorter, since those can be named."""
FORMS = {"date": "one_day", "time": "one_time", "datetime": "one_time"}
"""Replies that say how to give a value, after one could not be read."""


async def choices_for(arguments: Arguments, task: Task) -> list[Choice]:
    """Raises `LookupFailed` where there is no use in asking: the tool is barred, or there is nothing to choose from."""
    if denial := arguments.denial():
        raise LookupFailed(denial)
    name, context = task.asking or "", arguments.context
    parameter = arguments.tool.parameters[name]
    candidates = await arguments.candidates(name)
    if not candidates and (empty := next((c.outcome for c in context.calls if c.tool == parameter.listed_by), None)):
        raise LookupFailed(empty)
    among = set(task.details.doubts.get(name, Doubt()).among)
    fitting = [candidate for candidate in candidates if str(candidate.value) in among]
    if not fitting:
        so_far = set(each_of(task.details.arguments.get(name)))
        fitting = [candidate for candidate in candidates if str(candidate.value) not in so_far]
    if kind_of(parameter) == "text":
        return [Choice(label=text, value=text) for text in task.details.doubts.get(name, Doubt()).among]
    if parameter.enum and not candidates:
        return _enum_choices(parameter.enum, context.language, arguments.reader.words)
    return [candidate.choice() for candidate in fitting[:SHORT_MENU]]


def value_question(gate: Gate, words: Words, context: CallContext, task: Task, *, is_new: bool) -> str:
    name, language = task.asking or "", context.language
    parameter, say = gate.workspace.tools[task.tool].parameters[name], gate.phrases.speaker(language)
    doubt, candidates = task.details.doubts.get(name, Doubt()), _looked_up(context, parameter, name)
    so_far = each_of(task.details.arguments.get(name)) if parameter.many and parameter.listed_by else []
    lines = [_so_far(say, so_far, candidates)] if so_far else []
    lines += [say("list_is_cut")] if is_cut(candidates) else []
    is_offer = len(doubt.among) == 1 and [str(choice.value) for choice in task.choices] == doubt.among
    if is_offer and kind_of(parameter) != "text":
        question = say("do_you_mean", label=task.choices[0].label)
    elif so_far and not doubt.among:
        question = say("change_the_list")
    elif doubt.half:
        question = say("ask_day" if ":" in doubt.half else "ask_time")
    elif parameter.ask:
        question = render(parameter.ask, gate.runners.scope(context.caller, language, now(), task.details.arguments))
    elif task.choices and not is_offer:
        question = say("ask_choice", name=noun_of(name))
    else:
        hint = parameter.description.rstrip(".") if words.language_of(parameter.description, None) == language else ""
        question = say(
            "ask_yes_or_no" if parameter.type == "boolean" else "ask", name=name.replace("_", " "), hint=hint
        )
    if parameter.many and doubt.unknown and doubt.among[1:] and is_new:  # it may be two, and not none
        question, doubt = f"{say('unclear_things', value=doubt.unknown)} {question}", Doubt(among=doubt.among)
    if is_offer and kind_of(parameter) == "text":  # the words alone would not show what they are taken for
        question = f"{question} {say('do_you_mean', label=task.choices[0].label)}"
    if doubt.unusable and is_new and (form := FORMS.get(parameter.type)):
        question = f"{question} {say(form)}"
    menu = [] if is_offer else task.choices
    lines.append(wording.value_question(say, question, doubt if is_new else None, menu, more=False))
    left = len(doubt.among) or len(candidates) - len(so_far)
    if task.has_more_choices or (menu and left > len(menu)):
        lines.append(say("more_to_choose"))
    elif parameter.listed_by and len(menu) == SHORT_MENU and not candidates:  # asked again, with no new lookup
        lines.append(say("more_choices"))
    if parameter.many and menu[1:] and not so_far:
        lines.append(say("name_several"))
    return "\n".join(lines)


def _looked_up(context: CallContext, parameter: Parameter, name: str) -> list[Candidate]:
    """The candidates that this turn has seen, if any."""
    found = [each for key, each in context.lookups.items() if key.split()[:-1] == [parameter.listed_by, name]]
    return found[-1] if found else []


def _so_far(say: wording.Phrase, values: list[str], candidates: list[Candidate]) -> str:
    known = {str(candidate.value): candidate for candidate in candidates}
    labels = [known[value].choice().label if value in known else value for value in values[:SHORT_MENU]]
    return say("list_so_far", things=", ".join(labels), more=len(values) - len(labels))


def _enum_choices(meanings: dict[str, list[str]], language: str, words: Words) -> list[Choice]:
    labels = {value: _label(value, phrases, language, words) for value, phrases in meanings.items()}
    uses = Counter(labels.values())
    return [Choice(label=label if uses[label] == 1 else value, value=value) for value, label in labels.items()]


def _label(value: str, phrases: list[str], language: str, words: Words) -> str:
    """A phrase may be only a word that hints at the value, so it stands in only for a code or a foreign name."""
    name = value.replace("_", " ")
    theirs = [phrase for phrase in phrases if words.language_of(phrase, None) == language]
    if not theirs or not any(map(str.isalpha, name)) or is_code(value):
        return next(iter(theirs), name)
    # One word says little of its language: in the same script, a name is taken to be in the workspace's first.
    is_first = language == words.languages[0] and stands_alone(name) == stands_alone(theirs[0])
    return name if is_first or words.language_of(name, None) == language else theirs[0]
