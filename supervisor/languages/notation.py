"""The notation of the rules in quantities.yaml. Each line of a rule is one way to say it.

    word  "."      that word or sign, in any case      a | b   ( )   [ ]    either; a group; an optional group
    <name>         another rule, or a built-in one     <1-31>  <00-59>      digits in a range; padded ones
    =7  =?         gives a number; an unknown one      field:x              keeps the sum of what x gives
    {field=7}      sets a field, to 1 with no `=`      @time                only where that kind is expected
    !x  &x         x does not follow; x follows        ~x                   no space before x
    ^              the span starts here, and what stands before it is only context

No rule may use itself and nothing repeats, so reading takes linear time.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

UNKNOWN = Decimal("NaN")
PIECE = re.compile(
    r'"\S[^"\s]*"|<[\w-]+>|\{[^{}]*\}|[a-z_]+:|=(?:\?|-?\d+(?:\.\d+)?)|@\w+|[^\s()\[\]|<>{}=~!&^"@:]+|\S'
)
SETTING = re.compile(r"\{([a-z_]+)(?:=(-?\d+))?\}")
Form = Literal["word", "rule", "either", "sequence", "value", "field", "expected", "!", "&", "~", "^"]


@dataclass(frozen=True, slots=True)
class Node:
    form: Form
    text: str = ""
    parts: tuple["Node", ...] = ()
    value: Decimal = Decimal(0)

    def named(self, form: Form) -> Iterator[str]:
        """The text of each node of that form in it."""
        if self.form == form:
            yield self.text
        for part in self.parts:
            yield from part.named(form)


def parse(source: str) -> Node:
    """Raises ValueError, which quotes the line at fault."""
    options = []
    for line in filter(str.strip, source.splitlines()):
        try:
            options.append(_either(["\n", *reversed(PIECE.findall(line))], "\n"))
        except ValueError as error:
            raise ValueError(f"{error} in `{line.strip()}`") from None
    return Node("either", parts=tuple(options))


def _either(pieces: list[str], closing: str) -> Node:
    options: list[list[Node]] = [[]]
    while pieces[-1] != closing:
        if pieces[-1] == "|":
            pieces.pop()
            options.append([])
        else:
            options[-1].append(_item(pieces))
    pieces.pop()
    if not all(options):
        raise ValueError("an empty choice")
    nodes = [parts[0] if len(parts) == 1 else Node("sequence", parts=tuple(parts)) for parts in options]
    return nodes[0] if len(nodes) == 1 else Node("either", parts=tuple(nodes))


def _item(pieces: list[str]) -> Node:
    match piece := pieces.pop():
        case "(":
            return _either(pieces, ")")
        case "[":
            return Node("either", parts=(_either(pieces, "]"), Node("sequence")))
        case "!" | "&":
            return Node("!" if piece == "!" else "&", parts=(_item(pieces),))
        case "~" if pieces[-1] not in ("|", ")", "]", "\n"):
            return Node("sequence", parts=(Node("~"), _item(pieces)))
        case "~" | "^":
            return Node("~" if piece == "~" else "^")
        case "\n":
            raise ValueError("the line ends too early")
    if setting := SETTING.fullmatch(piece):
        return Node("field", setting[1], (Node("value", value=Decimal(setting[2] or 1)),))
    if piece in ')]|<>{}="@:' or piece[0] == "{":
        raise ValueError(f"a stray {piece}")
    if piece[0] == "=":
        return Node("value", value=UNKNOWN if piece == "=?" else Decimal(piece[1:]))
    if piece[0] == "@":
        return Node("expected", piece[1:])
    if piece[0] == "<":
        return Node("rule", piece[1:-1])
    if piece[-1] == ":":
        return Node("field", piece[:-1], (_item(pieces),))
    return Node("word", piece[1:-1] if piece[0] == '"' else piece)
