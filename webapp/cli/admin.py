import re
import secrets

import click

from webapp.cli.database import owned_site
from webapp.play import accounts, moderation


@click.group()
def admin() -> None:
    """Look after players and results. The site can keep running."""


@admin.command()
@click.argument("name")
def reset_password(name: str) -> None:
    """Give an account a new, random password, and end its sign-ins."""
    password = secrets.token_urlsafe(9)
    with owned_site() as site:
        accounts.set_password(site, name, password)
    click.echo(f"The new password is: {password}")


@admin.command()
@click.argument("name")
@click.option("--game", help="One of the player's games, if several guests have the name.")
@click.confirmation_option(prompt="Delete this player and their games for good?")
def remove_player(name: str, game: str | None) -> None:
    """Delete a player, with their games and results."""
    with owned_site() as site:
        moderation.remove_player(site, name, game and _slug(game))
    click.echo("Removed.")


@admin.command()
@click.argument("game")
def remove_result(game: str) -> None:
    """Take GAME, an id or an address, off its leaderboard."""
    with owned_site() as site:
        moderation.remove_result(site, _slug(game))
    click.echo("Removed.")


def _slug(game: str) -> str:
    return found[1] if (found := re.search(r"/g/(\w+)", game)) else game
