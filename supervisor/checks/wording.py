"""The words of a tool's texts that tell a model something."""

import re

from supervisor.languages import Words, known_languages
from supervisor.languages.text import WORD, normalised
from supervisor.languages.usage import Usage, usage_of
from supervisor.workspace import Workspace
from supervisor.workspace.language_patterns import limited
from supervisor.workspace.tools import Tool

NAME = re.compile(r"[\w-]+", re.ASCII)
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Wording:
    def __init__(self, workspace: Workspace) -> None:
        # A team may describe its tools in a language that it does not serve.
        languages = list(dict.fromkeys([*workspace.config.languages, *known_languages()]))
        self.words = Words(languages, workspace.own_languages, limited)
        self._tools = {name for name in workspace.tools if not name.isalpha()}

    def usage(self, tool: Tool) -> Usage:
        """Its three texts together, wherever each part was written."""
        told, when = usage_of(tool.description, self.words), usage_of(tool.use_when, self.words)
        # "Receipts come from get_receipt" sends a request elsewhere, whatever its verb.
        later = [each for each in [*told.what, *told.when] if not " ".join(tool.description.split()).startswith(each)]
        elsewhere = [each for each in later if self._tools & set(NAME.findall(each)) - {tool.name}]
        return Usage(
            [each for each in told.what if each not in elsewhere] or told.when,
            [*told.when, *when.what, *when.when],
            [*told.not_when, *elsewhere, *when.not_when, *filter(None, [tool.not_when.strip()])],
        )

    def telling(self, *texts: str) -> set[str]:
        """The stems of the words that would not fit just any tool."""
        return self._stems(texts, "usage_filler")

    def subjects(self, *texts: str) -> set[str]:
        """Of those, the ones that are no mere view of a record, as its status or its details are."""
        return self._stems(texts, "usage_filler", "usage_facet")

    def is_blurred(self, *texts: str) -> bool:
        return any(map(self.words.pattern("usage_blur").fullmatch, words_in(*texts)))

    def _stems(self, texts: tuple[str, ...], *without: str) -> set[str]:
        patterns, tail = [self.words.pattern(concept) for concept in without], self.words.pattern("usage_tail")
        heads = {word: tail.sub("", word) for word in words_in(*texts)}
        kept = (
            head for word, head in heads.items() if not any(p.fullmatch(word) or p.fullmatch(head) for p in patterns)
        )
        return {self.words.stem(head.lower()) for head in kept}


def words_in(*texts: str) -> list[str]:
    return WORD.findall(HUMP.sub(" ", normalised(" ".join(texts))))
