"""Publishing a level, its page, and the gallery."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.games.contract import AnyGame
from webapp.games.options import read_options
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import editor
from webapp.games.rush_hour.game import Options, RushHour, Setup, level_in_file
from webapp.games.rush_hour.level import Level
from webapp.games.rush_hour.library import stars_for
from webapp.games.rush_hour.publishing import level_of
from webapp.making import gallery, publishing
from webapp.making.gallery import Bookmark, GalleryOrder, Listing
from webapp.players import identity
from webapp.rankings.leaderboards import progress
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site, site_choices
from webapp.web.games.rush_hour.links import made_url, own_level
from webapp.web.games.rush_hour.made_level import made_level
from webapp.web.language import gettext as _
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.view_models.controls import Link
from webapp.web.view_models.published import title_of
from webapp.web.visitors import visitor

OWN = "mine"  # the gallery's tab for the visitor's own levels

pages = Blueprint("made", __name__)


class LevelCard(NamedTuple):
    listing: Listing
    url: str
    title: str
    level: Level
    stars: int  # the viewer's


@pages.get("/publish")
def publish_page(error: Refusal | None = None) -> str:
    """Offers to publish a level from the editor, or else asks for a file."""
    level = None
    if request.method == "GET" and "board" in request.args:
        level = editor.from_query(request.args)
    elif _is_drawn(request.form):
        with suppress(Refusal):  # which is the error that is being shown
            level = editor.from_query(request.form)
    return render_template(
        "rush-hour/publish.html",
        game=_game(),
        level=own_level(_game(), level, editing=False) if level else None,
        me=identity.identify(site(), visitor()),
        earlier=publishing.earlier(site(), visitor(), _game(), RushHour.maker, Setup(level)) if level else None,
        longest_title=publishing.LONGEST_TITLE,
        error=error,
    )


@pages.post("/publish")
@shown_by(publish_page)
@limits.imports
def publish() -> Response:
    fields = with_upload("text")
    title = None if site_choices().generated_names_only else fields.get("title", "")
    level_id = publishing.publish(site(), visitor(), _game(), RushHour.maker, Setup(_level_in(fields)), title)
    return see_other(".show", level_id=level_id)


@pages.get("/made")
def browse() -> str:
    order = request.args.get("order", GalleryOrder.NEWEST)
    last_id = number("after")
    after = Bookmark(number("at") or 0, last_id) if last_id else None
    if order == OWN:
        page = gallery.own_page(site(), visitor(), _game(), after)
    elif order in list(GalleryOrder):
        page = gallery.page(site(), _game(), GalleryOrder(order), after)
    else:
        abort(404)
    return render_template(
        "rush-hour/gallery.html",
        game=_game(),
        orders=_order_labels(),
        order=order,
        is_own=order == OWN,
        cards=_cards(page.listings),
        page_links=_page_links(page, order, is_first_page=after is None),
    )


def _order_labels() -> dict[str, str]:
    return {
        GalleryOrder.NEWEST: _("Newest"),
        GalleryOrder.MOST_PLAYED: _("Most played"),
        GalleryOrder.HARDEST: _("Hardest"),
        OWN: _("My levels"),
    }


def _page_links(page: gallery.Page, order: str, *, is_first_page: bool) -> list[Link]:
    links = []
    if not is_first_page:
        links.append(Link(_("First page"), url_for(".browse", order=order), "first"))
    if page.next:
        onward = url_for(".browse", order=order, at=page.next.value, after=page.next.id)
        links.append(Link(_("Next page"), onward, "forward", id="next-page"))
    return links


def _cards(listings: Sequence[Listing]) -> list[LevelCard]:
    bests = _own_progress()
    cards = []
    for listing in listings:
        published = listing.level
        stars = stars_for(bests.get(published.id), published.shortest)
        cards.append(LevelCard(listing, made_url(published.id), title_of(listing), level_of(published), stars))
    return cards


@pages.get("/made/<level_id>")
def show(level_id: str) -> str:
    details = gallery.details(site(), visitor(), _game(), level_id.lower())
    return render_template("rush-hour/made.html", game=_game(), level=made_level(_game(), details, _own_progress()))


@pages.post("/made/<level_id>/withdraw")
@limits.settings
def withdraw(level_id: str) -> Response:
    publishing.withdraw(site(), visitor(), level_id)
    return go_back(".show", level_id=level_id)


@pages.app_template_global()
def published_level_cards(player_id: int, limit: int) -> list[LevelCard]:
    """Returns a player's newest levels, for the macro `level_cards`."""
    return _cards(gallery.by_maker(site(), _game(), player_id, limit))


def _game() -> AnyGame:
    return site().games["rush-hour"]


def _own_progress() -> Mapping[str, int]:
    return progress(site(), visitor())[_game().name]


def _is_drawn(fields: Mapping[str, str]) -> bool:
    return "board" in fields and not fields.get("text")


def _level_in(fields: Mapping[str, str]) -> Level:
    return editor.from_query(fields) if _is_drawn(fields) else level_in_file(read_options(Options, fields))
