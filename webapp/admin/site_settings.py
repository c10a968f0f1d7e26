"""Changing the choices that hold for the whole site."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp import choices
from webapp.admin import log
from webapp.choices import save_setting
from webapp.contests import daily, days
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.matches import seeks
from webapp.players import names, receipts
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import ActKind

LONGEST_TITLE = 30


def set_title(site: Site, by: Visitor, typed: str) -> None:
    """With nothing typed, the site has its first title again."""
    title = names.checked_title(typed, LONGEST_TITLE) if typed.strip() else choices.Chosen.title
    with _changing(site, by, ActKind.TITLE, title) as session:
        save_setting(session, choices.TITLE, title)


def set_time_zone(site: Site, by: Visitor, typed: str) -> None:
    zone = days.read_time_zone(typed)
    with log.logged(site, by, ActKind.TIME_ZONE, zone.key):
        daily.move_to_time_zone(site, zone)


def set_generated_names_only(site: Site, by: Visitor, wanted: bool) -> None:
    _refuse_if_fixed(site, "generated_names_only", "ASOBIBA_NAMES")
    with _changing(site, by, ActKind.GENERATED_NAMES if wanted else ActKind.CHOSEN_NAMES) as session:
        save_setting(session, choices.NAMES, "generated" if wanted else "chosen")
        topics.publish(session, topics.of_rooms_in_use(session), site.now())


def set_play_anyone(site: Site, by: Visitor, wanted: bool) -> None:
    _refuse_if_fixed(site, "play_anyone", "ASOBIBA_PLAY_ANYONE")
    with _changing(site, by, ActKind.PLAY_ANYONE_ON if wanted else ActKind.PLAY_ANYONE_OFF) as session:
        if not wanted:
            seeks.stop_all(site, session)
        save_setting(session, choices.PLAY_ANYONE, "on" if wanted else "off")


@contextmanager
def _changing(site: Site, by: Visitor, kind: ActKind, subject: str = "") -> Iterator[Session]:
    with receipts.once(site, by) as session:
        yield session
        log.add(site, session, by, kind, subject)
    site.choices.refresh()


def _refuse_if_fixed(site: Site, choice: str, variable: str) -> None:
    if choice in site.choices.fixed:
        raise Illegal("The site was started with %(variable)s, so this cannot be changed here.", variable=variable)
