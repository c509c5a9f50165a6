"""A model may say that a change was made only where an action has succeeded."""

import pytest

from tests.support.scripted import Calls


@pytest.fixture
def billing(open_desk, model):
    desk = open_desk(direct=False, **model.settings)
    me = desk.shopper()

    def is_shown(text, *steps):
        model.play(*steps, text)
        return text in me.say("How does it stand?", agent="billing")["reply"]

    def proposed(order, amount):
        model.play(Calls(("issue_refund", {"order_id": order, "amount": amount})), "Proposed.")
        return me.propose("Refund it", agent="billing")

    return desk, me, is_shown, proposed


def test_a_lookup_or_a_rejection_is_no_evidence(billing):
    desk, me, is_shown, proposed = billing
    claims = ["I have refunded $480.00.", "Your refund is on its way.", "All done!", "환불이 완료되었습니다."]
    assert not any(is_shown(claim, Calls(("get_charges", {"order_id": me.espresso}))) for claim in claims)
    me.confirm(action := proposed(me.espresso, 480))
    assert not any(map(is_shown, claims))
    desk.admin.post(f"/admin/actions/{action['id']}/reject", {"reason": "We refunded it before."})
    assert not any(map(is_shown, claims))
    assert is_shown("Our team declined the refund of $480.00.")


def test_a_success_is_evidence_for_its_own_figures_alone(billing):
    _, me, is_shown, proposed = billing
    me.confirm(proposed(me.espresso, 480))
    me.confirm(proposed(me.lamp, 20))
    assert is_shown(f"I have refunded $20.00 for {me.lamp}.") and is_shown("All done!")
    assert not is_shown("I have refunded $480.00.")
    assert not is_shown(f"I have cancelled {me.lamp}.")


def test_a_claim_about_tools_needs_a_call_that_gave_something(billing):
    _, me, is_shown, _ = billing
    assert not is_shown("I checked, and there is no charge.")
    assert not is_shown("It was paid in full.", Calls(("get_charges", {"order_id": "ORD-99999999"})))
    assert is_shown("I checked, and it was paid.", Calls(("get_charges", {"order_id": me.lamp})))
