"""What a long message stores, and how much a guest may."""

from datetime import UTC

from supervisor.caller import Caller
from supervisor.conversations.guests import take_room
from supervisor.errors import RateLimited
from supervisor.settings import Settings
from supervisor.store import open_store

PADDING = "What is your return policy for a lamp that my sister gave me last spring and " * 7


def times_stored(desk, word):
    async def count():
        store = desk.services.records.store
        return sum([portion.model_dump_json().count(word) async for portion, _ in store.portions()])

    return desk.run(count)


def test_a_long_message_is_stored_once_and_staff_still_read_and_find_all_of_it(any_shop):
    me, admin, message = any_shop.guest(), any_shop.admin, f"{PADDING}the marzipan lamp too? {PADDING}".strip()
    me.say("hello")
    request = {"message": message, "conversation_id": me.conversation}
    turn, repeat = (me.post("/chat", request, {"Idempotency-Key": "long"}).json() for _ in range(2))
    assert (turn, [call["tool"] for call in turn["tool_calls"]][:1]) == (repeat, ["search_docs"])
    me.post(f"/turns/{turn['turn_id']}/feedback", {"thumb": "down"})

    assert me.transcript()[2]["text"] == message
    assert admin.get(f"/admin/conversations/{me.conversation}").json()["turns"][1]["message"] == message
    assert [found["message"] for found in admin.get("/admin/conversations?q=marzipan").json()["items"]] == [message]
    assert message in [each["message"] for each in admin.get("/admin/review").json()["items"]]
    assert admin.post(f"/admin/review/{turn['turn_id']}/dismiss").json()["message"] == message
    assert times_stored(any_shop, "marzipan") == 1


def test_a_guest_past_the_limit_is_refused_and_stores_nothing_but_a_customer_goes_on(shop, monkeypatch):
    monkeypatch.setattr(shop.services.settings, "daily_kb_per_guest", 1000)
    guest = shop.guest()
    first = guest.post("/chat", {"message": "hello"}, {"Idempotency-Key": "first"}).json()
    monkeypatch.setattr(shop.services.settings, "daily_kb_per_guest", 5)
    refused = guest.post("/chat", {"message": "hello liquorice"}, {"Idempotency-Key": "second"})
    assert (refused.status_code, refused.json()["code"]) == (429, "guest_limit")
    assert 0 < int(refused.headers["Retry-After"]) <= 90_000
    assert times_stored(shop, "liquorice") == 0
    assert guest.post("/chat", {"message": "hello"}, {"Idempotency-Key": "first"}).json() == first
    customer = shop.shopper()
    assert [customer.say("hello")["status"] for _ in range(2)] == ["answered"] * 2


async def test_bytes_count_and_new_guests_at_one_address_do_not_lift_the_limit(tmp_path):
    store = open_store(Settings(data_dir=tmp_path))

    async def fits(guest, address, message):
        try:
            await take_room(store, UTC, Caller(f"guest:{guest}", guest=True, address=address), message, 10)
        except RateLimited:
            return False
        return True

    assert [await fits("a", "one", text) for text in ("가" * 2000, "\1" * 1000, "a" * 2000)] == [False, False, True]
    assert [await fits(n, "two", "a" * 5900) for n in range(11)] == [True] * 10 + [False]
    assert await fits("b", "three", "a" * 5900)
    await store.close()
