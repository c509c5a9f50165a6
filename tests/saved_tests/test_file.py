"""A real conversation, saved as a test: it passes, and holds nothing personal."""

from dataclasses import replace

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

from supervisor.cli import app
from tests.support.desk import write_files
from tests.support.library import WHOLE_LIBRARY
from tests.support.servers import MockService


@pytest.fixture
def passes(tmp_path, monkeypatch):
    """passes(desk, *people) saves each one's conversation, runs them all, and gives the files' texts."""

    def save_and_run(desk, *people):
        monkeypatch.setattr("supervisor.evaluation.scratch.build", lambda *_, **__: replace(desk.built, scratch=True))
        texts = [desk.admin.get(f"/admin/conversations/{each.conversation}/test.yaml").text for each in people]
        folder = write_files(tmp_path / "saved", {f"{number}.yaml": text for number, text in enumerate(texts)})
        flags = ["--workspace", str(desk.built.workspace.root), "--data-dir", str(tmp_path / "none")]
        done = CliRunner().invoke(app, ["eval", str(folder), *flags], catch_exceptions=False)
        assert done.stdout.splitlines()[-1] == f"{len(people)} passed, 0 failed.", done.stdout + "".join(texts)
        return texts

    return save_and_run


def turns_of(text):
    return YAML(typ="safe").load(text)["tests"][0]["turns"]


def test_it_passes_though_the_data_has_moved_on_and_holds_nothing_personal(shop, passes):
    mover, refunded, writer = shop.shopper(), shop.shopper(), shop.shopper()
    mover.say(f"Show me the details of {mover.backpack}")
    mover.say(f"Send {mover.backpack} to 742 Quillon Terrace, Zanesfield OH 43360")
    mover.say("yes")
    mover.say(f"Email me the invoice for {mover.lamp}")
    mover.say("no")
    mover.confirm(mover.propose(f"Cancel order {mover.backpack}"))
    action = refunded.queue("I want a refund for the espresso machine")
    shop.admin.post(f"/admin/actions/{action['id']}/confirm", {})
    odd = 'no: [a, "b"] # &c\n- !!python/none {{ 7 }}\u2028'
    writer.say(odd)
    writer.say(
        "I want a human. My name is Thaddeus Okonkwo, call +1 (503) 555-0142 or write to thad@mail.test. "
        "I live at 19 Wrenfield Lane, Ashby and my card is 4111 1111 1111 1111"
    )
    texts = passes(shop, mover, refunded, writer)

    personal = ["Quillon", "Zanesfield", "43360", "Portland", "97201", "Thaddeus", "Okonkwo", "555-0142", "thad@"]
    personal += ["Wrenfield", "••••1111", f"{mover.id}@", f'"{mover.id}"', mover.conversation]
    assert [each for each in personal if each in "".join(texts)] == []
    moved = turns_of(texts[0])
    assert "is being prepared" in moved[0]["says"][0]
    assert (moved[-1]["press"], moved[-1]["outcome"]) == ("confirm", {"cancel_order": "succeeded"})
    assert mover.espresso not in texts[0]  # the conversation never spoke of it
    assert [turn.get("staff") for turn in turns_of(texts[1])] == [None, None, "approve"]
    assert turns_of(texts[2])[0]["text"] == odd


def test_a_sensitive_value_is_made_up_and_a_service_is_answered(open_desk, passes, tmp_path, monkeypatch):
    with MockService(lambda request: {"status": "succeeded", "room": "Attic", "contact": "Ilse Varga"}) as service:
        monkeypatch.setenv("ROOMS_URL", service.url)
        desk = open_desk(write_files(tmp_path / "library", WHOLE_LIBRARY))
        ann = desk.person("ann", branch="Northgate")
        for message in ("Which rooms are free?", "set my PIN to 4821", "yes"):
            ann.say(message)
        (text,) = passes(desk, ann)
    assert [each for each in ("4821", "Northgate", "Varga", '"ann"') if each in text] == []
    assert turns_of(text)[-1]["outcome"] == {"set_pin": "succeeded"}
    assert [request.path for request in service.received] == ["/free", "/pin", "/free"]  # saving reads again


def test_it_ends_where_staff_took_over_and_is_for_support_alone(shop):
    me = shop.shopper()
    me.say("I want to talk to a person")
    shop.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": "Hello, this is the desk."})
    me.say("hello again")
    path = f"/admin/conversations/{me.conversation}/test.yaml"
    text = shop.person("helper", ["support"]).get(path).text
    assert "# It ends before the conversation did: a member of staff had taken over." in text
    assert [turn["hands_off"] for turn in turns_of(text)] == [True]
    assert me.get(path).status_code == 403
    assert shop.admin.get(f"/admin/conversations/{'0' * 32}/test.yaml").status_code == 404
