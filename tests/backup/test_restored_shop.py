"""The sample shop is backed up, goes on serving, and then has only the backup and its database."""

import asyncio
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from supervisor.actions.controls import TOTALS_LOST
from supervisor.actions.record import Action
from supervisor.backup.copies import back_up, restore_from
from supervisor.store.portions import RESTORED
from tests.support.desk import Desk


def quiet(step, share):
    pass


def restored(desk, file, folder):
    """The same database, and another store."""
    settings = desk.settings.model_copy(update={"data_dir": folder, "database_url": str(desk.engine.url)})
    asyncio.run(restore_from(settings, file, quiet))
    return Desk(settings, desk.built)


@pytest.fixture(scope="module")
def was(desk_maker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("restored")
    with ExitStack() as stack:
        old = desk_maker(stack)
        people = {name: old.shopper() for name in ("paid", "refused", "waiting", "erased", "returned")}
        was = SimpleNamespace(**people)
        was.returned.say("hello")
        assert old.admin.request("DELETE", f"/admin/users/{was.returned.id}").is_success
        was.returned.conversation = None
        was.actions = {name: me.queue(f"Refund {me.espresso}") for name, me in people.items()}
        was.transcript = was.waiting.transcript()
        asyncio.run(back_up(old.settings, folder / "saved", quiet))
        with restored(old, folder / "saved", folder / "at-once") as moved:
            was.totals_lost_in_a_move = moved.run(moved.services.records.store.get, TOTALS_LOST)

        assert old.admin.post(f"/admin/actions/{was.actions['paid']['id']}/confirm", {}).is_success
        assert old.admin.post(f"/admin/actions/{was.actions['refused']['id']}/reject", {"reason": "No."}).is_success
        assert old.admin.request("DELETE", f"/admin/users/{was.erased.id}").is_success
    with restored(old, folder / "saved", folder / "later") as was.desk:
        was.at_start = {
            name: was.desk.run(was.desk.services.records.get, Action, action["id"])
            for name, action in was.actions.items()
        }
        for me in people.values():
            me.http = was.desk.http
        yield was


def approve(was, name):
    return was.desk.admin.post(f"/admin/actions/{was.actions[name]['id']}/confirm", {})


def test_what_was_settled_since_is_known_at_once_and_never_runs_again(was):
    assert [was.at_start[name].status for name in ("paid", "refused")] == ["succeeded", "rejected"]
    for name in ("paid", "refused", "erased"):
        approve(was, name)
    assert [was.desk.refunds(me.espresso) for me in (was.paid, was.refused, was.erased)] == [[48000], [], []]


def test_what_still_waited_can_be_approved(was):
    assert was.waiting.transcript() == was.transcript
    assert approve(was, "waiting").json()["status"] == "succeeded"
    assert was.desk.refunds(was.waiting.espresso) == [48000]


def test_a_user_who_was_erased_since_is_erased_again(was):
    async def everything():
        return "".join([portion.model_dump_json() async for portion, _ in was.desk.services.records.store.portions()])

    raw = was.desk.run(everything)
    assert was.waiting.espresso in raw
    assert not any(trace in raw for trace in (was.erased.espresso, was.erased.conversation, f'"{was.erased.id}"'))


def test_a_user_who_came_back_after_an_erasure_is_kept(was):
    assert was.at_start["returned"].status == "pending"
    assert was.returned.transcript()


def test_the_daily_totals_count_as_lost_only_where_something_was_decided_since(was):
    assert was.totals_lost_in_a_move is None
    assert was.desk.run(was.desk.services.records.store.get_many, [TOTALS_LOST, RESTORED]) == ["1", None]
