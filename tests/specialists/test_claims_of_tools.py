"""What a model says of its tools must be true."""

import pytest

from supervisor.gate.context import Outcome
from supervisor.languages import Words, engine_folder, known_languages
from supervisor.runners.protocol import Result
from supervisor.specialists.claims import ClaimCheck

WORDS = Words(known_languages())
OK, CUT = Outcome("ok", "", Result([{"a": 1}])), Outcome("ok", "", Result([{"a": 1}], cut=True))
EMPTY, FAILED, INVALID = Outcome("empty", ""), Outcome("error", ""), Outcome("refused", "", reason="invalid")


@pytest.mark.parametrize("language", known_languages())
def test_a_languages_sentences(language):
    tests = engine_folder(language).data("tests/claims")
    assert len(tests["has"]) == len(tests["lacks"]) == 4
    for kind, expected in (("has", True), ("lacks", False)):
        assert [s for concept, said in tests[kind].items() for s in said if WORDS.has(concept, s) != expected] == []


@pytest.mark.parametrize(
    ("reply", "outcomes", "earlier", "holds"),
    [
        ("Dogs are allowed.", [EMPTY], [], False),
        ("Dogs are allowed.", [FAILED, EMPTY], [OK], False),
        ("I searched, and found it.", [EMPTY, OK], [], True),
        ("I searched the wiki.", [], [], False),
        ("I searched the wiki.", [INVALID], [], False),
        ("I found it, shall I go on?", [], [], False),
        ("Have I found the right one?", [], [], True),
        ("Which page do you mean?", [], [], True),
        ("There is no such page.", [], [], False),
        ("There is no such page.", [OK], [], True),
        ("There is no such page.", [OK, FAILED], [], False),
        ("There is no such page.", [CUT], [], False),
        ("I searched, and there is no such page.", [], [EMPTY], True),
        ("I found it.", [], [EMPTY], False),
        ("I found it.", [], [OK], True),
        ("Those are all.", [OK], [CUT], True),
        ("Those are all.", [], [CUT], False),
        ("You have 3 in total.", [CUT], [], False),
        ("This is not the full list.", [CUT], [], True),
        ("Das sind nicht alle.", [CUT], [], True),
        ("이게 전부는 아니에요.", [CUT], [], True),
        ("Once I have checked the number, I can say more.", [], [], True),
        ("I found a page on travel.", [CUT], [], True),
    ],
)
def test_a_claim_needs_a_call_that_bears_it_out(reply, outcomes, earlier, holds):
    assert ClaimCheck(WORDS).holds(reply, outcomes, earlier) is holds
