"""The `asobiba` command."""

from importlib import import_module

import click

# Imported on use: solving a level should not wait for Flask and SQLAlchemy to load.
_COMMANDS = {
    "serve": "serve:serve",
    "replay": "replay:replay",
    "rush-hour": "rush_hour:rush_hour",
    "thud-and-tile": "thud_and_tile:thud_and_tile",
    "gozigen": "gozigen:gozigen",
    "admin": "admin:admin",
    "backup": "data:backup",
    "restore": "data:restore",
    "copy-database": "data:copy_database",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="asobiba")
def main() -> None:
    """Rush Hour, Thud & Tile and Gozigen Gokigenz, in any browser."""
