"""What pages say of a daily and of a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from flask import url_for
from flask_babel import format_date

from webapp.contests import attempts, days, streaks
from webapp.games.contract import AnyGame
from webapp.kinds.assignment import Assigned
from webapp.matches.match import Match
from webapp.players.identity import Identity, identity_of
from webapp.rooms import lookup
from webapp.rooms.members import shown_name
from webapp.store.models import Member, Room
from webapp.web.context import site_choices
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.view_models.controls import Link
from webapp.web.view_models.sharing import shared_link


@dataclass(frozen=True)
class ContestView:
    title: str
    url: str  # of its leaderboard, or of its room


def daily_view(game: AnyGame, label: str) -> ContestView:
    title = _("Daily challenge, %(day)s", day=format_date(date.fromisoformat(label)))
    return ContestView(title, url_for("daily.show", game=game, day=label))


def daily_share_text(match: Match, label: str, result: str) -> str:
    """The text links to the daily, not to the match, which would be a spoiler."""
    heading = " · ".join(filter(None, [f"{match.game.title} {label}", streak_after(match, label)]))
    path = url_for("daily.show", game=match.game, day=None if _is_today(match, label) else label)
    return "\n".join([heading, result, shared_link(path).url])


def streak_after(match: Match, label: str) -> str | None:
    """The streak is today's, so an earlier day's result has none."""
    if not _is_today(match, label):
        return None
    length = streaks.streak(match.site, match.session, match.require_player(), match.game.name).current
    return streak_text(length) if length else None


def next_daily(match: Match) -> Link:
    """Leads to the next game whose daily is not done today, and after the last to the week's table."""
    today = str(days.today(match.site, match.session))
    done = attempts.completed_games(match.session, match.require_player(), today)
    games = list(match.site.games.values())
    after = games.index(match.game) + 1
    for game in games[after:] + games[:after]:
        if game.has_daily and game.name not in done:
            return Link(_("Next daily"), url_for("daily.show", game=game), id="next-daily", style="primary")
    return Link(_("This week"), url_for("home.index", _anchor="week"), id="next-daily", style="primary")


def _is_today(match: Match, label: str) -> bool:
    return label == str(days.today(match.site, match.session))


def view_of(match: Match) -> ContestView | None:
    if not (contest := match.contest):
        return None
    if not match.kind.is_in_room:
        return daily_view(match.game, contest.label)
    round, room = lookup.round_of(match.session, contest)
    return ContestView(_("Round %(number)s", number=round.number), url_for("rooms.show", room_id=room.slug))


def identities_in(match: Match) -> dict[int, Identity]:
    """Returns each player's identity by id. In a round or an assignment they go by their names in the room."""
    found = {seat.player.id: identity_of(seat.player) for seat in match.row.seats if seat.player}
    is_own_solo_match = not match.row.online and match.player  # whose board names nobody
    for member, room in [] if is_own_solo_match else _members_in(match, list(found)):
        name = shown_name(member, room, generated_only=site_choices().generated_names_only)
        found[member.player_id] = replace(found[member.player_id], name=name, named=False, guest=False)
    return found


def _members_in(match: Match, player_ids: list[int]) -> Sequence[tuple[Member, Room]]:
    if match.kind.is_in_room and match.contest:
        return lookup.members_in_contest(match.session, match.contest.id, player_ids)
    tried = match.kind.tried if isinstance(match.kind, Assigned) else None
    return [(tried.member, tried.room)] if tried and tried.member.player_id in player_ids else []


def streak_text(length: int) -> str:
    return ngettext("Streak: %(num)s day", "Streak: %(num)s days", length)
