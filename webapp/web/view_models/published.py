"""What any page calls a published level."""

from dataclasses import dataclass

from webapp.making.gallery import Listing, listing_of
from webapp.matches import published
from webapp.matches.match import Match
from webapp.rooms import lookup
from webapp.store.models import Room
from webapp.web.context import site_choices
from webapp.web.language import gettext as _


@dataclass(frozen=True)
class PublishedView:
    """The level that a match is of."""

    listing: Listing
    title: str


def title_of(listing: Listing, room: Room | None = None) -> str:
    """A title is a player's text, so it is not shown where their names are not."""
    generated_only = site_choices().generated_names_only or (room is not None and room.generated_names_only)
    return listing.title if listing.title and not generated_only else _("Level %(id)s", id=listing.level.id)


def published_view(match: Match) -> PublishedView | None:
    if not (row := published.of_match(match)):
        return None
    listing = listing_of(row)
    if not listing.is_listed:
        return PublishedView(listing, _("A withdrawn level"))
    contest = match.contest if match.kind.is_in_room else None
    room = lookup.room_of(match.session, contest) if contest else None
    return PublishedView(listing, title_of(listing, room))
