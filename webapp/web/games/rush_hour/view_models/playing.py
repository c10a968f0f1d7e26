"""The button that leads into a level."""

from flask import url_for

from webapp.games.contract import AnyGame
from webapp.matches.resuming import begun_by_leaderboard
from webapp.web.context import site
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.visitors import visitor


def play_or_continue(
    game: AnyGame, level_id: str, play_label: str, continue_label: str, begun: dict[str, str] | None = None
) -> Control | Link:
    """A level that the player has begun goes on where they left it. A page that has read `begun` passes it on."""
    if begun is None:
        begun = begun_by_leaderboard(site(), visitor(), game)
    if slug := begun.get(level_id):
        return Link(continue_label, url_for("board.show", slug=slug), style="primary")
    return new_game(game, play_label, primary=True, level=level_id)
