"""What pages say of each kind of contest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import date

from flask import url_for
from flask_babel import format_date

from webapp.contests import daily, streaks
from webapp.games.contract import AnyGame
from webapp.matches.match import Match
from webapp.players.identity import Identity, identity_of
from webapp.rooms import fairness, lookup
from webapp.rooms.members import shown_name
from webapp.web.context import site_choices
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.view_models.sharing import shared_link


@dataclass(frozen=True)
class ContestView:
    title: str
    url: str  # of its leaderboard, or of its room
    in_room: bool = False  # which leads the player on
    sealed: bool = False  # no help, replay or copy is to be had yet


class KindWords(ABC):
    @abstractmethod
    def view(self, game: AnyGame, label: str) -> ContestView: ...

    @abstractmethod
    def share_text(self, match: Match, label: str, result: str) -> str:
        """It links to the contest, not to the match, which would be a spoiler."""


class DailyWords(KindWords):
    def view(self, game: AnyGame, label: str) -> ContestView:
        title = _("Daily challenge, %(day)s", day=format_date(date.fromisoformat(label)))
        return ContestView(title, url_for("daily.show", game=game, day=label))

    def share_text(self, match: Match, label: str, result: str) -> str:
        days = streaks.streak(match.site, match.session, match.require_player(), match.game.name).current
        heading = f"{match.game.title} {label}" + (f" · {streak_text(days)}" if days else "")
        return "\n".join([heading, result, shared_link(url_for("daily.show", game=match.game)).url])


WORDS: dict[str, KindWords] = {daily.DAILY.name: DailyWords()}


def view_of(match: Match) -> ContestView | None:
    if not (contest := match.row.contest):
        return None
    if not fairness.round_contest(match):
        return WORDS[contest.kind].view(match.game, contest.label)
    round, room = lookup.round_of(match.session, contest)
    title = _("Round %(number)s", number=round.number)
    url = url_for("rooms.show", room_id=room.slug)
    return ContestView(title, url, in_room=True, sealed=fairness.is_sealed(match))


def identities_in(match: Match) -> dict[int, Identity]:
    """By player. In a room's match they go by their names in the room."""
    found = {seat.player.id: identity_of(seat.player) for seat in match.row.seats if seat.player}
    contest = fairness.round_contest(match)
    is_own_solo_match = not match.row.online and match.player  # whose board names nobody
    if contest and not is_own_solo_match:
        for member, room in lookup.members_in_contest(match.session, contest.id, list(found)):
            name = shown_name(member, room, generated_only=site_choices().generated_names_only)
            found[member.player_id] = replace(found[member.player_id], name=name, named=False, guest=False)
    return found


def streak_text(days: int) -> str:
    return ngettext("Streak: %(num)s day", "Streak: %(num)s days", days)
