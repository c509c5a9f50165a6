from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from supervisor.caller import Caller
from supervisor.retrieval.library import Library
from supervisor.retrieval.passage import Answer
from supervisor.retrieval.second_opinion import SecondOpinion
from supervisor.retrieval.words import written_in

if TYPE_CHECKING:
    from tests.retrieval.conftest import Shelf

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def shop(sample) -> Library:
    return sample.library


def ask(library: Library, question: str, index: str = "help") -> Answer | None:
    language = "ko" if written_in(question, "ko") else "en"
    answer = library.answer(question, Caller("anyone"), index=index, language=language)
    return answer if answer.text else None


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What is your return policy? How many days do I have?", "30 days"),
        ("How long is the return window?", "within 30 days"),
        ("How many days do I have to return an item?", "within 30 days"),
        ("반품 기간이 어떻게 되나요?", "30일 이내"),
        ("how much is overnight shipping", "$25"),
        ("Hi! I bought a lamp for my aunt last week, and she loves it. Do you take PayPal?", "PayPal"),
        ("How do I close my account for good?", "Delete account"),
        ("제주도 배송비 얼마예요?", "제주는 3,000원"),
    ],
)
def test_the_sample_answers(shop: Library, question: str, words: str) -> None:
    answer = ask(shop, question, "policies")
    assert answer and words in answer.text and words in answer.passages[0].text


@pytest.mark.parametrize(
    "question", ["Give me a recipe for banana bread", "Are you hiring?", "대표이사가 누구예요?", " "]
)
def test_the_sample_declines(shop: Library, question: str) -> None:
    assert ask(shop, question, "policies") is None


def test_an_answer_is_in_the_customers_language_even_if_its_translation_matches_better(shop: Library) -> None:
    question = (
        "Hi there! I bought a jacket for my brother last week and he isn't keen on it. How long is the return window?"
    )
    answer = shop.answer(question, Caller("anyone"), index="policies", language="en")
    assert answer.context and not any("/ko/" in passage.document for passage in answer.context)


def test_another_language_answers_where_the_customers_has_nothing(shelf: "Shelf") -> None:
    library = shelf.built(
        {"help/pets.md": "Dogs are welcome in the office.", "help/ko.md": "급여일은 매월 25일입니다."}
    )
    answer = ask(library, "사무실에 강아지를 데려가도 되나요?")
    assert answer and answer.text == "Dogs are welcome in the office."


def test_a_model_is_shown_passages_that_are_too_uncertain_to_quote(shop: Library, anyone: Caller) -> None:
    question = "what's the cutoff for same day dispatch"
    assert ask(shop, question, "policies") is None
    assert any("2 p.m." in p.text for p in shop.answer(question, anyone, index="policies", language="en").context)
    assert shop.answer("Give me a recipe for banana bread", anyone, index="policies", language="en") == Answer()


def test_only_the_answering_sentences_of_a_long_passage_are_quoted(shelf: "Shelf") -> None:
    filler = " ".join(f"Room {number} on the upper floor was painted again last spring." for number in range(8))
    answer = ask(shelf.built({"help/a.md": f"{filler} The gym opens at six. {filler}"}), "When does the gym open?")
    assert answer and "The gym opens at six." in answer.text and len(answer.text) < len(filler)


def test_an_item_of_a_list_comes_with_the_line_that_opens_it(shelf: "Shelf") -> None:
    places = [f"District number {number}" for number in range(40)]
    items = "".join(f"- {place}\n" for place in [*places[:10], "Texas", *places[10:]])
    answer = ask(shelf.built({"help/a.md": f"We have no office in:\n{items}"}), "Texas")
    assert answer and answer.text.startswith("We have no office in:\n…\nTexas") and answer.text.endswith("…")


def test_an_exact_code_is_found_among_its_like(shelf: "Shelf") -> None:
    library = shelf.built(
        {f"help/{code}.md": f"Error E{code} means that part {code % 7} is worn." for code in range(410, 430)}
    )
    answer = ask(library, "E417")
    assert answer and [passage.document for passage in answer.passages] == ["help/417.md"]


def test_loose_rewordings_find_their_row(shelf: "Shelf", anyone: Caller) -> None:
    library = shelf.built({"help/faq.csv": (HERE / "staff_faq.csv").read_bytes()})
    cases = [line.split(" | ") for line in (HERE / "questions_staff.txt").read_text().splitlines() if " | " in line]
    found = [words in library.search(question, anyone)[0].text for question, words in cases]
    assert sum(found) >= 0.8 * len(cases) == 40


@pytest.mark.parametrize(
    ("question", "is_asked"), [("What does express shipping cost?", False), ("can my neighbour sort this out", True)]
)
def test_the_second_encoder_is_asked_only_where_it_could_change_the_answer(shop, monkeypatch, question, is_asked):
    asked, rescored = [], SecondOpinion.rescored
    monkeypatch.setattr(SecondOpinion, "rescored", lambda *given: asked.append(given) or rescored(*given))
    answer = ask(shop, question, "policies")
    assert bool(asked) is is_asked
    monkeypatch.setattr("supervisor.retrieval.second_opinion.LOST_LEAD", 9)  # no lead is then clear
    assert getattr(ask(shop, question, "policies"), "text", None) == getattr(answer, "text", None)
    assert asked
