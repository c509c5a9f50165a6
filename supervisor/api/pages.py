"""The chat page, the console, the API reference and the embed script. They hold no data: that comes from /v1."""

import json
from pathlib import Path
from typing import Any

from babel import Locale
from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from supervisor.languages import Words, known_languages
from supervisor.languages.folder import BASE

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


async def _page_words(request: Request) -> Response:
    """In the language asked for, if the engine or the workspace has it. English stands in for a text that it lacks."""
    words: Words = request.app.state.services.workspace.words
    translated, wanted = _translated(words), _tag(request.query_params.get("language", ""))
    code = translated.get(wanted) or translated.get(wanted.partition("-")[0]) or BASE
    offered = [each for each in dict.fromkeys([*words.languages, BASE, code]) if each in translated.values()]
    served = {
        "language": _tag(code),
        "languages": {_tag(each): Locale.parse(each).display_name or each for each in offered},
        "words": words.data(BASE, "pages") | words.data(code, "pages"),
    }
    return JSONResponse(served, headers=REVALIDATE)


async def _embed_script(request: Request) -> Response:
    words: Words = request.app.state.services.workspace.words
    labels = {tag: words.data(code, "pages").get("supportChat") for tag, code in _translated(words).items()}
    script = (WEB / "embed.js").read_text("utf-8").replace("LABELS", json.dumps(labels), 1)
    return Response(script, media_type="text/javascript", headers=REVALIDATE)


def _translated(words: Words) -> dict[str, str]:
    """The languages that have pages, by their tags."""
    return {_tag(code): code for code in [*known_languages(), *words.own] if words.folder(code).files("pages.yaml")}


def _tag(code: str) -> str:
    """As a browser writes it."""
    return code.lower().replace("_", "-")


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
    api.add_route("/embed.js", _embed_script, include_in_schema=False)
    api.add_route("/words.json", _page_words, include_in_schema=False)
    api.mount("/static", Assets(directory=WEB / "static"))
