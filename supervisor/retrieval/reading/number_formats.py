"""A cell's value as its number format shows it (ECMA-376, part 1, 18.8.31). openpyxl gives only the two apart."""

import locale
import operator
import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_datetime
from openpyxl.utils.datetime import WINDOWS_EPOCH, to_excel

TOKEN = re.compile(r'"[^"]*+"|[\\_*].|\[[^\[\]]*+\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|a{3,4}|.', re.I | re.S)
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) ?(-?\d+(?:\.\d+)?)\]")
COMPARE = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
DIGITS = ("0", "#", "?")
ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.I)
SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
DATE_FIELDS = {
    "y": "yy",
    "yy": "yy",
    "yyy": "yyyy",
    "yyyy": "yyyy",
    "d": "d",
    "dd": "dd",
    "ddd": "EEE",
    "dddd": "EEEE",
    "m": "M",
    "mm": "MM",
    "mmm": "MMM",
    "mmmm": "MMMM",
    "mmmmm": "MMMMM",
    "aaa": "EEE",
    "aaaa": "EEEE",
    "h": "H",
    "hh": "HH",
    "s": "s",
    "ss": "ss",
    "am/pm": "a",
    "a/p": "a",
}
"""Excel's codes, and Unicode's for the same."""
EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
LONGEST_FORMAT = 255  # Excel's own limit
Part = list[str]
"""The tokens between two semicolons. A format has a part each for numbers above, below and at zero, and for text."""


def formatted(value: str | float | datetime | time | timedelta, pattern: str) -> str:
    parts = _parts(pattern[:LONGEST_FORMAT])
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        part = parts[-1] if len(parts) > 3 or "@" in parts[-1] else ["@"]
        return "".join(value if token == "@" else _literal(token) for token in part)
    serial = value if isinstance(value, int | float) else to_excel(value)  # type: ignore[no-untyped-call]
    number = Decimal(serial if isinstance(serial, int) else f"{serial:.15g}")  # Excel keeps 15 digits
    part, keeps_sign = _part_for(number, [part for part in parts[:3] if "@" not in part] or [["General"]])
    shows_moment = "#" not in part and any(token.lower() in DATE_FIELDS or ELAPSED.fullmatch(token) for token in part)
    if shows_moment and not isinstance(value, int | float):
        return _moment(value, round(serial * 86_400), part)
    text = _number(abs(number), part)
    return "-" * (number < 0 and keeps_sign and text != _number(Decimal(0), part)) + text


@lru_cache(1000)
def _parts(pattern: str) -> list[Part]:
    parts: list[Part] = [[]]
    for token in TOKEN.findall(pattern or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _part_for(number: Decimal, parts: list[Part]) -> tuple[Part, bool]:
    """Also says whether a minus is to be added. A part for numbers below zero has its own sign."""
    usual = [">=" if len(parts) == 2 else ">", "<"]
    for part, sign in zip(parts[:-1], usual, strict=False):
        stated = next(filter(None, map(CONDITION.fullmatch, part)), None)
        sign, bound = (stated[1], Decimal(stated[2])) if stated else (sign, Decimal(0))
        if COMPARE[sign](number, bound):
            return part, not (sign == "<" and bound <= 0)
    return parts[-1], len(parts) != 2 or any(map(CONDITION.fullmatch, parts[0]))


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]  # a currency, then a locale
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)


def _number(number: Decimal, part: Part) -> str:
    number *= 100 ** min(part.count("%"), 1)
    places = [at for at, token in enumerate(part) if token in DIGITS]
    if not places:
        return "".join(f"{number.normalize():f}" if t.lower() == "general" else _literal(t) for t in part)
    start, end = places[0] - (part[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    if fraction := re.search(r"[0#?]/(?:([1-9]\d*+)|([0#?]++))", "".join(t if len(t) == 1 else " " for t in part)):
        end = fraction.end()
        has_whole = any(token not in DIGITS for token in part[start : fraction.start()])
        digits = _fraction(Fraction(number), int(fraction[1] or 0), len(fraction[2] or ""), has_whole)
    elif mark := next((at for at in range(start, end) if part[at].lower() in ("e+", "e-")), 0):
        mantissa, _, power = f"{float(number):.{''.join(part[start:mark]).partition('.')[2].count('0')}E}".partition(
            "E"
        )
        digits = f"{mantissa}E{power}"
    else:
        last = end
        while part[end : end + 1] == [","]:  # each divides by a thousand
            number, end = number / 1000, end + 1
        digits = _decimal(number, part[start:last])
    return "".join([*map(_literal, part[:start]), digits, *map(_literal, part[end:])])


def _decimal(number: Decimal, mask: Part) -> str:
    point = mask.index(".") if "." in mask else len(mask)
    before, after = mask[:point], mask[point + 1 :]
    rounded = number.quantize(Decimal(10) ** -sum(token in DIGITS for token in after), context=EXACT)
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").rjust(before.count("0"), "0")
    if "," in before:
        left = ",".join(whole[max(end - 3, 0) : end] for end in reversed(range(len(whole), 0, -3)))
    else:  # from the right, since text may stand between the digits, as in a phone number
        pieces, rest = [], list(whole)
        for token in reversed(before):
            pieces.append(_literal(token) if token not in DIGITS else rest.pop() if rest else "")
        left = "".join([*rest, *reversed(pieces)])
    shown = iter(decimals.rstrip("0").ljust(after.count("0"), "0"))
    right = "".join(next(shown, "") if token in DIGITS else _literal(token) for token in after)
    return f"{left}.{right}" if right else left


def _fraction(number: Fraction, denominator: int, places: int, has_whole: bool) -> str:
    denominator = denominator or number.limit_denominator(10**places - 1).denominator
    count = int(number * denominator + Fraction(1, 2))
    whole, rest = divmod(count, denominator) if has_whole else (0, count)
    return f"{whole or ''} {rest}/{denominator}".strip() if rest else str(whole)


def _moment(value: datetime | time | timedelta, seconds: int, part: Part) -> str:
    """`seconds` is the value as a length of time."""
    moment = value if isinstance(value, datetime) else WINDOWS_EPOCH + timedelta(seconds=seconds)
    codes = [token.lower() for token in part]
    fields = [at for at, code in enumerate(codes) if code in DATE_FIELDS or ELAPSED.fullmatch(code)]
    units = ["", *(codes[at].lstrip("[")[0] for at in fields), ""]
    shown, language = list(map(_literal, part)), _locale(part)
    for at, before, after in zip(fields, units, units[2:], strict=False):
        code = codes[at]
        if code.startswith("["):
            shown[at] = str(seconds // SECONDS_IN[code[1]]).zfill(len(code) - 2)
            continue
        is_minutes = code in ("m", "mm") and (before == "h" or after == "s")
        is_half_day = code[0] == "h" and ("am/pm" in codes or "a/p" in codes)
        field = code if is_minutes or is_half_day else DATE_FIELDS[code]
        shown[at] = format_datetime(moment, field, locale=language)
    return "".join(shown)


def _locale(part: Part) -> Locale:
    """As [$-412] or [$-ko-KR] names it."""
    name = next((token[:-1].partition("-")[2] for token in part if token.startswith("[$")), "")
    if re.fullmatch(r"[0-9a-fA-F]+", name):
        name = locale.windows_locale.get(int(name, 16) & 0xFFFF, "")
    try:
        return Locale.parse(name.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Locale("en")
