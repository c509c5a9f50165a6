"""Kills or freezes a worker at its n-th contact with the outside: the store, the database or the provider.

A worker is a task and all that it starts. Its state outside changes only at a contact, so stopping it just before and
just after each one covers every point at which it can stop.
"""

import asyncio
from contextlib import contextmanager
from contextvars import ContextVar

import pytest

from supervisor.actions.resolution import Finding
from supervisor.caller import Caller
from supervisor.errors import SupervisorError
from supervisor.tasks import Tasks

STAFF = Caller("staff-1", frozenset({"admin"}))
_mishap = ContextVar("mishap", default=None)


class Mishap:
    def __init__(self, point):
        self.left, self.struck, self.dead = point, False, False
        self.stopped, self.woken, self.tasks = asyncio.Event(), asyncio.Event(), Tasks()

    async def strike(self, work):
        """Runs `work()` until it is frozen, or has ended."""

        async def worker():
            _mishap.set(self)
            try:
                await work()
            except SupervisorError as refusal:
                self.refusal = refusal

        async def watch():
            await self.tasks.drain(60)
            self.stopped.set()

        self.tasks.start(worker())
        self._watching = asyncio.create_task(watch())
        await self.stopped.wait()

    async def end(self, dead):
        self.dead = dead
        self.woken.set()
        await self._watching

    async def contact(self):
        self.left -= 1
        if self.left < 0:
            self.struck = True
            self.stopped.set()
            await self.woken.wait()
        if self.dead:
            raise asyncio.CancelledError


@contextmanager
def prone_to_mishaps(till):
    runners, worker = till.services.gate.runners, till.services.decisions.worker

    def watched(function):
        async def contact(*arguments, **keys):
            if not (mishap := _mishap.get()):
                return await function(*arguments, **keys)
            await mishap.contact()
            result = await function(*arguments, **keys)
            await mishap.contact()
            return result

        return contact

    def start(work, usual=worker.tasks.start):
        return mishap.tasks.start(work) if (mishap := _mishap.get()) else usual(work)

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in [(till.services.records.store, "commit"), (runners.databases["main"], "transaction")]:
            patch.setattr(owner, name, watched(getattr(owner, name)))
        patch.setattr(runners, "run", watched(runners.run))
        patch.setattr(worker.tasks, "start", start)
        yield


def confirming(till, me, action):
    return lambda: till.services.decisions.confirm_as_customer(action["id"], Caller(me.id), action["token"], 0)


def recovering(till):
    return till.services.decisions.worker.recover


def rejecting(till, action):
    return lambda: till.services.decisions.reject(action["id"], STAFF, "by_staff", "No receipt")


def resolving(till, action, status):
    return lambda: till.services.decisions.resolve(action["id"], STAFF, Finding(status, {"reference": "found"}))
