import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import click

from webapp.assembly import open_site
from webapp.cli.database import migrated, plain_errors
from webapp.contests import daily, days
from webapp.matches import rebuilding
from webapp.players import accounts
from webapp.profiles import moderation
from webapp.settings import Settings
from webapp.site import Site


@click.group()
def admin() -> None:
    """Look after players, results and published levels. The site can keep running."""


@admin.command()
@click.argument("name")
def reset_password(name: str) -> None:
    """Give an account a new, random password, and end its sign-ins."""
    password = secrets.token_urlsafe(9)
    with _site() as site:
        accounts.reset_password(site, name, password)
    click.echo(f"The new password is: {password}")


@admin.command()
@click.argument("name")
@click.option("--game", help="One of the player's games, if several guests have the name.")
@click.confirmation_option(prompt="Delete this player and their games for good?")
def remove_player(name: str, game: str | None) -> None:
    """Delete a player, with their games and results."""
    with _site() as site:
        moderation.remove_player(site, name, game and _slug(game))
    click.echo("Removed.")


@admin.command()
@click.argument("game")
def remove_result(game: str) -> None:
    """Take GAME, an id or an address, off its leaderboard."""
    with _site() as site:
        moderation.remove_result(site, _slug(game))
    click.echo("Removed.")


@admin.command()
@click.argument("level")
def remove_level(level: str) -> None:
    """Take down a published LEVEL, an id or an address. Games of it stay."""
    with _site() as site:
        moderation.remove_level(site, level)
    click.echo("Removed.")


@admin.command()
@click.option("--days", default=400, show_default=True, type=click.IntRange(1, 36_500), help="How long they were away.")
@click.option("--dry-run", is_flag=True, help="Only count them.")
def prune(days: int, dry_run: bool) -> None:
    """Delete the unranked games of guests who have long been away."""
    with _site() as site:
        count = moderation.prune(site, days, dry_run=dry_run)
    click.echo(f"Games {'to delete' if dry_run else 'deleted'}: {count}")


@admin.command()
@click.argument("zone", required=False)
def time_zone(zone: str | None) -> None:
    """Show the time zone in which the day changes, or set it to ZONE, such as Asia/Tokyo."""
    with _site() as site:
        if zone:
            daily.move_to_time_zone(site, days.read_time_zone(zone))
        with site.database.read() as session:
            click.echo(f"The day changes at midnight in {days.time_zone(session).key}.")


@admin.command()
def rebuild_states() -> None:
    """Work out every game's cached states again from its moves."""
    with _site() as site:
        wrong = list(rebuilding.rebuild_all(site))
    click.echo(f"Games checked: {len(wrong)}. States mended: {sum(wrong)}")


@contextmanager
def _site() -> Iterator[Site]:
    with plain_errors():
        settings = Settings.read()
        yield open_site(settings, migrated(settings))


def _slug(game: str) -> str:
    return found[1] if (found := re.search(r"/g/(\w+)", game)) else game
