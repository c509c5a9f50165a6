"""A text as words, runs of digits and signs. In a script that joins its words, each character is a token."""

import re

import regex

JOINING = r"\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
GAP = r"\s{4,}"
"""Where words were blanked. It is a token, so that what stood on its two sides is not read as one phrase."""
ASCII_TOKEN = re.compile(rf"[A-Za-z]+|[0-9]+|{GAP}|\S")
TOKEN = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{JOINING}]]+|[0-9]+|{GAP}|\S", regex.V1)
OTHER_DIGIT = re.compile(r"[^\D0-9]")
JOINS = regex.compile(f"[{JOINING}]")
CODE_BEFORE = re.compile(r"(?:[A-Za-z0-9_#]|[A-Za-z0-9][-/]|[0-9][.,:'])\Z")
CODE_AFTER = re.compile(r"[A-Za-z0-9_]|(?<=[0-9])(?:[-/.,:'][0-9]|-[A-Z]{2}|-[A-Za-z]{1,8}[0-9])")


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text = text if text.isascii() else OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
        self.spans = [match.span() for match in (ASCII_TOKEN if text.isascii() else TOKEN).finditer(text)]
        self.words = [text[start:end].casefold() for start, end in self.spans]

    def glued(self, at: int) -> bool:
        """Whether no space stands before it."""
        return 0 < at < len(self.spans) and self.spans[at - 1][1] == self.spans[at][0]

    def inside_word(self, at: int) -> bool:
        return self.glued(at) and bool(JOINS.match(self.words[at]) and JOINS.match(self.words[at - 1]))

    def continues_code(self, at: int) -> bool:
        """Whether it is a later piece of an id or a number, as 12 is in AB-12."""
        word, start = self.words[at], self.spans[at][0]
        if is_digits(word):
            return CODE_BEFORE.search(self.text, max(start - 2, 0), start) is not None
        return word.isascii() and word.isalpha() and self.glued(at) and self.text[start - 1] in "0123456789_#"

    def code_goes_on(self, end: int) -> bool:
        """Whether the token before `end` is an earlier piece of one."""
        last = self.words[end - 1]
        return last.isascii() and last.isalnum() and CODE_AFTER.match(self.text, self.spans[end - 1][1]) is not None


def is_digits(word: str) -> bool:
    return "0" <= word[:1] <= "9"
