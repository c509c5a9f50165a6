"""What some words say of one tool's parameters, in the light of what the conversation has been about."""

import re
from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Any

from supervisor.dialogue.state import Details, Doubt, Source, State, Value
from supervisor.gate.context import CallContext, Outcome
from supervisor.gate.gate import Gate
from supervisor.languages.text import normalised, stems
from supervisor.store.records import now
from supervisor.understanding.list_changes import changed
from supervisor.understanding.values.candidates import Candidate, Listing, is_cut
from supervisor.understanding.values.free_text import fits
from supervisor.understanding.values.kinds import kind_of
from supervisor.understanding.values.lists import Listed
from supervisor.understanding.values.name_words import words_of
from supervisor.understanding.values.reader import ValueReader
from supervisor.understanding.values.reading import Reading
from supervisor.understanding.values.references import Reference
from supervisor.values import digest, plain
from supervisor.workspace.tools import Tool

MAX_AT_ONCE = 5
MOST_AMONG = 50
"""A doubt is stored, and only the first few of these are shown."""


class LookupFailed(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def lookup_key(lister: str, parameter: str, given: dict[str, Any]) -> str:
    return f"{lister} {parameter} {digest(given)}"


def each_of(value: Any) -> list[str]:
    """The things in a parameter's value, which may be a list."""
    return [] if value is None else [str(each) for each in (value if isinstance(value, list) else [value])]


@dataclass
class Arguments:
    gate: Gate
    reader: ValueReader
    context: CallContext
    state: State
    agent: str
    name: str
    known: dict[str, Any]
    halves: dict[str, str] = field(default_factory=dict)

    @property
    def tool(self) -> Tool:
        return self.gate.workspace.tools[self.name]

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, parameter in self.tool.parameters.items() if kind_of(parameter) == kind]

    def denial(self) -> Outcome | None:
        return self.gate.denial(self.context, self.gate.workspace.agents[self.agent], self.tool)

    async def read(self, text: str, asked: str | None = None) -> Reading:
        """Raises `LookupFailed`."""
        known = self.halves | self.known
        reading = await self.reader.read(self.tool, text, self.context, self.candidates, self.state.shown, known, asked)
        if narrowing := self._narrowing(reading):  # "the lid of AB-12": the first says which list the second is in
            within = replace(self, known=self.known | narrowing).candidates
            reading = await self.reader.read(self.tool, text, self.context, within, self.state.shown, known, asked)
        for name in self.of_kind("reference"):
            so_far = each_of(self.known.get(name)) if name == asked and name not in reading.references else []
            if so_far and (match := self.reader.words.pattern("enough").search(reading.rest)):
                reading.references[name], reading.rest = Reference(so_far), reading.rest.replace(match[0], " ")
            elif name not in reading.references and (
                match := self.reader.words.pattern("the_other").search(reading.rest)
            ):
                reading.references[name], reading.rest = self._the_other(name), reading.rest.replace(match[0], " ")
        return reading

    def says_no_more(self, reading: Reading, *, repeating: bool = False) -> bool:
        """Whether the message gives values and nothing else, but for the request's own words where `repeating`."""
        named = stems(" ".join(self.tool.parameters).replace("_", " "))
        known = self.reader.vocabulary.own_words(self.tool) if repeating else named
        other = self.reader.vocabulary.other_words(
            reading.rest, known, "correction", "follow_up", "polite", "connective"
        )
        return bool(reading) and not other and not any(map(str.isdigit, reading.rest))

    def things_in(self, reading: Reading) -> set[str]:
        return {value for reference in reading.references.values() for value in reference.values}

    async def details(self, reading: Reading, *, request: str = "", asked: str | None = None) -> list[Details]:
        """One for each thing that it names. For a new `request`, what it leaves out is taken from the conversation."""
        parameters = self.tool.parameters
        self.context.masker.learn(self.tool, reading.values)
        usable = {name: v for name, v in reading.values.items() if v is None or fits(parameters[name], v)}
        given = plain(usable) | (dict.fromkeys(self.of_kind("message"), request) if request else {})
        values = {name: Value(value=value) for name, value in given.items()}
        # Both are quoted in the reply, and a secret that was not understood is not known to the masker.
        is_secret, masked = self.tool.is_sensitive, self.context.masker.message
        left_out = [masked(wish, may_be_sensitive=is_secret) for wish in reading.left_out]
        offers = {name: doubt for name, doubt in reading.doubts.items() if not (is_secret and doubt.among)}
        doubts = {
            name: offers.get(name) or Doubt(unusable=name in reading.values or name == asked)
            for name in {*reading.unclear, *reading.values} - usable.keys()
        }
        self.known = self.known | given
        each: list[dict[str, Value]] = [{}]
        for name in self.of_kind("reference"):
            source: Source = "said"
            if (reference := reading.references.get(name)) is None:
                if name in self.known or not request:
                    continue
                reference, source = await self._implied(name, reading, request)
            if parameters[name].many:
                listed, doubt = self._list(name, reference, is_answer=name == asked)
                if listed:
                    self.known[name], values[name] = listed, Value(value=listed, source=source)
                doubts |= {name: doubt} if doubt else {}
                continue
            several_amounts = len(reference.values) > 1 and (reading.currency or len(each) > 1)
            if not 0 < len(reference.values) <= MAX_AT_ONCE or several_amounts:
                if reference:
                    doubts[name] = Doubt(
                        among=(reference.among or reference.values)[:MOST_AMONG], unknown=reference.unknown
                    )
            elif not all(fits(parameters[name], value) for value in reference.values):
                doubts[name] = Doubt(unknown=reference.values[0])
            else:
                self.known[name], values[name] = reference.values[0], Value(value=reference.values[0], source=source)
                each = [{name: Value(value=value)} for value in reference.values] if reference.values[1:] else each
        return [
            Details(values=values | one, doubts=doubts, currency=reading.currency, left_out=left_out) for one in each
        ]

    async def candidates(self, name: str) -> list[Candidate]:
        gate, context = self.gate, self.context
        if not (source := self.tool.parameters[name].listed_by):
            return []
        lister = gate.workspace.tools[source]
        given = {n: v for n, v in self.known.items() if n in lister.parameters and n != name and v is not None}
        if any(parameter.needed and n not in given for n, parameter in lister.parameters.items()):
            return []
        if (key := lookup_key(source, name, given)) not in context.lookups:
            agent = gate.workspace.agents[self.agent]
            rows_key = lookup_key(source, "", given)
            outcome = context.lookups.get(rows_key) or await gate.call(context, agent, source, given, listing=True)
            context.lookups[rows_key] = outcome
            if outcome.kind not in ("ok", "empty"):
                raise LookupFailed(outcome)
            result, scope = (
                outcome.listing or outcome.result,
                gate.runners.scope(context.caller, context.language, now()),
            )
            context.lookups[key] = Listing(lister, name, scope, self.reader.words, result.cut).candidates(result.rows)
        found: list[Candidate] = context.lookups[key]
        return found

    def names_something_else(self, rest: str, usual: Set[str] = frozenset()) -> bool:
        """ "Where is the toaster?" is not about what was last spoken of, though "what is the status?" is."""
        familiar = self.reader.vocabulary.familiar_words
        familiar = familiar | usual if usual else familiar
        phrases = self.reader.words.pattern("noun_phrase").finditer(rest)
        return any(
            self.reader.vocabulary.other_words(phrase[0], familiar, "polite", "correction") for phrase in phrases
        )

    def _narrowing(self, reading: Reading) -> dict[str, Any]:
        """The new values that another parameter's candidates depend on."""
        listers = [
            self.gate.workspace.tools[each.listed_by] for each in self.tool.parameters.values() if each.listed_by
        ]
        given = {name: each.values[0] for name, each in reading.references.items() if len(each.values) == 1}
        return {
            name: value
            for name, value in (plain(reading.values) | given).items()
            if str(self.known.get(name)) != str(value) and any(name in lister.parameters for lister in listers)
        }

    def _list(self, name: str, reference: Reference, *, is_answer: bool) -> tuple[list[str], Doubt | None]:
        if not reference:
            return [], None
        is_unclear = bool(reference.among or reference.unknown)
        said = reference.listed or Listed(reference.values, [], None, reference.unknown, reference.among, is_unclear)
        before = [] if reference.ruled_out else each_of(self.known.get(name))
        if is_answer and not before and said.unwanted and not said.wanted:  # "not the second", of those offered
            asking = (task for task in self.state.tasks if (task.tool, task.asking) == (self.name, name))
            offered = next((task.details.doubts.get(name, Doubt()).among for task in asking), [])
            before = offered if len(offered) == 2 else []
        listed, doubt = changed(before, said, is_answer=is_answer)
        if listed and not fits(self.tool.parameters[name], listed):
            return [], Doubt(unusable=True)
        return listed, doubt and doubt.model_copy(update={"among": doubt.among[:MOST_AMONG]})

    def _the_other(self, name: str) -> Reference:
        """Of those that were spoken of, or else of the list that was shown."""
        taken = set(each_of(self.known[name])) if name in self.known else set(self.state.focus.get(name, []))
        for pool in (self.state.mentioned.get(name, []), [str(c.value) for c in self.state.shown.get(name, [])]):
            if others := [value for value in pool if value not in taken]:
                return Reference(others) if len(others) == 1 else Reference(among=others)
        return Reference(ruled_out=True)

    async def _implied(self, name: str, reading: Reading, request: str) -> tuple[Reference, Source]:
        """What "it" means: the thing named elsewhere in the message, the one just discussed, or the only one."""
        words, message = self.reader.words, self.context.words
        pointing, focus = words.has("pronoun", reading.rest), self.state.focus.get(name, [])
        if re.search(r"\d\W*$", reading.rest):  # a number that may be an id, though it is no candidate's
            return Reference(), "said"
        if words.has("another", reading.rest) or not (pointing or self.tool.parameters[name].needed):
            return Reference(), "said"
        is_many = self.tool.parameters[name].many
        is_another = not pointing and self.names_something_else(reading.rest)
        said = words_of(reading.rest, (), self.reader.vocabulary.own_words(self.tool), words)
        has_a_name = not pointing and any(word.is_capital and word.kind == "strange" for word in said)
        if not is_another:
            if request != message and request[:20] in normalised(message):
                elsewhere = (await self.read(message)).references.get(name)
                if (
                    elsewhere
                    and (elsewhere.listed or len(elsewhere.values) == 1)
                    and (pointing or not words.has("additive", message))
                ):
                    return elsewhere, "said"
                if elsewhere and elsewhere.unknown and pointing:
                    return elsewhere, "said"
            proposed = [task.details.arguments for task in self.state.tasks if task.tool == self.name and task.action]
            own = [each for values in proposed for each in each_of(values.get(name))]
            if pointing and own and len(focus) == 1 and focus[0] not in own and not words.has("additive", message):
                return Reference(among=[*own, *focus]), "said"  # the open proposal's, or the side question's
            if len(focus) == 1 and has_a_name:
                return Reference(among=focus), "said"
            if len(focus) == 1 or (focus and (is_many or len(focus) == 2) and words.has("both", reading.rest)):
                return Reference(focus), "said" if pointing else "implied"
        candidates = await self.candidates(name)
        only = [str(candidates[0].value)] if len(candidates) == 1 and not is_cut(candidates) else []
        return Reference(among=only) if is_another or has_a_name else Reference(only), "said"
