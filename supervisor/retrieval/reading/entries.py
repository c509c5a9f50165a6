"""A question with its answer, from a sheet's row or from JSON."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from supervisor.retrieval.reading.columns import is_named
from supervisor.retrieval.reading.document import Section, tidy
from supervisor.retrieval.reading.markdown import as_html
from supervisor.retrieval.reading.page import read_content

HTML = re.compile(r"</(?:p|div|a|li|b|i|strong|em|span|h\d|table|su[pb]|del|s|strike)>|<(?:br ?/?|p|li)>", re.I)
MARKDOWN = re.compile(r"\]\((?:https?|mailto):|(?<!\*)\*\*[^*\s][^*\n]{0,200}+\*\*(?!\*)|~~[^~\s][^~\n]{0,200}+~~")


@dataclass(frozen=True)
class Entry:
    question: str
    answer: str
    url: str | None
    fields: Sequence[tuple[str, str]]
    """All of its row, by name. Only a price and a category are ever shown: the rest may be the team's own notes."""

    def named(self, concept: str) -> list[tuple[str, str]]:
        return [(tidy(name), tidy(text)) for name, text in self.fields if is_named(name, concept) and tidy(text)]


def entry_sections(entries: Sequence[Entry]) -> list[Section]:
    """A question that has several answers is put under its category, which is all that tells them apart."""
    answers = defaultdict(set)
    for entry in entries:
        answers[entry.question].add(entry.answer)
    sections = []
    for entry in entries:
        categories = [text for _, text in entry.named("category") if text != tidy(entry.question)]
        above = categories if len(answers[entry.question]) > 1 else []
        found = _answer_sections(" > ".join([*above, entry.question]), entry.answer, entry.url)
        sections += with_prices(found, entry)
    return sections


def with_prices(sections: list[Section], entry: Entry) -> list[Section]:
    prices = "".join(f"\n{name}: {text}" for name, text in entry.named("price"))
    return [replace(first, text=first.text + prices) for first in sections[:1]] + sections[1:]


def _answer_sections(question: str, answer: str, url: str | None) -> list[Section]:
    """Help desks export their answers as HTML or Markdown."""
    if HTML.search(question):
        question = " ".join(section.text for section in read_content(f"<p>{question}").sections)
    if not HTML.search(answer) and not MARKDOWN.search(answer):
        return [Section("\n".join(filter(None, map(tidy, answer.splitlines()))), tidy(question), url=url)]
    found = read_content(answer if HTML.search(answer) else as_html(answer), tidy(question), url).sections
    return [replace(each, heading=" > ".join(filter(None, [tidy(question), each.heading])), url=url) for each in found]
