"""Checks a value against its quotation, and the quotation against the document."""

import re
from datetime import date
from decimal import Decimal

from babel.dates import get_month_names

from supervisor.extraction.schema import Value
from supervisor.languages.folder import engine_folders, known_languages
from supervisor.retrieval.citations import NUMBER, comparable, numbers

UNITS: dict[str, int] = {
    word: size for folder in engine_folders() for word, size in folder.data("documents").get("scales", {}).items()
}
UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
SCALED = re.compile(rf"(?:{NUMBER.pattern}(?: ?(?:{UNIT}))+ ?)+(?:{NUMBER.pattern})?|{NUMBER.pattern}")
"""It takes a plain number too, so that a long one is not tried again from each digit."""
SWAPPED_MARKS = str.maketrans(",.", ".,")
GROUP_SPACE = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")


def objection(value: Value, quote: str, document: str) -> str | None:
    """Why the value cannot be trusted, or None. `document` has been through `comparable`."""
    quote = comparable(quote)
    if not quote or not _stands_in(quote, document):
        return "the quotation is not in the document"
    return None if _supports(quote, value) else "the value is not in its quotation"


def _stands_in(part: str, whole: str) -> bool:
    """Not as a piece of a longer number: "$12" does not stand in "$12,500"."""
    before = r"(?<!\d)(?<!\d[.,])" if part[0].isdigit() else ""
    after = r"(?![.,]?\d)" if part[-1].isdigit() else ""
    return re.search(before + re.escape(part) + after, whole) is not None


def _supports(quote: str, value: Value) -> bool:
    if isinstance(value, bool):
        return True  # a judgement, which no text spells out
    if isinstance(value, str):
        return _stands_in(comparable(value), quote)
    if isinstance(value, date):
        digits = {int(number) for number in re.findall(r"\d{1,9}", quote)}
        has_month = value.month in digits or _names_the_month(quote, value.month)
        return has_month and value.day in digits and not digits.isdisjoint({value.year, value.year % 100})
    return abs(Decimal(value)) in _amounts(quote)


def _names_the_month(quote: str, month: int) -> bool:
    starts = {get_month_names("wide", locale=code)[month][:3].casefold() for code in known_languages()}
    return any(word.startswith(tuple(starts)) for word in re.findall(r"[^\W\d_]+", quote))


def _amounts(quote: str) -> set[Decimal]:
    """Every way to read the quotation's numbers: 1,250.50, 1.250,50, 1 250, 2.5 million."""
    found = numbers(quote) | numbers(quote.translate(SWAPPED_MARKS)) | numbers(GROUP_SPACE.sub("", quote))
    found |= numbers(GROUP_SPACE.sub("", quote).translate(SWAPPED_MARKS))
    return found | {_scaled(match[0]) for match in SCALED.finditer(quote)}


def _scaled(text: str) -> Decimal:
    """A larger unit multiplies all the smaller ones before it: 2 thousand 5 hundred million is 2,500 million."""
    parts: list[Decimal] = []
    for number, unit in re.findall(rf"({NUMBER.pattern})|({UNIT})", text):
        if number:
            parts.append(Decimal(number.replace(",", "")))
            continue
        factor = parts.pop()
        while parts and parts[-1] < UNITS[unit]:
            factor += parts.pop()
        parts.append(factor * UNITS[unit])
    return sum(parts, Decimal(0))
