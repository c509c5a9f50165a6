"""Checks what a model says of its own tools against what they did.

Where every call came to nothing, its text is never shown. Its words are read only where it made no call, or saw a part.
"""

import re
from collections.abc import Sequence

from supervisor.gate.context import Outcome
from supervisor.languages import Words
from supervisor.languages.text import normalised

LOOKED, FOUND, NONE, WHOLE = "claims_to_have_looked", "claims_a_finding", "claims_none", "claims_the_whole"
NO_CLAIM = "claims_nothing"
SENTENCE = re.compile(r"(?:[^.!?\n\u3002]|\.(?=\S)){1,400}[.!?\u3002]?")
LAST_CLAUSE = re.compile(r"[,;:-] [^,;:]{0,400}\?$")


class ClaimCheck:
    def __init__(self, words: Words) -> None:
        # Those of every language: a model may answer in another than it was told.
        self._patterns = {
            kind: words.compiled(words.source(kind), re.IGNORECASE) for kind in (LOOKED, FOUND, NONE, WHOLE, NO_CLAIM)
        }

    def holds(self, reply: str, outcomes: Sequence[Outcome], earlier: Sequence[Outcome] = ()) -> bool:
        """`outcomes` are of this turn's calls, and `earlier` those of past turns that the model was shown."""
        ran = [outcome for outcome in outcomes if outcome.kind != "refused" or outcome.reason == "rule"]
        if ran and not any(map(_gave_something, ran)):
            return False
        seen = ran or earlier
        unfounded: set[str] = set()
        if not any(map(_gave_something, seen)):
            unfounded |= {FOUND} if any(outcome.kind == "empty" for outcome in seen) else {LOOKED, FOUND, NONE}
        if any(outcome.kind == "error" or outcome.result.cut for outcome in seen):
            unfounded |= {NONE, WHOLE}
        statements = (self._patterns[NO_CLAIM].sub("\0", said) for said in _statements(reply))
        return not any(self._patterns[kind].search(said) for said in statements for kind in unfounded)


def _gave_something(outcome: Outcome) -> bool:
    return outcome.kind in ("ok", "proposed") or outcome.reason == "rule" or bool(outcome.result.passages)


def _statements(reply: str) -> list[str]:
    """A question claims nothing, but what leads up to it may: "I found it, shall I go on?"."""
    sentences = (sentence.strip(" *_") for sentence in SENTENCE.findall(normalised(reply)))
    return [before for sentence in sentences if not (before := LAST_CLAUSE.sub("", sentence)).endswith("?")]
