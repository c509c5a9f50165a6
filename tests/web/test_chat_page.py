"""The chat page and the embed script, in Chromium."""

from playwright.sync_api import expect

from tests.support.desk import Person, token_for
from tests.support.servers import MockService
from tests.web.using import press, say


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


def test_a_message_whose_reply_was_lost_is_kept_and_runs_once(chat, me, site):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    chat.route("**/v1/chat", lose_the_reply, times=1)
    expect(chat.get_by_role("button", name="Send")).to_be_enabled()
    chat.get_by_role("textbox").fill(f"Where is {me.bottle}?")
    press(chat, "Send")
    expect(chat.get_by_role("alert")).to_contain_text("cannot be reached")
    press(chat, "Send")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)
    assert len(Person(site, "boss", ["admin"]).get(f"/admin/calls?user={me.id}").json()["items"]) == 1


def embedding(page, site):
    """Adds the one script tag, and opens the chat."""
    page.set_content(f'<h1>A site</h1><script src="{site.base_url}/embed.js"></script>')
    press(page, "Support chat")
    return page.frame_locator("iframe")


def test_a_site_embeds_the_chat_for_a_guest_who_then_signs_in(visit, site, other_site, me):
    chat = embedding(page := visit(other_site), site)
    say(chat, f"Where is {me.bottle}?")
    expect(chat.get_by_role("log")).to_contain_text("sign in")
    page.locator("script").evaluate("(script, token) => script.dataset.token = token", me.token)
    expect(chat.get_by_text(f"Signed in as {me.id}")).to_be_visible()
    say(chat, f"Where is {me.bottle}?")
    expect(chat.get_by_role("log")).to_contain_text(me.tracking)


def test_a_site_renews_its_customers_expired_token(visit, site, other_site, me):
    page = visit(other_site)
    page.set_content(
        f'<h1>A site</h1><script src="{site.base_url}/embed.js" data-token="{token_for(me.id, exp=1)}"></script>'
    )
    renew = "(script, token) => script.addEventListener('tokenexpired', () => script.dataset.token = token)"
    page.locator("script").evaluate(renew, me.token)
    press(page, "Support chat")
    expect(page.frame_locator("iframe").get_by_text(f"Signed in as {me.id}")).to_be_visible()


def test_a_site_that_is_not_allowed_cannot_embed_the_chat(visit, site):
    with MockService() as stranger:
        page = visit(stranger.url)
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            chat = embedding(page, site)
        expect(chat.get_by_role("textbox")).to_have_count(0)
