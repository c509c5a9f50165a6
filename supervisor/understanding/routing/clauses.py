"""Cuts a message into clauses, and notes the signs that one is a request of its own."""

import re
from dataclasses import dataclass

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.understanding.routing.features import IDENTIFIER

MAX_CLAUSES = 8
LONGEST_TRIMMED = 1000
ELLIPTIC = re.compile(rf"\w+ \W?[\d.,]+ (?:\w+ ){{1,3}}{IDENTIFIER.pattern}\W*", re.IGNORECASE)
LIST_MARKER = re.compile(r"(?:^|(?<=\s))\(?[1-9][.)]\s+")


@dataclass(frozen=True)
class Clause:
    text: str
    ids: frozenset[str] = frozenset()
    asks: bool = False
    question: bool = False
    joined: bool = False
    elliptic: bool = False
    """It gives only new values for the request before it: "and $20 for AB-1234"."""
    set_apart: bool = False
    """It is an item of a list, or stands beside an "also"."""


def without_courtesy(text: str, words: Words) -> str:
    """A greeting before a request, or thanks after it, says nothing of what is asked."""
    text = normalised(text)
    if len(text) > LONGEST_TRIMMED:
        return text
    rest = words.pattern("courtesy").sub("", text).strip()
    return rest if len(re.findall(r"\w", rest)) > 3 else text


def clauses_of(message: str, words: Words) -> list[Clause]:
    text = normalised(message)
    markers = [marker.strip("(.) \t\n") for marker in LIST_MARKER.findall(text)]
    listed = markers[:2] == ["1", "2"]
    pieces = _whole(LIST_MARKER.split(text) if listed else words.pattern("clause_break").split(text), words)
    if len(pieces) < 2:
        return [Clause(text)]
    pieces[MAX_CLAUSES - 1 :] = filter(None, [" ".join(pieces[MAX_CLAUSES - 1 :])])
    added = [words.has("additive", piece) for piece in pieces[1:]]
    beside = [words.has("continuing", piece) or after for piece, after in zip(pieces, added, strict=False)]
    return [
        Clause(
            piece,
            ids=frozenset(re.sub(r"\D", "", found) for found in IDENTIFIER.findall(piece)),
            asks=words.has("request", piece if len(piece.split()) > 3 else piece.replace("?", "")),
            question=words.has("question", piece) and not words.has("how_to", piece),
            joined=words.has("joined", piece),
            elliptic=bool(ELLIPTIC.fullmatch(piece)),
            set_apart=listed or any(beside[max(n - 1, 0) : n + 1]),
        )
        for n, piece in enumerate(pieces)
    ]


def _whole(pieces: list[str], words: Words) -> list[str]:
    """A piece that is only "also" or "oh and" belongs to the next."""
    whole, carried = [], ""
    for piece in map(str.strip, pieces):
        if any(map(str.isalnum, words.pattern("connective").sub("", words.pattern("additive").sub("", piece)))):
            whole.append(carried + piece)
            carried = ""
        elif any(map(str.isalnum, piece)):
            carried += f"{piece} "
    return whole
