"""Whole games of Thud & Tile, as records."""

from itertools import islice

from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.pieces import bag
from webapp.games.thud_and_tile.rules import Setup
from webapp.matches import playing
from webapp.players.visitor import NOBODY


def pieces(count, seed="tests"):
    return [piece for number in range(count // 7 + 1) for piece in bag(seed, number)][:count]


def bots_moves(dealt, count):
    setup = Setup(tuple(dealt))
    return [move for move, _state in islice(play_on(setup, rules.start(setup)), count)]


def good_then_careless(good):
    """A setup and its moves: so many by the bot, and then straight drops to the end."""
    dealt = pieces(good + 30)
    setup, moves = Setup(tuple(dealt)), bots_moves(dealt, good)
    state = rules.start(setup)
    for move in moves:
        state, _lock = rules.play(setup, state, move)
    while state.falling:
        state, _lock = rules.play(setup, state, "H")
        moves.append("H")
    return {"pieces": dealt}, moves


def moves_to_a_score(site, url):
    """Returns the bot's moves in that game up to its next score, without which it is on no leaderboard."""
    slug = url.rpartition("/")[2]
    setup, state = playing.look(site, NOBODY, slug, lambda match: (match.setup, match.step.state))
    moves = []
    for move, after in play_on(setup, state):
        moves.append(move)
        if after.score.total:
            return moves
    raise AssertionError("The bot never scored.")


def score_once(visitor, url):
    for move in moves_to_a_score(visitor.client.application.extensions["site"], url):
        visitor.play(url, move)
    return url
