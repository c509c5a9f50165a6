"""E-mail addresses, exactly as typed."""

import re
from collections.abc import Iterator

import regex

from supervisor.understanding.quantities.tokens import JOINING
from supervisor.workspace.value_types import LONGEST_EMAIL

LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{JOINING}]]"
NAME = rf"[{LETTER}._%+'&=@-]"
ATTEMPT = regex.compile(rf"(?<!{NAME}){NAME}++", regex.V1)
ADDRESS = re.compile(r"[\w%+'&=-]+(?:\.[\w%+'&=-]+)*@(?:[^\W_][\w-]*\.)+[^\W\d_]{2,}")


def addresses(text: str) -> Iterator[tuple[int, int, str | None]]:
    """Each with its span. None for one that is not well formed, since a part of it would be another's address."""
    for match in ATTEMPT.finditer(text) if "@" in text else ():
        typed = match[0].lstrip(".'-")
        start, typed = match.end() - len(typed), typed.rstrip(".'-")
        name, _, domain = typed.partition("@")
        if name and any(map(str.isalpha, domain)) and not (domain[0].isdigit() and "." not in domain):
            sound = len(typed) <= LONGEST_EMAIL and ADDRESS.fullmatch(typed)
            cut = regex.search(r"\w[,#$*!?^~]\Z", text[max(start - 2, 0) : start])
            yield start, start + len(typed), typed if sound and not cut else None
