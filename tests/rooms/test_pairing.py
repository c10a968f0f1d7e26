"""Seeded arenas in which players come and go. A referee who keeps their own books holds each pairing to the rules."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.classroom import SECOND
from tests.visitor import HTMX, MINUTE
from webapp.rooms import arenas, running
from webapp.rooms.arenas import Waiting

PAIRED_WITHIN = 2 * SECOND
TICK = int(running.EVERY * SECOND)


class Referee:
    def __init__(self):
        self.free_since = {}  # of those who are present and free
        self.starts = Counter()
        self.last_opponent, self.last_met_at = {}, {}
        self.games = self.playing = 0

    @property
    def present(self):
        return len(self.free_since) + self.playing

    @property
    def rematch_within(self):
        return (45 if self.present >= 4 else 10) * SECOND

    def have_just_met(self, one, other):
        return self.last_opponent.get(one) == other and self.last_opponent.get(other) == one

    def see_pairs(self, pairs, now):
        """Each with its starter first."""
        before = dict(self.free_since)
        for first, second in pairs:
            assert first in self.free_since, "is away or playing"
            assert second in self.free_since, "is away or playing"
            assert self.starts[first] <= self.starts[second]
            del self.free_since[first], self.free_since[second]
            self.playing += 2
        for pair in pairs:
            self._check_nobody_was_passed_over(pair, before, now)
        for first, second in pairs:
            self.starts[first] += 1
            self.last_opponent |= {first: second, second: first}
            self.games += 1
        self._check_nobody_idles(now)

    def see_game_end(self, pair, now):
        self.last_met_at |= dict.fromkeys(pair, now)
        self.playing -= 2

    def _check_nobody_was_passed_over(self, pair, since, now):
        if self.have_just_met(*pair):
            assert not self.free_since, "someone else was free"
            assert now - self.last_met_at[pair[0]] >= self.rematch_within - PAIRED_WITHIN
        for left_out in self.free_since:
            for chosen, opponent in (pair, pair[::-1]):
                assert since[chosen] <= since[left_out] or self.have_just_met(left_out, opponent)

    def _check_nobody_idles(self, now):
        for one, other in combinations(self.free_since, 2):
            if self.have_just_met(one, other):
                assert now - self.last_met_at[one] < self.rematch_within
            else:
                assert now - max(self.free_since[one], self.free_since[other]) < PAIRED_WITHIN


@pytest.mark.parametrize("size", range(2, 31))
def test_the_rules_hold_for_ten_minutes(size):
    rng, referee = Random(size), Referee()
    away = {player for player in range(size) if rng.random() < 0.3}
    ends_at = {}
    for now in range(0, 10 * MINUTE, TICK):
        for pair in [pair for pair, end in ends_at.items() if end <= now]:
            del ends_at[pair]
            referee.see_game_end(pair, now)
        for player in set(range(size)).difference(*ends_at):
            if rng.random() < (0.03 if player in away else 0.01):
                away ^= {player}
            if player in away:
                referee.free_since.pop(player, None)
            else:
                referee.free_since.setdefault(player, now)
        waiting = [
            Waiting(id, since, referee.starts[id], referee.last_opponent.get(id), referee.last_met_at.get(id, 0))
            for id, since in referee.free_since.items()
        ]
        rng.shuffle(waiting)
        pairs = [(first.id, second.id) for first, second in arenas.pair(waiting, now, referee.present)]
        referee.see_pairs(pairs, now)
        ends_at |= {pair: now + rng.choice([2, 5, 10, 20, 40]) * SECOND for pair in pairs}
    assert referee.games >= 4 * size


@pytest.mark.parametrize("size", [3, 6])
def test_the_rules_hold_through_the_site(room, clock, size):
    """Players come one by one. Whoever starts a game resigns it."""
    rng, referee = Random(size), Referee()
    room.start("gozigen")
    players, tables = [], {}
    for second in range(32):
        if second % 2 and len(players) < size:
            players.append(room.join(f"Pupil {second}"))
            referee.free_since[players[-1]] = clock.now
        for pair in [pair for pair in tables if rng.random() < 0.3]:
            assert pair[0].post(f"{tables.pop(pair)}/resign", HTMX).status_code == 200
            referee.see_game_end(pair, clock.now)
            referee.free_since |= dict.fromkeys(pair, clock.now)
        room.wait(SECOND, present=players if second % 8 == 0 else ())
        seated = {player: url for player in referee.free_since if (url := room.game_of(player))}
        new = [room.table_of(*pair) for pair in combinations(seated, 2) if seated[pair[0]] == seated[pair[1]]]
        referee.see_pairs([(table.first, table.second) for table in new], clock.now)
        tables |= {(table.first, table.second): table.url for table in new}
    assert referee.games >= size
