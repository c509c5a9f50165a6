"""Any order of proposing, deciding, settling, crashing, freezing and losing writes, on one purchase."""

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.actions.mishaps import Mishap, confirming, prone_to_mishaps, recovering, rejecting, resolving
from tests.actions.tills import TOOLS

NEVER = 99
points = st.one_of(st.just(NEVER), st.integers(0, 17))


class Purchase(RuleBasedStateMachine):
    actions = Bundle("actions")

    def __init__(self, till, seen):
        super().__init__()
        self.till, self.me, self.seen = till, till.buyer(), seen
        self.proposed, self.approved, self.reported, self.frozen = {}, set(), {}, []
        self.forget = None

    @rule(target=actions, tool=st.sampled_from(TOOLS), dollars=st.sampled_from([10, 60, 70]))
    def propose(self, tool, dollars):
        self.me.conversation = None
        (action,) = self.me.say(f"Refund ${dollars} of {self.me.purchase}", agent=tool)["actions"]
        self.proposed.setdefault(action["id"], action | {"cents": 100 * dollars})
        self.forget = self.forget or self.till.snapshot()
        return self.proposed[action["id"]]

    @rule(action=actions, point=points, dies=st.booleans())
    def confirm(self, action, point, dies):
        if action["token"]:
            self.approved.add((action["id"], action["cents"]))
            self._attempt(confirming(self.till, self.me, action), point, dies)

    @rule(action=actions, point=points, dies=st.booleans())
    def reject(self, action, point, dies):
        self._attempt(rejecting(self.till, action), point, dies)

    @rule(action=actions, point=points)
    def expire(self, action, point):
        self.till.past_its_time(action)
        self._attempt(lambda: self.till.services.decisions.get(action["id"]), point, True)

    @rule()
    def recover(self):
        self.till.search_ledger()
        for action in self.proposed.values():
            self.till.a_lease_later(action)
        self.till.recover()

    @initialize(target=actions, is_slow=st.booleans(), point=points, dies=st.booleans())
    def begin(self, is_slow, point, dies):
        """Some walks start with a refund that ends later, since chance seldom leads to one."""
        action = self.propose("keyed", 60)
        if is_slow:
            self.till.payments.slow.add(self.me.purchase)
            self.confirm(action, point, dies)
        return action

    @rule(status=st.sampled_from(["pending", "succeeded", "failed"]), point=points, dies=st.booleans())
    def follow(self, status, point, dies):
        self.till.payments.end(self.me.purchase, status)
        for action in self._open("settling"):
            self.seen.add("settling")
            self.till.a_lease_later(action)
        self._attempt(recovering(self.till), point, dies)

    @rule()
    def wake(self):
        while self.frozen:
            self.till.run(self.frozen.pop().end, False)

    @rule(again=st.booleans())
    def lose_writes(self, again):
        if self.forget:
            self.forget()
        self.forget = self.forget if again else None

    @invariant()
    def only_what_was_approved_is_paid_and_only_once(self):
        paid = self.me.paid()
        assert len(paid) == len(set(paid)) and set(paid) <= self.approved
        taken = self.till.payments.taken[self.me.purchase]
        under_way = [each for each in taken if self.till.payments.states[each[0]] == "pending"]
        assert len(under_way) <= 1 and set(taken) <= self.approved
        assert sum(cents for _, cents in paid + under_way) <= 10_000  # no member of staff confirms here

    @invariant()
    def a_reported_outcome_is_true_and_stands(self):
        for id, action in self.proposed.items():
            stored = self.till.stored(action)
            if stored and stored.status not in ("pending", "running", "settling", "unknown"):
                assert self.reported.setdefault(id, stored.status) == stored.status
        paid = dict(self.me.paid())
        assert all((id in paid) == (status == "succeeded") for id, status in self.reported.items())

    def teardown(self):
        self.wake()
        for _ in range(len(self.proposed) + 1):
            self.recover()
            self.follow("succeeded", NEVER, True)
            for action in self._open("unknown"):
                self.seen.add("unknown")
                status = "succeeded" if action["id"] in dict(self.me.paid()) else "failed"
                if self.till.stored(action).fingerprint:
                    self.till.run(resolving(self.till, action, status))
                else:
                    self.till.decide("resolve", action, status=status, record=False, unchecked=True)
        assert not self._open("running") + self._open("settling")
        self.only_what_was_approved_is_paid_and_only_once()
        self.a_reported_outcome_is_true_and_stands()
        self.seen.update(self.reported.values())

    def _open(self, status):
        return [a for a in self.proposed.values() if (stored := self.till.stored(a)) and stored.status == status]

    def _attempt(self, work, point, dies):
        self.till.run((mishap := Mishap(point)).strike, work)
        self.till.run(mishap.end, True) if dies else self.frozen.append(mishap)


def test_money_moves_only_as_approved(open_till, backend):
    till, seen = open_till(backend), set()
    limits = settings(
        max_examples=25, stateful_step_count=20, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    with prone_to_mishaps(till):
        run_state_machine_as_test(seed(3)(lambda: Purchase(till, seen)), settings=limits)
    assert seen >= {"succeeded", "rejected", "expired", "settling"}
