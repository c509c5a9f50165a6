"""A router that knows what staff have said of particular messages."""

import re
from collections.abc import Mapping
from itertools import groupby

from supervisor.caller import Caller
from supervisor.conversations.cards import MASK
from supervisor.languages import Words, reading_in
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.clauses import without_courtesy
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import DECLINING
from supervisor.understanding.routing.route import Route
from supervisor.understanding.routing.router import Router
from supervisor.values import digest
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Label
from supervisor.workspace.agents import OUT_OF_SCOPE

TOKEN = re.compile(r"[^\W\d_]+|\d+")


@reading_in(None)
def wording_of(text: str, words: Words) -> str:
    """A hash that texts share where they differ only in case, punctuation, courtesy, numbers and ids."""
    plain = IDENTIFIER.sub(" 0 ", without_courtesy(text, words).replace(MASK, " 0 ")).casefold().replace("'", "")
    tokens = ("0" if token.isdigit() else token for token in TOKEN.findall(plain))
    return digest([token for token, _ in groupby(tokens)] or plain.strip())


def is_served_as(route: Route, label: Label) -> bool:
    """A tool that two agents list is the same tool with either."""
    is_same = route.tool == label.tool and (bool(label.tool) or route.agent == label.agent)
    return is_same and route.sure and route.sure_of_tool and not (route.doubtful or route.denied)


class LabelledRouter(Router):
    """A label says where its message goes. Whether the message asks for that, and for nothing else, is still read."""

    def __init__(
        self, workspace: Workspace, classifier: Classifier, quantities: Quantities, labels: Mapping[str, Label]
    ) -> None:
        """`labels` are by wording."""
        super().__init__(workspace, classifier, quantities)
        self._labels = labels

    async def route(self, message: str, caller: Caller, agent: str | None = None) -> list[Route]:
        routes = await super().route(message, caller, agent)
        label = self._labels.get(wording_of(message, self._words)) if self._labels else None
        if not label or agent not in (None, label.agent) or any(is_served_as(route, label) for route in routes):
            return routes
        labelled = Route(message, label.agent, label.tool)
        if (mention := self._mention(labelled)) in DECLINING:  # staff know better whether it only tells of the past
            return [Route(message, OUT_OF_SCOPE, sure=False, mention=mention)] if self._acts(routes) else routes
        usable = self._usable(caller, label.agent, label.tool, fixed=True)
        return [labelled if usable else Route(message, OUT_OF_SCOPE, denied=True)]

    def _acts(self, routes: list[Route]) -> bool:
        return any(route.tool in self._actions and route.sure for route in routes)
