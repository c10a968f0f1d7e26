"""Limits on what a request stores or guesses, which cannot be told from its route alone."""

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from webapp.errors import Busy, TooManyCodes

BYTES_FOR_A_VISITOR = 20_000_000  # in an hour, in each worker
BYTES_FOR_AN_ADDRESS = 200_000_000
LEVELS_FOR_A_VISITOR = 30
LEVELS_FOR_AN_ADDRESS = 600
# A guesser needs two months to try every code, yet a class may mistype.
WRONG_CODES_A_MINUTE = 10  # for one visitor
WRONG_CODES_AN_HOUR = 600  # for one address


class Quota:
    def __init__(self, *, enabled: bool = True) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, size: int, token: str, address: str) -> None:
        if not self._take("bytes", size, {token: BYTES_FOR_A_VISITOR, address: BYTES_FOR_AN_ADDRESS}):
            raise Busy("You have saved a lot of games in a short time. Try again in an hour.")

    def spend_on_publishing(self, token: str, address: str) -> None:
        if not self._take("levels", 1, {token: LEVELS_FOR_A_VISITOR, address: LEVELS_FOR_AN_ADDRESS}):
            raise Busy("That is a lot of levels in a short time. Wait an hour, and then publish this one.")

    def check_guessing(self, token: str, address: str) -> None:
        """Refuses someone who has tried too many wrong codes, even if the next one is right."""
        if not all(self._limiter.test(limit, "codes", key) for key, limit in _code_limits(token, address).items()):
            raise TooManyCodes("That is too many wrong codes. Wait a little, or use your card if you have one.")

    def count_wrong_code(self, token: str, address: str) -> None:
        if self._enabled:
            for key, limit in _code_limits(token, address).items():
                self._limiter.hit(limit, "codes", key)

    def _take(self, unit: str, cost: int, allowances: dict[str, int]) -> bool:
        """From every allowance, or from none."""
        if not self._enabled:
            return True
        limits = {key: RateLimitItemPerHour(amount) for key, amount in allowances.items()}
        if not all(self._limiter.test(limit, unit, key, cost=cost) for key, limit in limits.items()):
            return False
        for key, limit in limits.items():
            self._limiter.hit(limit, unit, key, cost=cost)
        return True


def _code_limits(token: str, address: str) -> dict[str, RateLimitItem]:
    return {token: RateLimitItemPerMinute(WRONG_CODES_A_MINUTE), address: RateLimitItemPerHour(WRONG_CODES_AN_HOUR)}
