"""Starting a round, changing its end, and finding a member's match in it. Its times are in site time."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

from sqlalchemy import func, select

from webapp.contests import arena, race
from webapp.contests.tally import STILL_OPEN, Attempt, all_attempts
from webapp.games.contract import AnyGame
from webapp.games.options import read_options, write_options
from webapp.games.reading import read_number
from webapp.games.refusals import Illegal
from webapp.matches import published, site_time
from webapp.matches.site_time import SiteTime
from webapp.matches.starting import Starter
from webapp.players.lookup import find_player
from webapp.rooms import pausing
from webapp.rooms.room import OpenRoom
from webapp.site import MINUTE
from webapp.store.models import Contest, Member, Phase, Round, Status

COUNTDOWN = 3_000
USUAL_SECONDS = 300
SHORTEST_SECONDS, LONGEST_SECONDS = 1, 7_200
MOST_ROUNDS = 1_000
LARGEST_GOAL = 20_000


def kind_of(game: AnyGame) -> str | None:
    """Returns the kind of contest that a round of this game is, or None if the game has no rounds."""
    if game.race:
        return race.KIND
    return arena.KIND if len(game.sides) == 2 else None


def start(room: OpenRoom, game: AnyGame, seconds: int | None, fields: Mapping[str, str]) -> None:
    number = last_number(room) + 1
    if not room.is_open:
        raise Illegal("This room is closed. Reopen it first.")
    room.require_no_round()
    if number > MOST_ROUNDS:
        raise Illegal("A room may have at most %(limit)s rounds. Open a new one.", limit=MOST_ROUNDS)
    pausing.resume(room)
    contest = Contest(
        kind=kind_of(game),
        game_name=game.name,
        label=f"{room.row.slug}/{number}",
        seed=f"{room.site.rng.getrandbits(128):x}",
        options=_checked_options(room, game, fields),
        opens_at=room.now + COUNTDOWN,
        closes_at=STILL_OPEN,
    )
    starts_at = site_time.beat(room.site, room.session).reached(room.now) + COUNTDOWN
    ends_at = starts_at + (seconds or USUAL_SECONDS) * 1000
    room.session.add(
        Round(
            room_id=room.row.id,
            number=number,
            contest=contest,
            phase=Phase.COUNTDOWN,
            starts_at=starts_at,
            ends_at=ends_at,
            goal=_checked_goal(game, fields),
        )
    )
    room.tell_everyone()


def last_number(room: OpenRoom) -> int:
    """A discarded round keeps its number, so that a page that names it cannot act on a later one."""
    return room.session.scalar(select(func.max(Round.number)).filter_by(room_id=room.row.id)) or 0


def _checked_goal(game: AnyGame, fields: Mapping[str, str]) -> int | None:
    goal = read_number(fields, "goal", 0, LARGEST_GOAL)
    if goal and not (game.race and game.has_stars):
        raise Illegal("Only a race for stars can have a goal for everyone.")
    return goal or None


def _checked_options(room: OpenRoom, game: AnyGame, fields: Mapping[str, str]) -> dict[str, str]:
    if not game.race:
        return write_options(read_options(arena.Options, fields))
    options = read_options(game.race.options_type, fields)
    options = game.race.with_published(options, partial(published.require_listed, room.session, game))
    options = game.race.without_repeats(options, _earlier_races(room, game), room.site.rng)
    game.race.stages(options, Random(0))  # which refuses a level that does not exist
    return write_options(options)


def _earlier_races(room: OpenRoom, game: AnyGame) -> Iterator[tuple[object, str]]:
    """Gives the options and the seed of each of the room's races at the game."""
    query = select(Contest.options, Contest.seed).join(Round).where(Round.room_id == room.row.id)
    for options, seed in room.session.execute(query.where(Contest.game_name == game.name)):
        yield read_options(race.rules_of(game).options_type, options or {}), seed


def add_time(room: OpenRoom) -> None:
    round = room.live_round
    if not round or round.phase not in (Phase.COUNTDOWN, Phase.PLAYING):
        raise Illegal("The round's time is already up.")
    round.ends_at = min(round.ends_at + MINUTE, round.starts_at + LONGEST_SECONDS * 1000)
    room.tell_everyone()


def time_left(room: OpenRoom, round: Round) -> int:
    """Returns the time until the start during the countdown, and otherwise the time until the bell."""
    return _time_until(room, round, round.starts_at if round.phase == Phase.COUNTDOWN else round.ends_at)


def time_to_bell(room: OpenRoom, round: Round) -> int:
    return _time_until(room, round, round.ends_at)


def _time_until(room: OpenRoom, round: Round, moment: int) -> int:
    return max(0, moment - (site_now(room) if round.paused_at is None else round.paused_at))


def site_now(room: OpenRoom) -> int:
    return SiteTime.read(room.session).reached(room.now)


def game_of(room: OpenRoom, round: Round) -> AnyGame:
    return room.site.games[round.contest.game_name]


def has_its_game(room: OpenRoom, round: Round) -> bool:
    """A round outlives a game that the site's owner takes out. It then ends, and keeps only its points."""
    return round.contest.game_name in room.site.games


def finished(room: OpenRoom, first: int = 1, last: int = MOST_ROUNDS) -> Sequence[Round]:
    """Returns the finished rounds with numbers from the first to the last."""
    query = select(Round).where(Round.room_id == room.row.id, Round.number.between(first, last))
    return [round for round in room.session.scalars(query.order_by(Round.number)) if round.phase == Phase.OVER]


def attempts_of(room: OpenRoom, round: Round, member: Member) -> list[Attempt]:
    return all_attempts(room.session, round.contest, member.player_id)


def enter(room: OpenRoom, stage: int | None = None) -> str | None:
    """Marks the visitor as present, and returns the slug of their match in the round. It is started if need be.

    In a race's countdown that match waits, so that its page can load and only the board is left for the start.
    """
    member = room.require_member()
    find_player(room.session, room.visitor.token, lock=True)
    member.seen_at = member.returned_at = room.now
    round = room.live_round
    if not round or round.phase == Phase.STOPPING:
        return None
    attempts = attempts_of(room, round, member)
    if round.is_arena:
        return next((attempt.slug for attempt in attempts if attempt.status != Status.OVER), None)
    game = game_of(room, round)
    is_early = round.phase == Phase.COUNTDOWN
    if stage is None or is_early:
        stage = race.next_stage(game, round.contest, attempts)
    else:
        _check_stage(game, round, stage)
    if stage is None:
        return None
    match = race.open_stage(Starter.enrolling(room.site, room.session, room.visitor, game), round.contest, stage)
    if is_early:
        match.row.status = Status.WAITING
    return match.row.slug


def _check_stage(game: AnyGame, round: Round, stage: int) -> None:
    if stage >= len(race.stages(game, round.contest)):
        raise Illegal("This round has no such level.")
