"""What a player has achieved in each game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import (
    func,
    select,
)
from sqlalchemy.orm import aliased

from webapp.contests import daily, streaks
from webapp.contests.streaks import Streak
from webapp.games.contract import DRAW, AnyGame
from webapp.players.identity import Identity, identity_of
from webapp.players.lookup import find_player, find_player_by_slug
from webapp.players.visitor import Visitor
from webapp.rankings import ratings, stars
from webapp.rankings.glicko import Glicko
from webapp.rankings.leaderboards import Entry, best_scores, latest_entries
from webapp.rankings.stars import StarEntry
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat


@dataclass(frozen=True)
class WinsAndLosses:
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class Career:
    game: AnyGame
    progress: Mapping[str, int] = field(default_factory=dict)
    entries: Mapping[str, Entry] = field(default_factory=dict)  # the latest few, by leaderboard
    star_entry: StarEntry | None = None
    streak: Streak = field(default_factory=Streak)
    ratings: Sequence[Glicko] = ()  # oldest first
    against_people: WinsAndLosses | None = None
    against_cpu: WinsAndLosses | None = None


@dataclass(frozen=True)
class PublicProfile:
    identity: Identity
    own: bool
    joined_at: int
    careers: Sequence[Career]


def own_careers(site: Site, visitor: Visitor) -> list[Career]:
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return _careers(site, session, player) if player else [Career(game) for game in site.games.values()]


def public_profile(site: Site, visitor: Visitor, slug: str) -> PublicProfile | None:
    """Returns None for a player who hides, as for one who does not exist."""
    with site.database.read() as session:
        player = find_player_by_slug(session, slug) if slug.isalnum() else None
        if not player or player.hidden:
            return None
        own = player.token == visitor.token
        return PublicProfile(identity_of(player), own, player.created_at, _careers(site, session, player))


def _careers(site: Site, session: Session, player: Player) -> list[Career]:
    progress = best_scores(session, player.id)
    return [
        Career(
            game,
            progress=progress.get(game.name, {}),
            # A daily's entries would soon push out every best. Its streak stands for them.
            entries=latest_entries(session, player, game.name, limit=8, unless_starting=daily.leaderboard("")),
            star_entry=stars.own_entry(session, player, game.name),
            streak=streaks.streak(site, session, player, game.name),
            ratings=ratings.history(session, player, game.name, limit=200),
            against_people=_wins_and_losses(session, player, game, against_cpu=False),
            against_cpu=_wins_and_losses(session, player, game, against_cpu=True),
        )
        for game in site.games.values()
    ]


def _wins_and_losses(session: Session, player: Player, game: AnyGame, *, against_cpu: bool) -> WinsAndLosses | None:
    if len(game.sides) == 1:
        return None
    counts = _count_winners(session, player.id, game.name, against_cpu)
    wins = sum(count for side, winner, count in counts if winner == side)
    draws = sum(count for _side, winner, count in counts if winner == DRAW)
    played = sum(count for *_, count in counts)
    return WinsAndLosses(wins, played - wins - draws, draws) if played else None


def _count_winners(
    session: Session, player_id: int, game_name: str, against_cpu: bool
) -> Sequence[tuple[str, str | None, int]]:
    """Returns rows of the player's side, the winner, and how many of their ordinary games ended so."""
    rival = aliased(Seat)
    is_rival = rival.cpu.is_not(None) if against_cpu else SavedGame.online & rival.player_id.is_distinct_from(player_id)
    query = select(Seat.side, SavedGame.winner, func.count()).join_from(Seat, SavedGame)
    query = query.join(rival, (rival.game_id == Seat.game_id) & (rival.side != Seat.side))
    query = query.where(Seat.player_id == player_id, is_rival, SavedGame.game_name == game_name)
    query = query.where(SavedGame.winner.is_not(None), SavedGame.kind.in_(["casual", "friend", "anyone"]))
    query = query.where(SavedGame.unranked.is_distinct_from("practice"))  # as online from a set position
    return session.execute(query.group_by(Seat.side, SavedGame.winner)).all()
