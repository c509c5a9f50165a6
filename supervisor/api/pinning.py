"""A request is answered wholly by the workspace that was served when it began."""

from starlette.types import ASGIApp, Receive, Scope, Send

PINNED = "supervisor.services"


class Pinning:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope[PINNED] = scope["app"].state.services
            scope[PINNED].requests.add(1)
        try:
            await self._app(scope, receive, send)
        finally:
            unpin(scope)


def unpin(scope: Scope) -> None:
    if services := scope.pop(PINNED, None):
        services.requests.add(-1)
