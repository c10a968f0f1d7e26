"""How much may be stored by starting games. One request can copy or import thousands of moves."""

from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from webapp.errors import Busy

BYTES_FOR_A_VISITOR = 20_000_000  # in an hour, in each worker
BYTES_FOR_AN_ADDRESS = 200_000_000


class Quota:
    def __init__(self, *, enabled: bool = True) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, size: int, token: str, address: str) -> None:
        if not self._enabled:
            return
        allowances = [
            (RateLimitItemPerHour(BYTES_FOR_A_VISITOR), token),
            (RateLimitItemPerHour(BYTES_FOR_AN_ADDRESS), address),
        ]
        if not all(self._limiter.test(limit, key, cost=size) for limit, key in allowances):
            raise Busy("That would store too much in a short time. Try again in an hour.")
        for limit, key in allowances:
            self._limiter.hit(limit, key, cost=size)
