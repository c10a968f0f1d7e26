"""The rate limits: how much one visitor, and one address, may do in a while. Each worker counts for itself.

A whole school may share one address, so its allowance is far larger than one visitor's.
"""

import threading
from typing import NamedTuple

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from webapp.errors import Busy, TooManyCodes


class Allowance(NamedTuple):
    visitor: RateLimitItem
    address: RateLimitItem


def per_minute(visitor: int, address: int) -> Allowance:
    return Allowance(RateLimitItemPerMinute(visitor), RateLimitItemPerMinute(address))


def per_hour(visitor: int, address: int) -> Allowance:
    return Allowance(RateLimitItemPerHour(visitor), RateLimitItemPerHour(address))


ALLOWANCES = {
    "new games": per_minute(120, 4_000),
    "imports": per_minute(30, 300),
    "searches": per_minute(600, 6_000),
    "sign-ins": per_minute(20, 400),
    "settings": per_minute(60, 2_000),
    "offers": per_minute(120, 4_000),
    "stored bytes": per_hour(20_000_000, 200_000_000),
    "published levels": per_hour(30, 600),
    # A guesser needs two months to try every code, yet a class may mistype.
    "wrong codes": Allowance(RateLimitItemPerMinute(10), RateLimitItemPerHour(600)),
}


class Quota:
    def __init__(self) -> None:
        self.enabled = True
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()

    def take(self, name: str, token: str, address: str, cost: int = 1) -> bool:
        """Takes from both allowances or from neither, so a visitor who keeps knocking leaves the address its own."""
        with self._lock:
            if not self._allows(name, token, address, cost):
                return False
            self._limiter.hit(ALLOWANCES[name].visitor, name, "visitor", token, cost=cost)
            self._limiter.hit(ALLOWANCES[name].address, name, "address", address, cost=cost)
            return True

    def spend(self, size: int, token: str, address: str) -> None:
        if not self.take("stored bytes", token, address, size):
            raise Busy("You have saved a lot of games in a short time. Try again in an hour.")

    def spend_on_publishing(self, token: str, address: str) -> None:
        if not self.take("published levels", token, address):
            raise Busy("That is a lot of levels in a short time. Wait an hour, and then publish this one.")

    def check_guessing(self, token: str, address: str) -> None:
        """Refuses someone who has tried too many wrong codes, even if the next one is right."""
        if not self._allows("wrong codes", token, address, 1):
            raise TooManyCodes("That is too many wrong codes. Wait a little, or use your card if you have one.")

    def _allows(self, name: str, token: str, address: str, cost: int) -> bool:
        if not self.enabled:
            return True
        visitor_has = self._limiter.test(ALLOWANCES[name].visitor, name, "visitor", token, cost=cost)
        return visitor_has and self._limiter.test(ALLOWANCES[name].address, name, "address", address, cost=cost)
