"""Days, times, numbers and e-mail addresses, as the values of a tool's parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from supervisor.dialogue.state import Doubt
from supervisor.understanding.quantities import Quantities, Quantity
from supervisor.understanding.values.reading import Sheet
from supervisor.understanding.values.roles import UNLIKELY, Stated, assign


def of_kind(sheet: Sheet, found: Sequence[Quantity], kind: str) -> list[Quantity]:
    """Those whose words are still free."""
    return [each for each in found if each.kind == kind and sheet.is_free(each.start, each.end)]


def take_measures(sheet: Sheet, names: Mapping[str, list[str]], found: Sequence[Quantity], parser: Quantities) -> None:
    for kind in ("datetime", "date", "time", "email"):
        assign(sheet, names.get(kind, []), [_stated(each) for each in of_kind(sheet, found, kind)])
    if open_names := [name for name in names.get("datetime", []) if name not in sheet.reading.values]:
        _from_halves(sheet, open_names, found, parser)


def doubt_bare_hour(sheet: Sheet, names: Mapping[str, list[str]], found: Sequence[Quantity]) -> None:
    """ "Make it 11", where only a time could be meant, says neither morning nor evening."""
    timed = [name for kind in ("time", "datetime") for name in names.get(kind, []) if name in sheet.known]
    if timed and not sheet.reading and not names.keys() & {"number", "money", "reference"}:
        for number in of_kind(sheet, found, "number")[:1]:
            if not sheet.vocabulary.other_words(sheet.scan.text, set(), "correction", "polite"):
                sheet.reading.unclear.add(timed[0])
                sheet.scan.blank(number.start, number.end)
                if (day := _halves(sheet.known[timed[0]])[0]) and timed[0] in names.get("datetime", []):
                    sheet.reading.doubts[timed[0]] = Doubt(half=day.isoformat())


def take_numbers(sheet: Sheet, names: list[str], found: Sequence[Quantity]) -> None:
    """A number is so common that the examples may show it to be about something else."""
    numbers = of_kind(sheet, found, "number")
    if sheet.tags and sheet.asked not in names and all(map(sheet.is_taught, names)):
        likely = [n for n in numbers if sum(sheet.share(name, n.start, n.end) for name in names) >= UNLIKELY]
        if not likely and any(number.value != 1 for number in numbers):  # "one" is also a pronoun
            sheet.reading.unclear |= {name for name in names if not sheet.tool.parameters[name].needed}
        numbers = likely
    assign(sheet, names, [_stated(each) for each in numbers])


def _stated(quantity: Quantity) -> Stated:
    value = quantity.value
    return Stated(
        quantity.start, quantity.end, f"{value:f}" if quantity.kind == "number" and value is not None else value
    )


def _from_halves(sheet: Sheet, names: list[str], found: Sequence[Quantity], parser: Quantities) -> None:
    """The day and the time may stand apart, or come in two messages. A correction may give only one of them."""
    days, times = of_kind(sheet, found, "date"), of_kind(sheet, found, "time")
    if not days and not times:
        return
    name = sheet.asked if sheet.asked and sheet.asked in names else names[0]
    day, at = _halves(sheet.known.get(name))
    day, at = _only(sheet, days) if days else day, _only(sheet, times) if times else at
    for each in [*days, *times]:
        sheet.scan.blank(each.start, each.end)
    if names[1:] and name != sheet.asked:
        sheet.reading.unclear |= set(names)
    elif moment := parser.joined(day, at):
        sheet.reading.values[name] = moment
    else:
        sheet.reading.unclear.add(name)
        if half := day or at:
            sheet.reading.doubts[name] = Doubt(half=half.isoformat(), unusable=bool(times if day else days))


def _only(sheet: Sheet, found: Sequence[Quantity]) -> Any:
    values = {each.value for each in found if not sheet.scan.rules_out_span(each.start, each.end, sheet.words)}
    return values.pop() if len(values) == 1 else None


def _halves(known: object) -> tuple[date | None, time | None]:
    with suppress(ValueError):
        return date.fromisoformat(str(known)), None
    with suppress(ValueError):
        return (moment := datetime.fromisoformat(str(known))).date(), moment.time()
    with suppress(ValueError):
        return None, time.fromisoformat(str(known))
    return None, None
