"""A stand-in for a payment provider, to try the refund with. It moves no money, and forgets all when it stops.

uvicorn --app-dir examples/payments provider:app --port 8200
"""

import os
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import FastAPI, Header, HTTPException, Request

app = FastAPI()
refunds: dict[str, dict[str, Any]] = {}


@app.post("/v1/refunds")
async def refund(
    request: Request, idempotency_key: Annotated[str, Header()], authorization: Annotated[str, Header()]
) -> dict[str, Any]:
    if authorization != f"Bearer {os.environ['PAYMENTS_KEY']}":
        raise HTTPException(401)
    form = dict(parse_qsl((await request.body()).decode()))
    made = {"id": f"re_{idempotency_key[-12:]}", "charge": form["charge"], "amount": int(form["amount"])}
    return refunds.setdefault(idempotency_key, made)
