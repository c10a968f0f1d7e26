"""A published level's own page."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.games.contract import AnyGame
from webapp.games.rush_hour import library
from webapp.games.rush_hour.level import Level
from webapp.games.rush_hour.publishing import level_of
from webapp.making.gallery import Clear, Details, Listing
from webapp.rankings.leaderboards import top_entries
from webapp.rooms import hosting
from webapp.store.models import LevelState
from webapp.web.context import site, site_choices
from webapp.web.games.rush_hour import names
from webapp.web.games.rush_hour.links import level_url, made_url, play_or_continue, publish_url
from webapp.web.language import gettext as _
from webapp.web.presenter import Progress
from webapp.web.rooms import words as room_words
from webapp.web.view_models import leaderboards
from webapp.web.view_models.controls import Control, Cost, Link
from webapp.web.view_models.leaderboards import Row
from webapp.web.view_models.published import title_of
from webapp.web.view_models.sharing import SharedLink, shared_link
from webapp.web.visitors import visitor

_ROOMS_OFFERED = 3


@dataclass(frozen=True)
class MadeLevel:
    listing: Listing
    title: str
    start: Level
    note: str | None
    stars: int  # the viewer's
    buttons: Sequence[Control | Link]
    races: Sequence[Control]  # one for each room that the viewer hosts
    link: SharedLink
    rows: Sequence[Row]
    is_own: bool
    makers_buttons: Sequence[Control | Link]
    clears: Sequence[Clear]


def made_level(game: AnyGame, details: Details, progress: Progress) -> MadeLevel:
    listing, id = details.listing, details.listing.level.id
    level = level_of(listing.level)
    edit = Link(_("Edit a copy"), level_url("edit", level), "pen")
    entries = top_entries(site(), visitor(), game.name, id) if listing.is_listed else []
    return MadeLevel(
        listing,
        title=title_of(listing),
        start=level,
        note=_note(listing, level),
        stars=library.stars_for(progress.get(id), listing.level.shortest),
        buttons=[play_or_continue(game, id, _("Play"), _("Continue")), edit] if listing.is_listed else [edit],
        races=_races(game, id) if listing.is_listed else [],
        link=shared_link(made_url(id)),
        rows=list(map(leaderboards.of_published(game, listing).row, entries)),
        is_own=details.is_own,
        makers_buttons=_makers_buttons(listing, level) if details.is_own else [],
        clears=details.clears,
    )


def _note(listing: Listing, level: Level) -> str | None:
    if listing.state is LevelState.WITHDRAWN:
        return _("You have withdrawn this level. Only you can see this page.")
    if listing.state is LevelState.REMOVED:
        return _("The site's owner has removed this level. Only you can see this page.")
    card = library.by_family().get(level.family)
    return _("It has the cars of %(level)s. A hint for one counts for both.", level=names.level(card)) if card else None


def _races(game: AnyGame, id: str) -> list[Control]:
    return [
        Control(
            _("Start a race on it in %(room)s", room=room_words.title(room)),
            url_for("rooms.host.start_round", room_id=room.slug),
            "flag",
            fields={"game": game.name, "levels": id},
        )
        for room in hosting.open_rooms_of(site(), visitor(), _ROOMS_OFFERED)
    ]


def _makers_buttons(listing: Listing, level: Level) -> list[Control | Link]:
    id, again = listing.level.id, publish_url(level)
    if listing.state is LevelState.REMOVED:
        return []
    if listing.state is LevelState.WITHDRAWN:
        return [Link(_("Publish it again"), again, style="primary")]
    question = _(
        "Its link stops working, and it leaves the gallery with its leaderboard. "
        "Everyone keeps their games of it, and you can publish it again."
    )
    withdraw = Control(
        _("Withdraw"),
        url_for("rush_hour.made.withdraw", level_id=id),
        "bin",
        id="withdraw",
        fields={"next": made_url(id)},
        cost=Cost(question, _("Withdraw it")),
    )
    if site_choices().generated_names_only:
        return [withdraw]
    return [Link(_("Change the title"), again, "pen"), withdraw]
