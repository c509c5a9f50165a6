"""From what customers confirm and pick to what staff are offered."""

import pytest

from supervisor.conversations.turn import Turn
from tests.support.bikes import CANCEL, DELIVER, REPAIR, listed
from tests.support.scripted import Calls


def talk(desk, *messages, user="ann"):
    me = desk.person(user)
    return [me.say(message) for message in messages]


def offer_for(desk, turn):
    return listed(desk, "offers").get(turn["turn_id"])


def test_a_confirmed_action_offers_the_words_that_asked_for_it_with_other_values(desk):
    request = "drop the bike RN-4711 off at 7 Quillon Row, Bath"
    turns = talk(desk, "hi", request, "Have a bike delivered", "7 Quillon Row, Bath", "yes")
    assert turns[-1]["actions"][0]["status"] == "succeeded"
    offers = [
        each for each in listed(desk, "offers").values() if each["conversation_id"] == turns[0]["conversation_id"]
    ]
    assert [(each["id"], each["label"], each["source"]) for each in offers] == [
        (turns[1]["turn_id"], DELIVER, "action")
    ]
    (rental,), (address,) = offers[0]["arguments"]["rental_id"], offers[0]["arguments"]["address"]
    assert offers[0]["text"] == f"drop the bike {rental} off at {address}"
    assert rental.startswith("RN-") and rental != "RN-4711" and "Quillon" not in address


def test_a_picked_choice_is_offered_once_for_its_words(desk):
    first, _ = talk(desk, "my chain snapped", "See the workshop's times")
    assert offer_for(desk, first).items() >= {"label": REPAIR, "source": "choice", "arguments": None}.items()
    desk.admin.post("/admin/offers/dismiss", {"ids": [first["turn_id"]]}).raise_for_status()
    again, _ = talk(desk, "My chain snapped!", "See the workshop's times", user="bob")
    assert not offer_for(desk, first) and not offer_for(desk, again)


@pytest.mark.parametrize(
    "messages",
    [
        pytest.param(["Cancel RN-4711", "yes"], id="served surely"),
        pytest.param(["scrap RN-4711", "Cancel a rental", "no"], id="rejected"),
        pytest.param(["call off the hire RN-4711", "Cancel a rental", "sorry, I meant RN-5822", "yes"], id="corrected"),
        pytest.param(["When is RN-4711 due?", "I no longer need RN-4711", "Cancel a rental", "yes"], id="in context"),
        pytest.param(["When is RN-5822 due? Also cancel RN-4711", "yes"], id="two requests"),
    ],
)
def test_what_would_teach_wrongly_or_nothing_is_not_offered(desk, messages):
    turns = talk(desk, *messages)
    assert turns[-1]["actions"][0]["status"] == ("rejected" if messages[-1] == "no" else "succeeded")
    assert not any(offer_for(desk, turn) for turn in turns)


def test_an_offer_goes_when_its_customer_takes_the_choice_back(desk):
    me = desk.person("cy")
    first, _ = me.say("stop the hire RN-4711"), me.say("Cancel a rental")
    assert offer_for(desk, first)
    me.say("no")
    assert not offer_for(desk, first)


def test_a_models_proposal_is_offered_once_a_button_confirms_it(bikes, open_desk, model):
    desk = open_desk(bikes, **model.settings, direct=False)
    model.play(Calls(("deliver_bike", {"rental_id": "RN-4711", "address": "7 Quillon Row"})), "Done.")
    me = desk.person("ann")
    turn = me.say("could you wheel RN-4711 over to 7 Quillon Row", agent="rentals")
    assert turn["usage"]["model_calls"] and not offer_for(desk, turn)
    me.confirm(turn["actions"][0]).raise_for_status()
    offer = offer_for(desk, turn)
    assert (offer["label"], offer["arguments"].keys()) == (DELIVER, {"rental_id", "address"})


def test_many_are_accepted_at_once_as_edited_or_none_is(desk):
    one, other = (
        talk(desk, words, "Cancel a rental", "yes")[0]["turn_id"]
        for words in ("revoke rental RN-4711", "my rental RN-5822 can go")
    )
    assert listed(desk, "offers").keys() >= {one, other}
    items = [{"id": one}, {"id": other, "text": "my  rental can go"}, {"id": "none"}]
    for mistake in ({"label": {"agent": "workshop", "tool": "due_back"}}, {"text": " "}, {"arguments": {"x": ["go"]}}):
        assert desk.admin.post("/admin/offers/accept", {"items": [items[0], items[1] | mistake]}).status_code == 422
    assert desk.person("ann").post("/admin/offers/accept", {"items": items}).status_code == 403
    assert one not in listed(desk, "examples")

    assert desk.admin.post("/admin/offers/accept", {"items": items}).json()["gone"] == ["none"]
    examples = listed(desk, "examples")
    assert (examples[one]["state"], examples[one]["label"], [*examples[one]["arguments"]]) == (
        "new",
        CANCEL,
        ["rental_id"],
    )
    assert (examples[other]["text"], examples[other]["arguments"]) == ("my rental can go", None)
    assert {one, other}.isdisjoint(listed(desk, "offers") | listed(desk, "review"))
    assert desk.run(desk.services.records.get, Turn, one).label.tool == "cancel_rental"
