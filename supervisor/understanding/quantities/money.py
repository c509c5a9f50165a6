"""An amount from its fields: `amount` and `cents`, in a `currency`, a `unit` that several share, or its `cent`."""

from decimal import Decimal

from babel.numbers import get_currency_precision

from supervisor.understanding.quantities.fields import Fields, Unclear
from supervisor.understanding.quantities.names import family


def currency_of(fields: Fields) -> str | None:
    return next(iter(fields.texts("currency") + fields.texts("unit") + fields.texts("cent")), None)


def amount_of(fields: Fields) -> Decimal:
    named, units = fields.texts("currency"), fields.texts("unit")
    if len(set(named)) > 1 or len({family(code) for code in named + units}) > 1:
        raise Unclear
    amount, cents = fields.number("amount"), fields.number("cents")
    if "amount" in fields and cents and (cents >= 100 or amount != int(amount)):
        raise Unclear
    if "cents" in fields:
        amount += cents * Decimal("0.01")
    # 1.234 may be a thousand, written as another language does.
    if -int(amount.as_tuple().exponent) > max(get_currency_precision(currency_of(fields) or ""), 2):
        raise Unclear
    return amount
