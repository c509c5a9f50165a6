"""What speaks for and against a call's success, in an answer whose form nobody has described."""

import re
from collections.abc import Iterator
from typing import Any

from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.signals import is_error_code, is_false, is_id, objects_in, signals, words_of
from supervisor.templates import strings_in
from supervisor.values import plain
from supervisor.workspace.spelling import spaced

KEY_OF_RESULT = re.compile(r"\bresult[._](\w+)")
DONE_CODES = ("200", "201", "204")


class Evidence:
    def __init__(self, result: Result, call: Invocation) -> None:
        self._result, self._call, self._words = result, call, signals("outcome")
        self._name = spaced(call.tool.name).split()
        raw = result.raw
        outer = [next(objects_in(o, through_lists=False)) for o in (raw, *result.rows) if isinstance(o, dict)]
        self._outer = [pair for each in outer for pair in each.items()]
        self._all = [pair for each in objects_in(raw, through_lists=True) for pair in each.items()] + self._outer
        self.says_done = any(self._is_state(key) and self._is_good(value) for key, value in self._outer)
        self._has_id = any(is_id(key, value) for key, value in self._all)

    def warnings(self) -> Iterator[str]:
        """Signs of failure or of unfinished work, at any depth."""
        words = self._words
        for key, value in self._all:
            said = set(words_of(value))
            if self._denies(key, value):
                yield f"`{key}` is false"
            elif is_error_code(key, value):
                yield f"`{key}` is an error's code"
            elif not words["errors"].isdisjoint(key.split()) and value and not is_false(value):
                yield f"`{key}` is set"
            elif self._is_state(key) or key in words["flags"] | words["notes"]:
                ended = {word for word in said & words["ended"] if self._is_state(key) and not self._is_deed(word)}
                if ended or said & (words["bad"] | words["negations"] | words["unfinished"]):
                    yield f"`{key}` does not say that it is done"
        for key, value in self._outer:
            if " ".join(words_of(value)) in words["bad"] and not self._is_echo(value):
                yield f"`{key}` tells of a failure"
        if self._result.doubt and not self.says_done:
            yield self._result.doubt

    def gaps(self) -> Iterator[str]:
        """What keeps an answer with no warning from being a plain success."""
        for key, value in self._outer:
            if key in self._words["flags"] and not self._is_true(value):
                yield f"`{key}` is not true"
            elif key in self._words["states"] and not self._is_plain(key, value):
                yield f"`{key}` is not known to mean that it is done"
        is_silent = self._result.raw in (None, "", {})
        if not (is_silent or self._result.is_created or self._has_id or self._is_as_expected()) and not any(
            self._affirms(key, value) for key, value in self._all
        ):
            yield "nothing in the answer says that it is done"

    def _denies(self, key: str, value: Any) -> bool:
        words, last = self._words, key.rpartition(" ")[2]
        if key in words["flags"] | words["states"]:
            return value is False
        if not is_false(value):
            return False
        if any(_is_past_of(part, last) for part in self._name):  # book_room says that it is not `booked`
            return True
        # A record has flags about other things: a new booking is not `cancelled`.
        if self._has_id:
            return last in words["verdicts"] and not self.says_done
        return last in words["verdicts"] | words["good"] | words["ended"]

    def _affirms(self, key: str, value: Any) -> bool:
        words, last = self._words, key.rpartition(" ")[2]
        if key in words["codes"] and str(value) in DONE_CODES:
            return True
        if self._is_state(key) or key in words["notes"]:
            return value is True or self._is_good(value)
        is_count = self._is_deed(last) and type(value) is int and value > 0
        return (
            (last in words["good"] or self._is_deed(last)) and self._is_good(key) and (is_count or self._is_true(value))
        )

    def _is_as_expected(self) -> bool:
        """It has each key that the tool's file reads from a success, or it only repeats what was sent."""
        row, tool = next(iter(self._result.rows), {}), self._call.tool
        read = {key for text in [*strings_in(tool.reply), *tool.queries()] for key in KEY_OF_RESULT.findall(text)}
        # A failure, too, has a message or a code.
        read = {key for key in read if spaced(key) not in self._words["notes"] | self._words["codes"] | {"value"}}
        has_all = bool(read) and all(row.get(key) for key in read)
        return has_all or (bool(row) and all(map(self._is_echo, row.values())))

    def _is_plain(self, key: str, value: Any) -> bool:
        if isinstance(value, dict | list) or self._affirms(key, value):
            return True
        # These two may hold a figure or a reference. That is no sign of success, since an error's code looks the same.
        is_ok = any(flag in self._words["flags"] for flag, _ in self._outer)
        return (key == "value" or (key == "result" and is_ok)) and any(map(str.isdigit, str(value)))

    def _is_echo(self, value: Any) -> bool:
        sent = (each for each in self._call.arguments.values() if each and not isinstance(each, bool))
        return any(str(value) in (str(each), str(plain(each))) for each in sent)

    def _is_state(self, key: str) -> bool:
        return key in self._words["states"] or (key.endswith(" status") and key not in self._words["side_states"])

    def _is_true(self, value: Any) -> bool:
        return value in (1, "1") or self._is_good(value)

    def _is_good(self, value: Any) -> bool:
        said = words_of(value)
        if not said or not self._words["hedges"].isdisjoint([*said, value.partition(" ")[0]]):
            return False
        return any(word in self._words["good"] or self._is_deed(word) for word in said)

    def _is_deed(self, word: str) -> bool:
        """A tool named close_account has succeeded where the answer says `closed`."""
        return any(_is_past_of(verb, word) for verb in self._name[:1])


def _is_past_of(verb: str, word: str) -> bool:
    stem = verb.removesuffix("e")
    regular = (f"{stem}ed", f"{stem}{stem[-1:]}ed", f"{stem[:-1]}ied")
    return word in regular or f"{verb} {word}" in signals("outcome")["irregular"]
