"""The console's overview, log and backup."""

from contextlib import ExitStack
from os import fstat

from flask import Blueprint, Response, render_template, request, url_for
from werkzeug.wsgi import FileWrapper

from webapp.admin import backup, log, owners
from webapp.admin.overview import of_site
from webapp.contests import days
from webapp.games.refusals import Refusal
from webapp.store.models import ActKind
from webapp.web import limits
from webapp.web.admin import content, people, settings
from webapp.web.admin.guard import shown_by
from webapp.web.context import number, site
from webapp.web.context import settings as site_settings
from webapp.web.language import gettext as _
from webapp.web.visitors import visitor

pages = Blueprint("admin", __name__, url_prefix="/admin", template_folder="templates")
for part in (people, content, settings):
    pages.register_blueprint(part.pages)

LINES_ON_A_PAGE = 50
_CHUNK = 256 * 1024


@pages.app_template_global()
def command() -> str:
    return site_settings().command


@pages.get("", strict_slashes=False)
def overview() -> str:
    found = of_site(site(), site_settings().instance)
    return render_template(
        "admin/overview.html",
        overview=found,
        most_games=max(1, *found.games_a_day.values()),
        used=_size(found.bytes_used),
        free=_size(found.bytes_free),
        owners=[owner.name for owner in owners.everyone(site())],
    )


@pages.get("/log")
def show_log() -> str:
    found = log.latest(site(), LINES_ON_A_PAGE + 1, before=number("before"))
    lines = found[:LINES_ON_A_PAGE]
    return render_template(
        "admin/log.html",
        lines=[(line, _act(line.kind)) for line in lines],
        older_url=url_for(".show_log", before=lines[-1].id) if len(found) > len(lines) else None,
    )


@pages.get("/backup")
def backup_page(error: Refusal | None = None) -> str:
    return render_template("admin/backup.html", possible=site().database.is_sqlite, error=error)


@pages.post("/backup")
@shown_by(backup_page)
@limits.sign_ins
def download_backup() -> Response:
    with site().database.read() as session:
        today = days.today(site(), session)
    until_sent = ExitStack()
    file = until_sent.enter_context(backup.opened(site(), site_settings(), visitor(), request.form.get("password", "")))
    # Not `send_file`, whose response does not call back when it is closed.
    response = Response(FileWrapper(file, _CHUNK), mimetype="application/vnd.sqlite3")
    response.call_on_close(until_sent.close)
    response.content_length = fstat(file.fileno()).st_size
    response.headers.set("Content-Disposition", "attachment", filename=f"asobiba-{today}.sqlite")
    return response


def _act(kind: ActKind) -> str:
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


def _size(in_bytes: int) -> str:
    return f"{in_bytes / 1e9:,.1f} GB" if in_bytes >= 1e9 else f"{in_bytes / 1e6:.1f} MB"
