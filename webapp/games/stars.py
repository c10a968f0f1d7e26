"""One more part that a game may have, beside those in `parts.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping


class Starred(ABC):
    """Its results earn stars, and it has one overall ranking by their sum."""

    @abstractmethod
    def total_stars(self, progress: Mapping[str, int]) -> int:
        """`progress` is a player's best score on each leaderboard, ranked or not."""
