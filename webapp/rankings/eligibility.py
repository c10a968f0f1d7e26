"""Which leaderboard a match is played for, and why it may not count there. It listens to `matches.signals`."""

from collections.abc import Mapping
from random import Random

from webapp.games.contract import AnyGame
from webapp.games.options import read_options
from webapp.games.ranking import Unranked
from webapp.games.seating import Bots
from webapp.matches import opening
from webapp.matches.match import Match

RATING = "rating"  # the leaderboard of a game's online matches


def is_ranked(match: Match) -> bool:
    """Whether its result counts, or will."""
    return match.row.leaderboard is not None and match.row.unranked is None


def unrank(match: Match, reason: Unranked) -> None:
    """The first reason stands."""
    match.row.unranked = match.row.unranked or reason


def undo_is_free(match: Match) -> bool:
    ranking = match.game.ranking
    return not match.row.online and ranking is not None and ranking.undo_is_free


def undo_costs_ranking(match: Match) -> bool:
    return match.under_way and is_ranked(match) and not undo_is_free(match)


def leaderboard_for_form(game: AnyGame, fields: Mapping[str, str]) -> str | None:
    """The one that a match would be played for, if these fields started it."""
    if game.maker and (id := game.maker.published_id(read_options(game.options_type, fields))):
        return id
    chosen = opening.from_form(game, fields, Random(0))
    return RATING if chosen.invited else _own_leaderboard(game, chosen.deal.options, chosen.bots)


def on_started(match: Match) -> None:
    if match.row.online:
        match.row.leaderboard = RATING
    elif match.game.ranking:
        match.row.leaderboard = _own_leaderboard(match.game, match.options, match.bots)
        match.row.unranked = match.game.ranking.why_unranked(match.options)


def on_imported(match: Match) -> None:
    match.row.leaderboard = None
    match.row.unranked = Unranked.IMPORTED


def on_copied(copy: Match, original: Match) -> None:
    copy.row.leaderboard = None if original.row.online else original.row.leaderboard  # where it can still earn stars
    copy.row.unranked = Unranked.COPY


def on_seated(match: Match) -> None:
    players = [seat.player for seat in match.row.seats]
    if not all(player and player.account_name for player in players):
        unrank(match, Unranked.GUEST)
    elif len(set(players)) < len(players):
        unrank(match, Unranked.BOTH_SEATS)


def on_taken_back(match: Match) -> None:
    if not undo_is_free(match):
        unrank(match, Unranked.TAKEBACK if match.row.online else Unranked.UNDO)


def on_gravity_stopped(match: Match) -> None:
    """A leaderboard that is not the game's own takes both modes."""
    game, leaderboard = match.game, match.row.leaderboard
    if leaderboard and game.ranking and game.ranking.find_leaderboard(leaderboard):
        match.row.leaderboard = _own_leaderboard(game, match.options, match.bots)


def on_finished(match: Match) -> None:
    if not match.row.online:
        return
    on_seated(match)  # again, since a seat can change hands
    if not match.clocks.started:
        unrank(match, Unranked.SHORT)


def _own_leaderboard(game: AnyGame, options: object, bots: Bots) -> str | None:
    found = game.ranking.leaderboard_for(options, bots) if game.ranking else None
    return found.id if found else None
