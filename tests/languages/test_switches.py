"""Each language's sentences about an option that is wanted or not. Many are sly, and may be asked about."""

from collections import Counter

import pytest

from supervisor.languages import Words, known_languages
from supervisor.understanding.tagging.lessons import marked
from supervisor.understanding.values.switches import is_wanted
from supervisor.understanding.values.vocabulary import everyday_words, other_words
from supervisor.workspace.loading import read_examples


@pytest.mark.parametrize("language", known_languages())
def test_an_option_is_seldom_taken_the_wrong_way(language):
    words, counts = Words([language]), Counter()
    everyday = everyday_words(words, "remarks/*.txt") | everyday_words(words, "values/spans.txt")
    for lesson in (marked(line, ("on", "off")) for line in read_examples(*words.files("tests/switches.txt"))):
        for place, label in lesson.marks:
            wanted = is_wanted(lesson.text, place, words, lambda text: other_words(words, text, everyday, "polite"))
            counts["asked" if wanted is None else "right" if wanted == (label == "on") else "wrong"] += 1
    assert counts["wrong"] <= 0.07 * counts.total() and counts["right"] >= 0.25 * counts.total(), counts
