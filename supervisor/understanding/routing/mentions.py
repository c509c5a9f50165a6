"""Tells asking for an action from merely mentioning it: "don't do it", "what if I did", "I already did"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from supervisor.languages import Words, reading_in
from supervisor.languages.folder import BASE
from supervisor.languages.text import WORD, normalised, stands_alone
from supervisor.templates import ANY_LANGUAGE
from supervisor.understanding.routing.examples import FEW_EXAMPLES
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.workspace import Workspace
from supervisor.workspace.tools import Tool

KINDS = ("negated", "hypothetical", "past")
UNDONE = "undone"
DECLINING = (UNDONE, "negated")
COMMANDS = ("command_to_make", "command_to_end", "command_to_move")
CLAIMED = "claimed"
PLACEHOLDER = "zzverb"
MOSTLY_REQUESTS = 0.12
"""A word is no name for the action if the tool's own examples negate it more often: "it never arrived"."""


class Mentions:
    def __init__(self, workspace: Workspace, words: Words) -> None:
        # The action's words are swapped for one placeholder, so the patterns compile once for all tools.
        verb = f"{PLACEHOLDER}(?:[a-z]{{0,12}}(?![a-z]))"
        kinds = (*KINDS, UNDONE, CLAIMED)
        self._patterns = {kind: words.compiled(words.source(kind).replace("VERB", verb)) for kind in kinds}
        self._workspace, self._words = workspace, words
        forms = [folder.data("words").get("verbs") or {} for folder in words.folders]
        self._marked_endings = [ending for each in forms for ending in each.get("marked_endings", ())]
        """Those that the patterns may look for behind VERB."""
        self._undoing = {prefix: word for each in forms for prefix, word in each.get("undoing", {}).items()}
        self._verbs: dict[str, set[str]] = {}
        self._undoable_deeds: dict[str, set[str]] = {}
        self._commands: dict[str, set[str]] = {}
        self._usage = {
            name: Counter(s for text in tool.examples for s in self._words.stems(text))
            for name, tool in workspace.tools.items()
        }
        self._all_usage = sum(self._usage.values(), Counter())
        self._often = max(2, 0.015 * sum(len(tool.examples) for tool in workspace.tools.values()))
        self._nouns = self._words.stems(" ".join(name for _, name in workspace.listed_parameters).replace("_", " "))
        self._openers = cache(self._openers_of)

    def kind(self, tool: str, text: str) -> str | None:
        """How the text mentions the action without asking for it, if it does."""
        plain = normalised(text).lower()
        undone = any(self._kind({deed}, text, [UNDONE]) for deed in self._undoable(tool) if deed in plain)
        return UNDONE if undone else self._kind(self.verbs(tool), text)

    def names(self, tool: str, text: str) -> bool:
        return not self.verbs(tool).isdisjoint(self._word_starts(normalised(text).lower()))

    def said(self, tool: str, text: str) -> list[str]:
        """The words with which a request named the action."""
        deeds = self._deeds(tool) | self.verbs(tool)
        return [
            word
            for word in WORD.findall(normalised(text).lower())
            if stands_alone(word) and self._words.stem(word) in deeds
        ]

    def opens_a_request(self, text: str, tool: str | None = None) -> bool:
        """Whether it begins as requests for that tool do or, with none named, for any."""
        word = self._first_word(text)
        return any(
            word in self._openers(name) for name in ([tool] if tool is not None else self._workspace.tools) if name
        )

    def speaks_of(self, tool: str, text: str) -> bool:
        """Whether it has a word that stands mostly in this tool's examples."""
        usage = self._usage.get(tool, Counter())
        return any(usage[word] >= 3 and usage[word] > 0.5 * self._all_usage[word] for word in self._words.stems(text))

    def only_names_a_thing(self, text: str) -> bool:
        """ "And the case AB-2" goes on with the request before it."""
        rest = self._words.pattern("connective").sub(" ", IDENTIFIER.sub(" ", text.lower()))
        others = (word for word in WORD.findall(rest) if not self._words.pattern("filler").fullmatch(word))
        return all(self._words.stem(word) in self._nouns for word in others) and bool(IDENTIFIER.search(text))

    def things_in(self, text: str) -> set[str]:
        """The words of its noun phrases that are too rare in the examples to be the business's own."""
        phrases = " ".join(found[0] for found in self._words.pattern("noun_phrase").finditer(text))
        words = (word for word in WORD.findall(phrases.lower()) if not self._words.pattern("filler").fullmatch(word))
        return {self._words.stem(word) for word in words if self._all_usage[self._words.stem(word)] < self._often}

    def commands_otherwise(self, name: str, text: str) -> bool:
        """Whether the text says to make, end or move something, and nothing that describes the tool does."""
        if not (given := self._commands_in([text])):
            return False
        if name not in self._commands:
            tool = self._workspace.tools[name]
            described = [*tool.names, tool.description, tool.use_when or ""]
            self._commands[name] = self._commands_in([*described, *tool.examples])
        return given.isdisjoint(self._commands[name]) and name.partition("_")[0] not in WORD.findall(text.lower())

    def claimed(self, reply: str) -> set[str]:
        """The actions that a reply says were carried out."""
        said = self._word_starts(normalised(reply).lower())
        return {
            name
            for name, tool in self._workspace.tools.items()
            if tool.action and not said.isdisjoint(self.verbs(name)) and self._kind(self.verbs(name), reply, [CLAIMED])
        }

    @reading_in(None)  # what is kept must not depend on the language of the turn that first needs it
    def verbs(self, name: str) -> set[str]:
        """The stems that name an action: those of its name and title, and those that mark out its examples."""
        if name not in self._verbs:
            tool, usage = self._workspace.tools[name], self._usage[name]
            named = self._words.stems(" ".join(tool.names))
            often = max(3, 0.04 * len(tool.examples))
            telling = {word for word, count in usage.items() if count >= often and count > 0.6 * self._all_usage[word]}
            candidates = {word for word in named | telling if not self._words.pattern("agreeing").fullmatch(word)}
            starts = [(text, self._word_starts(text.lower())) for text in tool.examples]
            self._verbs[name] = {word for word in candidates if len(word) > 1 and self._is_verb(tool, word, starts)}
        return self._verbs[name]

    @reading_in(None)
    def _openers_of(self, name: str) -> set[str]:
        tool = self._workspace.tools[name]
        firsts = {self._first_word(text) for text in tool.examples if not self._words.has("statement", text)}
        return (firsts | self._deeds(name)) - {""}

    def _first_word(self, text: str) -> str:
        """In a language whose verb comes last, that says nothing."""
        words = WORD.findall(self._words.pattern("preamble").sub("", IDENTIFIER.sub("", text.lower()[:80])))
        return self._words.stem(words[0]) if words and stands_alone(words[0]) else ""

    def _undoable(self, name: str) -> set[str]:
        """The deeds whose undoing is no request for this tool: its own and, where its examples can show it, others'."""
        if name not in self._undoable_deeds:
            tools, examples = self._workspace.tools, self._workspace.tools[name].examples
            actions = (other for other, tool in tools.items() if self._workspace.proposes(tool))
            others = {deed for other in actions for deed in self._deeds(other)} if len(examples) >= FEW_EXAMPLES else ()
            self._undoable_deeds[name] = self._deeds(name) | {
                deed
                for deed in others
                if not any(self._kind({deed}, e, [UNDONE]) for e in examples if deed in e.lower())
            }
        return self._undoable_deeds[name]

    def _deeds(self, name: str) -> set[str]:
        """What the tool does, without what it does it to: "cancel my plan" undoes no `end_plan`."""
        deeds, titles = set(), self._workspace.tools[name].title or {}
        for key, naming in [(BASE, name.replace("_", " ")), *titles.items()]:
            language = self._words.language_of(naming, None) if key == ANY_LANGUAGE else key
            is_last = (self._words.data(language, "words").get("verbs") or {}).get("last")
            with reading_in(language):
                either, light_verb = self._words.pattern("either"), self._words.pattern("light_verb")
            for phrase in either.split(naming):
                if words := WORD.findall(light_verb.sub(" ", phrase.lower())):
                    deeds.add(self._words.stem(words[-1 if is_last or not stands_alone(words[0]) else 0]))
        return deeds

    @reading_in(None)
    def _commands_in(self, texts: Sequence[str]) -> set[str]:
        return {command for command in COMMANDS if any(self._words.has(command, text) for text in texts)}

    def _is_verb(self, tool: Tool, word: str, starts: list[tuple[str, set[str]]]) -> bool:
        own, total = self._usage[tool.name][word], self._all_usage[word]
        is_shared_noun = total >= 20 and own < 0.3 * total
        is_its_object = any(
            word in self._words.stems(name.replace("_", " ")) for name in tool.parameters if name.endswith("_id")
        )
        if (is_shared_noun or is_its_object) and word != self._words.stem(tool.name.partition("_")[0]):
            return False
        using = [text for text, held in starts if word in held]
        return sum(self._kind({word}, text) == "negated" for text in using) <= MOSTLY_REQUESTS * len(using)

    def _kind(self, verbs: set[str], text: str, kinds: Sequence[str] = KINDS) -> str | None:
        def mark(match: re.Match[str]) -> str:
            word = match[0]
            if not stands_alone(word):
                return re.sub("|".join(verb for verb in verbs if not stands_alone(verb)) or "(?!)", PLACEHOLDER, word)
            ending = next((ending for ending in self._marked_endings if word.endswith(ending)), "")
            if stem(word) in verbs:
                return PLACEHOLDER + ending
            for prefix, undoing in self._undoing.items():
                if not ending and word.startswith(prefix) and stem(word.removeprefix(prefix)) in verbs:
                    return f"{undoing} {PLACEHOLDER}"
            return word

        stem = self._words.stem
        marked = WORD.sub(mark, normalised(text).lower())
        if PLACEHOLDER not in marked:
            return None
        return next((kind for kind in kinds if self._patterns[kind].search(marked)), None)

    def _word_starts(self, text: str) -> set[str]:
        """Stems, and every pair of letters in a script that is typed without spaces."""
        runs = (word for word in WORD.findall(text) if not stands_alone(word))
        return self._words.stems(text) | {run[at : at + 2] for run in runs for at in range(len(run) - 1)}
