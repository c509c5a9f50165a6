"""The names of months, weekdays and currencies: Babel's, and those that a language adds."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from babel import Locale
from babel.core import get_global
from babel.numbers import get_currency_name

from supervisor.languages.quantities import QuantityWords

Value = Decimal | str


def tables(data: QuantityWords, english: QuantityWords, own_currency: str) -> dict[str, Mapping[str, Value]]:
    """By the built-in rule that reads them. Signs and English names of money are used in every language."""
    locale = Locale.parse(data.locale)
    words = {code.upper() for code in (*english.not_currencies, *data.not_currencies)}
    codes = {code: code for code in (_in_use() - words) | {own_currency}}
    units = {word: _meant(listed, own_currency) for word, listed in (english.units | data.units).items()}
    names = codes | _currency_names(english.locale) | _currency_names(data.locale) | english.currencies
    shared = {word.casefold() for word in units}
    return {
        "month_name": {name: Decimal(n) for n, name in locale.months["format"]["wide"].items()},
        "month_abbreviation": {
            name.rstrip("."): Decimal(n) for n, name in locale.months["format"]["abbreviated"].items()
        },
        "weekday_name": {name: Decimal(n) for n, name in locale.days["format"]["wide"].items()},
        "currency": {name: code for name, code in (names | data.currencies).items() if name.casefold() not in shared},
        "unit": units,
        "cent": {word: _meant(listed, own_currency) for word, listed in (english.cents | data.cents).items()},
    }


def family(currency: str) -> str:
    """What all dollars have in common, or all pounds."""
    return get_currency_name(currency, locale="en").split()[-1].lower()


def _meant(listed: list[str], own: str) -> str:
    return own if family(own) in map(family, listed) else listed[0]


@cache
def _in_use() -> frozenset[str]:
    territories = get_global("territory_currencies").values()
    return frozenset(code for listed in territories for code, _, until, tender in listed if tender and not until)


@cache
def _currency_names(language: str) -> dict[str, str]:
    locale = Locale.parse(language)
    names: dict[str, str] = {}
    for code in sorted(_in_use()):
        names |= {get_currency_name(code, count, locale): code for count in (None, 1, 2)}
        if not (sign := locale.currency_symbols.get(code, code)).isalpha():
            names[sign] = code
    return {name: code for name, code in names.items() if name != code}
