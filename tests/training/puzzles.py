"""Solves and misses a pool's puzzles, through the site's forms."""

import msgspec

from tests.samples import solution_of
from tests.visitor import HTMX, board_says
from webapp.games.gozigen import table
from webapp.games.gozigen.best_play import best_move
from webapp.games.rush_hour.rules import legal_moves
from webapp.matches import playing
from webapp.players.visitor import NOBODY

GAMES = ["rush-hour", "gozigen"]


def standing(visitor, game):
    return standing_on(visitor.client.application.extensions["site"], game)


def standing_on(site, game):
    return playing.look(site, NOBODY, game.removeprefix("/g/"), lambda match: (match.setup, match.step.state))


def right_move(visitor, game):
    setup, state = standing(visitor, game)
    if hasattr(setup, "level"):
        return solution_of(msgspec.to_builtins(setup.level.at(state)))[0]
    return str(best_move(state))


def wrong_move(visitor, game):
    """In Rush Hour it is any move of another car than the red one."""
    setup, state = standing(visitor, game)
    if hasattr(setup, "level"):
        level = setup.level.at(state)
        return str(next(move for move in legal_moves(level) if move.car_id != level.main.id))
    return wrong_gozigen_move(state)


def wrong_gozigen_move(state):
    return str(next(move for move, score in table.scores(state).items() if score != table.value(state)))


def solve(visitor, game):
    """Returns the reply to the last move."""
    while True:
        reply = visitor.act(game, "moves", move=right_move(visitor, game))
        if "HX-Redirect" in reply.headers or board_says(reply, "status") == "over":
            return reply


def rating(visitor, game_name):
    return int(visitor.page(f"/{game_name}/train").select_one("[data-rating]")["data-rating"])


def status(visitor, game):
    return board_says(visitor.get(game, headers=HTMX), "status")
