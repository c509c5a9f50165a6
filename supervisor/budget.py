"""What one turn may spend. The router and every agent in the turn share it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from decimal import Decimal

from supervisor.errors import BudgetExceeded


@dataclass
class Budget:
    seconds: float
    usd: Decimal
    tool_calls: int

    started: float = field(default_factory=time.monotonic)
    usd_spent: Decimal = Decimal(0)
    """Open reservations included."""
    tool_calls_made: int = 0
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    on_spending: Callable[["Budget"], Awaitable[None]] | None = None
    """Told before and after each model call, so that the cost can outlive a crash."""

    @property
    def deadline(self) -> float:
        """On the clock of `time.monotonic`."""
        return self.started + self.seconds

    @property
    def seconds_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0)

    @property
    def usd_left(self) -> Decimal:
        return self.usd - self.usd_spent

    async def report(self) -> None:
        if self.on_spending:
            await self.on_spending(self)

    def check_time(self) -> None:
        if not self.seconds_left:
            raise BudgetExceeded(f"The limit of {self.seconds:g} seconds is reached.", code="seconds")

    @asynccontextmanager
    async def timeout(self) -> AsyncIterator[None]:
        """Stops the work inside at the deadline."""
        try:
            async with asyncio.timeout(self.seconds_left):
                yield
        except TimeoutError:
            raise BudgetExceeded(f"The limit of {self.seconds:g} seconds is reached.", code="seconds") from None

    def take_tool_call(self) -> None:
        self.check_time()
        if self.tool_calls_made >= self.tool_calls:
            raise BudgetExceeded(f"The limit of {self.tool_calls} tool calls is reached.", code="tool_calls")
        self.tool_calls_made += 1
