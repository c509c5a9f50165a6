"""Recognises a plain yes or no. Code does this, never a model, and only from words that it knows."""

import re
from decimal import Decimal

from supervisor.actions.record import Action
from supervisor.languages import Words
from supervisor.languages.text import WORD, any_of, normalised
from supervisor.values import as_json
from supervisor.workspace.tools import Tool

LONGEST = 160
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


class Consent:
    def __init__(self, words: Words) -> None:
        self._words = words

    def is_yes(self, text: str, action: Action | None = None, tool: Tool | None = None) -> bool:
        """A yes may repeat the request. Any other word could be a condition or a change, so it makes it no yes."""
        text = _plain(text)
        if len(text) > LONGEST or "?" in text or self._words.has("no", text) or self._words.has("correction", text):
            return False
        if not _numbers(text) <= (_numbers(as_json([action.arguments, action.amount])) if action else set()):
            return False
        if action and any(sign in text and sign not in action.summary for sign in "$€£₩¥%"):
            return False
        return self._words.has("yes", text) and self._only(
            text, _request_words(action, tool), "yes", "polite", "agreeing"
        )

    def is_no(self, text: str, action: Action | None = None, tool: Tool | None = None) -> bool:
        text, has = _plain(text), self._words.has
        if len(text) > LONGEST or "?" in text:
            return False
        request_words = _request_words(action, tool)
        if has("no", text) or has("never_mind", text):
            if not _numbers(text) and self._only(text, [], "never_mind", "no", "polite", "correction", "agreeing"):
                return True
            return has("stop_doing", text) and self._only(
                text, request_words, "never_mind", "stop_doing", "no", "polite", "correction", "agreeing"
            )
        return (
            has("withdraw", text)
            and not has("withdraw", " ".join(request_words))
            and bool(action)
            and not _numbers(text)
            and self._only(
                text, _naming_words(action, tool), "withdraw", "polite", "agreeing", "acknowledgement", "correction"
            )
        )

    def is_never_mind(self, text: str) -> bool:
        return self._words.has("never_mind", _plain(text)) and self.is_no(text)

    def _only(self, text: str, allowed: list[str], *concepts: str) -> bool:
        """Whether nothing is left beside those words."""
        patterns = [*map(self._words.pattern, concepts), re.compile(any_of(allowed))]
        covered = {at for pattern in patterns for match in pattern.finditer(text) for at in range(*match.span())}
        return all(at in covered for at, character in enumerate(text) if character.isalpha())


def _plain(text: str) -> str:
    return re.sub("[ㅋㅎㅠㅜ]", "", normalised(text).lower())


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(text)}


def _naming_words(action: Action | None, tool: Tool | None) -> list[str]:
    titles = (tool.title or {}).values() if tool else ()
    return WORD.findall(" ".join([action.tool.replace("_", " "), *titles]).lower()) if action else []


def _request_words(action: Action | None, tool: Tool | None) -> list[str]:
    words = [*_naming_words(action, tool), *WORD.findall(action.summary.lower())] if action else []
    return [*words, *(words[0] + ending for ending in ("ation", "lation"))] if words else []
