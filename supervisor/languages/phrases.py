"""Stock replies, with the workspace's own on top."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from supervisor.errors import ToolFailed
from supervisor.languages.folder import BASE, engine_folder
from supervisor.languages.words import Words
from supervisor.templates import ANY_LANGUAGE, render

BY_BUTTON = {
    "confirm": "use_the_button",
    "confirm_all": "use_the_button",
    "needs_plain_yes": "needs_the_button",
    "confirm_for_staff": "use_the_button_for_staff",
    "waits_for_staff": "waits_for_staff_by_button",
}
"""What is said in place of a reply that asks for typed words, where those cannot confirm."""
log = logging.getLogger(__name__)


def stock_replies(language: str = BASE) -> dict[str, str]:
    return engine_folder(language).data("replies")


class Phrases:
    def __init__(self, words: Words, own: Mapping[str, Mapping[str, str]], shared: Mapping[str, Any]) -> None:
        self._words, self._own, self._shared = words, own, shared

    def speaker(self, language: str) -> Callable[..., str]:
        return partial(self.say, language)

    def say(self, language: str, name: str, /, **values: Any) -> str:
        name = name if self._words.takes_a_typed_yes(language) else BY_BUTTON.get(name, name)
        own, scope = self._own.get(name, {}), {**self._shared, **values, "language": language}
        of_the_folder = self._words.data(language, "replies").get(name)
        for source in filter(None, [own.get(language) or own.get(ANY_LANGUAGE), of_the_folder]):
            try:
                return render(source, scope)
            except ToolFailed as error:  # an outcome must be told even so
                log.error("The reply %s failed: %s", name, error)
        return render(stock_replies()[name], scope)
