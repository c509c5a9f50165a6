"""A message that is a yes or a no, and what it is the answer to."""

from supervisor.actions.record import Action
from supervisor.dialogue.commands import Agree, AskAbout, Chat, Command, Decline, Person, Search, Set, Start, Withdraw
from supervisor.understanding.answers import can_be_waived, is_an_offer
from supervisor.understanding.consent import NOTHING, Opening, Proposal
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.second_thoughts import revival
from supervisor.understanding.staying import listeners
from supervisor.workspace.agents import HANDOFF, SMALL_TALK


def verdict(scene: Scene, text: str) -> list[Command]:
    """Empty where the message is neither, or where a task or an agent takes it as its answer."""
    if agreed := agreement(scene, text):
        scene.note_about(scene.actions[each.action] for each in agreed)
        return [*agreed]
    return (
        _on_a_withdrawal(scene, text)
        or _on_the_proposals(scene, text)
        or _withdrawal(scene, text)
        or _bare(scene, text)
    )


def agreement(scene: Scene, text: str) -> list[Agree]:
    question = scene.question
    if not question or not scene.question_stands or not scene.actions.keys() >= set(question.actions):
        return []
    if not scene.words.takes_a_typed_yes(scene.context.language):
        return []
    if any(task.text == scene.context.words for task in scene.current):  # the request itself, sent twice
        return []
    withdrawal = withdrawal_of(scene)
    asked = {
        each: withdrawal or scene.proposal(scene.actions[each])
        for each in question.actions[: 1 if withdrawal else None]
    }
    return scene.readers.consent.agreement(text, asked, again=question.again)


def withdrawal_of(scene: Scene) -> Proposal | None:
    """What the last reply asked, where that was whether to withdraw a request."""
    question = scene.question
    if not question or question.kind != "withdrawal" or question.actions[0] not in scene.actions:
        return None
    say = scene.readers.gate.phrases.speaker(scene.context.language)
    return Proposal(summary=say("withdrawing", summary=scene.actions[question.actions[0]].phrase))


async def cannot_bear_on_it(scene: Scene, yes: Opening, rest: list[Command], asked: list[Action]) -> bool:
    """Whether all that follows a yes is plainly about other things, so that no answer to it could change the yes."""
    if not yes.is_firm:
        return False
    agreed = {each.action for each in agreement(scene, yes.words)}
    others = {Decline(task.id) for task in scene.current if task.action not in agreed}
    if all(isinstance(command, Decline) and command in others for command in rest):
        return True  # "yes, the one. But not the other"
    if scene.readers.consent.qualifies(yes.rest):
        return False
    if all(isinstance(command, Chat) and command.kind in ("thanks", "goodbye") for command in rest):
        return (await scene.remark(yes.rest)).sure and not scene.words.has("request", yes.rest)
    if all(isinstance(command, Search) for command in rest):
        return await _takes_it_for_done(scene, yes.rest, asked)
    theirs = {str(value) for action in asked for value in action.arguments.values()}

    def is_apart(command: Command) -> bool:
        if not isinstance(command, Start) or command.details.doubts or scene.searches(command.tool):
            return False
        names = scene.arguments(command.agent, command.tool).of_kind("reference")
        things = [command.details.values.get(name) for name in names]
        other_things = all(thing and thing.source == "said" and str(thing.value) not in theirs for thing in things)
        return other_things and (yes.adds or not scene.proposes(command.tool))

    return not scene.unsure and all(map(is_apart, rest))


async def _takes_it_for_done(scene: Scene, text: str, asked: list[Action]) -> bool:
    """ "How long will it take?" does. A question about another agent's matters, or about a value, may not."""
    has, (route, *more) = scene.words.has, await scene.routed(text)
    is_ours = scene.searches(route.tool) or not route.is_request or route.agent in {action.agent for action in asked}
    has_a_value = any(map(str.isdigit, text)) or has("whole", text) or has("part", text)
    return has("afterwards", text) and is_ours and not (more or has_a_value or has("unreal", text))


def _on_a_withdrawal(scene: Scene, text: str) -> list[Command]:
    question = scene.question
    if (
        not question
        or question.kind != "withdrawal"
        or not scene.readers.consent.is_no(text, withdrawal_of(scene) or NOTHING)
    ):
        return []
    first, *others = question.actions
    scene.note_about(scene.actions[each] for each in [first] if each in scene.actions)
    return [Withdraw(tuple(others)) if others else AskAbout(first)]


def _on_the_proposals(scene: Scene, text: str) -> list[Command]:
    """A no, or a yes that binds nothing because something was said in between."""
    consent, question = scene.readers.consent, scene.question
    proposals = {task.id: scene.actions[task.action] for task in scene.current if task.action in scene.actions}
    meant = [task for task, action in proposals.items() if consent.is_no(text, scene.proposal(action))]
    if meant and (not question or question.kind == "consent"):
        scene.note_about(proposals[task] for task in meant)
        return [Decline(task) for task in meant]
    if question and question.kind == "consent":
        asked = [scene.actions[each] for each in question.actions if each in scene.actions]
        proposed = [scene.proposal(action) for action in asked]
        if any(consent.is_yes(text, each) or consent.is_no(text, each) for each in proposed):
            scene.note_about(asked)
            closed = [AskAbout(a.id) for a in asked if not scene.state.task_of(a.id) and not _calls_off(scene, text, a)]
            is_unclear = proposals and scene.question_stands
            return [*closed, *([Chat("needs_plain_yes")] if is_unclear else []), *(Set(task) for task in proposals)]
    return []


def _withdrawal(scene: Scene, text: str) -> list[Command]:
    """What waits for staff is taken back only when the customer asks for that, and then confirms it."""
    consent = scene.readers.consent
    waiting = [action for action in scene.actions.values() if action.waits_for_staff]
    meant = [
        action
        for action in waiting
        if _calls_off(scene, text, action) or consent.is_withdrawal(text, scene.proposal(action))
    ]
    scene.note_about(meant[:1])
    return [Withdraw(tuple(action.id for action in meant))] if meant else []


def _calls_off(scene: Scene, text: str, action: Action) -> bool:
    """ "Cancel that", just after it went to staff."""
    consent, past = scene.readers.consent, scene.state.past
    just_sent = action.waits_for_staff and not scene.state.tasks and bool(past) and past[-1].action == action.id
    return just_sent and consent.calls_off(text, scene.proposal(action))


def _bare(scene: Scene, text: str) -> list[Command]:
    consent, question, state = scene.readers.consent, scene.question, scene.state
    if not consent.may_be_bare(text):
        return []
    yes = consent.is_yes(text)
    if yes and state.person_offered:
        scene.note(Route(text, HANDOFF))
        return [Person()]
    if _is_for_a_remote_agent(scene, text):
        return []
    if not (yes or consent.is_no(text)) or (not consent.is_never_mind(text) and _is_awaited(scene, yes)):
        return []
    scene.note(Route(text, SMALL_TALK))
    if not yes and question and question.task and (not state.person_offered or consent.is_never_mind(text)):
        return [Decline(question.task)]
    in_passing = not yes or scene.words.has("acknowledgement", text) or scene.words.has("thanks", text)
    if scene.news:
        return [*(AskAbout(action.id) for action in scene.news), Chat("acknowledged")]
    if consent.is_never_mind(text) and (waiting := [a for a in scene.own_actions[:1] if a.waits_for_staff]):
        return [AskAbout(waiting[0].id)]  # which says how to withdraw it
    if in_passing or state.tasks:
        return [Chat("thanks" if yes and scene.words.has("thanks", text) else "acknowledged")]
    told = [AskAbout(a.id, any(task.action != a.id for task in state.past[-1:])) for a in scene.own_actions[:1]]
    return revival(scene) or [*told] or [Chat("nothing_to_confirm")]


def _is_for_a_remote_agent(scene: Scene, text: str) -> bool:
    """It may have made an offer and put no question. But after a plain answer, "ok" and "thanks" ask nothing of it."""
    hearings = {scene.state.listeners[agent] for agent in listeners(scene)}
    in_passing = scene.words.has("acknowledgement", text) or scene.words.has("thanks", text)
    return "asked" in hearings or ("answered" in hearings and not in_passing and not scene.news)


def _is_awaited(scene: Scene, yes: bool) -> bool:
    """Whether the last question takes the yes or no as its answer."""
    question = scene.question
    if not question or question.kind == "agent":
        return bool(question) or (scene.named_agent is not None and not scene.own_actions)
    task = scene.state.task(question.task)
    if task and task.asking:
        parameter = scene.workspace.tools[task.tool].parameters[task.asking]
        if parameter.type == "boolean" or (not yes and (is_an_offer(task) or can_be_waived(parameter))):
            return True
    return yes and len(task.choices if task else question.choices) == 1
