"""A page of published levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.games.rush_hour.library import stars_for
from webapp.games.rush_hour.publishing import level_of
from webapp.making.gallery import GalleryOrder, Listing, Page
from webapp.players.identity import Identity
from webapp.store.models import LevelState
from webapp.web.games.rush_hour.addresses import made_url
from webapp.web.games.rush_hour.view_models.levels import Plan, Tab
from webapp.web.games.rush_hour.view_models.stars import Stars
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.presenter import Progress
from webapp.web.view_models import words
from webapp.web.view_models.controls import Link
from webapp.web.view_models.published import title_of

OWN = "mine"


@dataclass(frozen=True)
class LevelCard:
    url: str
    title: str
    maker: Identity | None
    plan: Plan
    stars: Stars  # the viewer's
    figures: str
    state: str | None  # if it is not listed


@dataclass(frozen=True)
class Gallery:
    tabs: Sequence[Tab]
    cards: Sequence[LevelCard]
    is_own: bool
    page_links: Sequence[Link]


def gallery_of(page: Page, order: str, progress: Progress, *, is_first_page: bool) -> Gallery:
    labels = {
        GalleryOrder.NEWEST: _("Newest"),
        GalleryOrder.MOST_PLAYED: _("Most played"),
        GalleryOrder.HARDEST: _("Hardest"),
        OWN: _("My levels"),
    }
    tabs = [Tab(url_for("rush_hour.made.browse", order=each), label, each == order) for each, label in labels.items()]
    links = []
    if not is_first_page:
        links.append(Link(_("First page"), url_for("rush_hour.made.browse", order=order), "first"))
    if page.next:
        onward = url_for("rush_hour.made.browse", order=order, at=page.next.value, after=page.next.id)
        links.append(Link(_("Next page"), onward, "forward", id="next-page"))
    return Gallery(tabs, cards_of(page.listings, progress), order == OWN, links)


def cards_of(listings: Sequence[Listing], progress: Progress) -> list[LevelCard]:
    return [_card(listing, progress.get(listing.level.id)) for listing in listings]


def _card(listing: Listing, best: int | None) -> LevelCard:
    level = listing.level
    players = ngettext("%(num)s player", "%(num)s players", listing.players)
    states = {LevelState.WITHDRAWN: _("Withdrawn"), LevelState.REMOVED: _("Removed")}
    return LevelCard(
        url=made_url(level.id),
        title=title_of(listing),
        maker=listing.maker,
        plan=Plan(level_of(level)),
        stars=Stars(stars_for(best, level.shortest)),
        figures=f"{words.moves(level.shortest)} · {players}",
        state=states.get(listing.state),
    )
