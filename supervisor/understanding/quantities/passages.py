"""The figures in a piece of a document, by the rules for messages and what `in_documents` adds to them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal, localcontext
from functools import cached_property

from supervisor.languages import Words
from supervisor.languages.folder import BASE
from supervisor.languages.quantities import QuantityWords
from supervisor.understanding.quantities.fields import Pairs
from supervisor.understanding.quantities.figures import UNCLEAR, DateOrder, Figure, Term, figure_of
from supervisor.understanding.quantities.grammar import Grammar, Input, matches
from supervisor.understanding.quantities.names import family
from supervisor.understanding.quantities.separators import plain_digits
from supervisor.understanding.quantities.tokens import Tokens

RULES = ("scale_note", "full_date", "term", "no_figure", "amount")
"""Of two matches as long, the one whose rule is earlier here stands."""
AMOUNTS = ("money", "percent", "number")
MOST_DIGITS = 100
LONGEST_SIGN, LONGEST_GAP = 6, 16
"""In tokens."""
MAY_BE_NEGATIVE = "may be negative or not"
HUNDREDTHS = re.compile(r"(?:\d\d)?/100")
TRAILING_DASH = re.compile(r"-(?![\w$€£₩])(?! \d)")


class DocumentRules:
    def __init__(self, words: Words) -> None:
        self.words = words

    @cached_property
    def grammars(self) -> dict[str, Grammar]:
        """A language without rules for documents is read as English."""
        listed = {folder.code: folder.data("quantities") for folder in self.words.folders}
        own = {
            code: QuantityWords.model_validate(data).for_documents()
            for code, data in listed.items()
            if data.get("in_documents")
        }
        return {code: Grammar(data, own[BASE], "USD", long=True) for code, data in own.items()}


class Passage:
    """`text` has single spaces and line breaks. Positions count its characters."""

    def __init__(self, text: str, rules: DocumentRules, language: str, order: DateOrder | None = None) -> None:
        grammars = rules.grammars
        own = self.language = language if language in grammars else BASE
        self.text, self._doubtful = plain_digits(text, grammars[own].decimal_mark)
        self._tokens, self._order = Tokens(self.text), order
        self._readers = [
            (grammars[code], Input(self._tokens, grammars[code].keys(self._tokens), ".", ()), code in (own, BASE))
            for code in dict.fromkeys([own, BASE, *grammars])
        ]

    @cached_property
    def figures(self) -> list[Figure]:
        with localcontext(prec=MOST_DIGITS):
            found: list[Figure] = []
            for figure in self._scanned():
                found[-1:] = self._together(found[-1], figure) if found else [figure]
            ends = [0, *(figure.end for figure in found)]
            return [self._signed(figure, before) for figure, before in zip(found, ends, strict=False)]

    def fills(self, rule: str, start: int, end: int) -> bool:
        """Whether the rule matches all that stands there."""
        first, last = self._token_at(start), self._token_at(end)
        return last - first < LONGEST_GAP and last in self._ends(rule, first)

    def holds(self, rule: str, start: int, end: int) -> bool:
        last = self._token_at(end)
        return any(found <= last for at in range(self._token_at(start), last) for found in self._ends(rule, at))

    def _ends(self, rule: str, at: int) -> set[int]:
        return {end for grammar, text, _ in self._readers for end, _, _ in matches(grammar.rule(rule), text, at)}

    def _token_at(self, position: int) -> int:
        return bisect_left(self._tokens.spans, (position, 0))

    def _scanned(self) -> Iterator[Figure]:
        at, ended, spans = 0, 0, self._tokens.spans
        while at < len(spans):
            may_start = at == ended or not self._tokens.inside_word(at) or self._ends("inside_word", at)
            if not may_start or not (found := max(self._matches(at), key=lambda match: match[0], default=None)):
                at += 1
                continue
            end, rule, pairs = found
            if rule != "no_figure":
                figure = figure_of(rule, pairs, spans[at][0], spans[end - 1][1], self._order)
                written = self.text[figure.start : figure.end]
                if not self._doubtful.isdisjoint(range(figure.start, figure.end)):
                    figure = figure.doubted("has a mark that may stand before decimals or between thousands")
                yield replace(figure, in_words=not any(map(str.isdigit, HUNDREDTHS.sub("", written))))
            at = ended = end

    def _matches(self, at: int) -> Iterator[tuple[int, str, Pairs]]:
        """A language that is not the text's counts only where it reads a word: 01.02.25 is not German by itself."""
        words = self._tokens.words
        for grammar, text, trusted in self._readers:
            for rule in RULES:
                for end, _, pairs in matches(grammar.rule(rule), text, at):
                    if rule == "amount" and matches(grammar.rule("no_ending"), text, end - 1):
                        continue
                    if end > at and (trusted or any(map(str.isalpha, words[at:end]))):
                        yield end, rule, pairs

    def _together(self, first: Figure, second: Figure) -> list[Figure]:
        """Two neighbours, as one figure or as two."""
        gap = first.end, second.start
        if first.kind == second.kind == "term" and first.value and second.value and self.fills("term_and", *gap):
            a, b = first.value, second.value
            if _length(b) < _length(a) / (a.count or 1) and "\n" not in self.text[first.end : second.start]:
                both = Term(a.months + b.months, a.days + b.days, None, a.on_the_calendar and b.on_the_calendar)
                return [replace(first, end=second.end, value=both)]
        if self._is_said_again(first, second):
            closed = self.text[second.end : second.end + 1] == ")"
            kind = second.kind if first.kind == "number" else first.kind
            figure = replace(first, kind=kind, end=second.end + closed, has_unit=True, said_twice=True)
            same = _size(first) == _size(second)
            return [figure if same else figure.doubted(second.doubt or "differs in words and in digits")]
        if first.kind in AMOUNTS and second.kind in (*AMOUNTS, "term"):
            # The unit of "5 to 7 million" belongs to both ends.
            if not first.has_unit and self._lends(first, second) and self.fills("range", *gap):
                return [replace(first.doubted("is one end of a range"), kind=second.kind), second]
            if {first.kind, second.kind} == {"money", "percent"} and self.fills("share_of", *gap):
                return [replace(first, kind="money"), replace(second, kind="money")]
        return [first, second]

    def _lends(self, first: Figure, second: Figure) -> bool:
        has_scale = second.is_scaled or (first.value and second.kind != "term" and _size(second) > 1000 * _size(first))
        return bool(has_scale) or (first.kind == "number" and second.kind != "number")

    def _is_said_again(self, first: Figure, second: Figure) -> bool:
        kinds, gap = {first.kind, second.kind}, self.text[first.end : second.start]
        if not kinds <= {*AMOUNTS, "term"} or len(kinds - {"number"}) > 1 or first.said_twice:
            return False
        if first.currency and second.currency and family(first.currency) != family(second.currency):
            return False
        if not self.fills("again", first.end, second.start):
            return False
        bracketed = "(" in gap or "[" in gap
        if first.in_words != second.in_words:
            return bracketed or any(map(str.isalpha, gap)) or (kinds == {"money"} and gap.strip() in ("", "/", "-"))
        # Two columns of a table are not one amount, but "1 million ($1,000,000)" is.
        digits = [sum(map(str.isdigit, self.text[each.start : each.end])) for each in (first, second)]
        shortened = any(n < len(str(int(_size(each)))) for n, each in zip(digits, (first, second), strict=True))
        return bracketed and shortened and self.text[second.end : second.end + 1] in (")", "]", ",")

    def _signed(self, figure: Figure, free_from: int) -> Figure:
        """With the sign or the brackets that stand around it. `free_from` is where the figure before it ends."""
        if figure.kind not in AMOUNTS:
            return figure
        first = self._token_at(figure.start)
        before, after = self.text[free_from : figure.start], self.text[figure.end : figure.end + 3]
        for at in range(max(first - LONGEST_SIGN, self._token_at(free_from)), first):
            if first in self._ends("minus", at):
                return _negative(figure, self._tokens.spans[at][0], figure.end)
            if first in self._ends("doubtful_before", at):
                return figure.doubted(MAY_BE_NEGATIVE)
        if self._ends("doubtful_after", self._token_at(figure.end)) or TRAILING_DASH.match(after):
            return figure.doubted(MAY_BE_NEGATIVE)
        if (lead := before.rstrip(" ")).endswith("-"):
            return self._dashed(
                figure, free_from + len(lead) - 1, follows_figure=bool(free_from) and lead.strip() == "-"
            )
        if lead.endswith("(") and after.lstrip(" ").startswith(")") and not figure.in_words:
            start, end = free_from + len(lead) - 1, self.text.index(")", figure.end) + 1
            # In a table or after a label the brackets are an accountant's. In a sentence they may be anyone's.
            in_a_table = self.text[:start].rstrip(" ")[-1:] in ("", *":|=\n0123456789")
            return _negative(figure, start, end) if in_a_table else figure.doubted(MAY_BE_NEGATIVE)
        return figure

    def _dashed(self, figure: Figure, dash: int, *, follows_figure: bool) -> Figure:
        left, touches = self.text[dash - 1 : dash] if dash else "\n", dash + 1 == figure.start
        if touches and left in " \n(:|=[\"'":
            return _negative(figure, dash, figure.end)
        is_range, is_bullet = follows_figure and (touches or left == " "), left == "\n"
        return figure if is_range or is_bullet else figure.doubted(MAY_BE_NEGATIVE)


def _negative(figure: Figure, start: int, end: int) -> Figure:
    if figure.value is None or figure.value < 0:
        return figure.doubted(UNCLEAR)
    return replace(figure, start=start, end=end, value=-figure.value)


def _length(term: Term) -> Decimal:
    return term.months * 30 + term.days


def _size(figure: Figure) -> Decimal:
    return (figure.value.count if isinstance(figure.value, Term) else figure.value) or Decimal(0)
