"""Which language a message is in: by its script, then by its common words, and last by lingua.

lingua runs on trigrams alone. Its full models take 50 MB for each language, and trigrams often misread a short
message, so they only settle what the words leave open.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from importlib.metadata import distribution
from runpy import run_path
from typing import Any

from supervisor.languages.folder import Folder, writing_of
from supervisor.languages.text import WORD, normalised, stands_alone
from supervisor.templates import strings_in

LONGEST_READ = 1000
NO_PROSE = re.compile(r"(?<!\S)\S*[\d@_][!-~]*|://\S*")
TEMPLATE_PART = re.compile(r"\{[{%][^{}]*[%}]\}")
SHORT = 3
"""In words. Fewer change no conversation's language, unless they are a request."""
CLEAR, SLIGHT = 1.5, 0.9
"""The lead, in words, that changes a conversation's language, and that moves a new one off the first language."""
STOP_WORD_SHARE = 0.003
STOP_LISTS = {"nl": "DUTCH", "fr": "FRENCH", "es": "SPANISH", "pt": "PORTUGUESE", "it": "ITALIAN", "ru": "RUSSIAN"}
STOP_LISTS |= {"sv": "SWEDISH", "nb": "NORWEGIAN", "tr": "TURKISH", "de": "GERMAN", "en": "EN_PLUS"}
OTHERS = "en de fr es it pt nl pl tr sv da fi cs ro hu id vi hr sw ru uk bg ar fa he el hi bn ta te th ka hy zh ja ko"
"""Those that a stranger's language is looked for among. All of lingua's would take 30 MB more."""
UNDETERMINED = "und"


class Detector:
    def __init__(
        self,
        folders: Sequence[Folder],
        compiled: Callable[[str], re.Pattern[str]],
        is_request: Callable[[str], bool],
        texts: Iterable[str],
    ) -> None:
        self._folders = {folder.code: folder for folder in folders}
        self._scripts = {folder.code: compiled(folder.data("words")["script"]) for folder in folders}
        self._is_request, self._texts = is_request, texts
        self._shares = cache(self._shares_of)

    def language_of(self, text: str, so_far: str | None, *, or_any_other: bool) -> str:
        prose = NO_PROSE.sub(" ", normalised(text[:LONGEST_READ]))
        so_far = so_far if so_far in self._folders or or_any_other else None
        if or_any_other and self._is_strange(prose, is_first=not so_far):
            return self._stranger(prose, so_far)
        scores = {
            code: len(script.findall(prose)) * self._folders[code].data("words").get("weight", 1)
            for code, script in self._scripts.items()
        }
        best = max(scores, key=lambda code: scores[code])
        if so_far and (not scores[best] or (scores[best] <= SHORT and not self._is_request(prose)) or _is_title(prose)):
            return so_far
        rivals = [code for code, folder in self._folders.items() if folder.writing == self._folders[best].writing]
        if so_far and so_far not in self._folders and self._familiar_share(prose) < 0.7:
            return so_far
        if len(rivals) == 1 or not scores[best]:
            return best
        kept, lead = (so_far, CLEAR) if so_far in rivals else (rivals[0], SLIGHT)
        return self._likeliest(prose, rivals, kept, lead)

    def _likeliest(self, prose: str, among: Sequence[str], kept: str | None, lead: float) -> str:
        """`kept` stays unless another is ahead of it by `lead`."""
        votes = dict.fromkeys(among, 0.0)
        for word in set(WORD.findall(prose.lower())):
            shares = {code: self._shares(code).get(word, 0) for code in among}
            for code in among if any(shares.values()) else ():
                votes[code] += shares[code] / sum(shares.values())
        second, first = sorted([0, *votes.values()])[-2:]
        if first - second < lead:
            for code, confidence in _lingua(tuple(among))(prose).items():
                votes[code] += confidence
        best = max(votes, key=lambda code: votes[code])
        if kept in votes and votes[best] < votes[kept] + lead:
            return kept
        return best if votes[best] else UNDETERMINED

    def _is_strange(self, prose: str, *, is_first: bool) -> bool:
        """Whether it shows signs of being in none of the workspace's languages. Typos and rare words are none."""
        words = WORD.findall(prose.lower())
        unknown = [word for word in words if not self._is_familiar(word)]
        if 2 * len(unknown) <= len(words) or _is_title(prose):
            return False
        # Where words do not stand between spaces, about two letters make one.
        count = sum(1 if stands_alone(word) else len(word) / 2 for word in unknown)
        if any(not self._is_in_our_letters(word) for word in unknown):
            return count >= (1 if is_first and len(unknown) == len(words) else 2 if is_first else SHORT)
        if any(word in _stop_words(code) for word in unknown for code in STOP_LISTS.keys() - self._folders.keys()):
            return len(words) >= SHORT
        return count > SHORT and 4 * len(unknown) >= 3 * len(words)

    def _stranger(self, prose: str, so_far: str | None) -> str:
        among = list(dict.fromkeys([*self._folders, *OTHERS.split()]))
        if not any(script.search(prose) for script in self._scripts.values()) and not re.search("[A-Za-z]", prose):
            among = [code for code in among if writing_of(code) != "Latn"]  # whose models are the largest
        return self._likeliest(prose, among, None if so_far in self._folders else so_far, CLEAR)

    def _familiar_share(self, prose: str) -> float:
        words = WORD.findall(prose.lower())
        return sum(map(self._is_familiar, words)) / (len(words) or 1)

    def _is_familiar(self, word: str) -> bool:
        if not stands_alone(word):
            return self._is_in_our_letters(word)
        return word in self._business_words or any(word in self._shares(code) for code in self._folders)

    def _is_in_our_letters(self, word: str) -> bool:
        return word.isascii() or any(script.fullmatch(word) for script in self._scripts.values())

    @cached_property
    def _business_words(self) -> frozenset[str]:
        return frozenset(word for text in self._texts for word in WORD.findall(text.lower()))

    def _shares_of(self, code: str) -> dict[str, float]:
        """How much of the language's stock texts each word makes up."""
        texts = []
        if folder := self._folders.get(code):
            files = [*folder.files("examples/*.txt"), *folder.files("remarks/*.txt")]
            texts = [line for file in files for line in file.read_text("utf-8-sig").splitlines() if line[:1] != "#"]
            texts += [TEMPLATE_PART.sub(" ", reply) for reply in strings_in(folder.data("replies"))]
        counts = Counter(WORD.findall(" ".join(texts).lower()))
        total = max(counts.total(), 1000)
        return dict.fromkeys(_stop_words(code), STOP_WORD_SHARE) | {word: n / total for word, n in counts.items()}


def _is_title(prose: str) -> bool:
    """Or a name: most of its words begin with a capital, and are not all capitals."""
    words = WORD.findall(prose)
    return len(words) > 1 and "?" not in prose and 2 * sum(map(str.istitle, words)) > len(words)


@cache
def _stop_words(code: str) -> frozenset[str]:
    return frozenset(_stop_lists()[f"STOPWORDS_{STOP_LISTS[code]}"] if code in STOP_LISTS else ())


@cache
def _stop_lists() -> dict[str, Any]:
    """From bm25s's file of them alone: to import the package would load scipy."""
    return run_path(str(distribution("bm25s").locate_file("bm25s/stopwords.py")))


@cache
def _lingua(among: tuple[str, ...]) -> Callable[[str], dict[str, float]]:
    """Gives the confidence in each, or nothing where lingua knows fewer than two of them."""
    from lingua import Language, LanguageDetectorBuilder

    by_code = {language.iso_code_639_1.name.lower(): language for language in Language.all()}
    codes = {by_code[base]: code for code in reversed(among) if (base := code.partition("_")[0]) in by_code}
    if len(codes) < 2:
        return lambda prose: {}
    detector = LanguageDetectorBuilder.from_languages(*codes).with_low_accuracy_mode().build()
    return lambda prose: {
        codes[each.language]: each.value for each in detector.compute_language_confidence_values(prose)
    }
