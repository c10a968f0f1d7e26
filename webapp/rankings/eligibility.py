"""Which leaderboard a match is played for, and why it may not count there. It listens to `matches.signals`."""

from typing import Any

from webapp.games.contract import RATING_BOARD, Opening, Unranked
from webapp.matches.match import Match


def is_ranked(match: Match) -> bool:
    """Whether its result counts, or will."""
    return match.row.leaderboard is not None and match.row.unranked is None


def unrank(match: Match, reason: Unranked) -> None:
    """The first reason stands."""
    match.row.unranked = match.row.unranked or reason


def undo_costs_ranking(match: Match) -> bool:
    return match.under_way and is_ranked(match) and (match.row.online or not match.game.ranked_after_undo)


def on_started(match: Match, opening: Opening[Any]) -> None:
    match.row.leaderboard = RATING_BOARD if match.row.online else opening.board
    match.row.unranked = opening.unranked


def on_copied(copy: Match, original: Match) -> None:
    if not original.row.online:
        copy.row.leaderboard = original.row.leaderboard  # where it can still earn stars
    copy.row.unranked = Unranked.COPY


def on_seated(match: Match) -> None:
    players = [seat.player for seat in match.row.seats]
    if not all(player and player.account_name for player in players):
        unrank(match, Unranked.GUEST)
    elif len(set(players)) < len(players):
        unrank(match, Unranked.BOTH_SEATS)


def on_taken_back(match: Match) -> None:
    if match.row.online:
        unrank(match, Unranked.TAKEBACK)
    elif not match.game.ranked_after_undo:
        unrank(match, Unranked.UNDO)


def on_gravity_stopped(match: Match) -> None:
    """A leaderboard that is not the game's own takes both modes."""
    if match.row.leaderboard in match.game.boards():
        match.row.leaderboard = match.game.find_board(match.row.options)


def on_finished(match: Match) -> None:
    if not match.row.online:
        return
    on_seated(match)  # again, since a seat can change hands
    if not match.clocks.started:
        unrank(match, Unranked.SHORT)
