"""Which words belong to a request or to everyday talk, and so give no value."""

from collections import Counter
from functools import cached_property

from supervisor.languages import Words
from supervisor.languages.text import WORD, stem, stems
from supervisor.understanding.routing.stock import stock_files
from supervisor.understanding.tagging.lessons import MARK, triggers_of
from supervisor.workspace import Workspace
from supervisor.workspace.loading import read_examples
from supervisor.workspace.tools import Tool

EVERYDAY = 4
"""How often a word must stand in the stock examples."""
MANY_WORDS = 4
MOSTLY = 0.7
EXAMPLES_TO_A_USE = 60
"""Among many examples any word turns up, so a usual one must do so this often."""


class Vocabulary:
    def __init__(self, workspace: Workspace) -> None:
        self.words, self._workspace = workspace.words, workspace
        self._own: dict[str, set[str]] = {}
        self._usual: dict[str, set[str]] = {}
        self._carriers: dict[str, set[str]] = {}
        self._taught: dict[str, set[str]] = {}
        self._triggers: dict[tuple[str, str], set[str]] = {}

    def own_words(self, tool: Tool) -> set[str]:
        """The stems of what a request for this tool usually says, whatever thing it is about."""
        if tool.name not in self._own:
            described = [*tool.names, tool.description, *tool.parameters]
            usage = Counter(word for each in tool.requests for word in stems(each.without_values(tool.parameters)))
            common = {word for word, count in usage.items() if count >= max(3, 0.025 * len(tool.requests))}
            self._own[tool.name] = stems(" ".join(described).replace("_", " ")) | common
        return self._own[tool.name]

    def usual_words(self, tool: Tool) -> set[str]:
        """Its own words, and those that its labelled examples show to give no value."""
        if tool.name not in self._usual:
            around, least = self._around(tool), 1 + len([*tool.requests, *tool.answers]) // EXAMPLES_TO_A_USE
            self._usual[tool.name] = self.own_words(tool) | {word for word in around if around[word] >= least}
        return self._usual[tool.name]

    def reply_words(self, tool: Tool) -> set[str]:
        """The stems of what its answer speaks of."""
        return stems(" ".join([tool.description, *(tool.reply or {}).values()]).replace("_", " "))

    @cached_property
    def familiar_words(self) -> set[str]:
        """The stems that are everyday words or the business's own, and name no one thing of a customer's."""
        tools = self._workspace.tools.values()
        return self._of_talk.union(*map(self.own_words, tools), *map(self.reply_words, tools))

    def carriers(self, tool: Tool) -> set[str]:
        """The stems that stand around this tool's values, and are seldom a part of one."""
        if tool.name not in self._carriers:
            described = stems(" ".join(parameter.description for parameter in tool.parameters.values()))
            self._carriers[tool.name] = self._around_values | self.own_words(tool) | described | set(self._around(tool))
        return self._carriers[tool.name]

    def taught(self, tool: Tool) -> set[str]:
        """The parameters that its examples give."""
        if tool.name not in self._taught:
            self._taught[tool.name] = {n for each in [*tool.requests, *tool.answers] for n in each.arguments or ()}
        return self._taught[tool.name]

    def is_prose(self, tool: Tool, name: str) -> bool:
        """Whether its examples are sentences, which a tagger for names would cut short."""
        values = self._given(tool, name)
        words = [word for value in values for word in WORD.findall(value.lower())]
        everyday = sum(stem(word) in self._around_values for word in words)
        return len(words) > MANY_WORDS * len(values) and everyday > 0.5 * len(words)

    def has_parts(self, tool: Tool, name: str) -> bool:
        """Whether it is long and has a shape, as an address has, so that a short value is likely only a part."""
        values = self._given(tool, name)
        is_long = sum(len(value.split()) for value in values) > MANY_WORDS * len(values)
        return bool(tool.parameters[name].find) or (is_long and not self.is_prose(tool, name))

    def is_mostly_strange(self, tool: Tool, text: str) -> bool:
        words = WORD.findall(text.lower())
        return sum(stem(word) not in self.carriers(tool) for word in words) >= MOSTLY * len(words)

    def triggers(self, tool: Tool, name: str) -> set[str]:
        if (tool.name, name) not in self._triggers:
            self._triggers[tool.name, name] = triggers_of(tool, name)
        return self._triggers[tool.name, name]

    def other_words(self, text: str, known: set[str], *concepts: str) -> list[str]:
        return other_words(self.words, text, known, *concepts)

    def _around(self, tool: Tool) -> Counter[str]:
        labelled = (each for each in [*tool.requests, *tool.answers] if each.arguments is not None)
        return Counter(word for each in labelled for word in stems(each.without_values(tool.parameters)))

    def _given(self, tool: Tool, name: str) -> list[str]:
        return [words for each in [*tool.requests, *tool.answers] for words in (each.arguments or {}).get(name, [])]

    @cached_property
    def _of_talk(self) -> set[str]:
        return everyday_words(self.words, "remarks/*.txt")

    @cached_property
    def _around_values(self) -> set[str]:
        return self._of_talk | everyday_words(self.words, "values/spans.txt")


def other_words(words: Words, text: str, known: set[str], *concepts: str) -> list[str]:
    """The words that are neither known, nor filler, nor of these concepts."""
    for concept in concepts:
        text = words.pattern(concept).sub(" ", text)
    filler = words.pattern("filler")
    return [word for word in WORD.findall(text.lower()) if stem(word) not in known and filler.sub("", word)]


def everyday_words(words: Words, files: str) -> set[str]:
    """The stems that often stand in these stock examples, outside their values."""
    lines = (MARK.sub(" ", line) for file in stock_files(words, files) for line in read_examples(file))
    return {word for word, count in Counter(w for line in lines for w in stems(line)).items() if count >= EVERYDAY}
