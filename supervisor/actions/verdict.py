"""What a call's answer says became of an action. Whatever is not plainly a success is `unknown`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from supervisor.errors import ToolFailed
from supervisor.runners.protocol import Result
from supervisor.runners.signals import objects_in, signals, spaced
from supervisor.templates import Scope, evaluate
from supervisor.workspace.tools import ActionSpec

Verdict = Literal["succeeded", "failed", "unknown"]
LONGEST_READ = 200
SAME_START = 4


def verdict_on(result: Result, tool: str, spec: ActionSpec, scope: Scope) -> tuple[Verdict, str]:
    """Gives the cause too, which quotes no value of the answer."""
    if result.is_page:
        return "unknown", "the answer is a web page"
    # A key that the answer lacks is null, since a success seldom has the keys of a failure.
    scope = {**scope, "result": defaultdict(type(None), _first(result))}
    try:
        if spec.failed_if and evaluate(spec.failed_if, scope):
            return "failed", "`failed_if` holds"
        if spec.succeeded_if:
            return ("succeeded", "") if evaluate(spec.succeeded_if, scope) else ("unknown", "`succeeded_if` is false")
    except ToolFailed as error:
        return "unknown", str(error)
    answer = _Answer(result, deed=spaced(tool).partition(" ")[0])
    # A tool that says what failure looks like may have words of its own for success.
    doubt = next(answer.warnings(), "") or ("" if spec.failed_if else next(answer.oddities(), ""))
    return (
        ("unknown", f"{doubt}. `succeeded_if` and `failed_if` can say what that means") if doubt else ("succeeded", "")
    )


def _first(result: Result) -> dict[str, Any]:
    """Where a failure has nothing at `rows`, the conditions see the whole answer."""
    return result.rows[0] if result.rows else result.raw if isinstance(result.raw, dict) else {}


class _Answer:
    def __init__(self, result: Result, deed: str) -> None:
        self._result, self._deed, self._words = result, deed, signals("outcome")
        raw = result.raw
        self._outer = [next(objects_in(o, through_lists=False)) for o in (raw, *result.rows) if isinstance(o, dict)]
        self._all = [*objects_in(raw, through_lists=True), *self._outer]

    def warnings(self) -> Iterator[str]:
        """Signs of failure or of unfinished work, at any depth."""
        words, result = self._words, self._result
        for key, value in (pair for each in self._all for pair in each.items()):
            said = set(_words_of(value))
            if key in words["flags"] | words["states"] and value is False:
                yield f"`{key}` is false"
            elif key in words["codes"] and str(value).isdecimal() and len(str(value)) == 3 and int(value) >= 300:
                yield f"`{key}` is an error's code"
            elif not words["errors"].isdisjoint(key.split()) and value and value != "0":
                yield f"`{key}` is set"
            elif _is_state(key) or key in words["flags"] | words["notes"]:
                ended = {word for word in said & words["ended"] if _is_state(key) and not self._is_deed(word)}
                if ended or said & (words["bad"] | words["unfinished"]):
                    yield f"`{key}` does not say that it is done"
        if result.doubt and not self._says_done():
            yield result.doubt

    def oddities(self) -> Iterator[str]:
        """What says neither one thing nor the other."""
        words, raw = self._words, self._result.raw
        if raw == []:
            yield "the answer is an empty list"
        for each in self._outer:
            for key, value in each.items():
                if key in words["flags"] and not (value == 1 or self._is_good(value)):
                    yield f"`{key}` is not true"
                elif key in words["states"] and not self._is_plain(key, value):
                    yield f"`{key}` is not known to mean that it is done"
            only_notes = each and each.keys() <= words["notes"] | words["codes"] - words["states"]
            if only_notes and not any(map(self._is_good, each.values())):
                yield "the answer is only a message"

    def _says_done(self) -> bool:
        return any(_is_state(key) and self._is_good(value) for each in self._outer for key, value in each.items())

    def _is_plain(self, key: str, value: Any) -> bool:
        if isinstance(value, dict | list) or value is True or self._is_good(value):
            return True
        if key in self._words["codes"]:
            return value in (200, 201, 204)
        # A bare reference, such as re_123 or the number of a new row.
        return value not in (0, -1) and len(str(value).split()) == 1 and any(map(str.isdigit, str(value)))

    def _is_good(self, value: Any) -> bool:
        return any(word in self._words["good"] or self._is_deed(word) for word in _words_of(value))

    def _is_deed(self, word: str) -> bool:
        """A tool named close_account has succeeded where the answer says `closed`."""
        return len(self._deed) >= SAME_START and word.startswith(self._deed[:-1]) and word.endswith("ed")


def _is_state(key: str) -> bool:
    return key in signals("outcome")["states"] or key.endswith(" status")


def _words_of(value: Any) -> list[str]:
    return spaced(value[:LONGEST_READ]).split() if isinstance(value, str) else []
