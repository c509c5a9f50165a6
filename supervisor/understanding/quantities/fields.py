"""What a rule kept of the words that it matched."""

from decimal import Decimal

from supervisor.understanding.quantities.names import Value

Pairs = tuple[tuple[str, Value], ...]


class Unclear(ValueError):
    """The words state a value, but not exactly one."""


class Fields:
    def __init__(self, pairs: Pairs) -> None:
        self._values: dict[str, list[Value]] = {}
        for name, value in pairs:
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def has(self, *names: str) -> bool:
        return any(name in self._values for name in names)

    def texts(self, name: str) -> list[str]:
        return [value for value in self._values.get(name, []) if isinstance(value, str)]

    def numbers(self, name: str) -> list[Decimal]:
        values = self._values.get(name, [])
        numbers = [value for value in values if isinstance(value, Decimal) and not value.is_nan()]
        if len(numbers) < len(values):
            raise Unclear
        return numbers

    def number(self, name: str, default: int = 0) -> Decimal:
        numbers = self.numbers(name) or [Decimal(default)]
        if len(set(numbers)) > 1:
            raise Unclear
        return numbers[0]

    def whole(self, name: str, default: int = 0) -> int:
        return exactly(self.number(name, default))

    def steps(self, name: str) -> int:
        """Each `count` times its step, added up: 2 weeks and 3 days. Negative with `back`."""
        counts, steps = self.numbers("count"), self.numbers(name)
        if not steps:
            return 0
        if len(counts) != len(steps):
            raise Unclear
        total = exactly(sum((count * step for count, step in zip(counts, steps, strict=True)), Decimal(0)))
        return -total if "back" in self else total


def exactly(number: Decimal) -> int:
    if number != int(number):
        raise Unclear
    return int(number)
