"""The lines of text that a browser lays out for a part of a page."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from supervisor.retrieval.reading.document import address_after, lowered, raised, tidy
from supervisor.retrieval.reading.outline import FOLD, LONGEST_HEADING, QUESTION, TERM, Line
from supervisor.retrieval.reading.tables import Cell, Row, questions_in, table_lines
from supervisor.retrieval.reading.visibility import Style

HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": FOLD, "dt": TERM}
SCOPES = {"details": FOLD, "dl": TERM}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "div", "fieldset", "figcaption"),
    *("figure", "footer", "form", "header", "hr", "legend", "li", "main", "ol", "p", "pre", "section", "table"),
    *("td", "th", "tr", "ul", "button", *HEADINGS, *SCOPES),
}
BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")
WIDEST_SPAN = 1000
MARK_CLASS = re.compile(r"foot-?note|note-?ref|\bfn(?:ref)?\b|\bsup(?:er|erscript)?\b|\bcents\b|\bdecimals?\b", re.I)
LIFTED = re.compile(r"super|top|text-top|[\d.]*[1-9][\d.]*+(?:px|pt|r?em|ex|%)")


@dataclass
class Context:
    styles: Mapping[int, Style]
    base: str | None
    notes: dict[str, str] = field(default_factory=dict)
    """The text of each footnote, by its id."""
    tabs: dict[int, str] = field(default_factory=dict)
    """The label of each tab, by the `mem_id` of its panel."""


@dataclass(frozen=True)
class Within:
    """What an element takes from those around it."""

    bold: bool = False
    listed: bool = False
    heading: bool = False
    preformatted: bool = False
    raised: bool = False


class Flow:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lines: list[Line] = []
        self._pieces: list[str] = []
        self._notes: list[str] = []
        self._bold, self._listed = True, False
        self._breaks = 0
        self._numbers: dict[int, str] = {}
        self._number = ""

    def lines(self, root: LexborNode) -> list[Line]:
        """With a stack of its own, since tags that are never closed nest by the thousand."""
        steps: list[tuple[LexborNode, Within] | Callable[[], None]] = [(root, Within())]
        while steps:
            step = steps.pop()
            if callable(step):
                step()
            elif step[0].is_text_node:
                self._write(step[0].text_content or "", step[1])
            elif step[0].is_element_node:
                node, within = step
                if node.tag == "table" and _holds_data(node):
                    self._table(node)
                    continue
                within, endings = self._open(node, within)
                steps += [*endings, *((child, within) for child in reversed(list(node.iter(include_text=True))))]
        self._break()
        return self._lines

    def _open(self, node: LexborNode, within: Within) -> tuple[Within, list[Callable[[], None]]]:
        """Also gives what is to be done at the element's end, last first."""
        tag, style = node.tag or "", self._context.styles.get(node.mem_id, {})
        endings: list[Callable[[], None]] = []
        if within.heading and tag in ("br", "button"):
            self._pieces.append(" ")
        elif tag == "br" or tag in BLOCKS:
            self._break()
            if tag == "ol":
                self._numbers |= _item_numbers(node)
            if number := self._numbers.pop(node.mem_id, ""):
                self._number = number
                endings.append(partial(setattr, self, "_number", ""))
            if label := self._context.tabs.get(node.mem_id):
                self._lines.append(Line(label, FOLD))
            if scope := FOLD if label else SCOPES.get(tag):
                endings.append(partial(self._lines.append, Line("", scope)))
            if level := HEADINGS.get(tag, TERM if tag == "button" else 0):
                endings.append(partial(self._end_heading, node, level, len(self._lines)))
            endings.append(self._break)
            within = replace(
                within,
                listed=within.listed or tag == "li",
                heading=bool(level),
                preformatted=within.preformatted or tag == "pre",
            )
        place, shift = (self._breaks, len(self._pieces)), style.get("vertical-align", tag)
        if tag == "a" and (href := node.attrs.get("href")):
            endings.append(partial(self._end_link, href, place, within))
        if (shift in ("sup", "super") or self._is_mark(node, style)) and not within.raised:
            endings.append(partial(self._rewrite, place, raised))
            within = replace(within, raised=True)
        elif shift == "sub":
            endings.append(partial(self._rewrite, place, lowered))
        if tag in ("b", "strong") or "font-weight" in style:
            within = replace(within, bold=style.get("font-weight", "bold") in BOLD_WEIGHTS)
        return within, endings

    def _is_mark(self, node: LexborNode, style: Style) -> bool:
        """Digits that the site's own style sheet would set apart from the number before them."""
        if not self._pieces or not self._pieces[-1][-1:].isdecimal():
            return False
        is_lifted = LIFTED.fullmatch(style.get("vertical-align", "")[:20]) or style.get("top", "").startswith("-")
        is_named = node.tag in ("a", "small") or MARK_CLASS.search(node.attrs.get("class") or "")
        return bool(is_lifted or is_named) and node.text()[:1].isdecimal()

    def _write(self, text: str, within: Within) -> None:
        for number, piece in enumerate(text.split("\n") if within.preformatted else [text]):
            if number:
                self._break()
            self._pieces.append(piece)
            if piece.strip():
                self._bold, self._listed = self._bold and within.bold, within.listed

    def _break(self) -> None:
        if text := tidy("".join(self._pieces)):
            self._lines.append(Line(self._number + text, bold=self._bold, listed=self._listed))
            self._number = ""
        self._lines += [Line(note, listed=True) for note in self._notes]
        self._pieces, self._notes, self._bold = [], [], True
        self._breaks += 1

    def _since(self, place: tuple[int, int]) -> int:
        return place[1] if place[0] == self._breaks else 0

    def _rewrite(self, place: tuple[int, int], how: Callable[[str], str]) -> None:
        start = self._since(place)
        self._pieces[start:] = [how("".join(self._pieces[start:]))]

    def _end_link(self, href: str, place: tuple[int, int], within: Within) -> None:
        text = "".join(self._pieces[self._since(place) :])
        if note := self._context.notes.get(unquote(href)):
            mark = raised(text.strip("[] \n").partition(":")[0])
            self._pieces[self._since(place) :] = [mark]
            self._notes.append(tidy(f"{mark} {note}"))
        elif text.strip() and not within.heading:
            address = address_after(text, href, self._context.base)
            self._rewrite(place, lambda text: text.rstrip() + address + text[len(text.rstrip()) :])
        elif place[0] != self._breaks and self._lines and not self._lines[-1].level:  # a link around whole blocks
            last = self._lines[-1]
            self._lines[-1] = replace(last, text=last.text + address_after(last.text, href, self._context.base))

    def _end_heading(self, node: LexborNode, level: int, start: int) -> None:
        """One that was never closed holds the rest of the page. Only its own first words are then the heading."""
        if len(self._lines) == start or len(self._lines[start].text) > LONGEST_HEADING:
            return
        first = next((child for child in node.iter(include_text=True) if not child.is_empty_text_node), node)
        if len(self._lines) == start + 1 or first.tag not in BLOCKS or node.tag == "summary":
            self._lines[start] = replace(self._lines[start], level=level)

    def _table(self, table: LexborNode) -> None:
        self._break()
        for caption in table.css("caption"):
            self._lines += Flow(self._context).lines(caption)
        found = table.css("tr")
        grid: list[Row] = [{} for _ in found]
        for number, row in enumerate(found):
            column, in_head = 0, row.parent is not None and row.parent.tag == "thead"
            for node in row.css("td, th"):
                while column in grid[number]:
                    column += 1
                cell, width = self._cell(node, in_head), _span(node, "colspan") or 1
                for covered in grid[number : number + (_span(node, "rowspan") or len(grid))]:
                    covered.update(dict.fromkeys(range(column, column + width), cell))
        rows = list(filter(None, ({at: cell for at, cell in row.items() if cell.text} for row in grid)))
        entries = questions_in(rows)
        if entries and all(len(question) <= LONGEST_HEADING for question, _ in entries):
            for question, answer in entries:
                self._lines += [Line(question, QUESTION), Line(answer, listed=True)]
            self._lines.append(Line("", QUESTION))
        else:
            self._lines += [Line(text, listed=True) for text in table_lines(rows)]

    def _cell(self, node: LexborNode, in_head: bool) -> Cell:
        lines = [line for line in Flow(self._context).lines(node) if line.text]
        text = " ".join(line.text for line in lines)
        if not text and (icon := node.css_first("img[alt], [aria-label]")):  # such as a tick
            text = tidy(icon.attrs.get("alt") or icon.attrs.get("aria-label") or "")
        is_bold = bool(lines) and all(line.bold or line.level for line in lines)
        return Cell(text, is_bold, in_head or node.tag == "th")


def _holds_data(table: LexborNode) -> bool:
    """Other tables lay out a page, or draw a box around a note."""
    if table.attrs.get("role") == "presentation" or any(cell.css_first("table") for cell in table.css("td, th")):
        return False
    if table.css_first("th"):
        return True
    has_headings = table.css_first("tr + tr :is(h1, h2, h3), h1, tr:only-child :is(h2, h3, p + p)")
    return bool(table.css_first("td + td")) and not has_headings


def _item_numbers(ordered: LexborNode) -> dict[int, str]:
    """A later step may refer to one. A list in letters, or that counts down, gets none rather than wrong ones."""
    if ordered.attrs.get("type", "1") != "1" or "reversed" in ordered.attrs:
        return {}
    numbers, number = {}, _count(ordered, "start", 1)
    for item in ordered.iter():
        if item.tag == "li":
            number = _count(item, "value", number)
            numbers[item.mem_id], number = f"{number}. ", number + 1
    return numbers


def _count(node: LexborNode, name: str, otherwise: int) -> int:
    value = (node.attrs.get(name) or "").strip()
    return int(value[:6]) if value.isdecimal() else otherwise


def _span(cell: LexborNode, name: str) -> int:
    return min(_count(cell, name, 1), WIDEST_SPAN)
