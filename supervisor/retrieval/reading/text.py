"""Plain text."""

import re

from supervisor.retrieval.reading.document import Document, decoded, tidy
from supervisor.retrieval.reading.outline import ONE_QUESTION, Line, sections_of

ITEM = re.compile(r"(?:[-*•]|\d+[.)]) ")


def read_text(content: bytes) -> Document:
    paragraphs: list[list[str]] = [[]]
    for line in map(tidy, decoded(content).splitlines()):
        after_sentence = not paragraphs[-1] or paragraphs[-1][-1].endswith((".", "!", "。"))
        if after_sentence and ONE_QUESTION.fullmatch(line):
            paragraphs += [[line], []]
        elif not line or ITEM.match(line):
            paragraphs.append([line] if line else [])
        else:
            paragraphs[-1].append(line)
    return Document(sections_of([Line(" ".join(lines)) for lines in paragraphs if lines]))
