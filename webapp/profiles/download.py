"""All that is stored about a player: everything that the privacy page lists, except what would sign anyone in."""

from sqlalchemy import select

from webapp.contests import attempts
from webapp.duels import pairs
from webapp.errors import Forbidden, Withheld
from webapp.making.plays import plays_by
from webapp.matches import archive, queries
from webapp.matches.history import read_moves
from webapp.matches.match import Match
from webapp.players import barred_names
from webapp.players.faces import picture_of
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rankings import leaderboards, ratings
from webapp.rooms import listing
from webapp.rooms.members import memberships
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import (
    Act,
    Assignment,
    FormerName,
    Hiding,
    Member,
    Owner,
    Player,
    PublishedLevel,
    Pupil,
    Room,
    Round,
    RoundResult,
    SignIn,
    Spoiler,
    TaskTry,
)
from webapp.training import runs
from webapp.training import tries as training

Data = dict[str, object]


def all_data(site: Site, visitor: Visitor) -> Data:
    with site.database.read() as session:
        if not (player := find_player(session, visitor.token)):
            return {"games": []}
        rows = [row for row in queries.of_player(session, player.id) if row.game_name in site.games]
        return {
            "name": player.name,
            "account": player.account_name is not None,
            "generatedName": player.generated_name,
            "face": picture_of(player),
            "pupil": _pupil(session, player),
            "formerNames": sorted(session.scalars(select(FormerName.account_name).filter_by(player_id=player.id))),
            "barredNames": barred_names.of_player(session, player),
            "hidden": player.hidden,
            **_owners_acts(session, player),
            "createdAt": player.created_at,
            "signedInAt": sorted(session.scalars(select(SignIn.made_at).filter_by(player_id=player.id))),
            "preferences": player.preferences,
            "bestScores": leaderboards.best_scores(session, player.id),
            "spoilers": _spoilers(session, player),
            "contests": _contests(session, player),
            "rooms": _rooms(session, player),
            "duels": _duels(session, player),
            "training": [each for game_name in site.games for each in _training(session, player, game_name)],
            "runs": [each for game_name in site.games for each in _runs(session, player, game_name)],
            "publishedLevels": [level for game_name in site.games for level in _levels(session, player, game_name)],
            "publishedLevelsPlayed": _plays(session, player),
            "ratings": [rating for game_name in site.games for rating in _ratings(session, player, game_name)],
            "games": [_match(Match(site, session, row, visitor)) for row in rows],
        }


def _owners_acts(session: Session, player: Player) -> Data:
    acts = select(Act).order_by(Act.id.desc())
    about = session.scalars(acts.filter_by(player_id=player.id)).all()
    by = session.scalars(acts.filter_by(owner_id=player.id)).all()
    return {
        "hiddenByOwner": session.get(Hiding, player.id) is not None,
        "actsByOwners": [{"act": act.kind, "subject": act.subject, "at": act.done_at} for act in about],
        "owner": session.get(Owner, player.id) is not None,
        "actsAsOwner": [{"act": act.kind, "at": act.done_at} for act in by],  # their subjects are other people's data
    }


def _spoilers(session: Session, player: Player) -> list[Data]:
    seen = session.scalars(select(Spoiler).filter_by(player_id=player.id).order_by(Spoiler.seen_at))
    return [{"game": each.game_name, "level": each.problem, "at": each.seen_at} for each in seen]


def _contests(session: Session, player: Player) -> list[Data]:
    return [
        {
            "game": contest.game_name,
            "kind": contest.kind,
            "label": contest.label,
            "enteredAt": entrant.entered_at,
            "completedAt": entrant.completed_at,
        }
        for entrant, contest in attempts.entered_by(session, player.id)
    ]


def _duels(session: Session, player: Player) -> list[Data]:
    return [
        {
            "id": duel.slug,
            "game": duel.game_name,
            "wins": [side.wins for side in pairs.own_side_first(duel, player.token)],
        }
        for duel in pairs.of_player(session, player.token)
    ]


def _training(session: Session, player: Player, game_name: str) -> list[Data]:
    return [
        {
            "game": game_name,
            "puzzle": each.puzzle,
            "success": each.is_success,
            "rating": each.rating,
            "at": each.tried_at,
        }
        for each in training.latest(session, player.id, game_name, None)
    ]


def _runs(session: Session, player: Player, game_name: str) -> list[Data]:
    return [
        {"id": run.slug, "game": game_name, "points": run.points, "at": run.started_at}
        for run in runs.of_player(session, player.id, game_name, None)
    ]


def _pupil(session: Session, player: Player) -> Data | None:
    if not (pupil := session.get(Pupil, player.id)):
        return None
    return {
        "class": session.get_one(Room, pupil.member.room_id).slug,
        "name": pupil.member.name,
        "released": pupil.released,
        "wrongTriesAt": [tried_at for _browser, tried_at in pupil.wrong_tries],
    }


def _rooms(session: Session, player: Player) -> list[Data]:
    """A host's file counts a class's pupils, and leaves their names to their own files."""
    hosted = {room.row.id: room for room in listing.hosted_by(session, player)}
    places = {member.room_id: member for member in memberships(session, player)}
    return [
        {
            "id": room.slug,
            "title": room.title,
            "class": room.is_class,
            "host": room.id in hosted,
            **({"pupils": hosted[room.id].pupils} if room.id in hosted else {}),
            **_place(session, places.get(room.id)),
        }
        for room in (session.get_one(Room, id) for id in sorted({*hosted, *places}))
    ]


def _place(session: Session, member: Member | None) -> Data:
    if not member:
        return {"name": None}
    results = select(Round.number, RoundResult).join_from(RoundResult, Round).where(RoundResult.member_id == member.id)
    return {
        "name": member.name,
        "generatedName": member.generated_name,
        "onRoster": member.on_roster,
        "number": member.number,
        "reading": member.reading,
        "team": member.team,
        "removed": member.removed,
        "joinedAt": member.joined_at,
        "seenAt": member.seen_at,
        "results": [
            {"round": number, "score": result.score, "tiebreak": result.tiebreak, "team": result.team}
            for number, result in session.execute(results.order_by(Round.number))
        ],
        "tasks": _tries(session, member),
    }


def _tries(session: Session, member: Member) -> list[Data]:
    own = select(Assignment.number, TaskTry).join_from(TaskTry, Assignment).where(TaskTry.member_id == member.id)
    return [
        {
            "assignment": number,
            "task": each.task,
            "game": each.slug,
            "hints": each.hints,
            "begunAt": each.begun_at,
            "endedAt": each.ended_at,
            "time": each.time,
            "moves": each.moves,
            "stars": each.stars,
        }
        for number, each in session.execute(own.order_by(TaskTry.id))
    ]


def _levels(session: Session, player: Player, game_name: str) -> list[Data]:
    own = select(PublishedLevel).filter_by(maker_id=player.id, game_name=game_name)
    return [
        {
            "id": level.slug,
            "game": game_name,
            "title": level.title,
            "layout": level.layout,
            "shortest": level.shortest,
            "state": level.state,
            "players": level.players,
            "clears": level.clears,
            "publishedAt": level.published_at,
        }
        for level in session.scalars(own.order_by(PublishedLevel.id.desc()))
    ]


def _plays(session: Session, player: Player) -> list[Data]:
    plays = plays_by(session, player.id)
    return [{"id": slug, "fewestMoves": play.fewest_moves, "clearedAt": play.cleared_at} for play, slug in plays]


def _ratings(session: Session, player: Player, game_name: str) -> list[Data]:
    return [
        {
            "game": game_name,
            "rating": each.rating,
            "deviation": each.deviation,
            "volatility": each.volatility,
            "at": each.rated_at,
        }
        for each in ratings.latest(session, player.id, game_name, None)
    ]


def _match(match: Match) -> Data:
    row = match.row
    try:
        record = archive.export(match)
    except (Withheld, Forbidden):
        record = archive.record_up_to(match, 0)  # a download is no way round covered pieces or a pause
    return {
        "id": row.slug,
        "game": row.game_name,
        "options": row.options,
        "sides": [seat.side for seat in match.own_seats],
        "status": row.status,
        "winner": row.winner,
        "ending": row.ending,
        "board": row.leaderboard,
        "unranked": row.unranked,
        "score": row.score,
        "tiebreak": row.tiebreak,
        "createdAt": row.created_at,
        "updatedAt": row.updated_at,
        "moveTimes": [move.played_at for move in read_moves(match.session, row.id, 1, row.ply)],
        "movesWithheld": row.ply - len(record.moves),
        "record": record,
    }
