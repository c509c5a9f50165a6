"""Numbers in digits, in words, or in both."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit

from supervisor.languages.notation import UNKNOWN
from supervisor.languages.quantities import QuantityWords
from supervisor.understanding.quantities.tokens import Tokens, is_digits

DIGITS = re.compile(r"[0-9]{1,30}(?:[.,'][0-9]{1,30}){0,8}|(?<![\w.])\.[0-9]{1,30}")
WELL_FORMED = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d?(?:,\d\d){1,2},\d{3}|\d{0,15})(?:\.\d{1,8})?")
ANY_LENGTH = re.compile(WELL_FORMED.pattern + r"|(?:[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.\d+)?")
"""In a message, so long a number is an id. In a document it may be an amount."""
CONVERTED = re.compile(r"(\d+)(\D*)")
SWAPPED_MARKS = str.maketrans(".,", ",.")
MOST_PIECES, LONGEST_WORD = 40, 80
Reading = tuple[int, Decimal]
"""The token after a number, and its value."""


def in_digits(tokens: Tokens, at: int, decimal_mark: str, form: re.Pattern[str]) -> Reading | None:
    if at >= len(tokens.words) or not (match := DIGITS.match(tokens.text, tokens.spans[at][0])):
        return None
    while at < len(tokens.words) and tokens.spans[at][0] < match.end():
        at += 1
    written = match[0]
    # A point before one or two digits groups no thousands, whatever the language's own mark is.
    if decimal_mark == "," and not re.fullmatch(r"\d*\.\d\d?", written):
        written = written.translate(SWAPPED_MARKS)
    written = written.replace("'", ",")
    whole = form.fullmatch(written) and tokens.spans[at - 1][1] == match.end()
    return at, Decimal(written.replace(",", "")) if whole else UNKNOWN


class Numerals:
    """text2num reads each word. They are put together here: it reads no digits among them, nor every language."""

    def __init__(self, data: QuantityWords, form: re.Pattern[str]) -> None:
        self._form = form
        self._data, self._language = data, data.locale.partition("_")[0]
        self._own = {word.casefold(): value for word, value in (data.numerals | data.multipliers).items()}
        self._multipliers = {100, 1000, 10**6, 10**9, *data.multipliers.values()}
        self.word = lru_cache(4096)(self._word)

    def _word(self, word: str) -> tuple[int, bool] | None:
        """Its value, and whether it is an ordinal."""
        if word in self._own:
            return self._own[word], False
        if word.isalpha() and len(word) <= LONGEST_WORD and word not in self._data.not_numbers:
            for typed, letter in self._data.spellings.items():
                word = word.replace(typed, letter)
            with suppress(ValueError):  # a language that it does not have
                if number := CONVERTED.fullmatch(alpha2digit(word, self._language, 0)):
                    return int(number[1]), bool(number[2])
        return None

    def read(self, tokens: Tokens, at: int, decimal_mark: str, *, ordinal: bool = False) -> Iterator[Reading]:
        """Each number that starts here, the shortest first. It stops before a piece that would start another."""
        total = section = current = Decimal(0)
        room: Decimal | int | None = None  # what the next piece must be less than
        small = large = None  # the last multiplier of each size
        for _ in range(MOST_PIECES):
            if not (piece := self._piece(tokens, at, decimal_mark)):
                return
            end, value, is_ordinal = piece
            digits = not tokens.words[at].isalpha()
            if value.is_nan():
                yield from [] if ordinal else [(end, UNKNOWN)]
                return
            if digits or value not in self._multipliers or self._is_plain(tokens.words[at]):
                if room is not None and (not 0 < value < room or (digits and current)):
                    return
                current += value
                room = 10 if not digits and value in range(20, 100, 10) else 0
            elif value >= self._data.large_from:
                if large and value >= large:
                    return
                total += (1 if room is None or (large and not section + current) else section + current) * value
                section, current, small, large, room = Decimal(0), Decimal(0), None, value, value
            else:
                if small and value >= small:
                    return
                section += (current or 1) * value
                current, small, room = Decimal(0), value, value
            if is_ordinal == ordinal:
                number = total + section + current
                yield end, Decimal(int(number)) if (small or large) and number == int(number) else number
            if is_ordinal:
                return
            following = tokens.words[end] if end < len(tokens.words) else ""
            hyphen = following == "-" and not digits and tokens.glued(end) and tokens.glued(end + 1)
            at = end + (hyphen or (following in self._data.number_joiners and not current))

    def digits(self, tokens: Tokens, at: int, decimal_mark: str) -> Reading | None:
        return in_digits(tokens, at, decimal_mark, self._form)

    def _is_plain(self, word: str) -> bool:
        return word in self._data.numerals

    def _piece(self, tokens: Tokens, at: int, decimal_mark: str) -> tuple[int, Decimal, bool] | None:
        if at < len(tokens.words) and (word := self.word(tokens.words[at])):
            return at + 1, Decimal(word[0]), word[1]
        digits = self.digits(tokens, at, decimal_mark)
        return (*digits, False) if digits else None

    def decimals(self, tokens: Tokens, at: int) -> Iterator[Reading]:
        """What follows a spoken decimal mark: "five", "two five", "seventy five", "25"."""
        digits = ""
        for end, word in enumerate(tokens.words[at : at + 4], at + 1):
            if is_digits(word) and len(word) < 5:
                digits += word
            elif (number := self.word(word)) and not number[1] and number[0] < 100:
                after_tens = len(digits) == 2 == end - at and digits[1] == "0" and number[0] < 10
                digits = (digits[0] if after_tens else digits) + str(number[0])
            else:
                return
            yield end, Decimal(f"0.{digits}")
