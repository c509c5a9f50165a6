"""When a reply holds a fact, and cites a source."""

from pathlib import Path

import pytest

from supervisor.conversations.turn import Citation
from supervisor.evaluation.answers import Facts, is_cited
from supervisor.workspace import Workspace
from supervisor.workspace.config import Config


@pytest.fixture(scope="module")
def facts():
    return Facts(Workspace(Path(), Config(format=1, languages=["en", "ko", "de"]), {}, {}, {}, {}))


@pytest.mark.parametrize(
    ("language", "reply", "held", "not_held"),
    [
        ("en", "You get 15 Days, unpaid.", ["15 days", "15", "UNPAID"], ["5 days", "paid", "1"]),
        ("en", "It is $1,250.00, or 2.5%.", ["1250", "$1250", "1,250 dollars", "2.5 %"], ["250", "5%", "€1250"]),
        ("en", "Due March 12, 2030, at 2 pm.", ["2030-03-12", "12 March", "14:00"], ["2031-03-12", "March 2"]),
        ("ko", "연차는 15일이며 한도는 12만 원입니다.", ["15 일", "연차", "120,000원"], ["5일", "2만 원", "병가"]),
        ("de", "Die Gebühr beträgt 1.250,50 €.", ["1250,5", "GEBÜHR", "1250,50 Euro"], ["250", "1,25"]),
    ],
)
def test_a_fact_is_whole_words_and_whole_figures(facts, language, reply, held, not_held):
    assert [fact for fact in [*held, *not_held] if facts.holds(reply, fact, language)] == held


def test_a_source_is_named_by_its_path_title_section_or_address():
    where = {"document": "rules/hr/leave.md", "url": "https://example.com/leave#sick"}
    cited = [Citation(id="1", title="휴가 규정", section="Sick days", text="See travel.md", **where)]
    named = ["rules/hr/leave.md", "hr\\Leave.md", "leave", "휴가 규정", "sick days", "https://example.com/leave"]
    others = ["travel.md", "legal/leave.md", "rules", "휴가"]
    assert [source for source in [*named, *others] if is_cited(source, cited)] == named
