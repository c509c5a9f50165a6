"""Whether a reply holds a fact, and cites a source. No model judges it."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePosixPath

import regex
from babel.numbers import get_decimal_symbol

from supervisor.conversations.turn import Citation
from supervisor.evaluation.files import as_name
from supervisor.languages.folder import BASE
from supervisor.languages.text import JOINING, normalised
from supervisor.specialists.figures import numbers_in
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.quantities.grammar import TooMuch
from supervisor.understanding.quantities.written import Written
from supervisor.workspace import Workspace

# Where particles join words and spacing varies, each letter is a token.
TOKEN = regex.compile(
    rf"(?V1)(?P<number>\d+(?:[.,]\d+)*)|[{JOINING}]|[[\p{{L}}\p{{M}}]--[{JOINING}]]+|[\p{{Sc}}%]"
    r"|(?<!\w)-(?=[\d\p{Sc}])"
)
BY_VALUE = ("money", "date", "time")


class Facts:
    def __init__(self, workspace: Workspace) -> None:
        self._words = workspace.words
        self._quantities = Quantities(workspace.words, workspace.config.zone, workspace.config.currency)

    def holds(self, reply: str, fact: str, language: str) -> bool:
        """Whole words and numbers, in order. A fact that is only an amount, a day or a time goes by its value."""
        reply, fact = normalised(reply), normalised(fact)
        for figure in self._figures(fact, language):
            if not TOKEN.search(fact[: figure.start] + fact[figure.end :]):
                if stated := [each for each in self._figures(reply, language) if each.kind == figure.kind]:
                    return any(_states(each, figure) for each in stated)
        mark = get_decimal_symbol(self._words.data(language, "quantities").get("locale", BASE))
        said, wanted = (_tokens(text, "," if mark == "," else ".") for text in (reply, fact))
        return any(said[at : at + len(wanted)] == wanted for at in range(len(said)))

    def _figures(self, text: str, language: str) -> list[Written]:
        try:
            found = self._quantities.literal(text, language=language)
        except TooMuch:
            return []
        return [each for each in found if each.kind in BY_VALUE and each.value is not None]


def _tokens(text: str, mark: str) -> list[str | Decimal]:
    found: list[str | Decimal] = []
    for token in TOKEN.finditer(text.casefold()):
        numbers = numbers_in(token[0], mark) if token["number"] else set()
        found.append(numbers.pop() if len(numbers) == 1 else token[0])
    return found


def _states(said: Written, fact: Written) -> bool:
    if fact.kind == "date" and fact.value.year is None:
        return bool(said.value[1:] == fact.value[1:])
    return bool(said.value == fact.value) and fact.currency in (None, said.currency)


def is_cited(source: str, citations: Sequence[Citation]) -> bool:
    """By its address, its title, its section or the end of its path, with or without the file's ending."""
    names = set()
    for citation in citations:
        parts = PurePosixPath(citation.document).parts
        paths = [PurePosixPath("indexes", *parts), *(PurePosixPath(*parts[at:]) for at in range(len(parts)))]
        names |= {*map(str, paths), *(str(path.with_suffix("")) for path in paths), citation.title}
        names |= {name for name in (citation.url, (citation.url or "").partition("#")[0], citation.section) if name}
    return as_name(source) in set(map(as_name, names))
