"""The end of a turn: what is let go, and the one question that ends the reply."""

from supervisor.dialogue.effects import Say
from supervisor.dialogue.events import Finished
from supervisor.dialogue.stack import Stack
from supervisor.dialogue.state import Question, Task

MOST_IGNORED = 2
"""How often a question that is put again may be passed over."""
MOST_TASKS = 12
MISSES_BEFORE_OFFER = 2


def close_turn(stack: Stack, finished: Finished) -> None:
    state, notes = stack.state, stack.state.notes
    _let_go(stack)
    newest = [task for task in state.tasks if task.turn == state.tasks[-1].turn]
    is_fresh = any(task.id in notes.touched and not task.behind for task in newest)
    theirs = _question_for(stack, newest, again=not is_fresh)
    question = (theirs if is_fresh and not _is_withdrawal(notes.question) else None) or notes.question or theirs
    asked = [task for task in state.tasks if question and (task.id == question.task or task.action in question.actions)]
    stack.effects += [Say("next_up", task) for task in state.tasks if task.id in notes.touched and task not in asked]
    if notes.courtesy and not question:
        stack.effects.append(Say(notes.courtesy))

    missed = finished.missed or bool(
        question and (question.kind == "which" or (is_fresh and any(map(_is_stuck, asked))))
    )
    state.misses = state.misses + 1 if missed else 0
    wants_yes = bool(question and question.actions)
    offer = state.misses >= MISSES_BEFORE_OFFER or (finished.needs_person and not question)
    state.person_offered = offer and not wants_yes and not notes.leaving
    state.question, state.speaker = question, notes.speaker
    state.leads = () if question or notes.leaving else notes.leads  # "the second" must have one meaning
    if not notes.courtesy or notes.digressed or notes.listeners:  # thanks do not change the subject
        state.listeners = {agent: how for agent, how in notes.listeners.items() if how != "failed"} or notes.listeners
    if asked and asked[0].asking and asked[0].choices:
        state.shown = state.shown | {asked[0].asking: asked[0].choices}
        state.focus = state.focus | ({asked[0].asking: []} if is_fresh else {})


def _let_go(stack: Stack) -> None:
    state, notes = stack.state, stack.state.notes
    withdrawing = notes.question.actions if notes.question and _is_withdrawal(notes.question) else []
    for place, task in enumerate(list(state.tasks), -len(state.tasks)):
        passed_over = task.id not in notes.touched
        task.ignored += passed_over and notes.digressed
        is_stranded = task.behind not in withdrawing if task.behind else not (task.action or task.asking)
        if is_stranded or (passed_over and notes.leaving) or task.ignored > MOST_IGNORED or place < -MOST_TASKS:
            stack.let_go(task)


def _question_for(stack: Stack, tasks: list[Task], *, again: bool) -> Question | None:
    """Proposals come first. Of two on one resource only the first is listed, since it would make the second stale."""
    listed: list[str] = []
    held: set[str] = set()
    for task in tasks:
        if task.action and stack.facts.stage(task.action) == "proposed":
            if held.isdisjoint(holds := stack.facts.actions[task.action].holds):
                listed.append(task.action)
            held |= holds
    if listed:
        return Question(kind="consent", actions=listed, again=not stack.state.notes.proposed.issuperset(listed))
    return next((Question(kind="value", task=task.id, again=again) for task in tasks if task.asking), None)


def _is_withdrawal(question: Question | None) -> bool:
    return question is not None and question.kind == "withdrawal"


def _is_stuck(task: Task) -> bool:
    doubt = task.details.doubts.get(task.asking or "")
    return bool(doubt and (doubt.unknown or doubt.unusable))
