"""The chat page and the embed script, in Chromium."""

import re

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.support.desk import Person, Shopper, token_for
from tests.support.servers import MockService, eventually, free_port
from tests.web.hosting import NO_STORAGE_IN_FRAMES, Mailbox, host_page
from tests.web.server import WebServer
from tests.web.using import MARKUP, PHONE, assert_accessible, assert_fits_a_phone, hang, press, say, settle

PERSON = "I want to talk to a person"
MAILBOX = Mailbox()


@pytest.fixture(scope="module")
def other_site():
    """On another host name, so that the browser takes the chat for a third party."""
    with MockService(host_page) as service:
        yield service.url.replace("127.0.0.1", "localhost")


@pytest.fixture(scope="module")
def server(sample, other_site, tmp_path_factory):
    """With a mail server that works."""
    mail = Controller(MAILBOX, "127.0.0.1", free_port(), ready_timeout=60)
    mail.start()
    outside = {"allowed_origins": other_site, "smtp_url": f"smtp://127.0.0.1:{mail.port}"}
    with WebServer(sample, tmp_path_factory.mktemp("site"), **outside) as running:
        yield running
    mail.stop()


@pytest.fixture
def hosted(other_site, server):
    """hosted(token) is the address of a page that embeds the chat."""
    return lambda token="", path="/": f"{other_site}{path}?server={server.url}&token={token}"


@pytest.fixture
def staff(site):
    return Person(site, "sam", ["admin"], name="Sam")


def newest_ticket(staff):
    return f"/admin/tickets/{staff.get('/admin/tickets').json()['items'][0]['id']}"


def answer(staff, text):
    staff.post(f"{newest_ticket(staff)}/messages", {"text": text}).raise_for_status()


def box(chat):
    return chat.get_by_label("Write a message")


def start_sending(chat, text):
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()
    box(chat).fill(text)
    press(chat, "Send")


def ask(chat, text):
    """`say`, for a reply that may bring a second box."""
    start_sending(chat, text)
    expect(chat.locator(".message.user").last).to_contain_text(text)
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()


def set_token(page, token):
    page.locator("script").evaluate("(script, token) => script.dataset.token = token", token)


def said_by(customer):
    """In each conversation."""
    listed = customer.get("/conversations").json()["items"]
    transcripts = [customer.get(f"/conversations/{each['id']}?peek=true").json()["messages"] for each in listed]
    return [[message["text"] for message in messages if message["role"] == "user"] for messages in transcripts]


def test_a_question_gets_a_cited_answer_and_a_cancellation_is_confirmed(chat, me):
    say(chat, "What is your return policy?")
    chat.get_by_role("group", name="Sources").locator("summary").first.click()
    expect(chat.get_by_text("policies/returns.md").first).to_be_visible()
    say(chat, f"Cancel {me.backpack}")
    chat.get_by_text("Details").last.click()
    expect(chat.get_by_text(f"cancel_order(order_id: {me.backpack})")).to_be_visible()
    press(chat, "Confirm")
    expect(chat.locator(".action")).to_contain_text("Done")
    expect(chat.locator(".bubble").last).to_contain_text("cancelled")
    assert "cancelled" in me.say(f"What is in {me.backpack}?")["reply"]
    assert "token" not in chat.url


def test_a_choice_is_a_button_and_a_reload_keeps_the_conversation(chat, me):
    say(chat, "I want a refund")
    chat.get_by_role("group", name="Choices").get_by_role("button", name=me.lamp).click()
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    say(chat, "yes")
    expect(chat.locator(".action")).to_contain_text("Done")
    before = chat.locator(".bubble").all_inner_texts()
    chat.reload()
    expect(chat.locator(".bubble")).to_have_text(before)
    expect(chat.locator(".action")).to_contain_text("Done")


def test_a_reload_while_sending_keeps_the_message_and_the_card_and_sends_nothing_twice(chat, me):
    held = hang(chat, "**/v1/chat")
    start_sending(chat, f"Cancel {me.backpack}")
    eventually(lambda: settle(chat) or held)
    held[0].fetch()  # it runs, and the page never hears
    box(chat).fill("and one more thing")
    chat.unroute_all(behavior="ignoreErrors")
    chat.reload()
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    expect(chat.locator(".message.user")).to_have_count(1)
    expect(box(chat)).to_have_value("and one more thing")
    assert said_by(me) == [[f"Cancel {me.backpack}"]]


def test_a_message_that_is_answered_after_one_has_left_does_not_come_back_in_a_new_conversation(visit, me):
    me.say("hello")
    held = hang(chat := visit(f"/#token={me.token}"), "**/v1/chat")
    start_sending(chat, f"Where is {me.bottle}?")
    eventually(lambda: settle(chat) or held)
    press(chat, "Your conversations")
    chat.get_by_role("button", name="hello").click()
    press(chat, "Your conversations")
    with chat.expect_response("**/v1/chat"):
        held[0].fulfill(response=held[0].fetch())
    expect(chat.get_by_role("button", name=me.bottle)).to_be_visible()
    press(chat, "New conversation")
    expect(chat.get_by_text("How can we help?")).to_be_visible()


def test_a_request_that_hangs_ends_and_a_lost_reply_is_not_run_twice(chat, me):
    chat.clock.install()
    held = hang(chat, "**/v1/chat")
    start_sending(chat, question := f"Where is {me.bottle}?")
    eventually(lambda: settle(chat) or held)
    held[0].fetch()
    chat.clock.fast_forward(91_000)
    expect(chat.get_by_role("alert")).to_contain_text("did not answer in time")
    expect(box(chat)).to_have_value(question)
    chat.unroute_all(behavior="ignoreErrors")
    press(chat, "Send")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)
    assert said_by(me) == [[question]]


def test_a_handoff_beside_a_confirmation_is_answered_also_after_a_restart(chat, me, staff, server):
    say(chat, f"Please refund {me.espresso}, it leaks. {PERSON}")
    expect(chat.get_by_role("status")).to_contain_text("Waiting for our team")
    press(chat, "Confirm")
    press(chat, "Withdraw")
    expect(chat.locator(".action")).to_contain_text("Withdrawn by you")
    server.stop()
    with chat.expect_event("requestfailed", lambda request: request.url.endswith("/v1/chat")):
        start_sending(chat, "Anyone there?")
    expect(box(chat)).to_have_value("Anyone there?")  # the alert alone could be that of a read
    expect(chat.get_by_role("alert")).to_contain_text("cannot be reached")
    server.start()
    answer(staff, f"See (https://example.com/a_(b)?c=1). javascript:alert(1) http://example.com@example.org {MARKUP}")
    message = chat.locator(".message.staff")
    expect(message).to_contain_text(MARKUP)
    expect(message.get_by_role("link")).to_have_attribute("href", "https://example.com/a_(b)?c=1")
    expect(message.locator(".speaker")).to_contain_text("Sam")
    expect(chat.get_by_role("status")).to_contain_text("Sam has your conversation")
    press(chat, "Send")
    expect(chat.locator(".receipt")).to_have_text("Delivered to our team")
    assert said_by(me)[0][1:] == ["Anyone there?"]
    assert_fits_a_phone(chat)
    assert_accessible(chat)


def test_a_guest_leaves_an_address_closes_the_tab_and_finds_the_answer(visit, staff):
    ask(first := visit("/"), PERSON)
    first.get_by_label("Get the answer by email").fill("someone@example.org")
    press(first, "Save")
    expect(first.get_by_text("we will email someone@example.org")).to_be_visible()
    press(first, "New conversation")
    answer(staff, "Here I am")
    expect(first).to_have_title(re.compile(r"^\(1\)"))
    chat = first.context.new_page()
    first.close()
    chat.goto("/")
    press(chat, "Your conversations, 1 unread")
    assert_fits_a_phone(chat)
    assert_accessible(chat)
    chat.get_by_role("button", name="Here I am").click()
    expect(chat.locator(".message.staff")).to_contain_text("Here I am")
    press(chat, "Your conversations")
    expect(chat.locator(".count")).to_have_count(0)


def test_an_expired_token_loses_nothing_and_the_next_user_sees_nothing(chat, me, site):
    say(chat, f"Cancel {me.backpack}")
    box(chat).fill("my draft")
    chat.goto(f"/#token={token_for(me.id, exp=1)}")
    expect(chat.get_by_role("alert")).to_contain_text("expired")
    expect(chat.locator(".action")).to_be_visible()
    chat.goto(f"/#token={Shopper(site).token}")
    expect(chat.get_by_text("How can we help?")).to_be_visible()
    press(chat, "Your conversations")
    expect(chat.get_by_text("You have no conversations yet")).to_be_visible()
    expect(box(chat)).to_have_value("")
    chat.goto(f"/#token={token_for(me.id, jti='renewed')}")
    expect(box(chat)).to_have_value("my draft")
    press(chat, "Confirm")
    expect(chat.locator(".action")).to_contain_text("Done")


def test_a_card_comes_back_in_another_browser_and_only_to_its_owner(visit, me, site):
    action = me.propose(f"Cancel {me.backpack}")
    assert Shopper(site).get(f"/conversations/{me.conversation}/turns").status_code == 404
    press(visit(f"/#token={me.token}&conversation={me.conversation}"), "Decline")
    eventually(lambda: me.status_of(action) == "rejected")


def test_a_guest_signs_in_with_a_mailed_code_and_the_request_goes_on(visit, me):
    ask(chat := visit("/", viewport=PHONE), f"Where is {me.bottle}?")
    chat.get_by_label("Your account's email").fill(f"{me.id}@example.com")
    press(chat, "Get a code")
    expect(chat.get_by_label("Six-digit code")).to_be_focused()
    code = re.search(r"\b\d{6}\b", MAILBOX.text_for(f"{me.id}@example.com"))[0]
    chat.reload()
    chat.get_by_label("Six-digit code").fill(f"{(int(code) + 1) % 10**6:06}")
    chat.keyboard.press("Enter")
    expect(chat.get_by_role("alert")).to_contain_text("wrong or has expired")
    assert_accessible(chat)
    box(chat).fill("a draft")
    chat.get_by_label("Six-digit code").fill(f"{code[:3]} {code[3:]}")
    chat.keyboard.press("Enter")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)
    expect(box(chat)).to_have_value("a draft")
    assert said_by(me) == [[f"Where is {me.bottle}?"] * 2]
    press(chat, "Sign out")
    press(chat, "Your conversations")
    expect(chat.get_by_text("You have no conversations yet")).to_be_visible()


def test_a_guest_at_the_days_limit_keeps_the_text_and_can_sign_in(visit):
    chat = visit("/")
    chat.route("**/v1/chat", lambda route: route.fulfill(status=429, json={"code": "guest_limit"}))
    start_sending(chat, "One more")
    expect(chat.get_by_role("alert")).to_contain_text("Guests cannot write more today")
    expect(box(chat)).to_have_value("One more")
    expect(chat.get_by_role("region", name="Sign in")).to_be_visible()


def test_a_guest_whose_token_has_ended_gets_the_message_back(visit):
    chat = visit("/")
    chat.route("**/v1/chat", lambda route: route.fulfill(status=401, json={"code": "token_expired"}), times=1)
    with chat.expect_response("**/v1/chat"):
        start_sending(chat, "A long story")
    expect(box(chat)).to_have_value("A long story")


def test_a_settling_action_is_on_its_way_and_the_team_says_when_it_is_back(chat, me):
    def staff_away(route):
        ticket = {"status": "open", "assignee": None, "expect": "We are back on Monday."}
        route.fulfill(json=route.fetch().json() | {"ticket": ticket})

    say(chat, f"Cancel {me.backpack}")
    action = me.get(f"/conversations/{me.get('/conversations').json()['items'][0]['id']}/turns").json()["actions"][0]
    held = hang(chat, "**/confirm")
    press(chat, "Confirm")
    eventually(lambda: settle(chat) or held)
    chat.route(f"**/v1/actions/{action['id']}", lambda route: route.fulfill(json=action | {"status": "settling"}))
    chat.route(re.compile(r"/v1/conversations/\w+(\?.*)?$"), staff_away)
    held[0].fulfill(json=action | {"status": "settling"})
    expect(chat.locator(".action")).to_contain_text("On its way")
    expect(chat.get_by_role("status")).to_contain_text("back on Monday")
    chat.unroute_all(behavior="ignoreErrors")


def test_the_embedded_chat_follows_a_guest_across_pages_with_no_storage_of_its_own(visit, hosted, staff):
    page = visit(hosted())
    page.add_init_script(NO_STORAGE_IN_FRAMES)
    page.reload()
    expect(page.locator("iframe")).to_have_count(0)
    press(page, "Support chat")
    ask(chat := page.frame_locator("iframe"), PERSON)
    box(chat).fill("a draft")
    page.goto(hosted(path="/second"))
    expect(chat.locator(".message.user")).to_contain_text(PERSON)
    expect(box(chat)).to_have_value("a draft")
    box(chat).press("Escape")
    expect(page.locator("iframe")).to_be_hidden()
    page.goto(hosted(path="/third"))
    answer(staff, "Here I am")
    expect(page.get_by_role("button", name="Support chat, 1 unread")).to_have_text("1")
    page.set_viewport_size(PHONE)
    page.get_by_role("button").click()
    expect(chat.locator(".message.staff")).to_be_visible()
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0} | PHONE
    press(chat, "Close the chat")
    expect(page.get_by_role("button", name="Support chat", exact=True)).to_be_focused()


def test_a_site_signs_its_customer_in_renews_the_token_and_signs_them_out(visit, hosted, me):
    press(page := visit(hosted()), "Support chat")
    ask(chat := page.frame_locator("iframe"), "What is your return policy?")
    box(chat).fill("a draft")
    page.goto(hosted(me.token, "/after-login"))
    expect(chat.get_by_text(f"Signed in as {me.id}")).to_be_visible()
    expect(box(chat)).to_have_value("a draft")
    renew = "(script, token) => script.addEventListener('tokenexpired', () => script.dataset.token = token)"
    page.locator("script").evaluate(renew, me.token)
    say(chat, f"Where is {me.bottle}?")
    with page.expect_response(lambda response: response.status == 401):
        set_token(page, token_for(me.id, exp=1))
    say(chat, "thanks")
    assert said_by(me) == [[f"Where is {me.bottle}?", "thanks"], ["What is your return policy?"]]
    set_token(page, "")
    expect(chat.get_by_text("Guest", exact=True)).to_be_visible()
    press(chat, "Your conversations")
    expect(chat.get_by_text("You have no conversations yet")).to_be_visible()
    expect(chat.locator(".message")).to_have_count(0)


def test_a_site_that_is_not_allowed_cannot_embed_the_chat(visit, server):
    with MockService(host_page) as stranger:
        page = visit(f"{stranger.url}/?server={server.url}")
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            press(page, "Support chat")
        expect(page.frame_locator("iframe").get_by_role("textbox")).to_have_count(0)
