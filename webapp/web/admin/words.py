"""What the console says of acts and sizes."""

from webapp.store.models import ActKind
from webapp.web.language import gettext as _


def act(kind: ActKind) -> str:
    return {
        ActKind.GRANT: _("Made an owner"),
        ActKind.REVOKE: _("Took away an owner's rights"),
        ActKind.RENAME: _("Renamed a player"),
        ActKind.HIDE: _("Hid a player"),
        ActKind.SHOW: _("Showed a player again"),
        ActKind.RESET_PASSWORD: _("Reset a password"),
        ActKind.REMOVE_PLAYER: _("Removed a player"),
        ActKind.REMOVE_RESULT: _("Removed a result"),
        ActKind.REMOVE_LEVEL: _("Removed a level"),
        ActKind.REMOVE_ROOM: _("Removed a room"),
        ActKind.TITLE: _("Set the site's title"),
        ActKind.TIME_ZONE: _("Set the time zone"),
        ActKind.GENERATED_NAMES: _("Allowed made-up names only"),
        ActKind.CHOSEN_NAMES: _("Let players choose their names"),
        ActKind.PLAY_ANYONE_ON: _("Turned on Play anyone"),
        ActKind.PLAY_ANYONE_OFF: _("Turned off Play anyone"),
        ActKind.BACKUP: _("Made a backup"),
        ActKind.PRUNE: _("Deleted guests' old games"),
        ActKind.REBUILD_STATES: _("Checked every saved game"),
    }[kind]


def size(count: int) -> str:
    """Of so many bytes."""
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.1f} MB"
