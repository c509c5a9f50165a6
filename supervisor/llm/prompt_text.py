"""A prompt step's template, filled so that values stay apart from the author's words, and split where it is long."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from jinja2 import Template, nodes

from supervisor.errors import ToolFailed
from supervisor.templates import Scope, marking_template, reporting, syntax_tree

# Control characters mark the template's output. No value keeps any, so none can forge a mark.
VALUE, VALUE_END, ITEM, ITEM_END = "\x01", "\x02", "\x03", "\x04"
NO_MARKS = dict.fromkeys(map(ord, VALUE + VALUE_END + ITEM + ITEM_END))
A_VALUE = re.compile(f"{VALUE}([^{VALUE}{VALUE_END}]*){VALUE_END}")
A_LOOP_OR_VALUE = re.compile(f"(?:{ITEM}[^{ITEM}{ITEM_END}]*{ITEM_END})+|{A_VALUE.pattern}")
A_TAG = re.compile(r"(?i)<(?=[\s/]{0,8}data)")


def as_data(text: str) -> str:
    return f"<data>{A_TAG.sub('&lt;', text)}</data>"


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


@dataclass(frozen=True)
class Prompt:
    """`items` are the rounds of its longest loop, or its one longest value. The text around them is in every part."""

    before: str
    items: list[str]
    after: str

    @classmethod
    def of(cls, source: str, scope: Scope, mask: Callable[[str], str]) -> "Prompt":
        def finished(marked: str) -> str:
            return A_VALUE.sub(lambda value: as_data(mask(value[1])), marked).translate(NO_MARKS)

        text = reporting(source, lambda: _marking(source).render(scope)).strip()
        if not (bulk := max(A_LOOP_OR_VALUE.finditer(text), key=lambda found: size(found[0]), default=None)):
            return cls(text, [], "")
        items = [finished(item) for item in bulk[0].split(ITEM_END) if item]
        return cls(finished(text[: bulk.start()]), items, finished(text[bulk.end() :]))

    @property
    def text(self) -> str:
        return self.before + "".join(self.items) + self.after

    def parts(self, most_bytes: int) -> list["Prompt"]:
        """Together they hold every item, in order."""
        if size(self.text) <= most_bytes:
            return [self]
        if (room := most_bytes - size(self.before + self.after)) < most_bytes // 4:
            raise ToolFailed(
                f"the prompt has {size(self.text):,} bytes, and cannot be worked in parts of {most_bytes:,}: too much "
                "of it is outside its longest loop or value. Give each long list a prompt of its own, or raise "
                "`part_bytes`"
            )
        groups: list[list[str]] = []
        left = 0
        for piece in (piece for item in self.items for piece in _pieces(item, room)):
            if size(piece) > left:
                groups.append([])
                left = room
            groups[-1].append(piece)
            left -= size(piece)
        return [Prompt(self.before, group, self.after) for group in groups]


def _pieces(item: str, room: int) -> Iterator[str]:
    """An item that alone is too long is split, at a line or a word where there is one."""
    if size(item) <= room:
        yield item
        return
    text, start = item.replace("<data>", "").replace("</data>", ""), 0
    text = A_TAG.sub("&lt;", text)  # now, so that no piece grows after it is measured
    room -= size(as_data(""))
    while start < len(text):
        piece = text[start : start + room].encode(errors="replace")[:room].decode(errors="ignore")
        if start + len(piece) < len(text):
            ends = (piece.rfind(gap, len(piece) // 2) + 1 for gap in "\n ")
            piece = piece[: next(filter(None, ends), len(piece))]
        yield as_data(piece)
        start += len(piece)


def _marked(printed: object) -> str:
    text = str(printed).translate(NO_MARKS)
    return text if not text or isinstance(printed, int | float) else VALUE + text + VALUE_END


@cache
def _marking(source: str) -> Template:
    tree = syntax_tree(source)
    inner = {id(each) for loop in tree.find_all(nodes.For) for each in loop.find_all(nodes.For)}
    for loop in [loop for loop in tree.find_all(nodes.For) if id(loop) not in inner]:
        start, end = (nodes.Output([nodes.TemplateData(mark)]).set_lineno(loop.lineno) for mark in (ITEM, ITEM_END))
        loop.body = [start, *loop.body, end]
    return marking_template(tree, _marked)
