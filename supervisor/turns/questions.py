"""The question for a value that a task lacks, and the choices that go with it."""

from supervisor.dialogue import wording
from supervisor.dialogue.state import Choice, Doubt, Task
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.store.records import now
from supervisor.templates import render
from supervisor.understanding.arguments import Arguments, LookupFailed
from supervisor.understanding.values.meanings import label_of
from supervisor.understanding.values.references import noun_of

MAX_CHOICES = 8


async def choices_for(arguments: Arguments, task: Task) -> list[Choice]:
    """Raises `LookupFailed` where there is no use in asking: the tool is barred, or there is nothing to choose from."""
    if denial := arguments.denial():
        raise LookupFailed(denial)
    name, context = task.asking or "", arguments.context
    parameter = arguments.tool.parameters[name]
    candidates = await arguments.candidates(name)
    if not candidates and (empty := next((c.outcome for c in context.calls if c.tool == parameter.listed_by), None)):
        raise LookupFailed(empty)
    among = task.details.doubts.get(name, Doubt()).among
    fitting = [candidate for candidate in candidates if str(candidate.value) in among] or candidates
    return [candidate.choice() for candidate in fitting] or [
        Choice(label=label_of(value, phrases, context.language, arguments.reader.words), value=value)
        for value, phrases in (parameter.enum or {}).items()
    ]


def value_question(gate: Gate, words: Words, context: CallContext, task: Task, *, is_new: bool) -> str:
    name, language = task.asking or "", context.language
    parameter, say = gate.workspace.tools[task.tool].parameters[name], gate.phrases.speaker(language)
    if parameter.ask:
        question = render(parameter.ask, gate.runners.scope(context.caller, language, now(), task.details.arguments))
    elif task.choices:
        question = say("ask_choice", name=noun_of(name))
    else:
        hint = parameter.description.rstrip(".") if words.language_of(parameter.description, None) == language else ""
        question = say(
            "ask_yes_or_no" if parameter.type == "boolean" else "ask", name=name.replace("_", " "), hint=hint
        )
    doubt = task.details.doubts.get(name) if is_new else None
    return wording.value_question(say, question, doubt, task.choices, more=task.has_more_choices)
