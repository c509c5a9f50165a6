"""The direct path: arguments from the tool's schema, the reply from its template, and no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from supervisor.dialogue.state import Choice, Question, Request
from supervisor.gate.context import CallContext, Outcome
from supervisor.gate.gate import Gate
from supervisor.languages.text import normalised, stems
from supervisor.specialists.parts import Part, part_of
from supervisor.store.records import now
from supervisor.templates import render
from supervisor.understanding.values.candidates import Candidate, candidates_in
from supervisor.understanding.values.free_text import fits
from supervisor.understanding.values.meanings import label_of
from supervisor.understanding.values.reader import Reader, Reading, kind_of
from supervisor.understanding.values.references import Reference, noun_of
from supervisor.values import plain
from supervisor.workspace.tools import Tool

MAX_CHOICES = 8
MAX_AT_ONCE = 5


@dataclass
class Memory:
    """What the conversation has been about, by parameter name."""

    focus: dict[str, Any] = field(default_factory=dict)
    shown: dict[str, Sequence[Choice]] = field(default_factory=dict)


class LookupFailed(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Direct:
    """Serves one request for one tool."""

    def __init__(self, gate: Gate, reader: Reader, context: CallContext, memory: Memory, request: Request) -> None:
        self._gate, self._reader, self._context, self._memory = gate, reader, context, memory
        self._request, self._agent = (
            request.model_copy(update={"arguments": dict(request.arguments)}),
            gate.workspace.agents[request.agent],
        )
        self.tool: Tool = gate.workspace.tools[request.tool or ""]

    async def read(self, text: str, asked: str | None = None) -> Reading:
        """Raises `LookupFailed`."""
        return await self._reader.read(
            self.tool, text, self._candidates, self._memory.shown, self._request.arguments, asked
        )

    def chosen(self, name: str, choice: Choice) -> Reading:
        if kind_of(self.tool.parameters[name]) == "reference":
            return Reading(references={name: Reference([str(choice.value)])})
        return Reading(values={name: choice.value})

    def says_no_more(self, reading: Reading, *, repeating: bool = False) -> bool:
        """Whether the message gives values and nothing else, but for the request's own words where `repeating`."""
        named = stems(" ".join(self.tool.parameters).replace("_", " "))
        known = self._reader.own_words(self.tool) if repeating else named
        other = self._reader.other_words(reading.rest, known, "correction", "follow_up", "polite")
        return bool(reading) and not other and not any(map(str.isdigit, reading.rest))

    async def serve(self, reading: Reading | None = None) -> list[Part]:
        """Goes on from a reading of the latest message, or else reads the request itself."""
        if denial := self._gate.denial(self._context, self._agent, self.tool):
            return [part_of(denial)]
        try:
            return await self._serve(await self.read(self._request.text) if reading is None else reading)
        except LookupFailed as failure:
            return [part_of(failure.outcome)]

    async def _serve(self, reading: Reading) -> list[Part]:
        request, parameters = self._request, self.tool.parameters
        self._context.masker.learn(self.tool, reading.values)
        usable = {
            name: value for name, value in reading.values.items() if value is None or fits(parameters[name], value)
        }
        request.arguments |= plain(usable) | {n: request.text for n, p in parameters.items() if p.from_message}
        request.currency = reading.currency or (None if usable else request.currency)
        request.unclear = sorted({*request.unclear, *reading.unclear, *reading.values} - usable.keys())
        each: list[dict[str, Any]] = [{}]
        for name, parameter in parameters.items():
            if kind_of(parameter) == "reference" and (name in reading.references or name not in request.arguments):
                reference = reading.references.get(name) or await self._implied(name, reading)
                several_amounts = len(reference.values) > 1 and (request.currency or len(each) > 1)
                if not 0 < len(reference.values) <= MAX_AT_ONCE or several_amounts:
                    if reference or parameter.needed:
                        return [await self._ask_which(name, reference)]
                elif not all(fits(parameter, value) for value in reference.values):
                    return [await self._ask_which(name, Reference(unknown=reference.values[0]))]
                else:
                    request.arguments[name] = reference.values[0]
                    each = [{name: value} for value in reference.values] if len(reference.values) > 1 else each
        for name, parameter in parameters.items():
            if name in request.unclear or (parameter.needed and request.arguments.get(name) is None):
                unusable = name in reading.values or (name in reading.unclear and name in self._request.asked)
                return [self.ask(name, self._gate.phrases.say(self._context.language, "ask_again") if unusable else "")]
        return [await self._call(request.model_copy(update={"arguments": request.arguments | one})) for one in each]

    async def _call(self, request: Request) -> Part:
        self._context.opening, self._context.currency = request.text, request.currency
        outcome = await self._gate.call(self._context, self._agent, self.tool.name, request.arguments)
        return part_of(outcome, request, search=bool(self.tool.search))

    async def _implied(self, name: str, reading: Reading) -> Reference:
        """What "it" means: the thing named elsewhere in the message, the one just discussed, or the only one."""
        words, message = self._reader.words, self._context.words
        pointing = words.has("pronoun", reading.rest)
        if re.search(r"\d\W*$", reading.rest):  # a number that may be an id, though it is no candidate's
            return Reference()
        if words.has("another", reading.rest) or not (pointing or self.tool.parameters[name].needed):
            return Reference()
        names_more = self._reader.other_words(reading.rest, self._reader.own_words(self.tool), "polite", "correction")
        if pointing or not names_more:
            if self._request.text != message and self._request.text[:20] in normalised(message):
                elsewhere = (await self.read(message)).references.get(name)
                if elsewhere and len(elsewhere.values) == 1 and (pointing or not words.has("additive", message)):
                    return elsewhere
            if name in self._memory.focus:
                return Reference([str(self._memory.focus[name])])
        candidates = await self._candidates(name)
        in_part = any(c.outcome.result.cut for c in self._context.calls if c.tool == self.tool.parameters[name].source)
        return Reference([str(candidates[0].value)] if len(candidates) == 1 and not in_part else [])

    async def _candidates(self, name: str) -> list[Candidate]:
        gate, context = self._gate, self._context
        if not (source := self.tool.parameters[name].listed_by):
            return []
        lister = gate.workspace.tools[source]
        given = {
            n: v for n, v in self._request.arguments.items() if n in lister.parameters and n != name and v is not None
        }
        if any(parameter.needed and n not in given for n, parameter in lister.parameters.items()):
            return []
        earlier = (call.outcome for call in context.calls if (call.tool, call.arguments) == (source, given))
        outcome = next(earlier, None) or await gate.call(context, self._agent, source, given)
        if outcome.kind not in ("ok", "empty"):
            raise LookupFailed(outcome)
        return candidates_in(
            outcome.result.rows, lister, name, gate.runners.scope(context.caller, context.language, now())
        )

    async def _ask_which(self, name: str, reference: Reference) -> Part:
        self._request.arguments.pop(name, None)
        candidates, language = await self._candidates(name), self._context.language
        source = self.tool.parameters[name].listed_by
        if not candidates and (empty := next((c.outcome for c in self._context.calls if c.tool == source), None)):
            return part_of(empty)
        among = reference.among or reference.values
        fitting = [candidate for candidate in candidates if str(candidate.value) in among] or candidates
        opening = (
            self._gate.phrases.say(language, "unknown_value", value=reference.unknown) if reference.unknown else ""
        )
        return self.ask(name, opening, [candidate.choice() for candidate in fitting])

    def ask(self, name: str, opening: str = "", choices: Sequence[Choice] = ()) -> Part:
        """The question for one parameter. An `opening` says what was wrong with the last try."""
        gate, context, parameter = self._gate, self._context, self.tool.parameters[name]
        self._request.asked = sorted({*self._request.asked, name})
        language, say = context.language, gate.phrases.say
        choices = choices or [
            Choice(label=label_of(value, phrases, language, self._reader.words), value=value)
            for value, phrases in (parameter.enum or {}).items()
        ]
        if parameter.ask:
            question = render(
                parameter.ask, gate.runners.scope(context.caller, language, now(), self._request.arguments)
            )
        elif choices:
            question = say(language, "ask_choice", name=noun_of(name))
        else:
            hint = (
                parameter.description.rstrip(".")
                if self._reader.words.language_of(parameter.description, None) == language
                else ""
            )
            stock = "ask_yes_or_no" if parameter.type == "boolean" else "ask"
            question = say(language, stock, name=name.replace("_", " "), hint=hint)
        shown = list(choices[:MAX_CHOICES])
        lines = [
            f"{opening} {question}".strip(),
            *numbered(shown),
            *([say(language, "more_choices")] if choices[MAX_CHOICES:] else []),
        ]
        return Part(
            "needs_input",
            "\n".join(lines),
            question=Question(request=self._request, parameter=name, choices=shown),
            missed=bool(opening),
        )


def numbered(choices: Sequence[Choice]) -> list[str]:
    return [f"{number}. {choice.label}" for number, choice in enumerate(choices, 1)]
