from datetime import timedelta

from supervisor.store.records import now


def ticket_of(desk, person):
    return desk.admin.get(f"/admin/tickets/{person.conversation}").json()


def test_one_ticket_holds_the_transcript(any_shop):
    me = any_shop.shopper()
    me.say(f"Track {me.bottle}")
    assert [me.say(text)["status"] for text in ("Let me speak to a person", "human please")] == ["handed_off"] * 2
    listed = any_shop.admin.get("/admin/tickets?status=open").json()["items"]
    assert [ticket["id"] for ticket in listed].count(me.conversation) == 1
    assert me.tracking in ticket_of(any_shop, me)["messages"][1]["text"]


def test_the_bot_serves_until_a_person_joins_and_again_once_the_ticket_is_closed(any_shop):
    me, staff = any_shop.shopper(), any_shop.person("staff-2", ["support"])
    me.say("Let me speak to a person")
    assert me.tracking in me.say(f"Track {me.bottle}")["reply"]

    staff.post(f"/admin/tickets/{me.conversation}/messages", {"text": "I'm looking into it."})
    quiet = me.say(f"Cancel {me.backpack}")
    assert (quiet["status"], quiet["reply"], quiet["actions"]) == ("handed_off", "", [])
    assert [message["role"] for message in me.transcript()][-2:] == ["staff", "user"]

    staff.post(f"/admin/tickets/{me.conversation}/close")
    assert me.tracking in me.say(f"Track {me.bottle}")["reply"]
    assert staff.post(f"/admin/tickets/{me.conversation}/messages", {"text": "More."}).status_code == 409


def test_a_silent_person_times_out(shop, me, monkeypatch):
    me.say("Let me speak to a person")
    shop.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": "One moment."})
    monkeypatch.setattr("supervisor.desk.handoffs.now", lambda: now() + timedelta(hours=1))
    assert me.tracking in me.say(f"Track {me.bottle}")["reply"]
    assert ticket_of(shop, me)["ticket"]["status"] == "open"


def test_a_closed_ticket_opens_again(shop, me):
    me.say("Let me speak to a person")
    shop.admin.post(f"/admin/tickets/{me.conversation}/close")
    me.say("I need a human again")
    assert ticket_of(shop, me)["ticket"]["status"] == "open"
    assert me.conversation not in shop.admin.get("/admin/tickets?status=closed").text


def test_a_person_is_offered_after_two_failed_tries(me):
    assert "person" not in me.say("tell me a joke about owls")["reply"]
    assert "person" in me.say("what is the capital of Peru")["reply"]
    assert me.say("ok")["status"] == "handed_off"


def test_an_unsure_message_is_kept_for_review_and_can_be_labelled(lending_library):
    member, staff = lending_library.person("m1"), lending_library.admin
    turn = member.say("renew a room")
    assert not turn["routes"][0]["sure"]
    assert turn["turn_id"] in staff.get("/admin/review").text
    path = f"/admin/review/{turn['turn_id']}/label"
    assert staff.post(path, {"agent": "rooms", "tool": "renew_loan"}).status_code == 422
    assert staff.post(path, {"agent": "rooms", "tool": "book_room"}).status_code == 200
    assert turn["turn_id"] not in staff.get("/admin/review").text
    assert turn["turn_id"] in staff.get("/admin/review?labelled=true").text
