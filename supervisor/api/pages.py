"""The chat page, the console, the API reference and the embed script. They hold no data: that comes from /v1."""

from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

WEB = Path(__file__).parent.with_name("web")
# With Trusted Types on and no policy allowed, the browser refuses any string that is offered to it as markup.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
REVALIDATE = {"Cache-Control": "no-cache"}  # else an upgrade could mix old modules with new


class Assets(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(REVALIDATE)
        return response


def install(api: FastAPI, origins: list[str]) -> None:
    def serve(path: str, file: str, framed_by: str = "'none'") -> None:
        policy = f"{POLICY}; frame-ancestors {framed_by}"
        headers = REVALIDATE | {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}

        async def page(_: Request) -> Response:
            return FileResponse(WEB / file, headers=headers)

        api.add_route(path, page, include_in_schema=False)

    serve("/", "pages/chat.html", " ".join(["'self'", *origins]))
    serve("/console", "pages/console.html")
    serve("/docs", "pages/docs.html")
    serve("/embed.js", "embed.js")
    api.mount("/static", Assets(directory=WEB / "static"))
