"""Free text, taken as it was typed: what the tagger marks, what the parameter's own patterns find, or a quotation."""

import re
from collections.abc import Iterator, Sequence

from supervisor.dialogue.state import Doubt
from supervisor.languages import Words
from supervisor.languages.text import WORD, stands_alone
from supervisor.understanding.tagging.heads import Mark
from supervisor.understanding.tagging.lessons import NO_ONES
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.values.kinds import rivals_of
from supervisor.understanding.values.reading import Sheet
from supervisor.understanding.values.roles import Stated, assign
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.patterns import LimitedPattern

QUOTED = re.compile(r'"([^"\n]{1,500})"|“([^“”\n]{1,500})”|„([^„“\n]{1,500})“|「([^「」\n]{1,500})」')
RUN = re.compile(r"[^\s,;!?()]{0,200}[^\s,;!?().:]")
SURE, SURE_AMONG_RIVALS, SURE_BY_STOCK, UNLIKELY = 0.6, 0.8, 0.85, 0.2
MOST_LINES, SHORT_LINE, MOST_RUNS, MOST_OFFERS = 6, 6, 200, 4
FEW_WORDS = 3


def take_text(sheet: Sheet, name: str, *, only_one: bool) -> None:
    """By its examples and its patterns. A tool's only free text may also be quoted."""
    parameter = sheet.tool.parameters[name]
    marks = _joined(sheet, sheet.marks(name), parameter) if sheet.is_taught(name) else []
    try:
        shown = _by_patterns(sheet, parameter)
    except TimeoutError:
        sheet.reading.unclear.add(name)
        return
    quoted = [m.span(m.lastindex or 0) for m in QUOTED.finditer(sheet.text) if sheet.is_free(*m.span())]
    quoted = [span for span in quoted if any(_overlap(span, mark) for mark in marks) or (only_one and not marks)]
    if quoted and not (shown and not marks):
        _take(sheet, name, quoted)
    elif shown and not sheet.is_taught(name):
        _take(sheet, name, [span for each in shown if (span := _without_afterword(sheet, name, each))])
    elif shown and not any(" " in sheet.text[start:end] for start, end in shown):
        _take(sheet, name, shown)
    elif marks:
        _take_marked(sheet, name, marks)


def _take_marked(sheet: Sheet, name: str, marks: list[Mark]) -> None:
    """What the tagger is unsure of is offered."""
    many = sheet.tool.parameters[name].many
    meant = [mark for mark in marks if _is_meant(sheet, mark)]
    bar = SURE_AMONG_RIVALS if rivals_of(sheet.tool, name)[1:] and sheet.asked != name else SURE
    sure = [mark for mark in meant if mark.confidence >= bar]
    best = meant if many else sure or meant
    has_parts = sheet.vocabulary.has_parts(sheet.tool, name)
    spans = [_without_talk(sheet, mark) if has_parts else (mark.start, mark.end) for mark in best]
    if sure and sure == best:
        _take(sheet, name, spans)
        return
    if spans or name not in sheet.known or str(sheet.known[name]) in sheet.text:
        sheet.reading.unclear.add(name)
    if not many and (offers := [sheet.text[start:end] for start, end in spans][:MOST_OFFERS]):
        sheet.reading.doubts[name] = Doubt(among=[each for each in offers if fits(sheet.tool.parameters[name], each)])
    for start, end in ((mark.start, mark.end) for mark in marks):
        sheet.scan.blank(start, end)


def _without_talk(sheet: Sheet, mark: Mark) -> Span:
    """A title may begin with a no or end in thanks, but an address does not."""

    def is_talk(run: re.Match[str]) -> bool:
        concepts = ("yes", "no", "polite", "correction", "part_of_text")
        is_word = len(run[0]) > 1 or not stands_alone(run[0])
        return is_word and not run[0].istitle() and any(sheet.words.pattern(c).fullmatch(run[0]) for c in concepts)

    runs = list(RUN.finditer(sheet.text, mark.start, mark.end))
    kept = [run for run in runs if not is_talk(run)] or runs
    return mark.start if kept[0] is runs[0] else kept[0].start(), mark.end if kept[-1] is runs[-1] else kept[-1].end()


def _is_meant(sheet: Sheet, mark: Mark) -> bool:
    """Whether its clause neither rules it out nor says that it is the value to be replaced."""
    before, after = sheet.scan.around(mark.start, mark.end)
    is_old = sheet.words.has("outdated_before", before) or sheet.words.has("outdated_after", after)
    return not is_old and not sheet.scan.rules_out_span(mark.start, mark.end, sheet.words)


def take_what_remains(sheet: Sheet, name: str, *, only_one: bool) -> None:
    """The weaker signs of a free text, among the words that every other value has left."""
    if name in sheet.reading.values:
        return
    if sheet.is_taught(name):
        if only_one and name not in sheet.known and name not in sheet.reading.unclear:
            _offer_stray(sheet, name)
    elif not sheet.tool.parameters[name].find and (only_one or name == sheet.asked):
        _take_untaught(sheet, name)


def _take_untaught(sheet: Sheet, name: str) -> None:
    """With no examples of its own, only what the stock examples are sure of."""
    own = sheet.vocabulary.own_words(sheet.tool)
    marks = [m for m in _joined(sheet, sheet.marks(name), sheet.tool.parameters[name]) if m.confidence >= SURE_BY_STOCK]
    marks = [mark for mark in marks if sheet.vocabulary.other_words(sheet.text[mark.start : mark.end], own)]
    rest = "".join(" " if any(m.start <= n < m.end for m in marks) else c for n, c in enumerate(sheet.scan.text))
    if sheet.asked != name or not unexplained(sheet, rest):  # else it may be a name inside a longer answer
        _take(sheet, name, [(mark.start, mark.end) for mark in marks])


def _offer_stray(sheet: Sheet, name: str) -> None:
    """A name that the tagger gave to no parameter may yet be the one that is missing."""
    marks = [
        mark for mark in _joined(sheet, sheet.marks(NO_ONES), sheet.tool.parameters[name]) if mark.confidence >= SURE
    ]
    texts = [sheet.text[mark.start : mark.end] for mark in marks if _is_meant(sheet, mark)]
    if offers := [text for text in texts if fits(sheet.tool.parameters[name], text) and unexplained(sheet, text)]:
        sheet.reading.unclear.add(name)
        sheet.reading.doubts[name] = Doubt(among=offers[:MOST_OFFERS])


def unexplained(sheet: Sheet, text: str) -> list[str]:
    return sheet.vocabulary.other_words(text, sheet.vocabulary.carriers(sheet.tool), "polite")


def whole_answer(text: str, parameter: Parameter, words: Words) -> str | None:
    """All of it but the courtesy at its end."""
    text = on_one_line(text, words).strip()
    ending = [m for m in words.pattern("polite").finditer(text) if not text[m.end() :].strip(" .!")]
    if ending and text[: ending[0].start()].rstrip().endswith((",", ".")):
        text = text[: ending[0].start()].rstrip(" ,.")
    return text if fits(parameter, text) else None


def on_one_line(text: str, words: Words) -> str:
    """A value that is typed as on an envelope: its short lines are joined, as far as the last that has a number."""
    lines = text.split("\n", MOST_LINES + 2)
    first = next((n for n, line in enumerate(lines) if re.search(r"\d", line)), len(lines))
    last = first
    for n, line in enumerate(lines[first + 1 : first + MOST_LINES], first + 1):
        is_talk = words.has("request", line) or words.has("thanks", line) or words.has("statement", line)
        if (
            is_talk
            or not 0 < len(line.split()) <= SHORT_LINE
            or "\n" in line
            or lines[n - 1].rstrip().endswith(("?", "!"))
        ):
            break
        last = n if re.search(r"\d", line) else last
    joined = ", ".join(line.strip(" ,\r") for line in lines[first : last + 1])
    return "\n".join([*lines[:first], joined, *lines[last + 1 :]]) if last > first else text


def fits(parameter: Parameter, value: object) -> bool:
    try:
        parameter.check(value)
    except ValueError:
        return False
    return True


def _take(sheet: Sheet, name: str, spans: Sequence[Span]) -> None:
    stated = [Stated(start, end, sheet.text[start:end]) for start, end in spans]
    assign(sheet, [name], stated)


def _overlap(span: Span, mark: Mark) -> bool:
    return span[0] < mark.end and span[1] > mark.start


def _joined(sheet: Sheet, marks: list[Mark], parameter: Parameter) -> list[Mark]:
    """The parts of one value may be marked apart."""
    joined: list[Mark] = []
    for mark in marks:
        if joined and not parameter.many and not sheet.text[joined[-1].end : mark.start].strip(" ,-"):
            first = joined.pop()
            mark = Mark(mark.label, first.start, mark.end, sheet.share(mark.label, first.start, mark.end))
        joined.append(mark)
    parts = (part for mark in joined for part in _apart(sheet, mark))
    return [trimmed for mark in parts if (trimmed := _trimmed(sheet.text, mark))]


def _apart(sheet: Sheet, mark: Mark) -> Iterator[Mark]:
    """An old value and a new one may be marked as one. A mark may also begin inside a word."""
    start = mark.start
    while start and sheet.text[start - 1].isalpha() and sheet.text[start].isalpha() and mark.start - start < 2:
        start -= 1
    start = start if not start or sheet.text[start - 1].isspace() else mark.start
    for cut in sheet.words.pattern("between_values").finditer(sheet.text, mark.start + 1, mark.end):
        yield mark._replace(start=start, end=cut.start())
        start = cut.end()
    yield mark._replace(start=start)


def _trimmed(text: str, mark: Mark) -> Mark | None:
    """Without the marks of punctuation at its ends, but for a bracket that it opens or closes."""
    value = text[mark.start : mark.end]
    start = mark.start + len(value) - len(value.lstrip(" ,.:;'\"-"))
    end = mark.start + len(value.rstrip(" ,.:;'\"-?(/"))
    end += text[end : end + 1] == ")" and value.count("(") > value.count(")")
    return mark._replace(start=start, end=end) if any(map(str.isalnum, text[start:end])) else None


def _by_patterns(sheet: Sheet, parameter: Parameter) -> list[Span]:
    """Raises TimeoutError. `pattern` is a limit, so it shows a value only where few of the words fit it."""
    text = "".join(" " if plain == " " else typed for typed, plain in zip(sheet.text, sheet.scan.text, strict=True))
    for source in parameter.find:
        if match := LimitedPattern(source).search(text):
            return [match.span(next((n for n, found in enumerate(match.groups(), 1) if found), 0))]
    if not parameter.pattern or parameter.find:
        return []
    if not re.search(r"\.[*+]", parameter.pattern):
        whole = LimitedPattern(rf"(?<![A-Za-z\d])({parameter.pattern.strip('^$')})(?![A-Za-z\d])").search(text)
        return [whole.span(1)] if whole else []
    runs = list(RUN.finditer(text))[:MOST_RUNS]
    fitting = [run for run in runs if LimitedPattern(parameter.pattern).fits(run[0])]
    return [] if any(run[0].isalpha() and run[0].islower() for run in fitting) else [run.span() for run in fitting]


def _without_afterword(sheet: Sheet, name: str, span: Span) -> Span | None:
    """A pattern may run on over what is said after the value, or find a sentence."""
    start, end = span
    if len(sheet.text[start:end].split()) < FEW_WORDS:
        return span
    marks = _joined(sheet, [mark for mark in sheet.marks(name) if _overlap(span, mark)], sheet.tool.parameters[name])
    if not _is_meant(sheet, Mark(name, start, end, 1)):
        return None
    if not marks:
        return span if not WORD.search(sheet.text[start:end].lower()) or sheet.share(name, *span) >= UNLIKELY else None
    after = sheet.text[marks[0].end : end]
    is_talk = len(WORD.findall(after.lower())) > 2 * len(unexplained(sheet, after))
    return (start, marks[0].end) if is_talk else span
