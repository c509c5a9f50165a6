"""A workspace on its first day: a schema, and a few examples with their arguments. No value here is in them."""

from contextlib import ExitStack
from datetime import datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from supervisor.encoder import Encoder
from supervisor.understanding.tagging.chain import lawful_steps, likeliest, marginals

ZONE = ZoneInfo("Pacific/Auckland")
WHOLE = "Book a collection from Oliver Nash in Dunedin tomorrow at 3pm"


@pytest.fixture(scope="module")
def workshop(desk_maker):
    with ExitStack() as stack:
        yield desk_maker(stack, Path(__file__).with_name("workshop"))


@pytest.fixture
def rider(workshop, request):
    return workshop.person(f"rider{abs(hash(request.node.name))}")


def proposal(rider, message):
    """What the tagger is unsure of is offered first, and with so few examples that varies by processor."""
    turn = rider.say(message)
    for _ in range(2):
        turn = rider.say("yes") if "Do you mean" in turn["reply"] else turn
    assert [action["status"] for action in turn["actions"]] == ["pending"], turn
    return turn["actions"][0]


def tomorrow_at(hour):
    return datetime.combine(datetime.now(ZONE).date() + timedelta(1), time(hour), ZONE).isoformat()


def given(action, *names):
    return tuple(action["arguments"].get(name) for name in names)


def test_a_request_gives_several_values_and_its_day_is_the_workspaces(rider):
    assert given(proposal(rider, WHOLE), "contact", "town", "when") == ("Oliver Nash", "Dunedin", tomorrow_at(15))


def test_an_answer_gives_values_that_were_not_asked_for(rider):
    assert rider.say("book a collection")["reply"] == "Who will hand it over?"
    action = proposal(rider, "Ask for Ingrid, in Hamilton, tomorrow at 10am with a wash")
    assert given(action, "contact", "town", "wash") == ("Ingrid", "Hamilton", True)


def test_a_bare_answer_is_for_the_parameter_that_was_asked_about(rider):
    rider.say("book a collection")
    rider.say("Florence")
    rider.say("Clyde")
    assert given(proposal(rider, "tomorrow at 8am"), "contact", "town") == ("Florence", "Clyde")


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("no, it's in Oamaru", {"town": "Oamaru"}),
        ("ask for Beatrix instead", {"contact": "Beatrix"}),
        ("there are five bikes", {"bikes": 5}),
        ("could you include a wash as well?", {"wash": True}),
        ("sorry, 4pm", {"when": tomorrow_at(16)}),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_correction_changes_one_value_and_keeps_the_rest(rider, words, changed):
    first = proposal(rider, WHOLE)
    assert proposal(rider, words)["arguments"] == first["arguments"] | changed
    assert rider.status_of(first) == "rejected"


def test_values_that_are_given_as_in_a_form(rider):
    action = proposal(rider, "Book a collection tomorrow at 3pm. Contact: Wellington Smith. Town: Alexandra")
    assert given(action, "contact", "town") == ("Wellington Smith", "Alexandra")


def test_a_bare_hour_in_a_correction_is_asked_about_and_the_day_is_kept(rider):
    proposal(rider, "register my frame AB/1, I will bring it tomorrow at 10am")
    assert "At what time?" in rider.say("actually make it 11")["reply"]
    assert given(proposal(rider, "11am"), "visit") == (tomorrow_at(11),)


def test_a_no_to_an_offer_keeps_the_request(me):
    assert "Do you mean" in me.say("Refund the floor lamp")["reply"]
    assert me.say("no")["status"] == "needs_input"
    assert me.propose("the espresso machine")["arguments"] == {"order_id": me.espresso}


def test_a_day_and_a_time_may_come_apart(rider):
    assert rider.say("Book a collection from Oliver Nash in Dunedin tomorrow")["reply"] == "At what time?"
    assert "9:30 am" in rider.say("at 7")["reply"], "it could be morning or evening"
    assert given(proposal(rider, "7pm"), "when") == (tomorrow_at(19),)


@pytest.mark.parametrize(("words", "wanted"), [("with a wash", True), ("without a wash", False)])
def test_a_boolean_by_its_own_word(rider, words, wanted):
    assert given(proposal(rider, f"{WHOLE} {words}"), "wash") == (wanted,)


@pytest.mark.parametrize(
    ("words", "question"),
    [("a wash would be extravagant", "With a wash?"), ("it's a couple of bikes", "How many bikes?")],
)
def test_an_optional_value_that_is_not_understood_does_not_fall_to_its_default(rider, words, question):
    turn = rider.say(f"{WHOLE}, {words}")
    assert (turn["actions"], turn["reply"]) == ([], question)


def test_an_optional_value_that_was_asked_for_can_be_waived(rider):
    rider.say(f"{WHOLE}, it's a couple of bikes")
    assert given(proposal(rider, "doesn't matter"), "bikes") in ((1,), (None,))


def test_a_search_word_and_the_next(rider):
    assert "saddle" in rider.say("do you stock any parts by Brooks?")["reply"]
    assert "pannier" in rider.say("what about Ortlieb?")["reply"]


def test_a_filter_that_a_search_lacks_is_said_to_be_left_out(rider):
    reply = rider.say("do you stock any parts by Brooks, only if they are under $40?")["reply"]
    assert "saddle" in reply and "under $40" in reply.partition("left out")[2]


def test_a_pattern_finds_its_value_though_it_holds_a_wildcard(rider):
    assert given(proposal(rider, "register my frame WTU/4471K please"), "frame") == ("WTU/4471K",)


def test_text_that_looks_like_a_time_is_text(rider):
    assert given(proposal(rider, "register my frame AB/1 with the alarm from 18:30"), "start") == ("18:30",)


@pytest.mark.parametrize(
    "wish",
    [
        "as a gift voucher",
        "but only if there is no fee",
        "to my sister's card",
        "through a cheque in the post",
    ],
)
def test_a_wish_that_no_parameter_holds_is_said_to_be_left_out(me, wish):
    reply = me.say(f"Refund {me.lamp} {wish}")["reply"]
    said = reply.partition("left out: “")[2].partition("”")[0]
    assert said and said in wish and reply.endswith("(yes/no)")


@pytest.mark.parametrize("more", ["as soon as possible", "because the shade is cracked", "please, thanks a lot"])
def test_a_reason_or_a_courtesy_is_no_wish(me, more):
    assert "left out" not in me.say(f"Refund {me.lamp} {more}")["reply"]


@pytest.mark.parametrize(("words", "amount"), [("$7 and 25 cents", ["7.25"]), ("between $7 and $9", [])])
def test_an_amount_with_an_and_is_not_two_requests(me, words, amount):
    assert [each["arguments"]["amount"] for each in me.say(f"Refund {words} on {me.lamp}")["actions"]] == amount


def test_every_reading_of_a_turn_shares_one_pass_of_the_encoder(rider, monkeypatch):
    proposal(rider, WHOLE)
    texts, tokens_of = [], Encoder.tokens_of
    monkeypatch.setattr(Encoder, "tokens_of", lambda self, batch: texts.extend(batch) or tokens_of(self, batch))
    proposal(rider, "No, sorry. It's in Oamaru, and ask for Beatrix.")
    assert len(texts) == 1


def test_a_text_longer_than_the_encoder_reads_has_a_vector_for_every_token(encoder):
    text = "the quick brown fox " * 90
    short, tokens = encoder.tokens_of(["a fox", text])
    assert len(short.vectors) == len(short.offsets)
    assert len(tokens.vectors) == len(tokens.offsets) == encoder.count_tokens(text) - 2 > 2 * encoder.max_tokens


def test_a_chain_weighs_tags_as_counting_every_path_would():
    chance = np.random.default_rng(1)
    scores, steps = chance.normal(size=(4, 3)), lawful_steps(3) + chance.normal(size=(3, 3))
    paths = [path for path in np.ndindex(3, 3, 3, 3) if path[0] != 2]
    weights = np.exp([scores[range(4), path].sum() + steps[path[:-1], path[1:]].sum() for path in paths])
    expected = sum(weight * np.eye(3)[list(path)] for weight, path in zip(weights, paths, strict=True)) / weights.sum()
    assert np.allclose(marginals(scores, steps, [4])[1], expected, atol=1e-5)
    assert tuple(likeliest(scores, steps)) == paths[weights.argmax()]
