"""Places in a list that the customer has seen: "the first and the third", "1, 3 and 5", "2 to 4"."""

import re
from collections.abc import Collection, Sequence

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.understanding.values.candidates import places_of
from supervisor.understanding.values.name_words import words_of
from supervisor.understanding.values.naming import Mention
from supervisor.understanding.values.scan import Scan

FEW = ("first_few", "last_few", "newest_few", "oldest_few")
MOST_PLACES = 60


def by_places(
    text: str, shown: Sequence[Choice], words: Words, ignored: Collection[str], *, numbers: bool
) -> list[Mention]:
    """One for each place. A place that the list does not have is a mention of nothing."""
    if not shown:
        return []
    scan, ordinals = Scan(text), places_of(words)
    for concept in FEW:
        for match, _ in counted(text, concept, words):
            scan.take(match)
    text, found = scan.text, {}
    for match in re.finditer(rf"(?<!\d){any_of(ordinals)}", text, re.IGNORECASE):
        found[match.span()] = ordinals.get(match[0].lower(), 0)
    digits = {m.span(): int(next(filter(None, m.groups()))) for m in words.pattern("place_number").finditer(text)}
    if numbers and not set(map(str, digits.values())) <= {str(choice.value) for choice in shown}:
        found |= digits
    if found:
        found |= {match.span(): len(shown) for match in words.pattern("last_place").finditer(text)}
    spans = [span for span in sorted(found)[:MOST_PLACES] if _is_a_place(text, *span, words, ignored)]
    mentions: list[Mention] = []
    for earlier, (start, end) in zip([None, *spans], spans, strict=False):
        places = [found[start, end]]
        if earlier and words.has("place_range", text[earlier[1] : start]):
            if (start, end) not in digits:
                return []  # "second to last"
            places, start = list(range(found[earlier] + 1, places[0] + 1)) or [0], earlier[1]
        values = [(str(shown[place - 1].value),) if 1 <= place <= len(shown) else () for place in places]
        mentions += [Mention(start, end, each) for each in values]
    return mentions


def counted(text: str, concept: str, words: Words) -> list[tuple[re.Match[str], int]]:
    """Such as "the last two", each with its count."""
    counts = words.table("counts")
    source = words.source(concept).replace("COUNT", rf"\d{{1,2}}|{any_of(counts)}")
    matches = [
        (match, next(filter(None, match.groups())).lower())
        for match in words.compiled(source, re.IGNORECASE).finditer(text)
    ]
    return [(match, int(counts.get(count, count))) for match, count in matches if count in counts or count.isdigit()]


def _is_a_place(text: str, start: int, end: int, words: Words, ignored: Collection[str]) -> bool:
    """Not the 13 of "iPhone 13", the 2 of "2 songs", nor the first of "first, a question" or "my first"."""
    before, after = text[max(start - 30, 0) : start], text[end : end + 30]
    if words.has("occasion_after", after) or words.has("own_before", before):
        return False
    is_number = text[start:end].isdigit()
    if not is_number and words.has("place_before", before):
        is_free = True
    else:
        is_free = not before.rstrip(" ")[-1:].isalpha() or words_of(before, (), ignored, words)[-1].kind != "strange"
        is_free = is_free and (is_number or bool(before.strip()) or not after.startswith(","))
    following = words_of(after, (), ignored, words)[:1] if after.lstrip(" ")[:1].isalpha() else []
    allowed = ("small",) if is_number else ("small", "asking", "plain")
    return is_free and all(word.kind in allowed or words.has("between_things", after) for word in following)
