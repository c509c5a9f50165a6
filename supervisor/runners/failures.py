"""Tells an error that a read got in place of data from a record that has an error or a status of its own."""

from typing import Any

from supervisor.runners.signals import is_error_code, is_false, is_id, objects_in, signals, words_of
from supervisor.templates import strings_in, words_in
from supervisor.workspace.spelling import spaced
from supervisor.workspace.tools import Tool


def reports_failure(answer: Any, tool: Tool, *, is_envelope: bool, may_have_failed: bool = False) -> bool:
    """`is_envelope`: the rows are further inside, so nothing at this level is a record.

    `may_have_failed`: the read asks how an action ended, so a bare status of failure is an answer.
    """
    words, top = signals("outcome"), next(objects_in(answer, through_lists=False), {})
    filled = {key: value for key, value in top.items() if value and not is_false(value)}
    errors = {key for key in filled if not words["errors"].isdisjoint(key.split())}
    flags = {key for key in words["flags"] & top.keys() if is_false(top[key])}
    states = {key: set(words_of(filled[key])) for key in words["states"] & filled.keys()}
    is_broken = any(said & words["broken"] for said in states.values()) or any(map(is_error_code, top, top.values()))
    ids = {key for key, value in filled.items() if is_id(key, value)}
    framing = words["notes"] | words["codes"] | words["flags"] | words["about_the_call"]
    data = filled.keys() - errors - ids - framing - {key for key, said in states.items() if said}

    if is_envelope:
        return bool(errors or flags or is_broken or (_has_failed(states) and not (data or ids)))
    named = _named_by(tool)
    if "errors" in errors - named and "data" in top:  # GraphQL gives what it could, and says that it is a part
        return True
    # `error_code` is about the call, where `failed_logins` is a record's own.
    outright = {key for key in errors if set(key.split()) <= words["broken"] | framing}
    if (outright | flags) - named or (is_broken and words["notes"] & filled.keys()):
        return not (data & named or (ids and (data or (states and not is_broken))))
    if may_have_failed and states and not is_broken:
        return False
    if is_broken or errors - named or (_has_failed(states) and named.isdisjoint(states)):
        return not (data or ids)
    return False


def _has_failed(states: dict[str, set[str]]) -> bool:
    return any(said & signals("outcome")["failed"] for said in states.values())


def _named_by(tool: Tool) -> set[str]:
    """The keys that its author expects of a record."""
    in_reply = (word for text in strings_in(tool.reply) for word in words_in(text))
    return {spaced(word) for word in (*in_reply, *(tool.fields or ()))}
