"""Whether a reading explains its message: each clause is the request, courtesy or background."""

import re

from supervisor.languages.text import normalised, stands_alone, stem, stems
from supervisor.understanding.arguments import Arguments
from supervisor.understanding.routing.clauses import clauses_of
from supervisor.understanding.values.reading import Reading

LETTERS = re.compile(r"[^\W\d_]{3,40}")
NAME = re.compile(rf"(?<=[^\W\d_] ){LETTERS.pattern}")
"""A word inside a sentence."""


def is_read_whole(arguments: Arguments, reading: Reading) -> bool:
    """No number, name, negation or condition may be left over in a clause that asks for something."""
    if reading.left_out or reading.unclear or reading.is_taken_whole:
        return False
    if any(each.unknown for each in reading.references.values()) and arguments.gate.workspace.proposes(arguments.tool):
        return False
    if any(each.from_message and each.needed for each in arguments.tool.parameters.values()):
        return True
    if not arguments.gate.workspace.proposes(arguments.tool) and _is_plain(arguments, normalised(reading.rest)):
        return True
    clauses = clauses_of(reading.rest, arguments.reader.words)
    asking = [clause for clause in clauses if clause.asks or not clause.tells] or clauses
    return not any(_leaves_something(arguments, clause.text) for clause in asking)


def _is_plain(arguments: Arguments, text: str) -> bool:
    """With no number or name anywhere, it does not matter where the clauses end."""
    familiar = arguments.reader.vocabulary.familiar_words
    capitals = (word for word in LETTERS.findall(text) if word.istitle())
    return not any(map(str.isdigit, text)) and all(stem(word.lower()) in familiar for word in capitals)


def _leaves_something(arguments: Arguments, clause: str) -> bool:
    vocabulary, words = arguments.reader.vocabulary, arguments.reader.words
    usual, clause = vocabulary.usual_words(arguments.tool), words.pattern("urging").sub(" ", clause)
    familiar = vocabulary.familiar_words
    has_nouns_in_capitals = sum(word[0].isupper() for word in clause.split()) > 3
    names = (word for word in NAME.findall(clause) if word.istitle() and not has_nouns_in_capitals)
    if any(map(str.isdigit, clause)) or any(stem(word.lower()) not in familiar for word in names):
        return True
    if not arguments.gate.workspace.proposes(arguments.tool):
        return False
    named = stems(" ".join(arguments.tool.names))
    request = words.pattern("giving_a_reason").split(clause)[0]
    if named.isdisjoint(stems(request)):
        return False
    denials = (stem(match[0].lower()) for match in words.pattern("denying").finditer(request))
    return any(word not in usual for word in denials) or _acts_on_something_else(arguments, request, named)


def _acts_on_something_else(arguments: Arguments, clause: str, named: set[str]) -> bool:
    """In "cancel the strap of AB-12", what follows the verb is not what was found. A later noun is a reason's."""
    words, usual = arguments.reader.words, arguments.reader.vocabulary.usual_words(arguments.tool)
    for phrase in words.pattern("noun_phrase").finditer(clause):
        before = "".join(clause[: phrase.start()].split()[-1:])
        is_object = stands_alone(before) and (stem(before.lower()) in named or words.has("singling_out", before))
        if is_object and arguments.names_something_else(phrase[0], usual):
            return True
    return False
