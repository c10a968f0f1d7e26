"""Who has been heard from lately. It is kept in memory and written in batches, since every page says so often."""

import threading


class Presence:
    def __init__(self) -> None:
        self._heard: set[int] = set()
        self._lock = threading.Lock()

    def note(self, id: int) -> None:
        with self._lock:
            self._heard.add(id)

    def take(self) -> set[int]:
        """All who have been noted since the last call."""
        with self._lock:
            heard, self._heard = self._heard, set()
        return heard
