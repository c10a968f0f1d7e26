"""What a player has achieved in each game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from webapp.contests import daily
from webapp.games.contract import AnyGame
from webapp.players.visitor import Visitor
from webapp.rankings import ratings
from webapp.rankings.glicko import Glicko
from webapp.rankings.leaderboards import Entry, latest_entries
from webapp.site import Site
from webapp.store import players, rankings


@dataclass(frozen=True)
class Career:
    game: AnyGame
    progress: Mapping[str, int] = field(default_factory=dict)
    entries: Mapping[str, Entry] = field(default_factory=dict)  # the latest few, by leaderboard
    streak: int = 0
    ratings: Sequence[Glicko] = ()  # oldest first


def careers(site: Site, visitor: Visitor) -> list[Career]:
    with site.database.read() as session:
        if not (player := players.find(session, visitor.token)):
            return [Career(game) for game in site.games.values()]
        progress = rankings.progress(session, player.id)
        return [
            Career(
                game,
                progress.get(game.name, {}),
                latest_entries(session, player, game.name, limit=5),
                daily.streak(site, session, player, game.name),
                ratings.history(session, player, game.name, limit=200),
            )
            for game in site.games.values()
        ]
