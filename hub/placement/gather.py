"""Holds a write back until what it records has stopped changing."""


class Gather:
    def __init__(self, quiet: float, longest: float) -> None:
        self._quiet, self._longest = quiet, longest
        self._state: object = None
        self._first: float | None = None
        self._last = 0.0

    def wait_if(self, pending: bool, state: object, clock: float) -> float:
        """Seconds to hold a pending write back. After a 0, the next write starts a wait of its own."""
        if self._first is None:
            self._first = self._last = clock
        elif state != self._state:
            self._last = clock
        self._state = state
        left = min(self._last + self._quiet, self._first + self._longest) - clock
        if pending and left > 0.005:  # timers may fire a little early
            return left
        self._first = None
        return 0
