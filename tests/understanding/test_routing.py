from dataclasses import replace

import numpy as np
import pytest

from supervisor.understanding.routing.examples import training_examples
from supervisor.understanding.routing.features import ngrams, script_of
from supervisor.understanding.routing.language_groups import group_of
from supervisor.understanding.routing.training import train
from tests.support.desk import write_files
from tests.support.lending import LIBRARY


def routes(person, message):
    return [(route["agent"], route["tool"]) for route in person.post("/route", {"message": message}).json()["routes"]]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("any idea when the courier will bring my stuff", [("shipping", "track_shipment")]),
        ("pls cacnel my ordder", [("orders", "cancel_order")]),
        ("카드에서 돈이 두 번 빠져나갔어요", [("billing", "get_charges")]),
        ("Could you put one more mug in my order?", [("orders", None)]),
        ("who won the marathon in 1996", [("out_of_scope", None)]),
        ("I bought this for a trip. It rained all week. Can I get my money back?", [("billing", "issue_refund")]),
        (
            "Track ORD-4410. By the way, do you accept Amex?",
            [("shipping", "track_shipment"), ("knowledge", "search_docs")],
        ),
        (
            "ORD-4410 취소해 주세요. 그리고 제 등급도 알려 주세요",
            [("orders", "cancel_order"), ("orders", "get_customer_summary")],
        ),
    ],
)
def test_routes(shop, me, message, expected):
    assert message not in {example.text for example in training_examples(shop.built.workspace)}
    assert routes(me, message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "Do not cancel {me.backpack}",
        "I don't want a refund for {me.lamp}",
        "I'm not asking you to return {me.lamp}",
        "Suppose I cancelled {me.backpack}, what then?",
        "I'm thinking about returning {me.lamp}",
        "If {me.backpack} is late I'll cancel it",
        "I already returned {me.lamp}",
        "My brother told me to cancel {me.backpack} but I like it",
        "{me.backpack} 취소 안 할 거예요",
        "{me.lamp} 환불하면 어떻게 되나요",
        "{me.lamp} 지난주에 반품했어요",
    ],
)
def test_a_mention_proposes_nothing(me, message):
    assert me.say(message.format(me=me))["actions"] == []


@pytest.mark.parametrize(
    "message",
    [
        "I don't need {me.backpack} any more, cancel it",
        "I don't know how to cancel {me.backpack}",
        "{me.lamp} doesn't work, I want to return it",
        "{me.lamp} never arrived, it's lost",
        "I was wondering if I could get a refund for {me.lamp}",
    ],
)
def test_a_negation_elsewhere_does_not_block_a_request(me, message):
    me.propose(message.format(me=me))


def test_what_no_tool_serves_is_offered_to_a_person(me):
    turn = me.say(f"Please move the delivery of {me.bottle} to Saturday morning")
    assert (turn["status"], turn["tool_calls"]) == ("declined", [])
    assert me.say("yes please")["status"] == "handed_off"


def test_a_tool_with_only_a_description_is_reached(lending_library):
    assert lending_library.person("m1").say("do I owe any fines?")["reply"] == "You owe $3.50."


def test_the_engine_brings_its_own_small_talk_and_out_of_scope(lending_library):
    member = lending_library.person("m1")
    assert [
        routes(member, text)[0][0] for text in ("good morning!", "how do I boil an egg", "get me a real person")
    ] == [
        "small_talk",
        "out_of_scope",
        "handoff",
    ]


@pytest.mark.parametrize("question", ["is there a discount for pensioners", "which cards can people pay with"])
def test_general_questions_go_to_the_documents_with_no_example_like_them(lending_library, question):
    assert routes(lending_library.person("m1"), question) == [("help", "search_help")]


@pytest.mark.parametrize("message", ["book me a flight to Lima", "I'd like to book a haircut on friday"])
def test_a_kind_of_request_that_no_example_shows_is_not_surely_a_tools(lending_library, message):
    (route,) = lending_library.person("m1").post("/route", {"message": message}).json()["routes"]
    assert not (route["sure"] and route["tool"])


def test_stock_examples_are_those_of_the_workspaces_languages_and_english(lending_library):
    def scripts(language):
        library = lending_library.built.workspace
        workspace = replace(library, config=library.config.model_copy(update={"languages": [language]}))
        return {script_of(example.text) for example in training_examples(workspace) if example.origin == "stock"}

    assert (scripts("en"), scripts("ko")) == ({0}, {0, 1})


def test_stock_examples_are_held_back_in_a_language_that_has_none_of_the_workspaces(lending_library, encoder):
    library = lending_library.built.workspace
    workspace = replace(library, config=library.config.model_copy(update={"languages": ["en", "de"]}))
    examples = [example for example in training_examples(workspace) if not example.kind][::3]
    weights = train(examples, np.eye(len(examples), dtype=np.float32), encoder.bag_of)  # only the wording matters

    def gain(text):
        group = group_of(text, weights.language_votes[np.isin(weights.grams, [*ngrams(text)])])
        return weights.gains[group, weights.labels.tolist().index("out_of_scope")]

    assert gain("ich möchte mein buch verlängern") < gain("i would like to renew my book")


def test_stock_examples_give_way_to_a_workspaces_own(open_desk, tmp_path):
    forecast = """
        description: Gives the weather forecast.
        access: public
        sql: SELECT 'sunny' AS sky
        examples: [what's the weather today, will it rain tomorrow, is it cold out, forecast, need an umbrella]
    """
    files = {"tools/forecast.yaml": forecast, "agents/weather.yaml": "description: Weather.\ntools: [forecast]"}
    member = open_desk(write_files(tmp_path, LIBRARY | files)).person("m1")
    assert routes(member, "what is the weather like tomorrow") == [("weather", "forecast")]
