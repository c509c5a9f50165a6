"""Reads the times of one message together with its parts of the day: "tonight at 7", "at 7 tomorrow evening"."""

from contextlib import suppress

from supervisor.understanding.quantities.fields import Unclear
from supervisor.understanding.quantities.phrases import Phrase
from supervisor.understanding.quantities.times import DAY, minutes_of, parts_of, within

NEAR = 2
"""In tokens: how far a part of the day may stand from the hour that it is about."""


class Clock:
    def __init__(self, said: list[Phrase]) -> None:
        self._times: list[Phrase] = []
        self._parts: list[Phrase] = []
        for phrase in said:
            if phrase.rule in ("date", "time") and (fields := phrase.fields).has("hour", "earliest"):
                (self._times if "hour" in fields else self._parts).append(phrase)

    def minutes(self, time: Phrase) -> int:
        if own := parts_of(time.fields):
            return minutes_of(time.fields, own + self._beside(time))
        minutes = minutes_of(time.fields, self._beside(time))
        # One that stands further off may be about something else, but "10:30" must not go against it.
        if minutes < DAY * 13 / 24 and not all(
            within(minutes, p) for each in self._parts for p in parts_of(each.fields)
        ):
            raise Unclear
        return minutes

    def is_lent(self, phrase: Phrase) -> bool:
        """Whether it is only the part of the day for an hour nearby."""
        return "vague" in phrase.fields and not phrase.open and any(_near(phrase, time) for time in self._times)

    def is_past_midnight(self, day: Phrase) -> bool:
        """ "Friday night at 1" is on Saturday to some."""
        for time in self._times:
            with suppress(Unclear):
                if _near(day, time) and self.minutes(time) >= DAY:
                    return True
        return False

    def _beside(self, time: Phrase) -> list[tuple[int, int]]:
        return [part for phrase in self._parts if _near(phrase, time) for part in parts_of(phrase.fields)]


def _near(one: Phrase, other: Phrase) -> bool:
    return max(one.start - other.end, other.start - one.end) <= NEAR
