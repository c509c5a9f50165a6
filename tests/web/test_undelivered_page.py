from playwright.sync_api import expect

from tests.channels.standin import Chatwoot, Conversation
from tests.support.desk import token_for
from tests.support.servers import eventually
from tests.web.server import WebServer


def test_a_refused_reply_is_announced_and_can_be_sent_again(sample, tmp_path, visit, site):
    with Chatwoot() as woot, WebServer(sample, tmp_path, **woot.settings) as server:
        route = f"{server.url}/channels/chatwoot"
        woot.post = lambda body, headers: site.post(route, content=body, headers=headers).status_code
        page = visit(f"{server.url}/console#token={token_for('staff-1', ['support'])}")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        chats = [Conversation(woot, user) for user in ("c1", "c2")]
        for chat, order in zip(chats, ("ORD-1002", "ORD-12345"), strict=True):
            chat.mishaps.append(422)
            woot.send(chat.written(f"Where is {order}?"))
        expect(page.get_by_role("status").filter(has_text="could not be delivered: 2")).to_be_visible()
        page.get_by_role("link", name="Undelivered").click()
        row = page.get_by_role("row").filter(has_text="TRK5551002")
        expect(row).to_contain_text("Chatwoot answered 422")
        eventually(lambda: chats[0].status == "open")
        row.get_by_role("button", name="Send again").click()
        expect(row).to_contain_text("a person has the conversation")
        chats[0].staff_set("pending")
        row.get_by_role("button", name="Send again").click()
        expect(row).to_have_count(0)
        eventually(lambda: chats[0].replies)
        page.get_by_role("button", name="Take off the list").click()
        expect(page.get_by_text("Everything has been delivered.")).to_be_visible()
        expect(page.get_by_text("could not be delivered")).to_have_count(0)
