"""Cuts a message into clauses, and notes the signs that one is a request of its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.understanding.routing.features import IDENTIFIER

MAX_CLAUSES = 14
LONGEST_TRIMMED = 1000
SENTENCE_END = re.compile(r"[.?!;]\s*$")
LIST_MARKER = re.compile(r"(?:^|(?<=\s))\(?([1-9])[.)]\s+")


@dataclass(frozen=True)
class Clause:
    text: str
    """With what ends it, so that neighbours can be joined again."""
    ids: frozenset[str] = frozenset()
    asks: bool = False
    question: bool = False
    tells: bool = False
    """It is a statement in form."""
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


def joined(clauses: list[Clause]) -> str:
    return "".join(clause.text for clause in clauses).strip(" ,")


def clauses_of(message: str, words: Words, kept: Callable[[str, list[int]], list[int]] | None = None) -> list[Clause]:
    """`kept` says at which of some places in a text a clause may end: not inside "$12 and 50 cents"."""
    text = normalised(message)
    listed = LIST_MARKER.findall(text)[:2] == ["1", "2"]
    if listed:
        pieces = _whole(LIST_MARKER.split(text)[::2], words)
    else:
        breaks = [found.end() for found in words.pattern("clause_break").finditer(text) if found.end() < len(text)]
        edges = [0, *(kept(text, breaks) if kept and breaks else breaks), len(text)]
        pieces = _whole([text[start:end] for start, end in pairwise(edges)], words)
    if len(pieces) < 2:
        return [Clause(text)]
    pieces[MAX_CLAUSES - 1 :] = filter(None, ["".join(pieces[MAX_CLAUSES - 1 :])])
    bare = [piece.strip(" ,\n") for piece in pieces]
    beside = [words.has("continuing", piece) or words.has("additive", after) for piece, after in pairwise(bare)]
    return [
        Clause(
            pieces[n],
            ids=frozenset(re.sub(r"\D", "", found) for found in IDENTIFIER.findall(piece)),
            asks=words.has("request", piece if len(piece.split()) > 3 else piece.replace("?", "")),
            question=words.has("question", piece) and not words.has("how_to", piece),
            tells=words.has("statement", piece),
            joined=words.has("joined", piece),
            elliptic=words.has("elliptic", piece),
            set_apart=listed or any(beside[max(n - 1, 0) : n + 1]),
        )
        for n, piece in enumerate(bare)
    ]


def sentences_of(clauses: list[Clause]) -> list[Clause]:
    """Coarser pieces, for requests that only a whole sentence makes plain. One with an id of its own stands apart."""
    groups: list[list[Clause]] = [[]]
    for clause in clauses:
        groups[-1].append(clause)
        groups += [[]] if SENTENCE_END.search(clause.text[-8:]) else []
    ids = frozenset[str]().union(*(clause.ids for clause in clauses))
    return [
        Clause(
            "".join(clause.text for clause in group),
            ids=(own := frozenset[str]().union(*(clause.ids for clause in group))),
            asks=any(clause.asks for clause in group),
            question=any(clause.question for clause in group),
            tells=all(clause.tells for clause in group),
            joined=group[0].joined or (bool(own) and own < ids),
            set_apart=group[0].set_apart,
        )
        for group in groups
        if group
    ]


def _whole(pieces: list[str], words: Words) -> list[str]:
    """A piece that is only "also" or "oh and" belongs to the next."""
    whole: list[str] = []
    carried = ""
    for piece in pieces:
        if any(map(str.isalnum, words.pattern("connective").sub("", words.pattern("additive").sub("", piece.strip())))):
            whole.append(carried + piece)
            carried = ""
        elif whole and not carried and not any(map(str.isalnum, piece)) and not words.has("joined", piece):
            whole[-1] += piece
        else:
            carried += piece
    return [*whole[:-1], whole[-1] + carried] if whole else []
