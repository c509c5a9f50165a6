"""What people say to a tool, and the arguments that their words give."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator

from supervisor.workspace.base import Format, Identifier, OneOrMore, short_for
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.spelling import likely

Span = tuple[int, int]


def _as_typed(given: Any) -> Any:
    """YAML has already made a number or a day of what was not quoted."""
    return str(given) if isinstance(given, date) else str(given).lower() if isinstance(given, bool) else given


class Example(Format):
    text: str
    arguments: dict[Identifier, Annotated[list[Annotated[str, BeforeValidator(_as_typed)]], OneOrMore]] | None = None
    """Each as the text words it, or as its value for an enum or a boolean. None where nobody has labelled it."""

    def places(self, words: str) -> list[Span]:
        """Where the words stand. Those places come first where they have the same case, and are no part of a word."""
        pattern = r"\s+".join(map(re.escape, words.split())) or "(?!)"

        def rank(match: re.Match[str]) -> tuple[bool, bool]:
            beside = self.text[max(match.start() - 1, 0) : match.start()] + self.text[match.end() : match.end() + 1]
            return any(map(str.isalnum, beside)), match[0] != words

        matches = list(re.finditer(pattern, self.text, re.IGNORECASE))
        return [match.span() for match in matches if rank(match) == min(map(rank, matches))]

    def without_values(self, parameters: Mapping[str, Parameter]) -> str:
        text = self.text
        for name, given in (self.arguments or {}).items():
            if not parameters[name].from_message:
                for start, end in (place for words in given for place in self.places(words)):
                    text = text[:start] + " " * (end - start) + text[end:]
        return text

    def mistakes(self, parameters: Mapping[str, Parameter]) -> Iterator[tuple[str, str]]:
        """Each with the argument that it is about."""
        for name, given in (self.arguments or {}).items():
            if not (parameter := parameters.get(name)):
                yield name, f"there is no parameter named {name}.{likely(name, parameters)}"
            elif given[1:] and not parameter.many:
                yield name, "is a list, and the parameter has no `many: true`."
            else:
                yield from ((name, cause) for words in given if (cause := self._misfit(parameter, words)))

    def _misfit(self, parameter: Parameter, words: str) -> str | None:
        if parameter.type == "boolean":
            return None if words.lower() in ("true", "false") else "must be true or false."
        if parameter.enum:
            known = parameter.value_named(words) is not None
            return None if known else f"must be one of {', '.join(parameter.enum)}.{likely(words, parameter.enum)}"
        if (words.strip() and words in self.text) or self.places(words):  # the first compiles no pattern
            return None
        return f"`{words}` is not in the text. Give it in quotes, as it is worded there."


Examples = Annotated[list[Annotated[Example, short_for("text")]], OneOrMore]
