"""Staff find a conversation by what anyone wrote in it, and by who it is with."""

from urllib.parse import urlencode

import pytest

from supervisor.desk import search
from supervisor.desk.query import folded, terms_of
from supervisor.store import Append, Shorten


def found(desk, **query):
    return [turn["conversation_id"] for turn in page_of(desk, **query)["items"]]


def page_of(desk, **query):
    return desk.admin.get(f"/admin/conversations?{urlencode(query)}").raise_for_status().json()


def finds(typed, text):
    return all(term.place_in(folded(text)) is not None for term in terms_of(typed, {"guest", "비회원"}))


@pytest.mark.parametrize(
    "typed",
    ["#1002", "# 1002", "1002", "ORD-1002", "ord1002", "ord_1002", "ORD–1002", "ＯＲＤ１００２", "1002번", "(#1002)"],
)
@pytest.mark.parametrize(
    "text", ["Where is ORD-1002?", "order #1002", "1002번 주문이요", "ord1002를 취소", "ORD-001002", "ord 1002"]
)
def test_an_id_is_found_in_any_spelling(typed, text):
    assert finds(typed, text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("01012345678", "call 010-1234-5678"),
        ("010-1234-5678", "전화는 01012345678입니다"),
        ("no.1002", "ORD-1002"),
        ("order#1002", "ORD-1002"),
        ("order-1002", "ORD-1002"),
        ("ORD-1002", "INV-1002 is for ORD-1002"),
        ("AB-12-CD", "code ab12cd"),
        ("$1,250.00", "paid 1250.00"),
        ("환불을", "환불이 안 돼요"),
        ("배송조회", "배송 조회 부탁해요"),
        ("주문1002", "주문 번호 ORD-1002"),
        ("한글", "한글 이름"),
        ('"STRASSE"', "Hauptstraße 5"),
        ("didn't", "it didn’t come"),
        ("kim2@example.com", "write to Kim2@Example.com"),
        ("👍", "fine 👍"),
        ("(.*", "odd (.* marks"),
    ],
)
def test_words_are_found_as_people_vary_them(typed, text):
    assert finds(typed, text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("#1002", "ORD-100211"),
        ("#1002", "ORD-91002"),
        ("1002", "ORD-301002"),
        ("1002", "$10.02 on 2026-10-02"),
        ("ORD-1002", "INV-1002"),
        ("lamp blue", "a red lamp"),
        ("환불", "교환 불가능"),
        (".*", "anything"),
    ],
)
def test_what_only_looks_alike_is_not_found(typed, text):
    assert not finds(typed, text)


def test_the_customers_the_assistants_and_staffs_words_are_all_found(any_shop):
    me, other = any_shop.shopper(), any_shop.shopper()
    me.say(f'Where is my "Späte" 택배 {me.bottle}?')
    me.say("I want to talk to a person")
    other.say(f"Where is {other.bottle}?")
    written = {"text": f"{'Sorry for the wait. ' * 20}A voucher for you, 쿠폰을 보냈어요."}
    any_shop.admin.post(f"/admin/tickets/{me.conversation}/messages", written).raise_for_status()
    for typed in (f'"SPÄTE" 택배 {me.bottle.lower()}', f"#{me.bottle[4:]} voucher", f"{me.id} person", me.conversation):
        assert found(any_shop, q=typed) == [me.conversation]
    assert found(any_shop, q=other.tracking) == [other.conversation]
    (hit,) = page_of(any_shop, q="쿠폰", user=me.id)["items"]
    assert (hit["match"]["role"], hit["match"]["text"][0], "쿠폰을" in hit["match"]["text"]) == ("staff", "…", True)
    assert found(any_shop, q="turn_id") == found(any_shop, q="voucher", user=other.id) == []
    assert found(any_shop)[:2] == [other.conversation, me.conversation]
    me.say("thanks")
    assert found(any_shop)[:2] == [me.conversation, other.conversation]


def test_a_guest_is_found_by_their_name_in_each_language(shop):
    guest, other, customer = shop.guest(), shop.guest(), shop.shopper()
    for each in (guest, other, customer):
        each.say("hello")
    user = page_of(shop, q=guest.conversation)["items"][0]["user"]
    short = user[6:12]
    for name in (f"Guest {short}", f"비회원 {short}", f"비회원{short}", f"gast {short.upper()}"):
        assert found(shop, q=name) == found(shop, user=name) == found(shop, q=f"{name} hello") == [guest.conversation]
    assert found(shop, q=short) == found(shop, q=user) == found(shop, user=user) == [guest.conversation]
    assert found(shop, q="비회원")[:2] == [other.conversation, guest.conversation]


def test_a_card_number_and_an_erased_user_are_not_found(shop):
    me = shop.shopper()
    me.say(f"Where is {me.bottle}? I paid with 4242 4242 4242 4242")
    assert (found(shop, q=me.bottle), found(shop, q="4242424242424242")) == ([me.conversation], [])
    shop.admin.request("DELETE", f"/admin/users/{me.id}").raise_for_status()
    assert found(shop, q=me.bottle) == found(shop, q=me.id) == found(shop, user=me.id) == []
    listed = shop.run(lambda: shop.services.records.store.members(search.BY_ACTIVITY, limit=10_000))
    assert listed and not [member for member in listed if member.endswith(me.conversation)]


def test_an_expired_transcript_is_not_read(any_shop):
    store = any_shop.services.records.store
    lines = [Append(key, '{"text": "a \\"b\\" 가"}', 60) for key in ("log:kept", "log:kept", "log:old")]
    any_shop.run(store.commit, *lines, Shorten("log:old", 0))
    assert any_shop.run(store.log_texts, ["log:old", "log:kept", "log:none"], "text") == ["", 'a "b" 가\na "b" 가', ""]


@pytest.mark.parametrize("by_user", [False, True])
def test_a_search_that_stops_at_its_bound_goes_on_from_its_cursor(shop, monkeypatch, by_user):
    monkeypatch.setattr(search, "BATCH", 2)
    monkeypatch.setattr(search, "BATCHES_A_REQUEST", 1)
    me = shop.shopper()
    wanted = me.say("hello needle")["conversation_id"]
    for _ in range(2):
        shop.person(me.id).say("hello")
    query = {"q": "needle", "user": me.id * by_user}
    first = page_of(shop, **query)
    assert (first["items"], found(shop, **query, cursor=first["next"])[0]) == ([], wanted)


def test_too_many_words_are_refused(shop):
    answer = shop.admin.get(f"/admin/conversations?q={'+'.join('abcdefghijklm')}")
    assert (answer.status_code, "12 words" in answer.json()["detail"]) == (422, True)
