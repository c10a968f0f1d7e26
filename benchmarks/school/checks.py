"""Checks what the pupils were told, and what their teachers see, against the games' records."""

import csv
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import select

from benchmarks.school.setting import Class, School, for_each
from benchmarks.simulated.browser import Browser
from webapp.contests import race
from webapp.games import records
from webapp.games.registry import GAMES
from webapp.store.database import Session
from webapp.store.models import Contest, Member, Room, Round, RoundResult, SavedGame, Seat


class Played(NamedTuple):
    """One game of a round, as the site has stored it."""

    number: int  # of the round
    name: str  # of the pupil
    slug: str
    game_name: str
    stage: int
    last_ply: int
    score: int | None
    tiebreak: int | None


class Standing(NamedTuple):
    """The better of two is the greater."""

    score: int = 0
    earliness: int = 0


Standings = dict[int, dict[str, Standing]]  # by the round's number, and then by name


async def check(school: School) -> str:
    """Raises AssertionError at the first fault, and otherwise says what it has checked. Every round must be over."""
    replayed = results = 0
    for room in school.classes:
        with school.database.read() as session:
            games, stored_scores = _games_of(session, room), _stored_scores(session, room)
            latest = room.latest_round(session)
        last_games = [game for game in games if game.number == latest.number]
        await _check_records(room, last_games, latest.contest)
        standings = _standings_by(games)
        scores = {(number, name): own.score for number, each in standings.items() for name, own in each.items()}
        assert stored_scores == scores, f"Results differ from games: {set(stored_scores.items()) ^ set(scores.items())}"
        rounds = [_points(standings.get(number, {})) for number in range(1, latest.number + 1)]
        _check_spreadsheet(await room.teacher.read(f"{room.path}/results.csv"), room, rounds)
        replayed, results = replayed + len(last_games), results + len(scores)
    log = school.servers.log()
    errors = [line for line in log if line.split()[1] != "WARNING"]
    assert not errors, f"The site logged {len(errors)} errors. The first: {errors[0]}"
    return f"Checked {replayed:,} records and {results:,} results. The run logged {len(log):,} lines, and no error"


def _games_of(session: Session, room: Class) -> list[Played]:
    columns = (SavedGame.__table__.c[name] for name in Played._fields[2:])
    query = (
        select(Round.number, Member.name, *columns)
        .join_from(Room, Round)
        .join(SavedGame, SavedGame.contest_id == Round.contest_id)
        .join(Seat)
        .join(Member, (Member.room_id == Room.id) & (Member.player_id == Seat.player_id))
    )
    return [Played(*row) for row in session.execute(query.where(Room.slug == room.slug))]


def _stored_scores(session: Session, room: Class) -> dict[tuple[int, str], int]:
    query = select(Round.number, Member.name, RoundResult.score).join_from(Room, Round).join(RoundResult)
    query = query.join(Member, Member.id == RoundResult.member_id).where(Room.slug == room.slug)
    return {(number, name): score for number, name, score in session.execute(query)}


async def _check_records(room: Class, games: Sequence[Played], contest: Contest) -> None:
    rules = GAMES[contest.game_name]

    async def check_record(game: Played) -> None:
        pupil, path = room.pupils[game.name], f"/g/{game.slug}"
        moves, state = _replay(await pupil.read(f"{path}/record.json"))
        score = race.rules_of(rules).points(race.stages(rules, contest)[game.stage].setup, state, len(moves))
        assert (len(moves), score) == (game.last_ply, game.score or 0), f"{game} replays to {score}"
        if path in pupil.boards_came_at:
            _check_answers(pupil, path, moves, bell=contest.closes_at / 1000)

    await for_each(games, check_record)


@cache
def _replay(text: str) -> tuple[list[str], Any]:
    """Returns a record's moves, and the state that they lead to."""
    game, record = records.read_record(text, GAMES)
    return record.moves, records.play_through(game, game.read_setup(record.setup), record.moves)[-1].state


def _check_answers(pupil: Browser, game: str, recorded: list[str], bell: float) -> None:
    made = [move for move in pupil.outbox.moves if move.game == game]
    saved = [move.text for move in made if move.is_saved]
    # A page that was closed while a move was on its way cannot know what became of it.
    in_doubt = [move.text for move in made if move.sent_at and not move.answered_at]
    assert recorded in (saved, saved + in_doubt), f"{game} has {recorded}, but the site accepted {saved}"
    for move in made:
        assert move.is_saved or not move.answered_at or move.answered_at >= bell, f"Refused before the bell: {move}"


def _standings_by(games: Sequence[Played]) -> Standings:
    """No simulated pupil tries a stage twice, so their games' scores add up."""
    standings: Standings = defaultdict(dict)
    for game in games:
        if not game.last_ply:
            continue
        score, earliness = standings[game.number].get(game.name, Standing())
        if game.score and race.rules_of(GAMES[game.game_name]).ties_go_to_the_first:
            earliness = min(earliness, -game.tiebreak)
        standings[game.number][game.name] = Standing(score + (game.score or 0), earliness)
    return standings


def _points(standings: Mapping[str, Standing]) -> dict[str, int]:
    """A round gives one point, and one for each who ranks below."""
    order = sorted(standings.values())
    return {name: 1 + bisect_left(order, own) for name, own in standings.items()}


def _check_spreadsheet(text: str, room: Class, rounds: Sequence[Mapping[str, int]]) -> None:
    """Each of the rounds gives the points that it should have given, by name."""
    # Ties in the total go by the last round.
    keys = {name: (sum(each.get(name, 0) for each in rounds), rounds[-1].get(name, 0)) for name in room.pupils}
    order = sorted(keys.values())
    _headings, *rows = csv.reader(text.splitlines())
    assert sorted(row[1] for row in rows) == sorted(room.pupils), "The spreadsheet has other names than the class"
    for rank, name, *points in rows:
        expected = [1 + len(order) - bisect_right(order, keys[name]), keys[name][0]]
        expected += [each.get(name, "") for each in rounds]
        assert [rank, *points] == list(map(str, expected)), f"{name} has {[rank, *points]}, and not {expected}"
