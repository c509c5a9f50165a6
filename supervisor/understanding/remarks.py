"""Talk about a request, where there is one to talk about: a change of mind, "did it go through?", "why?"."""

import re
from dataclasses import dataclass

from supervisor.actions.record import OPEN, Action
from supervisor.dialogue.commands import AskAbout, Chat, Command, Decline, Person, Set, Start, Unable, Withdraw
from supervisor.dialogue.state import Details, Task
from supervisor.understanding.requests import courtesy, requests
from supervisor.understanding.routing.clauses import clauses_of
from supervisor.understanding.routing.mentions import DECLINING
from supervisor.understanding.routing.remarks import Remark
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, SMALL_TALK

MOST_MEANT = 3


async def remark(scene: Scene, text: str) -> list[Command]:
    state = scene.state
    has_subject = state.tasks or state.past or any(scene.names(action.tool, text) for action in scene.actions.values())
    if not has_subject or (scene.question and scene.question.kind == "agent"):
        return []
    if not any(map(str.isalnum, text)):
        return [Chat("needs_plain_yes")] if any(task.action for task in scene.current) else []
    if commands := _singled_out(scene, text):
        return commands
    if (found := await scene.remark(text)).kind in ("other", "correcting"):
        return []
    route, *more = await scene.routed(text)
    if more or (route.sure and route.agent == HANDOFF and found.kind != "outcome"):
        return []
    return await _Talk(scene, text, found, route).commands()


def revival(scene: Scene) -> list[Command]:
    """The last request, where it was let go or declined. It is proposed again, and needs a yes of its own."""
    task = next((task for task in reversed(scene.state.past) if scene.proposes(task.tool)), None)
    if not task or not scene.can_serve(task.agent, task.tool):
        return []
    if action := scene.actions.get(task.action or ""):
        is_theirs = not (action.waits_for_staff or action.was_rejected_by_staff)
        can_go_on = is_theirs and action.status in ("pending", "rejected", "expired")
    else:
        can_go_on = task.asking is not None
    scene.note_about([task] if can_go_on and not scene.routes else [])
    return [Start(task.agent, task.tool, task.text, task.proposed or task.details)] if can_go_on else []


def _singled_out(scene: Scene, text: str) -> list[Command]:
    """ "Only the first of those": the others are declined, and that one is asked about alone."""
    proposals = [task for task in scene.current if task.action]
    clauses = (
        [c.text for c in clauses_of(text, scene.words) if scene.words.has("singling_out", c.text)]
        if proposals[1:]
        else []
    )
    kept = [task for task in proposals if clauses and scene.names(task.tool, clauses[0])]
    if (
        len(kept) != 1
        or scene.readers.router.mentions.kind(kept[0].tool, text)
        or scene.readers.values.has_amount(text)
    ):
        return []
    scene.note_about(proposals)
    return [*(Decline(task.id) for task in proposals if task not in kept), Set(kept[0].id)]


@dataclass
class _Talk:
    scene: Scene
    text: str
    found: Remark
    route: Route
    """What the router makes of the same words."""

    async def commands(self) -> list[Command]:
        scene, kind = self.scene, self.found.kind
        if kind in ("outcome", "reason"):
            return await self._question()
        if await self._asks_for_more() or await self._gives_values():
            return []
        if kind in ("declining", "withdrawing") or self._keeps_things_as_they_are():
            return await self._change_of_mind()
        if kind in ("agreeing", "restoring"):
            return self._going_on()
        if kind == "hesitating" and scene.current:
            scene.note_about(scene.current)
            like_a_yes = scene.words.pattern("yes").match(self.text) and scene.current[0].action
            return [Chat("needs_plain_yes" if like_a_yes else "take_your_time")]
        is_courtesy = kind == "closing" and not scene.words.has("request", self.text)
        return courtesy(scene, self.text, "acknowledged") if is_courtesy else []

    @property
    def _subjects(self) -> list[Task]:
        return self.scene.current or self.scene.state.past[-1:]

    @property
    def _is_a_read(self) -> bool:
        return self.route.sure and bool(self.route.tool) and not self.scene.proposes(self.route.tool)

    async def _asks_for_more(self) -> bool:
        """Whether the words hold a request of their own, for another tool than the one in hand."""
        scene, route, text = self.scene, self.route, self.text
        ours = {task.tool for task in self._subjects if scene.proposes(task.tool)}
        if not route.is_request or route.mention or route.tool in ours:
            return False
        if not ours and not scene.current:  # after a mere lookup, there is nothing to agree to or to drop
            return not (self.found.sure and (self.found.kind == "closing" or scene.own_actions))
        if not scene.proposes(route.tool):
            asks = scene.words.has("question", text) or (route.sure and scene.words.has("request", text))
            return asks and not (self.found.sure and "?" not in text and len(text.split()) < 8)
        if await self._things_named(route.agent, route.tool or "") not in (None, self._things_in_hand()):
            return True
        undoes_ours = self.found.kind == "withdrawing" and (self.found.sure or any(scene.names(t, text) for t in ours))
        return route.sure and scene.names(route.tool or "", text) and not undoes_ours

    def _things_in_hand(self) -> set[str]:
        tasks = [task for task in self._subjects if self.scene.can_serve(task.agent, task.tool)]
        names = {name for task in tasks for name in self.scene.arguments(task.agent, task.tool).of_kind("reference")}
        return {str(value) for task in tasks for name, value in task.details.arguments.items() if name in names}

    async def _gives_values(self) -> bool:
        scene, kind, has_number = self.scene, self.found.kind, bool(re.search(r"\d", self.text))
        if kind == "restoring" and not has_number and any(task.earlier for task in self._subjects):
            return False  # "the first one" is then no place in a list
        for task in self._subjects:
            if not scene.can_serve(task.agent, task.tool) or scene.searches(task.tool):
                continue
            arguments = scene.arguments(task.agent, task.tool, task)
            reading = await arguments.read(self.text, task.asking)
            said, known = (await arguments.details(reading))[0], task.details.arguments
            differs = said.doubts or any(str(known.get(name)) != str(value) for name, value in said.arguments.items())
            if kind in ("declining", "withdrawing"):  # a name then says which to drop
                has_amount = scene.readers.values.has_amount(self.text) and not (reading.values and not differs)
                if has_amount or reading.unclear or (task.asking and has_number):
                    return True
            elif differs and (kind != "hesitating" or not self.found.sure or (task.asking and said.values)):
                return True
        return False

    def _keeps_things_as_they_are(self) -> bool:
        """ "Keep the old one" is a no, where there is no earlier proposal that it could mean."""
        tasks = self.scene.current
        is_first = bool(tasks) and not any(task.earlier for task in tasks)
        return self.found.kind == "restoring" and is_first and self.scene.words.has("holding_back", self.text)

    async def _things_named(self, agent: str, tool: str) -> set[str] | None:
        """None where the words name nothing that the tool could be about."""
        if not self.scene.can_serve(agent, tool) or (arguments := self.scene.arguments(agent, tool)).denial():
            return None
        reading = await arguments.read(self.text) if arguments.of_kind("reference") else None
        return arguments.things_in(reading) if reading and reading.references else None

    async def _meant(self, actions: list[Action]) -> list[Action]:
        """Those that the words name by their verb and their thing. With neither named, all of them."""
        meant = []
        for action in ([each for each in actions if self.scene.names(each.tool, self.text)] or actions)[:MOST_MEANT]:
            things = await self._things_named(action.agent, action.tool)
            if things is None or not things.isdisjoint(map(str, action.arguments.values())):
                meant.append(action)
        return meant

    async def _question(self) -> list[Command]:
        scene, text, is_why = self.scene, self.text, self.found.kind == "reason"
        named = [action for action in scene.actions.values() if scene.names(action.tool, text)]
        if not named and any(scene.proposes(tool) and scene.names(tool, text) for tool in scene.workspace.tools):
            return []  # it is about something that was not asked for here
        if self._is_a_read and scene.searches(self.route.tool) and scene.words.has("how_or_whether", text):
            return []
        if not named and self._is_a_read and not (self.found.sure or scene.news):
            return []
        if is_why and not named and not scene.news and not any(task.action for task in self._subjects):
            return self._refusal_again()
        own = [action for action in [*scene.news, *scene.own_actions] if not named or action in named]
        meant = await self._meant(list({action.id: action for action in own or named}.values()))
        if is_why and self._is_a_read and not self.found.sure:
            meant = [action for action in meant if action.status != "succeeded"]
        live = [action for action in meant if action.status in (*OPEN, "succeeded")]
        # The latest, or all that were asked for together with it.
        told = [each for each in live if each.turn_id == meant[0].turn_id] if live[:1] == meant[:1] else meant[:1]
        scene.note_about(told)
        is_open = any(scene.state.task_of(action.id) for action in told)
        beside = await requests(scene, [self.route]) if is_open and self._is_a_read and not named else []
        return [*(AskAbout(action.id) for action in told), *beside]

    def _refusal_again(self) -> list[Command]:
        """A rule's own words are all the reason that there is."""
        scene = self.scene
        refused = [task for task in scene.state.past[-1:] if scene.proposes(task.tool) and not task.asking]
        if scene.current or not refused or not scene.can_serve(refused[0].agent, refused[0].tool):
            return []
        scene.note_about(refused)
        return [Start(task.agent, task.tool, task.text, task.details) for task in refused]

    async def _change_of_mind(self) -> list[Command]:
        scene, text = self.scene, self.text
        if scene.state.tasks:
            return await self._declined()
        latest = {task.action for task in scene.state.past[-1:]}
        pool = [action for action in scene.actions.values() if scene.names(action.tool, text)]
        pool = pool or [each for each in scene.own_actions if self.found.kind == "withdrawing" or each.id in latest]
        actions = await self._meant([action for action in pool if action.status in (*OPEN, "succeeded")])
        scene.note_about(actions[:1])
        if waiting := [action.id for action in actions if action.waits_for_staff]:
            return [Withdraw(tuple(waiting))]
        if actions and actions[0].status != "pending":
            return [AskAbout(actions[0].id), Unable("cannot_change")]
        if self.found.kind == "withdrawing":
            return []
        scene.note(Route(text, SMALL_TALK))
        return [Chat("acknowledged")]

    async def _declined(self) -> list[Command]:
        scene, text, mentions = self.scene, self.text, self.scene.readers.router.mentions
        known = [task for task in scene.state.tasks if scene.proposes(task.tool)]
        meant = [task for task in known if mentions.kind(task.tool, text) in DECLINING]
        if not meant and len(proposals := [task for task in scene.current if task.action in scene.actions]) > 1:
            # Of several, each word may be for keeping one or for dropping it. With one named, that one goes.
            named = [task for task in proposals if await self._names(task)]
            if len(named) > 1 or (named and scene.words.has("singling_out", text)):
                return [Chat("needs_plain_yes")]
            meant = named
        elif not meant and any(self._may_be_a_yes(task) for task in scene.current):
            scene.note_about(proposals)
            return [Chat("needs_plain_yes")] if proposals else []
        scene.note_about(meant := meant or scene.current)
        return [Decline(task.id) for task in meant]

    def _may_be_a_yes(self, task: Task) -> bool:
        """Where stopping something is what was proposed, "I don't need it" is as likely a reason to go on."""
        scene, has = self.scene, self.scene.words.has
        if has("holding_back", self.text):
            return False
        if not (action := scene.actions.get(task.action or "")):
            return scene.names(task.tool, self.text) and not has("refusing_start", self.text)
        stops = scene.readers.consent.is_for_stopping(scene.proposal(action)) and not has("refusing_start", self.text)
        return stops or bool(scene.words.pattern("yes").match(self.text) and not has("acknowledgement", self.text))

    async def _names(self, task: Task) -> bool:
        things = await self._things_named(task.agent, task.tool) or set()
        return self.scene.names(task.tool, self.text) or not things.isdisjoint(
            map(str, task.details.arguments.values())
        )

    def _going_on(self) -> list[Command]:
        scene, agrees = self.scene, self.found.kind == "agreeing"
        if scene.current:
            scene.note_about(scene.current)
            task = scene.current[-1]
            if not agrees and task.earlier:  # an optional value that the earlier version did not have must go
                cleared = Details.of(dict.fromkeys(task.details.values.keys() - task.earlier.values.keys()))
                return [Set(task.id, task.earlier.updated(cleared))]
            return [*([Chat("needs_plain_yes")] if task.action and agrees else []), Set(task.id)]
        if agrees and scene.state.person_offered:
            scene.note(Route(self.text, HANDOFF))
            return [Person()]
        if (not agrees or self.found.sure) and (commands := revival(scene)):
            return commands
        latest = [scene.actions[task.action] for task in scene.state.past[-1:] if task.action in scene.actions]
        told = [action for action in latest if self.found.sure or action.was_rejected_by_staff]
        scene.note_about(told)
        return [AskAbout(action.id) for action in told]
