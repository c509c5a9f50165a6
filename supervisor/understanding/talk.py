"""Some words, what kind of remark they are, and which requests they may be about."""

from dataclasses import dataclass

from supervisor.actions.record import Action
from supervisor.dialogue.state import Task
from supervisor.understanding.routing.remarks import Remark
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene

MOST_MEANT = 3


@dataclass
class Talk:
    scene: Scene
    text: str
    found: Remark
    route: Route
    """What the router makes of the same words."""

    @property
    def subjects(self) -> list[Task]:
        return self.scene.current or self.scene.state.past[-1:]

    @property
    def is_a_read(self) -> bool:
        return self.route.sure and bool(self.route.tool) and not self.scene.proposes(self.route.tool)

    async def things_named(self, agent: str, tool: str) -> set[str] | None:
        """None where the words name nothing that the tool could be about."""
        if not self.scene.can_serve(agent, tool) or (arguments := self.scene.arguments(agent, tool)).denial():
            return None
        reading = await arguments.read(self.text) if arguments.of_kind("reference") else None
        return arguments.things_in(reading) if reading and reading.references else None

    async def meant(self, actions: list[Action]) -> list[Action]:
        """Those that the words name by their verb and their thing. With neither named, all of them."""
        meant = []
        for action in ([each for each in actions if self.scene.names(each.tool, self.text)] or actions)[:MOST_MEANT]:
            things = await self.things_named(action.agent, action.tool)
            if things is None or not things.isdisjoint(map(str, action.arguments.values())):
                meant.append(action)
        return meant
