"""Doubtful answers and follow-ups, through the HTTP API."""

import json
from contextlib import ExitStack

import pytest

from supervisor.conversations.turn import Turn
from tests.support.desk import write_files

FAQ = {
    "How much is shipping to Germany?": "It costs $12.",
    "How much is shipping to Canada?": "It costs $19.",
    "How long does shipping to Canada take?": "About nine days.",
    "Is there a charge for returns?": "No.",
    "How do I freeze my card?": "Tap Card, then Freeze.",
    "How do I activate my card?": "Make one payment with its PIN.",
    "How do I replace my card?": "Tap Card, then Replace.",
}
VAGUE = "Can I get a card for my child?"


@pytest.fixture(scope="module")
def helpdesk(desk_maker, tmp_path_factory):
    files = {
        "supervisor.yaml": "format: 1\n",
        "agents/help.yaml": "description: Questions that the help pages answer.\ntools: [search_help]\n",
        "tools/search_help.yaml": "description: Searches the help pages.\naccess: public\nsearch: help\n",
        "indexes/help/index.yaml": "access: public\n",
        "indexes/help/faq.json": json.dumps([{"question": asked, "answer": said} for asked, said in FAQ.items()]),
    }
    with ExitStack() as stack:
        yield desk_maker(stack, write_files(tmp_path_factory.mktemp("helpdesk"), files))


def test_an_answer_comes_with_its_question(helpdesk):
    turn = helpdesk.person("u").say("Are returns free?", agent="help")
    assert turn["reply"].startswith("Is there a charge for returns?\nNo.") and not turn["choices"]


def test_a_doubtful_question_gets_titles_and_no_claim(helpdesk):
    turn = helpdesk.person("u").say(VAGUE, agent="help")
    assert (turn["status"], turn["citations"]) == ("declined", [])
    assert len(turn["choices"]) == 3 and all(f". {title}\n" in turn["reply"] for title in turn["choices"])
    assert not any(answer in turn["reply"] for answer in FAQ.values())
    record = helpdesk.run(helpdesk.services.records.get, Turn, turn["turn_id"])
    assert record.titles_offered == turn["choices"]


@pytest.mark.parametrize("words", ["{title}", "2", "the second one please"])
def test_a_picked_title_gives_its_passage(helpdesk, words):
    customer = helpdesk.person("u")
    title = customer.say(VAGUE, agent="help")["choices"][1]
    turn = customer.say(words.format(title=title))
    assert turn["status"] == "answered" and turn["reply"].startswith(f"{title}\n{FAQ[title]}")
    assert [citation["section"] for citation in turn["citations"]] == [title]


def test_a_yes_is_for_the_offer_of_a_person(helpdesk):
    customer = helpdesk.person("u")
    customer.say(VAGUE, agent="help")
    assert customer.say("yes")["status"] == "handed_off"


def test_titles_last_for_one_reply(helpdesk):
    customer = helpdesk.person("u")
    customer.say(VAGUE, agent="help")
    customer.say("Are returns free?", agent="help")
    assert not any("card" in citation["section"] for citation in customer.say("2")["citations"])


def test_a_follow_up_is_searched_with_the_question_before_it(helpdesk):
    customer = helpdesk.person("u")
    assert "$12" in customer.say("How much is shipping to Germany?", agent="help")["reply"]
    reply = customer.say("and to Canada?")["reply"]
    assert "$19" in reply and "$12" not in reply
    assert "$" not in customer.say("and to Japan?")["reply"]
