import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from webapp.admin import content, log, overview, owners, people, search, site_settings
from webapp.assembly import open_site
from webapp.cli.database import keep_new_files_private, migrated, plain_errors
from webapp.cli.elsewhere import settings_for_command
from webapp.cli.running import site_running
from webapp.contests import days
from webapp.players.identity import identity_of
from webapp.players.visitor import NOBODY
from webapp.rooms.listing import Summary
from webapp.site import Site
from webapp.store.models import Player

Command = TypeVar("Command", bound=Callable[..., Any])

_game_option = click.option("--game", help="One of the player's games, if several guests have the name.")
_yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def _words(name: str, *, required: bool = True) -> Callable[[Command], Command]:
    """Returns an argument that may have spaces in it without being quoted."""

    def joined(_context: click.Context, _parameter: click.Parameter, words: Sequence[str]) -> str | None:
        return " ".join(words) if words else None

    metavar = name.upper() if required else f"[{name.upper()}]"
    return click.argument(name, nargs=-1, required=required, callback=joined, metavar=metavar)


@click.group()
def admin() -> None:
    """Do what the console at /admin does, and say who may use it. The site can keep running.

    NAME is a player's chosen, made-up or sign-in name, or the address of their page.
    """


@admin.command()
@_words("name")
def grant(name: str) -> None:
    """Let an account use the console at /admin."""
    with _site() as site:
        account = _account(site, name)
        owners.grant(site, account.slug)
    click.echo(f"{account.name} is an owner. Sign in, and open the console from Profile or at /admin.")


@admin.command()
@_words("name")
def revoke(name: str) -> None:
    """Stop an account from using the console."""
    with _site() as site:
        account = _account(site, name)
        if not owners.revoke(site, account.slug):
            raise click.ClickException(f"{account.name} is not an owner.")
    click.echo(f"{account.name} is no longer an owner.")


@admin.command()
@_words("text")
def find_player(text: str) -> None:
    """List the players that part of a name, or the address of a page or game, leads to."""
    with _site() as site:
        click.echo(_listed(site, search.search_players(site, text)) or "Nobody was found.")


@admin.command(context_settings={"allow_extra_args": True})
@click.argument("name")
@click.argument("new_name")
@_game_option
def rename_player(name: str, new_name: str, game: str | None) -> None:
    """Give a player another name. An account can sign in with either."""
    if click.get_current_context().args:
        raise click.UsageError('Put quotes around a name that has a space, as in: rename-player "Old Name" "New Name"')
    with _site() as site:
        people.rename(site, NOBODY, _player(site, name, game).slug, new_name)
    click.echo("Renamed.")


@admin.command()
@_words("name")
@_game_option
def hide_player(name: str, game: str | None) -> None:
    """Take a player off every leaderboard. They cannot undo it."""
    with _site() as site:
        people.hide(site, NOBODY, _player(site, name, game).slug)
    click.echo("Hidden.")


@admin.command()
@_words("name")
@_game_option
def show_player(name: str, game: str | None) -> None:
    """Undo hide-player."""
    with _site() as site:
        people.show(site, NOBODY, _player(site, name, game).slug)
    click.echo("Shown again, unless they had hidden themselves.")


@admin.command()
@_words("name")
def reset_password(name: str) -> None:
    """Give an account a new, random password, and end its sign-ins."""
    with _site() as site:
        account = _account(site, name)
        password = people.reset_password(site, NOBODY, account.slug)
    click.echo(f"The name to sign in with is: {account.name}")
    click.echo(f"The new password is: {password}")


@admin.command()
@_words("name")
@_game_option
@_yes_option
def remove_player(name: str, game: str | None, yes: bool) -> None:
    """Delete a player, with their games and results."""
    with _site() as site:
        player = _player(site, name, game)
        if not yes:
            has = people.details(site, player.slug).belongings
            click.echo(f"{_listed(site, [player])}\tGames: {has.games}")
            click.echo(f"Stars: {has.stars}. Seats in rooms: {has.seats}. Published levels: {has.levels}.")
            for room in has.hosted_alone:
                click.echo(f"Deleted too, having no other host: {_described(room)}")
            if has.is_last_owner:
                click.echo("This is the site's last owner.")
            click.confirm("Delete this player and their games for good?", abort=True)
        people.remove(site, NOBODY, player.slug)
    click.echo("Removed.")


@admin.command()
@click.argument("game")
@_yes_option
def remove_result(game: str, yes: bool) -> None:
    """Take GAME, an id or an address, off its leaderboard."""
    _ask_at_a_terminal("Take this result off its leaderboard for good?", unless=yes)
    with _site() as site:
        content.remove_result(site, NOBODY, game)
    click.echo("Removed.")


@admin.command()
@click.argument("level")
@_yes_option
def remove_level(level: str, yes: bool) -> None:
    """Take down a published LEVEL, an id or an address. Games of it stay."""
    _ask_at_a_terminal("Take this level down for good?", unless=yes)
    with _site() as site:
        content.remove_level(site, NOBODY, level)
    click.echo("Removed.")


@admin.command()
@click.argument("room")
@click.confirmation_option(prompt="Delete this room, with its games, results and pupils who have no account, for good?")
def remove_room(room: str) -> None:
    """Delete ROOM, an id or an address, with its games and results."""
    with _site() as site:
        content.remove_room(site, NOBODY, room)
    click.echo("Removed.")


@admin.command()
@_words("text", required=False)
def title(text: str | None) -> None:
    """Show the site's title, or set it to TEXT."""
    with _site() as site:
        if text is not None:
            site_settings.set_title(site, NOBODY, text)
        click.echo(f"The site's title is: {site.choices.current.title}")


@admin.command()
@click.argument("zone", required=False)
def time_zone(zone: str | None) -> None:
    """Show the time zone in which the day changes, or set it to ZONE, such as Asia/Tokyo."""
    with _site() as site:
        if zone:
            site_settings.set_time_zone(site, NOBODY, zone)
        with site.database.read() as session:
            click.echo(f"The day changes at midnight in {days.time_zone(session).key}.")


@admin.command()
@click.argument("kind", required=False, type=click.Choice(["chosen", "generated"]))
def names(kind: str | None) -> None:
    """Show or set whether pages have the names that players chose, or made-up ones."""
    with _site() as site:
        if kind:
            site_settings.set_generated_names_only(site, NOBODY, kind == "generated")
        shown = "generated" if site.choices.current.generated_names_only else "chosen"
    click.echo(f"Names are {shown}, unless the site is started with ASOBIBA_NAMES.")


@admin.command()
@click.argument("switch", required=False, type=click.Choice(["on", "off"]))
def play_anyone(switch: str | None) -> None:
    """Show or set whether strangers may be paired."""
    with _site() as site:
        if switch:
            site_settings.set_play_anyone(site, NOBODY, switch == "on")
        shown = "on" if site.choices.current.play_anyone else "off"
    click.echo(f"Play anyone is {shown}, unless the site is started with ASOBIBA_PLAY_ANYONE.")


@admin.command()
def status() -> None:
    """Show the owners, who is on, games a day, the disk and recent errors."""
    with _site() as site:
        found = overview.of_site(site, settings_for_command().instance)
        click.echo(f"Owners: {', '.join(owner.name for owner in owners.everyone(site)) or 'nobody'}")
    click.echo(f"On now: {', '.join(player.name for player in found.players_on) or 'nobody'}")
    click.echo(f"Disk used: {found.bytes_used / 1e6:,.1f} MB. Free on the disk: {found.bytes_free / 1e6:,.0f} MB")
    for day, count in found.games_a_day.items():
        click.echo(f"Games on {day}: {count:,}")
    click.echo("\n".join(["Recent errors:", *found.errors]) if found.errors else "No recent errors.")


@admin.command("log")
@click.option("--lines", default=50, show_default=True, type=click.IntRange(1, 1_000_000))
def show_log(lines: int) -> None:
    """Show what owners and these commands have done, the latest first."""
    with _site() as site:
        for line in log.latest(site, lines):
            click.echo(f"{line.when:%Y-%m-%d %H:%M}\t{line.owner_name or '(command)'}\t{line.kind}\t{line.subject}")


@admin.command()
@click.option("--days", default=400, show_default=True, type=click.IntRange(1, 36_500), help="How long they were away.")
@click.option("--dry-run", is_flag=True, help="Only count them.")
@_yes_option
def prune(days: int, dry_run: bool, yes: bool) -> None:
    """Delete the unranked games of guests who have long been away."""
    _ask_at_a_terminal(f"Delete the unranked games of guests not seen for {days} days?", unless=yes or dry_run)
    with _site() as site:
        count = len(content.abandoned_games(site, days)) if dry_run else content.prune(site, NOBODY, days)
    click.echo(f"Games {'to delete' if dry_run else 'deleted'}: {count}")


@admin.command()
def rebuild_states() -> None:
    """Work out every game's cached states again from its moves."""
    with _site() as site:
        wrong = content.rebuild_states(site, NOBODY)
    click.echo(f"Games checked: {len(wrong)}. States mended: {sum(wrong)}")


def _ask_at_a_terminal(question: str, *, unless: bool) -> None:
    """A script or a nightly job has nobody to answer."""
    if not unless and sys.stdin.isatty():
        click.confirm(question, abort=True)


@contextmanager
def _site() -> Iterator[Site]:
    keep_new_files_private()
    with plain_errors():
        settings = settings_for_command()
        site = open_site(settings, migrated(settings, unless_running=True))
        with site_running(settings):  # so that no restore replaces the database meanwhile
            site.choices.refresh()
            yield site


def _player(site: Site, name: str, game: str | None) -> Player:
    found = search.players_meant(site, name)
    if game:
        seated = {player.id for player in search.players_meant(site, game)}
        found = [player for player in found if player.id in seated]
    if not found:
        raise click.ClickException("No player matches. Look for them with find-player.")
    return _only(site, found)


def _account(site: Site, name: str) -> Player:
    found = [player for player in search.players_meant(site, name) if player.account_name]
    if not found:
        raise click.ClickException("There is no account with that name. An account is made on the site, in Profile.")
    return _only(site, found)


def _only(site: Site, found: Sequence[Player]) -> Player:
    if len(found) > 1:
        raise click.ClickException(f"{len(found)} players match. Give the address of one:\n{_listed(site, found)}")
    return found[0]


def _listed(site: Site, players: Sequence[Player]) -> str:
    pupils = people.roster_names(site, players)
    lines = []
    for each in map(identity_of, players):
        kind = "pupil" if each.id in pupils else "guest" if each.guest else "account"
        lines.append(f"/players/{each.slug}\t{each.name}\t{each.generated_name}\t{kind}")
    return "\n".join(lines)


def _described(room: Summary) -> str:
    numbers = f"players: {room.members}, pupils with no account: {room.pupils}, rounds: {room.rounds}"
    return f"{room.row.title or 'Our room'} ({numbers})"
