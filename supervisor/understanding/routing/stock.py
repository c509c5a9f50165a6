"""The examples that come with each language."""

from pathlib import Path

from supervisor.languages import Words
from supervisor.workspace.loading import read_examples


def stock_files(words: Words, pattern: str) -> list[Path]:
    """Those of the workspace's languages, and always the English ones, because people mix it in."""
    return words.files(pattern) + ([] if "en" in words.languages else Words(["en"]).files(pattern))


def stock_texts(words: Words, name: str) -> list[tuple[str, str]]:
    """(language, text)"""
    files = stock_files(words, f"examples/{name}.txt")
    return [(file.parent.parent.name, text) for file in files for text in read_examples(file)]


def stock_kinds(words: Words, name: str) -> list[tuple[str, str]]:
    """(kind, text) from files in which a comment names the kind of the lines below it."""
    found = []
    for file in stock_files(words, f"examples/{name}.txt"):
        kind, texts = name, set(read_examples(file))
        for line in map(str.strip, file.read_text(encoding="utf-8-sig").splitlines()):
            if line in texts:
                found.append((kind, line))
            elif line:
                kind = line
    return found
