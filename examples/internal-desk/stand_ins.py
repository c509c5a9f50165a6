"""Stand-ins for the three deployed agents, to try the desk with. Each only says who it sees; there is no model.

uvicorn --app-dir examples/internal-desk stand_ins:app --port 8100
"""

import os
from typing import Annotated, Any

import jwt
from fastapi import FastAPI, Header, HTTPException

app = FastAPI()


@app.post("/{agent}/v1/chat/completions")
def complete(agent: str, request: dict[str, Any], authorization: Annotated[str, Header()] = "") -> dict[str, Any]:
    try:  # a real agent checks the caller in the same way
        secret = os.environ[f"{agent.upper()}_AGENT_SECRET"]
        caller = jwt.decode(authorization.removeprefix("Bearer "), secret, ["HS256"], audience=agent)
    except (KeyError, jwt.PyJWTError):
        raise HTTPException(401) from None
    text = f"The {agent} stand-in got {len(request['messages'])} message(s) from {caller['sub']}."
    return {
        "id": "stand-in",
        "object": "chat.completion",
        "created": caller["iat"],
        "model": request["model"],
        "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}],
    }
