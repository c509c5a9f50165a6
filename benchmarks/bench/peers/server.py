"""The HTTP server in front of each peer: FastAPI on uvicorn, a JWT, and a stored row for each conversation."""

import gc
import os
import sys
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

import jwt
import uvicorn
from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from benchmarks.bench.peers import shop


@dataclass
class Session:
    id: str
    state: str = ""
    """Whatever the library leaves to the application to keep."""
    waiting: bool = False
    """A tool call waits for the customer's approval."""


class Chat(BaseModel):
    message: str
    conversation_id: str | None = None


class Answer(BaseModel):
    conversation_id: str
    reply: str
    status: str


def approves(message: str) -> bool:
    return message.lower().startswith(("yes", "네"))


def decides(message: str) -> bool:
    """Any other message drops the call that waits, and is served as a new one."""
    return approves(message) or message.lower() in ("no", "no thanks", "아니요")


async def signed_in(bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> str:
    try:
        return str(jwt.decode(bearer.credentials, os.environ["BENCH_SECRET"], ["HS256"])["sub"])
    except jwt.InvalidTokenError:
        raise HTTPException(401) from None


async def serve(respond: Callable[[Session, str], Awaitable[str]]) -> None:
    """Serves on the port that the command line names. `respond` gives the reply, and updates the session."""
    app, sessions = FastAPI(), shop.connect("sessions.db")
    sessions.execute("CREATE TABLE IF NOT EXISTS conversations (id TEXT PRIMARY KEY, user, state, waiting)")

    @app.get("/readyz")
    async def ready() -> None:
        pass

    @app.post("/v1/chat")
    async def chat(body: Chat, user: Annotated[str, Depends(signed_in)]) -> Answer:
        session = Session(uuid.uuid4().hex)
        if body.conversation_id:
            query = "SELECT id, state, waiting FROM conversations WHERE id = ? AND user = ?"
            if not (row := sessions.execute(query, (body.conversation_id, user)).fetchone()):
                raise HTTPException(404)
            session = Session(*row)
        shop.customer.set(user)
        reply = await respond(session, body.message)
        sessions.execute(
            "REPLACE INTO conversations VALUES (?, ?, ?, ?)", (session.id, user, session.state, session.waiting)
        )
        status = "needs_confirmation" if session.waiting else "answered"
        return Answer(conversation_id=session.id, reply=reply, status=status)

    gc.freeze()  # as the product does
    config = uvicorn.Config(app, port=int(sys.argv[1]), log_level="warning", access_log=False, timeout_keep_alive=75)
    await uvicorn.Server(config).serve()
