"""Counts a round from its matches, stores what has changed, and tells only the pages that show it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select, text

from webapp.contests import arena, race
from webapp.contests.tally import Tally
from webapp.errors import NoSuchRoom
from webapp.matches.queries import UNFINISHED
from webapp.players.visitor import NOBODY
from webapp.rooms import attendance, rounds, standings
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.rooms.standings import Place
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Member, Round, SavedGame

EVERY = 550  # milliseconds at least, which leaves time for a clear to reach the projector within a second
_THINKING_AFTER = 2_000  # milliseconds without a move
LIVE_BOARDS = 6  # of an arena, on the host's screen
_TAKE_TURN = text(
    "INSERT INTO setting (name, value) VALUES ('rounds_counted_at', :text)"
    " ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    " WHERE abs(CAST(setting.value AS bigint) - :now) >= :gap"
)


@dataclass(frozen=True)
class _Count:
    tallies: Mapping[int, Tally]  # by player id
    boards: int


def take_turn(site: Site, session: Session) -> bool:
    """Tells whether this worker is to count every round now, because no worker has just done so."""
    now, gap = site.now(), EVERY + 2 * site.move_backlog()  # standings can wait while moves have to
    return bool(session.connection().execute(_TAKE_TURN, {"text": str(now), "now": now, "gap": gap}).rowcount)


def count(site: Site, slug: str) -> None:
    """Counts without the lock. If a slow worker stores an old count over a new one, the next count mends it."""
    with suppress(NoSuchRoom):
        with reading(site, NOBODY, slug) as room:
            if not (round := room.live_round):
                return
            counted = _count(room, round)
            if not _News(room, round, counted).is_any:
                return
        with changing(site, NOBODY, slug) as room:
            if (locked := room.live_round) and locked.id == round.id:
                news = _News(room, locked, counted)
                news.tell()
                news.store()


def count_at_the_end(room: OpenRoom, round: Round) -> None:
    """Stores the final places, and gives the points. The room is locked, and the round's matches have all ended."""
    _News(room, round, _count(room, round)).store()
    standings.award_points(room, round)


def _count(room: OpenRoom, round: Round) -> _Count:
    if not rounds.has_its_game(room, round):
        return _Count({}, boards=0)
    game = rounds.game_of(room, round)
    if not round.is_arena:
        return _Count(race.tally(room.session, game, round.contest), boards=0)
    shown = select(SavedGame.id, SavedGame.ply).where(SavedGame.contest_id == round.contest_id, UNFINISHED)
    boards = room.session.execute(shown.order_by(SavedGame.id).limit(LIVE_BOARDS))
    return _Count(arena.tally(room.session, game, round.contest), boards=hash(tuple(map(tuple, boards))))


class _News:
    """Holds how a count differs from what is stored."""

    def __init__(self, room: OpenRoom, round: Round, counted: _Count) -> None:
        self._room, self._round, self._boards = room, round, counted.boards
        self._members = members = room.all_members()
        self._tallies = {
            each.id: counted.tallies[each.player_id] for each in members if each.player_id in counted.tallies
        }
        self._old = standings.places(room, round)
        self._new = standings.ranked(round, {**self._old, **self._tallies}, members)
        self._changed = {id: place for id, place in self._new.items() if place != self._old.get(id)}
        self._entrants = standings.count_entrants(self._new, members)
        self._total_score = self._score_towards_goal()
        self._activities = attendance.changes(room, members, self._tallies)

    @property
    def is_any(self) -> bool:
        return bool(self._changed or self._activities) or self._has_grown or self._round.boards != self._boards

    @property
    def _has_grown(self) -> bool:
        """Tells whether a figure that every entrant sees has changed."""
        return (self._round.entrants, self._round.total_score) != (self._entrants, self._total_score)

    def tell(self) -> None:
        """Call this before `store`, since it compares with the stored round."""
        shown = self._on_screen(self._old), self._round.boards, self._round.total_score
        is_screen_same = shown == (self._on_screen(self._new), self._boards, self._total_score)
        told = [member for member in self._members if self._needs_telling(member)] + self._thinking_leaders()
        self._room.tell(*told, with_host=bool(self._activities) or not is_screen_same)

    def store(self) -> None:
        standings.store_places(self._room, self._round, self._changed)
        self._round.entrants, self._round.boards = self._entrants, self._boards
        self._round.total_score = self._total_score
        for member, activity in self._activities.items():
            member.activity = activity

    def _score_towards_goal(self) -> int:
        entrants = (member for member in self._members if member.id in self._new and not member.removed)
        return sum(self._new[member.id].score for member in entrants) if self._round.goal else 0

    def _on_screen(self, places: Mapping[int, Place]) -> object:
        """Returns all that the host's screen shows of these places."""
        if self._round.goal:
            return None
        entrants = {each.id: places[each.id] for each in self._members if each.id in places and not each.removed}
        lines = [
            (id, place.rank, place.score, place.without_gravity)
            for id, place in entrants.items()
            if standings.is_public(self._room, place.rank, has_scored=place.score > 0)
        ]
        return lines, standings.team_scores(self._room, self._round, places, self._members)

    def _needs_telling(self, member: Member) -> bool:
        """A racer's place comes with the reply to their next move, so here only one who has no game is told."""
        if member.removed or member.id not in self._new:
            return False
        if member.id in self._tallies and self._tallies[member.id].playing:
            return self._round.is_arena and member.id in self._changed
        return member.id in self._changed or self._has_grown

    def _thinking_leaders(self) -> list[Member]:
        """Returns the best few racers whose place has changed while they think. To tell all would flood the site."""
        since, has_grown = self._room.now - _THINKING_AFTER, self._has_grown
        thinking = {id for id, tally in self._tallies.items() if tally.playing and tally.moved_at <= since}
        outdated = [each for each in self._members if each.id in thinking and (has_grown or each.id in self._changed)]
        return sorted(outdated, key=lambda member: self._new[member.id].rank)[: standings.TOP]
