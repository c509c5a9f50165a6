"""Stand-ins for the three deployed agents, to try the desk with. Each only says who it sees; there is no model.

uvicorn --app-dir examples/internal-desk stand_ins:app --port 8100
"""

import os
from typing import Annotated, Any

import jwt
from fastapi import FastAPI, Header, HTTPException

app = FastAPI()


def said(agent: str, messages: list[Any], authorization: str) -> str:
    try:  # a real agent checks the caller in the same way
        secret = os.environ[f"{agent.upper()}_AGENT_SECRET"]
        caller = jwt.decode(authorization.removeprefix("Bearer "), secret, ["HS256"], audience=agent)
    except (KeyError, jwt.PyJWTError):
        raise HTTPException(401) from None
    return f"The {agent} stand-in got {len(messages)} message(s) from {caller['sub']}."


@app.post("/{agent}/v1/chat/completions")
def complete(agent: str, request: dict[str, Any], authorization: Annotated[str, Header()] = "") -> dict[str, Any]:
    text = said(agent, request["messages"], authorization)
    return {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": text}}]}


@app.post("/{agent}/v1/responses")
def respond(agent: str, request: dict[str, Any], authorization: Annotated[str, Header()] = "") -> dict[str, Any]:
    content = [{"type": "output_text", "text": said(agent, request["input"], authorization)}]
    return {"object": "response", "output": [{"type": "message", "role": "assistant", "content": content}]}
