"""Whether a call has left. One that ran out of time before that changed nothing."""

import threading

from supervisor.errors import NotReached


class Departure:
    """The lock settles the race between a thread that is about to start and the time limit."""

    def __init__(self) -> None:
        self._lock, self.has_left, self._is_called_off = threading.Lock(), False, False

    def leave(self) -> None:
        """Comes just before the first step that could have an effect."""
        with self._lock:
            if self._is_called_off:
                raise NotReached("the call ran out of time before it left")
            self.has_left = True

    def turn_back(self) -> None:
        """The far side has said that it did not take the call."""
        self.has_left = False

    def call_off(self) -> bool:
        """True where the call has not left, and now never will."""
        with self._lock:
            self._is_called_off = True
            return not self.has_left
