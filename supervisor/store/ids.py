"""Ids that sort by the time at which they were made."""

import secrets
import time

STAMP_LENGTH, ID_LENGTH = 14, 32


def stamp(seconds: float) -> str:
    return f"{max(int(seconds * 1e6), 0):0{STAMP_LENGTH}x}"


def seconds_of(stamped: str) -> float:
    return int(stamped[:STAMP_LENGTH], 16) / 1e6


def next_stamp(last: str) -> str:
    """Now, but after `last` in any case."""
    return max(stamp(time.time()), f"{int(last or '0', 16) + 1:0{STAMP_LENGTH}x}")


def new_id() -> str:
    return stamp(time.time()) + secrets.token_hex((ID_LENGTH - STAMP_LENGTH) // 2)
