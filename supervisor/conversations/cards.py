"""Cuts a card number to its last four digits, and takes out the expiry date and security code that go with it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from supervisor.languages import Words, known_languages

MASK = "••••"
CURRENCIES = ("USD", "EUR", "GBP", "JPY", "INR", "KRW", "CAD", "AUD")
"""Digits before a word for one of these are an amount, and no security code."""
GAP = r"[\W_]{1,24}"
DIGIT_GROUPS = re.compile(rf"\d+(?:{GAP}\d+)*")
THREE_DIGITS = re.compile(r"\d\D*\d\D*\d")
"""A security code has no fewer."""
# The networks' prefixes and lengths. One in ten of all numbers passes Luhn's check, long ids too.
CARD = re.compile(r"4\d{12}|3[0689]\d{12}|3[47]\d{13}|(?:2[2-7]|[34569]\d)\d{14}|[46]\d{18}")
RUN_TOGETHER = re.compile(r"(3[47]\d{13}|(?:2[2-7]|[456]\d)\d{14})(?:(?:0[1-9]|1[0-2])\d\d)?(?:\d{3,4})?")
IN_FOURS = re.compile(rf"(?<!\d)[2-69]\d{{3}}(?:{GAP}\d{{4}}){{2}}{GAP}(\d{{4}})(?!\d)")
EXPIRY = r"(?:\d{1,2} ?[/.-] ?(?:20)?\d\d|[01]\d ?\d\d)(?!\d)"
PAUSE = r"[\s,;:.|/=()\-\u200b-\u200f>]{0,24}"


def mask_cards(text: str, words: Words | None = None) -> str:
    """It knows the words of the engine's languages and, with `words`, those of a workspace's own."""
    if not THREE_DIGITS.search(text):
        return text
    text = DIGIT_GROUPS.sub(lambda run: _masked_run(run[0]) if len(run[0]) >= 13 else run[0], text)
    named_code, details = _patterns(words if words and words.own else None)
    if named_code.search(text):  # then four groups of four are a card, even a mistyped one
        text = IN_FOURS.sub(rf"{MASK}\1", named_code.sub(rf"\g<name>{MASK}", text))
    if MASK not in text:
        return text
    return details.sub(lambda found: found["card"] + re.sub(r"\d+", MASK, found["details"]), text)


@lru_cache(4)  # each keeps a workspace's words in memory
def _patterns(workspaces: Words | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    own, compiled = (workspaces.own, workspaces.compiled) if workspaces else ({}, re.compile)
    words = Words([*known_languages(), *own], own)
    code, expiry = words.source("card_code"), words.source("card_expiry")
    named = {word for folder in words.folders for code in CURRENCIES for word in folder.words_for(code)}
    currency = "|".join(map(re.escape, sorted(named)))
    digits = rf"\d(?: ?\d){{2,3}}(?![.,]?\d| ?(?:{currency}))"
    return (
        compiled(rf"(?P<name>{code}[^\d{MASK[0]}]{{0,24}}?)(?<![$€£₩¥#]){digits}", re.IGNORECASE),
        compiled(
            rf"(?P<card>{MASK}\d{{4}})(?P<details>(?:{PAUSE}(?:{expiry}{PAUSE})?(?:{EXPIRY}|{digits})){{1,2}})",
            re.IGNORECASE,
        ),
    )


def _masked_run(run: str) -> str:
    kept, position = [], 0
    for start, end, digits in _cards_in(re.sub(r"\d", lambda digit: str(int(digit[0])), run)):  # as ASCII digits
        kept.append(f"{run[position:start]}{MASK}{digits[-4:]}")
        position = end
    return "".join(kept) + run[position:]


def _cards_in(run: str) -> Iterator[tuple[int, int, str]]:
    groups, position = list(re.finditer(r"\d+", run)), 0
    for first, start in enumerate(groups):
        if start.start() < position:
            continue
        digits, card = "", None
        for group in groups[first : first + 19]:
            if len(digits := digits + group[0]) > 19:
                break
            if _is_card(digits) and (card is None or len(digits) <= 16):
                card = group.end(), digits
        if not card and (joined := RUN_TOGETHER.fullmatch(start[0])) and _is_card(joined[1]):
            card = start.end(), joined[1]
        if card:
            position = card[0]
            yield start.start(), *card


def _is_card(digits: str) -> bool:
    if not CARD.fullmatch(digits):
        return False
    luhn = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(luhn) % 10 == 0
