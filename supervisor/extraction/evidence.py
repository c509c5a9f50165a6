"""Checks a value against its quotation, and the quotation against the document."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal, localcontext
from functools import partial
from typing import TypeVar

from supervisor.extraction import terms
from supervisor.extraction.findings import Finding, Objection, Reading, Result
from supervisor.extraction.source import Place, Source, comparable, places_of
from supervisor.understanding.quantities.figures import Figure, Term
from supervisor.understanding.quantities.passages import MOST_DIGITS
from supervisor.workspace.extractors import FieldSpec, Schema

T = TypeVar("T")
LONGEST_QUOTE = 2_000
"""For a number or a date."""
NOT_FOUND, NOT_SAID = "the quotation is not in the document", "the value is not what its quotation says"
CUT = "the quotation leaves out a part of the figure, such as its sign or unit"


class Cut(Objection):
    pass


def checked(readings: Mapping[str, list[Reading]], schema: Schema, source: Source) -> Result:
    result = Result()
    for name, spec in schema.fields.items():
        found: list[Finding] = []
        for number, reading in enumerate(readings[name], 1):
            try:
                found += filter(None, [finding(reading, spec, source)])
            except Objection as objection:
                result.problems.append(f"{name}: {f'item {number} is left out: ' * spec.many}{objection}")
        values, quotes = [each.value for each in found], [each.quote for each in found]
        result.fields[name] = (values if spec.many else values[0]) if found else None
        result.quotes[name] = (quotes if spec.many else quotes[0]) if found else None
        if sums := [each.worked_out for each in found if each.worked_out]:
            result.worked_out[name] = ", ".join(sums)
    return result


def finding(reading: Reading, spec: FieldSpec, source: Source) -> Finding | None:
    """None where the model found nothing. Raises `Objection`."""
    quote, value = reading.quote.strip(), reading.value
    if value is None or not str(value).strip():
        return _worked_out_unasked(reading, source) if spec.type == "date" else None
    if not source.has(quote):
        raise Objection(NOT_FOUND)
    if isinstance(value, bool):
        return Finding(value, quote)  # a judgement, which no text spells out
    if isinstance(value, str):
        if next(places_of(comparable(value), comparable(quote)), None) is None:
            raise Objection("the value is not in its quotation")
        return Finding(value.strip(), quote)
    if len(quote) > LONGEST_QUOTE:
        raise Objection(f"the quotation has over {LONGEST_QUOTE:,} characters")
    if isinstance(value, date):
        return _date(reading, source)
    with localcontext(prec=MOST_DIGITS):
        check = partial(_number, Decimal(value), spec, source)
        # Nothing shows which of its places a number alone was taken from.
        is_bare = not quote.strip("0123456789., ")
        worked_out = _at_any(source.places(quote), check, cut_is_final=is_bare)
    return Finding(Decimal(f"{value or Decimal(0):f}") if isinstance(value, Decimal) else value, quote, worked_out)


def _at_any(places: Iterable[Place], check: Callable[[Place], T], *, cut_is_final: bool = False) -> T:
    objections, passed = [], []
    for place in places:
        try:
            passed.append(check(place))
        except Objection as objection:
            if cut_is_final and isinstance(objection, Cut):
                raise
            objections.append(objection)
        if passed and not cut_is_final:
            break
    if not passed:
        raise objections[0] if objections else Objection(NOT_FOUND)
    return passed[0]


def _the_one(figures: list[Figure], place: Place, source: Source, what: str) -> Figure:
    """It must say the same in the quotation alone as in the document."""
    if not figures:
        raise Objection(f"the quotation states no {what}")
    for figure in figures:
        if figure.doubt:
            raise Objection(f"the {what} {figure.doubt}")
        if not place.holds_all_of(figure) and all(_said(each) != _said(figure) for each in source.alone(place)):
            raise Cut(CUT)
    if len({_said(figure) for figure in figures}) > 1:
        raise Objection(f"the quotation states more than one {what}; quote only the one that is meant")
    return figures[0]


def _said(figure: Figure) -> object:
    is_one_count = isinstance(figure.value, Term) and figure.value.count is not None
    return figure.value.count if is_one_count else figure.value


def _number(value: Decimal, spec: FieldSpec, source: Source, place: Place) -> str | None:
    """Gives the sum, for a term that had to be converted."""
    by_kind = {kind: [f for f in place.figures if f.kind == kind] for kind in ("money", "percent", "term", "number")}
    if spec.unit and by_kind["term"]:
        return terms.in_unit(_the_one(by_kind["term"], place, source, "term").value, spec.unit, value)
    # "$500 within 30 days" states one sum and one term. A clause's number beside them is neither.
    kinds = [kind for kind in ("money", "percent", "term") if by_kind[kind]]
    kinds += ["number"] * (not kinds or (spec.type == "integer" and any(f.has_unit for f in by_kind["number"])))
    if spec.unit or (spec.type == "decimal" and "money" in kinds):
        kinds = ["number" if spec.unit else "money"]
    kind = next((kind for kind in kinds if value in map(_said, by_kind[kind])), kinds[0])
    figure = _scaled(_the_one(by_kind[kind], place, source, "number"), place, source)
    if _said(figure) != value:
        raise Objection(NOT_SAID)
    return None


def _scaled(figure: Figure, place: Place, source: Source) -> Figure:
    if figure.has_unit or not (note := source.scale_above(place, figure)) or note.value == 1:
        return figure
    if note.doubt or not any(each.kind == "scale_note" and each.end <= figure.start for each in place.figures):
        raise Cut("a note above the number gives it a unit, such as thousands, and the quotation leaves that out")
    return replace(figure, value=figure.value * note.value)


def _date(reading: Reading, source: Source) -> Finding:
    quote = reading.quote.strip()
    if not (term_quote := (reading.term_quote or "").strip()):
        return _at_any(source.places(quote), partial(_date_at, reading, source))
    if len(term_quote) > LONGEST_QUOTE:
        raise Objection(f"the quotation has over {LONGEST_QUOTE:,} characters")
    start = _at_any(source.places(quote), lambda place: _of_kind("date", place, source))
    place, term = _at_any(source.places(term_quote), lambda place: (place, _of_kind("term", place, source)))
    counting = terms.counting(place, start, term) if term_quote == quote else None
    day, how = terms.end_of(start.value, term.value, counting or terms.direction(place), reading.value)
    return Finding(day, quote if term_quote in quote else f"{quote} … {term_quote}", how)


def _date_at(reading: Reading, source: Source, place: Place) -> Finding:
    quote, start = reading.quote.strip(), _of_kind("date", place, source)
    countings = [terms.counting(place, start, term) for term in place.figures if term.kind == "term"]
    # "Begins on 1 March and runs for a year" states its start as well as its end. "A year after 1 March" does not.
    if start.value == reading.value and not {"after", "before"} & set(countings):
        return Finding(start.value, quote)
    if not (counting := next(filter(None, countings), None)):
        raise Objection(NOT_SAID)
    day, how = terms.end_of(start.value, _of_kind("term", place, source).value, counting, reading.value)
    return Finding(day, quote, how)


def _of_kind(kind: str, place: Place, source: Source) -> Figure:
    return _the_one([figure for figure in place.figures if figure.kind == kind], place, source, kind)


def _worked_out_unasked(reading: Reading, source: Source) -> Finding | None:
    """The model quoted a start and a term, and left the sum to code."""
    place = next(source.places(reading.quote), None) if len(reading.quote) <= LONGEST_QUOTE else None
    kinds = {figure.kind for figure in place.figures} if place else set()
    return _date(reading, source) if "date" in kinds and ("term" in kinds or reading.term_quote) else None
