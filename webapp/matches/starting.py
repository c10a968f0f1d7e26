"""The ways that a match comes to exist: new, restarted, imported or copied."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, insert, literal, select

from webapp.games import records
from webapp.games.contract import AnyGame, AnyStep, Deal, Step
from webapp.games.options import write_options
from webapp.games.ranking import Unranked
from webapp.matches import opening, playing, published, queries
from webapp.matches.history import MoveRow, add_moves, encode, move_row, read_moves
from webapp.matches.kind import KINDS, Action
from webapp.matches.match import Ending, Match
from webapp.matches.opening import Opening, usual_kind
from webapp.players.identity import enrol, preferences
from webapp.players.visitor import Visitor
from webapp.site import Site, new_slug
from webapp.store.database import Session
from webapp.store.models import Contest, LevelState, Move, Player, SavedGame, Seat, Status


@dataclass(frozen=True)
class Starter:
    """Starts matches of one game for one player, in a transaction that has the player locked."""

    site: Site
    session: Session
    visitor: Visitor
    player: Player
    game: AnyGame

    @classmethod
    def enrolling(cls, site: Site, session: Session, visitor: Visitor, game: AnyGame) -> "Starter":
        return cls(site, session, visitor, enrol(site, session, visitor), game)

    @classmethod
    def after(cls, match: Match, player: Player) -> "Starter":
        return cls(match.site, match.session, match.visitor, player, match.game)

    def start(self, opening: Opening) -> Match:
        first: AnyStep = Step("", self.game.start(opening.deal.setup))
        match = self._store(opening, [move_row(self.game, 0, first, self.site.now())])
        match.finish_if_decided()
        return match

    def start_imported(self, opening: Opening, moves: Sequence[MoveRow], ending: records.Ending | None) -> Match:
        match = self._store(opening, moves)
        match.finish_if_decided()
        if ending and not match.over:
            match.end(ending.winner, Ending(ending.reason))
        return match

    def start_copy(self, opening: Opening, original: Match, ply: int) -> Match:
        source = original.row
        is_played = (Move.game_id == source.id) & (Move.ply <= source.ply)
        size = func.sum(func.length(Move.text) + func.length(Move.state) + func.length(Move.event))
        row = self._add_row(opening, int(self.session.scalars(select(size).where(is_played)).one()))
        row.copy_of = source.slug
        row.revealed = source.revealed
        row.ply, row.last_ply = ply, source.ply
        columns = [getattr(Move, name) for name in MoveRow._fields]
        copies = select(literal(row.id), *columns).where(is_played)
        self.session.execute(insert(Move).from_select([Move.game_id, *columns], copies))
        return self._begin(row, *read_moves(self.session, row.id, ply, ply))

    def _store(self, opening: Opening, moves: Sequence[MoveRow]) -> Match:
        row = self._add_row(opening, sum(len(move.text) + len(move.state) + len(move.event) for move in moves))
        row.ply = row.last_ply = len(moves) - 1
        add_moves(self.session, row, moves)
        return self._begin(row, moves[-1])

    def _begin(self, row: SavedGame, current: MoveRow) -> Match:
        match = Match(self.site, self.session, row, self.visitor, current)
        match.kind.start()
        match.note_position()
        return match

    def _add_row(self, opening: Opening, size_of_moves: int) -> SavedGame:
        site, game, deal = self.site, self.game, opening.deal
        online = opening.invited is not None
        kind = KINDS[opening.kind or usual_kind(game, opening)]
        setup = encode(deal.setup)
        options = write_options(deal.options) | (write_options(opening.seating) if opening.seating else {})
        site.quota.spend(size_of_moves + len(setup) + len(encode(options)), self.visitor.token, self.visitor.address)
        row = SavedGame(
            slug=new_slug(site.rng),
            game_name=game.name,
            setup=setup,
            options=options,
            kind=kind.name,
            unranked=kind.unranked_as or opening.unranked,
            problem=game.coach.problem(deal.setup) if game.coach else None,
            online=online,
            contest=opening.contest,
            stage=opening.stage,
            rival=opening.rival,
            revealed=not online and game.shows_all(deal.options),
            status=Status.WAITING if online else Status.PLAYING,
            created_at=site.now(),
            updated_at=site.now(),
            seats=[self._seat(opening, side) for side in game.sides],
        )
        self.session.add(row)
        self.session.flush()
        return row

    def _seat(self, opening: Opening, side: str) -> Seat:
        is_players = side not in opening.bots and side != opening.invited
        return Seat(
            side=side,
            player=self.player if is_players else None,
            cpu=opening.bots.get(side),
            online=opening.invited is not None,
            time_left=opening.seating.clock.initial if opening.seating else None,
        )


def start(site: Site, visitor: Visitor, game: AnyGame, chosen: Opening) -> str:
    """Returns the new match's slug."""
    return playing.start(site, visitor, lambda session: Starter.enrolling(site, session, visitor, game).start(chosen))


def start_and_keep_settings(site: Site, visitor: Visitor, game: AnyGame, chosen: Opening) -> str:
    """A match with any option that is no setting, such as a lesson or a puzzle, leaves the settings as they were."""

    def begin(session: Session) -> Match:
        starter = Starter.enrolling(site, session, visitor, game)
        match = starter.start(chosen)
        if match.row.options and match.row.options.keys() <= game.start_settings:
            starter.player.preferences = starter.player.preferences | {f"{game.name}/start": match.row.options}
        return match

    return playing.start(site, visitor, begin)


def kept_settings(site: Site, visitor: Visitor, game: AnyGame) -> dict[str, str]:
    return preferences(site, visitor, f"{game.name}/start", dict[str, str])


def same_opening(match: Match) -> Opening:
    """Deals a restart. A level stays as it was dealt. One that has been withdrawn goes on as the player's own."""
    if not match.game.maker:
        return opening.from_form(match.game, match.row.options, match.site.rng)
    if (level := published.of_match(match)) and level.state != LevelState.LISTED:
        return Opening(match.game.adopt(match.setup, match.site.rng))
    return Opening(Deal(match.options, match.setup))


def copy(original: Match, player: Player, ply: int) -> Match:
    """Starts a match at one of the original's plies, where redo leads on as the original went.

    A copy that the player has not touched serves again, so asking twice makes one.
    """
    site, session = original.site, original.session
    original.kind.check(Action.COPY)
    for row in queries.of_player(session, player.id, limit=1, copy_of=original.row.slug, ply=ply, revision=0):
        return Match(site, session, row, original.visitor)
    if original.row.online:
        same = Opening(original.game.adopt(original.setup, site.rng))
    else:
        same = Opening(Deal(original.options, original.setup), original.seating, original.bots)
    same = replace(same, kind=original.kind.copies_are, unranked=Unranked.COPY, contest=daily_behind(original))
    return Starter.after(original, player).start_copy(same, original, ply)


def daily_behind(match: Match) -> Contest | None:
    """Returns the daily that dealt the match. Any match with the same deal must be kept from the same eyes."""
    return None if match.kind.is_in_room else match.contest
