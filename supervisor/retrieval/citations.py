"""Checks what a model wrote against the passages that it was given."""

import re
from collections.abc import Sequence
from decimal import Decimal

from supervisor.languages.text import nfkc
from supervisor.retrieval.passage import Passage
from supervisor.retrieval.words import RAISED

MARKER = re.compile(r"(?<![ \t])[ \t]*\[([^\[\]\n]+)\]")
NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
# A mark that is never closed takes the rest, which is then not searched again from each later mark.
QUOTATION = re.compile(r'"([^"]+)"|“([^”]+)”?|「([^」]+)」?|«([^»]+)»?')
SINGLE_QUOTATION = re.compile(r"(?<!\w)['‘](?:(\S.*?)['’](?![A-Za-z])|\S.*)")
ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*[A-Za-z0-9]|[A-Za-z0-9._+-]{1,64}@[A-Za-z0-9.-]*[A-Za-z0-9]")
LIST_NUMBER = re.compile(r"^[^\S\n]*\d{1,2}[.)]\s", re.MULTILINE)
PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


def checked(text: str, passages: Sequence[Passage]) -> tuple[str, list[Passage]] | None:
    """The text without its `[id]` markers, and the passages that they name.

    None if it cites nothing, cites what was not retrieved, or has a number, a quotation, a link or an e-mail address
    that stands in no cited passage.
    """
    retrieved = {passage.id: passage for passage in passages}
    named = [name for marker in MARKER.findall(text) for name in re.split(r"[,;\s]+", marker.strip())]
    if not named or not retrieved.keys() >= set(named):
        return None
    cited = [retrieved[name] for name in dict.fromkeys(named)]
    plain = MARKER.sub("", text).strip()
    source = "\n".join(filter(None, (part for p in cited for part in (p.title, p.section, p.url, p.text))))
    quotations = {*map("".join, QUOTATION.findall(plain)), *SINGLE_QUOTATION.findall(plain)}
    quotable = comparable(source)
    supported = (
        numbers(LIST_NUMBER.sub("", plain)) <= numbers(source)
        and set(ADDRESS.findall(plain.lower())) <= set(ADDRESS.findall(source.lower()))
        and all(comparable(quotation.strip(" .,!?")) in quotable for quotation in quotations)
    )
    return (plain, cited) if plain and supported else None


def numbers(text: str) -> set[Decimal]:
    """By value, so that 1,000 is 1000.00 and 3 is not found in 30."""
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(nfkc(RAISED.sub(r" \g<0> ", text)))}


def comparable(text: str) -> str:
    """Without the differences that copying makes: spacing, letter case, curly quotes."""
    return " ".join(nfkc(text).translate(PLAIN_MARKS).casefold().split())
