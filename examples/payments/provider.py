"""A stand-in for a payment provider, to try the refund with. It moves no money, and forgets all when it stops.

uvicorn --app-dir examples/payments provider:app --port 8200

A card payment (ch_) is refunded at once. The refund of a bank debit (py_) is pending for ten seconds.
"""

import os
import time
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import FastAPI, Header, HTTPException, Request

SETTLING_SECONDS = 10
app = FastAPI()
refunds: dict[str, dict[str, Any]] = {}


@app.post("/v1/refunds")
async def refund(
    request: Request, idempotency_key: Annotated[str, Header()], authorization: Annotated[str, Header()]
) -> dict[str, Any]:
    check(authorization)
    form = dict(parse_qsl((await request.body()).decode()))
    made = {"id": f"re_{idempotency_key[-12:]}", "charge": form["charge"], "amount": int(form["amount"])}
    made |= {"created": time.time(), "status": "pending" if form["charge"].startswith("py_") else "succeeded"}
    return refunds.setdefault(idempotency_key, made)


@app.get("/v1/refunds/{id}")
async def look_up(id: str, authorization: Annotated[str, Header()]) -> dict[str, Any]:
    check(authorization)
    if not (found := next((each for each in refunds.values() if each["id"] == id), None)):
        raise HTTPException(404)
    if time.time() - found["created"] < SETTLING_SECONDS:
        return found
    return found | {"status": "failed" if found["charge"] == "py_closed" else "succeeded"}


def check(authorization: str) -> None:
    if authorization != f"Bearer {os.environ['PAYMENTS_KEY']}":
        raise HTTPException(401)
