"""Amounts of money as people write them: $12.50, 12 dollars, ten bucks, 1만 5천원."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.understanding.values.scan import Scan

DIGITS = r"(?:\d[\d,.]*\d|\d|\.\d+)"
WELL_FORMED = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d{1,2})?")
BARE = re.compile(rf"(?<![\w#.,-]){DIGITS}(?![A-Za-z\d%])")


@dataclass(frozen=True)
class Amount:
    value: Decimal | None
    """None where it could be read in two ways, as 12,50 or 1.234 can."""
    currency: str | None = None
    span: tuple[int, int] = field(default=(0, 0), compare=False)


class Amounts:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._numerals, self._multipliers = words.table("numerals"), words.table("multipliers")
        self._currencies, self._hundredths = words.table("currencies"), words.table("hundredths")
        self._piece = re.compile(f"{DIGITS}|{any_of([*self._numerals, *self._multipliers])}", re.IGNORECASE)
        # A numeral of one syllable is also a particle, so it counts only at a word's start or inside a number.
        piece = f"(?:{self._piece.pattern})"
        number = rf"{piece}(?:(?!(?<=\d)[ -]?\d)(?:[ -]|(?<=[a-z]) and )?{piece}){{0,8}}"
        unit = any_of([*self._currencies, *self._hundredths])
        sign = any_of(name for name in self._currencies if not name.isalpha() or (name.isascii() and len(name) == 3))
        self._marked = re.compile(
            rf"(?P<minus>(?<!\w)-)?(?:(?P<sign>{sign}) ?(?P<late_minus>-)?"
            rf"(?P<digits>{DIGITS})(?P<more>[km]\b)?(?: ?{unit})?"
            rf"|(?:(?<![\w.,-])|(?<=[가-힣])(?=\d))(?P<number>{number}) ?(?P<unit>{unit})(?!['래하해])"
            rf"(?: (?:and )?(?P<cents>{number}) {any_of(self._hundredths)})?)",
            re.IGNORECASE,
        )

    def marked(self, scan: Scan) -> list[Amount]:
        """Takes those with a currency sign or word."""
        amounts = []
        for match in self._marked.finditer(scan.text):
            spelled, unit = match["digits"] or match["number"], (match["sign"] or match["unit"]).lower()
            if spelled in self._numerals and len(spelled) == 1:
                continue  # 사원 is no four won
            scan.take(match)
            value = None if match["minus"] or match["late_minus"] or match["more"] else self._value(spelled)
            if value and unit in self._hundredths:
                value /= 100
            if value and match["cents"]:
                value += (self._value(match["cents"]) or Decimal(0)) / 100
            amounts.append(Amount(value, self._currencies.get(unit) or self._hundredths[unit], match.span()))
        return amounts

    def bare(self, scan: Scan) -> list[Amount]:
        """Takes numbers that have no currency but stand where an amount would."""
        has = self._words.has
        return [
            Amount(self._value(scan.take(match)), None, match.span())
            for match in BARE.finditer(scan.text)
            if has("bare_amount_after", scan.after(match)) or re.fullmatch(r"\d+\.\d\d", match[0])
        ]

    def spelled_out(self, text: str) -> bool:
        """Whether number words with no currency stand where an amount would: "twelve fifty for it"."""
        words = (match for match in self._piece.finditer(text) if match[0].isascii() and match[0].isalpha())
        after = Scan(text).after
        return any(m[0].lower() != "one" and self._words.has("bare_amount_after", after(m)) for m in words)

    def _value(self, spelled: str) -> Decimal | None:
        total = section = current = Decimal(0)
        for piece in self._piece.findall(spelled.lower()):
            if (factor := self._multipliers.get(piece)) is None:
                if piece not in self._numerals and not WELL_FORMED.fullmatch(piece):
                    return None
                if current and not (current % 10 == 0 and self._numerals.get(piece, 10) < 10):
                    return None  # "twelve fifty"
                current += self._numerals.get(piece) or Decimal(piece.replace(",", ""))
            elif factor >= (1000 if piece.isascii() else 10_000):
                total, section, current = total + ((section + current) or 1) * factor, Decimal(0), Decimal(0)
            else:
                section, current = section + (current or 1) * factor, Decimal(0)
        return total + section + current
