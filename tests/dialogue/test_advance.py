"""`advance` under any order of commands and outcomes, with a world made of dictionaries."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.dialogue import commands, effects, events
from supervisor.dialogue.advance import advance
from supervisor.dialogue.facts import Facts, Form, Standing
from supervisor.dialogue.state import Choice, Details, Doubt, State

AGENTS = frozenset({"agent"})
FORMS = {
    "look": Form(("thing",), frozenset({"thing"}), AGENTS),
    "pay": Form(("thing", "amount"), frozenset({"thing"}), AGENTS),
    "move": Form(("thing", "place"), frozenset({"thing", "place"}), AGENTS),
}
small = st.integers(0, 3)
details = st.builds(
    lambda values, doubts: Details.of(values).updated(Details(doubts=dict.fromkeys(doubts, Doubt()))),
    st.fixed_dictionaries({}, optional={"thing": st.sampled_from("ab")}) | st.just({"thing": "a"}),
    st.sets(st.just("thing"), max_size=1) | st.just(()) | st.just(()),
)
wishes = st.one_of(
    st.tuples(st.just("start"), st.sampled_from(sorted(FORMS)), details, st.none() | small),
    st.tuples(st.just("start"), st.just("pay"), details, st.none()),
    st.tuples(st.just("set"), small, details, small),
    st.tuples(st.sampled_from(["agree", "agree", "decline", "drop", "withdraw", "ask"]), small),
    st.tuples(st.sampled_from(["person", "goodbye", "thanks", "unclear"])),
)
outside = st.lists(st.tuples(small, st.sampled_from(["done", "dropped", "with_staff", "turned_down"])), max_size=1)
turns = st.lists(st.tuples(outside, st.lists(wishes, min_size=1, max_size=3)), max_size=10)
luck = st.lists(st.sampled_from(["ok", "ok", "ok", "ok", "refused", "blamed", "failed", "staff"]), max_size=40)


class World:
    def __init__(self, luck):
        self.state, self.actions, self.luck, self.asked_for = State(), {}, luck, {}
        self.done = []
        """(what happened, effect) for this turn."""

    def step(self, happened):
        before = self.state.model_dump()
        old, facts = self.state, Facts(FORMS, dict(self.actions))
        self.state, wanted = advance(old, happened, facts)
        assert old.model_dump() == before, "advance changed the state that it was given"
        assert advance(old, happened, facts) == (self.state, wanted)
        self.done += [(happened, effect) for effect in wanted] or [(happened, None)]
        for effect in wanted:
            if event := self.perform(effect):
                self.step(event)

    def perform(self, effect):
        luck = self.luck.pop() if self.luck else "ok"
        match effect:
            case effects.Call(task) if luck in ("refused", "blamed"):
                return events.Refused(task.id, FORMS[task.tool].parameters[-1] if luck == "blamed" else None)
            case effects.Call(task) | effects.ListChoices(task) if luck == "failed":
                return events.Failed(task.id)
            case effects.Call(task):
                return events.Answered(task.id) if task.tool == "look" else events.Proposed(task.id, self.file(task))
            case effects.ListChoices(task):
                return events.Listed(task.id, (Choice(label="a"),))
            case effects.Confirm(action):
                self.move(action, "with_staff" if luck == "staff" else "done", only_from=["proposed"])
                return events.Decided(action)
            case effects.Reject(action):
                self.move(action, "dropped")
                return events.Decided(action)
        return None

    def file(self, task):
        request, thing = repr((task.tool, sorted(task.details.arguments.items()))), task.details.arguments["thing"]
        earlier = self.asked_for.get(request)
        if not earlier or self.actions[earlier].stage not in ("proposed", "with_staff"):
            self.asked_for[request] = f"action{len(self.actions)}"
            holds = frozenset([thing, "every payment"] if task.tool == "pay" else [thing])  # as lists overlap
            self.actions[self.asked_for[request]] = Standing("proposed", holds, task.tool + thing, task.tool == "pay")
        return self.asked_for[request]

    def move(self, action, stage, only_from=("proposed", "with_staff")):
        if action and self.actions[action].stage in only_from:
            self.actions[action] = replace(self.actions[action], stage=stage)

    def action(self, back):
        return list(self.actions)[-1 - back % len(self.actions)] if self.actions else None

    def command(self, wish):
        tasks = self.state.tasks
        task = tasks[-1 - wish[1] % len(tasks)] if tasks and wish[1:] and isinstance(wish[1], int) else None
        match wish:
            case ("start", tool, given, corrects):
                more = Details.of({"place": "here"} if tool == "move" and corrects is None else {})
                corrected = None if corrects is None else self.action(corrects)
                return commands.Start("agent", tool, "", given.updated(more), corrected)
            case ("set", _, given, value) if task:
                extra = dict.fromkeys(FORMS[task.tool].parameters[1:], value)
                return commands.Set(task.id, given.updated(Details.of(extra)))
            case ("decline" | "drop" as kind, _) if task:
                return (commands.Decline if kind == "decline" else commands.Drop)(task.id)
            case ("agree" | "ask" as kind, back) if self.actions:
                return (commands.Agree if kind == "agree" else commands.AskAbout)(self.action(back))
            case ("withdraw", back) if self.actions:
                return commands.Withdraw((self.action(back),))
            case ("person",):
                return commands.Person()
            case ("unclear",):
                return commands.Unclear("?", (Choice(label="x"),))
        return commands.Chat("goodbye" if wish == ("goodbye",) else "thanks")

    def play(self, turns):
        """Gives the state before each turn, once that turn is over."""
        for elsewhere, wishes in turns:
            for back, stage in elsewhere:
                self.move(self.action(back), stage)
            self.state = State.model_validate_json(self.state.model_dump_json())
            before, self.stages, self.done = self.state, {a: each.stage for a, each in self.actions.items()}, []
            self.step(events.Began())
            for wish in wishes:
                self.step(self.command(wish))
            self.step(events.Finished())
            yield before


seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@seeded
@given(turns, luck)
def test_nothing_runs_or_is_withdrawn_without_its_own_yes_to_the_last_question(turns, luck):
    world = World(luck)
    for before in world.play(turns):
        for cause, effect in world.done:
            if isinstance(effect, effects.Confirm):
                assert cause == commands.Agree(effect.action)
                assert before.question.kind == "consent" and effect.action in before.question.actions
            if isinstance(effect, effects.Reject) and world.stages.get(effect.action) == "with_staff":
                assert cause == commands.Agree(effect.action) and before.question.kind == "withdrawal"


@seeded
@given(turns, luck)
def test_no_task_is_lost_without_a_word(turns, luck):
    world = World(luck)
    for before in world.play(turns):
        proposals = {task.id: task.action for task in before.tasks}
        ended = set()
        for cause, effect in world.done:
            if isinstance(cause, events.Proposed):
                ended |= {task for task, action in proposals.items() if action == cause.action and task != cause.task}
                proposals[cause.task] = cause.action
            if isinstance(cause, events.Answered | events.Refused | events.Failed):
                ended.add(cause.task)
            if isinstance(effect, effects.Say) and effect.reply in ("let_go", "change_let_go"):
                ended.add(effect.task.id)
        told = {effect.action for _, effect in world.done if isinstance(effect, effects.Tell)}
        decided_elsewhere = {action for action, stage in world.stages.items() if stage != "proposed"}
        for task in {*proposals, *range(before.tasks_made + 1, world.state.tasks_made + 1)}:
            assert world.state.task(task) or task in ended or proposals.get(task) in told | decided_elsewhere


@seeded
@given(turns, luck)
def test_a_reply_with_an_open_task_ends_in_a_question_that_lists_no_resource_twice(turns, luck):
    world = World(luck)
    for _ in world.play(turns):
        question = world.state.question
        assert question or not world.state.tasks
        if question and question.kind == "consent":
            listed = [world.actions[action] for action in question.actions]
            assert {each.stage for each in listed} == {"proposed"}
            assert len({one for each in listed for one in each.holds}) == sum(len(each.holds) for each in listed)
            assert not world.state.person_offered, "a yes would have two meanings"
