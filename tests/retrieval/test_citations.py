import pytest

from supervisor.retrieval.citations import checked
from supervisor.retrieval.passage import Passage

DAYS = Passage(
    id="p1", document="a.md", title="A", text="You have 30 days. Choose “Start now” or ask help@example.com."
)
FEE = Passage(id="p2", document="b.md", title="B", text="The fee is $1,200.")


def test_markers_are_removed_and_passages_given_in_order_of_citing() -> None:
    text = "It's $1200.00 [p2]. You've 30 days [p1, p2]."
    assert checked(text, [DAYS, FEE]) == ("It's $1200.00. You've 30 days.", [FEE, DAYS])


@pytest.mark.parametrize(
    "text", ['Choose "start now."', "1. Wait.\n2. Ask help@example.com.", "30일입니다", "Wait 'til then."]
)
def test_supported(text: str) -> None:
    assert checked(f"{text} [p1]", [DAYS, FEE]) == (text, [DAYS])


@pytest.mark.parametrize(
    "text",
    [
        "You have 30 days.",
        "[p1]",
        "You have 30 days [p1] [p9].",
        "You have 3 days [p1].",
        "You have ６０ days [p1].",
        "The fee is $1,200 [p1].",
        'Choose "Skip the fee" [p1].',
        "'건너뛰기'를 누르세요 [p1].",
        "Choose “Skip the fee [p1].",
        "Pay at https://pay.example.net [p1].",
        "Ask elp@example.com [p1].",
    ],
)
def test_unsupported(text: str) -> None:
    assert checked(text, [DAYS, FEE]) is None
