"""Sentences, search terms and scripts."""

from functools import cache, lru_cache
from itertools import pairwise

import regex

from supervisor.languages import Words
from supervisor.languages.folder import BASE, engine_folders, writing_of
from supervisor.languages.stemming import snowball
from supervisor.languages.text import JOINING, nfkc
from supervisor.values import digest

WORD = regex.compile(rf"(?V1)([{JOINING}]+)|[[\p{{L}}\p{{M}}]--[{JOINING}]]+|\d+(?:[.,]\d+)*")
PREFIX_HYPHEN = regex.compile(r"(?<=\b[a-z])-(?=[a-z])")  # e-mail is email
SHORTENED = "|".join(word for folder in engine_folders() for word in folder.data("documents").get("abbreviations", ()))
ABBREVIATION = rf"(?<!\b(?:\p{{Lu}}|{SHORTENED}|\p{{L}}\.\p{{L}})\.|(?:^|[.!?] )\d{{1,2}}\.)"
SENTENCE_END = regex.compile(rf"(?m)(?<=[.!?][\"'”’)]?\p{{No}}{{0,3}}){ABBREVIATION} +(?!\p{{Ll}})|(?<=[。！？]) *|\n")
LINK_ADDRESS = regex.compile(r" ?\(https?://[^\s()]++\)")
RAISED = regex.compile(r"\p{No}+")
SCRIPTS = {"Kore": "Hangul", "Jpan": "Hiragana", "Hans": "Han", "Hant": "Han"}


def sentences(text: str) -> list[str]:
    """Each keeps the space or line break after it, so that they join to give the text again."""
    ends = [0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if start < end]


def without_addresses(text: str) -> str:
    """A link's address is shown with its text, but says little of what the sentence is about."""
    return LINK_ADDRESS.sub("", text)


@lru_cache(2000)
def written_in(text: str, language: str) -> bool:
    """By script alone: it tells Korean from English, but not English from Spanish."""
    text = without_addresses(text)
    return 4 * len(_script(language).findall(text)) >= len(regex.findall(r"\p{L}", text))


class SearchWords:
    """By a workspace's languages and, for a document in another script, by the engine's."""

    def __init__(self, words: Words | None = None) -> None:
        self._words = words = words or Words([BASE])
        writings = {folder.writing for folder in words.folders}
        folders = [*words.folders, *(folder for folder in engine_folders() if folder.writing not in writings)]
        files = [each.data("documents") for each in sorted(folders, key=lambda each: (each.code != BASE, each.code))]
        listed = [word for file in files for word in file.get("stop_words", "").casefold().split()]
        self._stop_words = {word for word in listed if "-" not in word}
        self._stop_starts = tuple(word[:-1] for word in listed if word.endswith("-"))
        self._endings = {word[1:] for word in listed if word.startswith("-")}
        self._stemmers = [file["stemmer"] for file in files if "stemmer" in file]
        self._token_terms = lru_cache(100_000)(self._terms_of)
        self.is_in = lru_cache(2000)(self._is_in)
        self.fingerprint = digest(listed, self._stemmers)

    def terms(self, text: str) -> list[str]:
        """Stems, and pairs of characters where endings are joined to words or words to each other, as in Korean."""
        return [term for token in without_addresses(text).split() for term in self._token_terms(token)]

    def _is_in(self, text: str, language: str) -> bool:
        words = self._words
        is_told_by_script = language not in words.languages or not words.has_a_rival(language)
        return written_in(text, language) and (is_told_by_script or words.language_of(text, None) == language)

    def _terms_of(self, token: str) -> tuple[str, ...]:
        found = []
        token = RAISED.sub(r" \g<0> ", token)  # NFKC would join a footnote's mark to the number before it
        for match in WORD.finditer(PREFIX_HYPHEN.sub("", nfkc(token).casefold())):
            word = match[0]
            if word not in self._stop_words and not word.startswith(self._stop_starts):
                found += self._pairs(word) if match[1] else [self._stem(word.replace(",", ""))]
        return tuple(found)

    def _pairs(self, word: str) -> list[str]:
        cuts = range(max(2, len(word) - 5), len(word))
        stem = next((word[:at] for at in cuts if word[at:] in self._endings), word)
        return [stem[0], *map("".join, pairwise(stem))]

    def _stem(self, word: str) -> str:
        """By each language in turn, so that a word is the same term in a question and in a document."""
        for stemmer in self._stemmers:
            word = snowball(stemmer, word)
        return word


@cache
def _script(language: str) -> regex.Pattern[str]:
    script = writing_of(language[:2].lower())
    return regex.compile(rf"\p{{Script={SCRIPTS.get(script, script)}}}")
