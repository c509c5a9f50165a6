"""A function's comment as the keys from which a model and the router choose a tool."""

import re
from typing import Any

from supervisor.languages.usage import engine_words, usage_of

MARKS = ('""', "\u201c\u201d", "\u201e\u201c", "\u300c\u300d", "\u300e\u300f")
QUOTED = re.compile(
    "|".join(f"{opening}([^{opening}{closing}]{{1,200}}){closing}" for opening, closing in map(tuple, MARKS))
    + r"|(?<![A-Za-z0-9])['\u2018]((?:[^'\u2018\u2019]|(?<=[A-Za-z])['\u2019](?=[a-z])){1,200})['\u2019](?![a-z])"
)
LONGEST_SPLIT = 20_000


def keys_of(comment: str) -> dict[str, Any]:
    """`description`, `use_when`, `not_when` and `examples`. No sentence is lost."""
    if len(comment) > LONGEST_SPLIT:
        return {"description": comment}
    usage, words = usage_of(comment), engine_words()
    about = words.stems(QUOTED.sub(" ", " ".join([*usage.what, *usage.when])))
    excluded = words.stems(" ".join(usage.not_when))
    what, not_when, examples, are_announced = [], list(usage.not_when), [], False
    for sentence in [*usage.when, *usage.what]:
        around, quoted = QUOTED.sub(" ", sentence), _quoted(sentence)
        is_only_quotes = bool(quoted) and not re.search(r"\w", words.pattern("for_example").sub("", around))
        are_announced = words.has("sample_questions", around) or (are_announced and is_only_quotes)
        stems = words.stems(" ".join(quoted))
        # Examples that stand by themselves may be of what the function is not for, and must then never lead to it.
        if is_only_quotes and sentence in usage.what and len(stems & excluded) > len(stems & about):
            not_when.append(sentence)
            continue
        examples += [text for text in quoted if _is_asked(text, are_announced=are_announced)]
        what += [sentence] if sentence in usage.what else []
    keys = {
        "description": " ".join(what) if usage.when or not_when else comment,
        "use_when": " ".join(usage.when),
        "not_when": " ".join(not_when),
        "examples": list(dict.fromkeys(examples)),
    }
    return {key: value for key, value in keys.items() if value}


def _quoted(sentence: str) -> list[str]:
    return [found[found.lastindex or 0].strip(" ,") for found in QUOTED.finditer(sentence)]


def _is_asked(text: str, *, are_announced: bool) -> bool:
    """A comment also quotes values, such as a status or the form of a date."""
    if text.endswith(("?", "\uff1f")):
        return any(map(str.isalpha, text))
    return engine_words().has("worded_as_asked", text.rstrip(".!")) or (are_announced and " " in text)
