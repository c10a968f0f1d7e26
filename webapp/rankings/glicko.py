"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". The step numbers are the paper's."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

TAU = 0.75
PROVISIONAL = 110  # a deviation of this or more
_SCALE = 173.7178
_TOLERANCE = 1e-6


class Glicko(NamedTuple):
    rating: float = 1500
    deviation: float = 500
    volatility: float = 0.09


def rated(player: Glicko, games: Sequence[tuple[Glicko, float]], tau: float = TAU) -> Glicko:
    """Rates one period. Each game is an opponent and the player's score: 1, 0.5 or 0."""
    phi = player.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in games:  # steps 3 and 4
        g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE) ** 2 / pi**2)
        expected = 1 / (1 + exp(-g * (player.rating - opponent.rating) / _SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    volatility = _volatility(player.volatility, phi, 1 / information, surprise / information, tau)
    phi = 1 / sqrt(1 / hypot(phi, volatility) ** 2 + information)  # steps 6 and 7
    return Glicko(player.rating + _SCALE * phi**2 * surprise, _SCALE * phi, volatility)


def idle(player: Glicko, periods: int) -> Glicko:
    """Applies step 6 alone, for rating periods with no games. Nobody is less known than a newcomer."""
    deviation = hypot(player.deviation, _SCALE * player.volatility * sqrt(periods))
    return player._replace(deviation=min(deviation, Glicko().deviation))


def _volatility(sigma: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """Carries out Glicko-2's step 5, by the Illinois algorithm."""
    start, spread = log(sigma**2), phi**2 + variance

    def f(x: float) -> float:
        return exp(x) * (delta**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - start) / tau**2

    a = start
    if delta**2 > spread:
        b = log(delta**2 - spread)
    else:
        b = start - tau
        while f(b) < 0:
            b -= tau
    fa, fb = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * fa / (fb - fa)
        a, fa = (b, fb) if f(c) * fb <= 0 else (a, fa / 2)
        b, fb = c, f(c)
    return exp(a / 2)
