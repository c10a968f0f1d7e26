"""The things that the console lists, each with the button that acts on it and the question that comes first."""

from dataclasses import dataclass

from flask import url_for

from webapp.admin.content import why_result_stays
from webapp.admin.people import Details
from webapp.games.making import is_published_id
from webapp.games.ranking import Score
from webapp.players.identity import Identity, identity_of
from webapp.rooms.listing import Summary
from webapp.store.models import LevelState, Player, PublishedLevel, SavedGame
from webapp.web.context import site
from webapp.web.language import explain
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.rooms import words as room_words
from webapp.web.view_models import belongings, leaderboards
from webapp.web.view_models.controls import Control, Cost


@dataclass(frozen=True)
class Row:
    title: str
    url: str | None
    note: str
    at: int
    control: Control | None
    player: Identity | None = None


def of_result(row: SavedGame, on_page_of: str | None = None) -> Row:
    game = site().games[row.game_name]
    leaderboard = leaderboards.find(game, row.leaderboard) if row.leaderboard else None
    if leaderboard:
        title, result_of = f"{game.title} · {leaderboard.title}", leaderboard.result_of
    else:
        is_withdrawn = is_published_id(row.leaderboard or "")
        title = f"{game.title} · {_('A withdrawn level')}" if is_withdrawn else game.title
        result_of = presenter_of(game).result
    url = url_for("replay.show", slug=row.slug)
    if refusal := why_result_stays(row):
        return Row(title, url, explain(refusal), row.updated_at, None)
    note = result_of(Score(row.score or 0, row.tiebreak or 0))
    control = _removal(
        _("Remove the result"),
        _(
            "Take this result off its leaderboard for good? The player's next best result takes its place. "
            "Any stars stay."
        ),
        url_for("admin.content.remove_result", slug=row.slug),
        id=row.slug,
        then=_page_of(on_page_of) if on_page_of else url_for("admin.people.search", q=row.slug),
    )
    return Row(title, url, note, row.updated_at, control)


def of_level(level: PublishedLevel) -> Row:
    title = level.title or _("Level %(id)s", id=level.slug)
    control = _removal(
        _("Remove the level"),
        _(
            "Remove “%(title)s” for good? Its maker cannot bring it back. Everyone keeps their games of it.",
            title=title,
        ),
        url_for("admin.content.remove_level", level_id=level.slug),
        id=level.slug,
        then=url_for("admin.content.levels"),
    )
    maker = identity_of(level.maker) if level.maker else None
    if level.state != LevelState.LISTED:
        return Row(title, None, _("A withdrawn level"), level.published_at, control, maker)
    url = f"{url_for('games.start_page', game=level.game_name)}/made/{level.slug}"
    return Row(title, url, "", level.published_at, control, maker)


def of_room(summary: Summary, host: Player | None) -> Row:
    room = summary.row
    control = _removal(
        _("Remove the room"),
        belongings.lost_with_room(summary),
        url_for("admin.content.remove_room", room_id=room.slug),
        id=room.slug,
        then=url_for("admin.content.rooms"),
    )
    state = _("Open, with the code %(code)s", code=room.code) if room.code else _("Closed")
    note = f"{state} · {room_words.size(summary)}"
    return Row(room_words.title(room), None, note, room.active_at, control, identity_of(host) if host else None)


def hiding_control(details: Details) -> Control:
    slug = details.identity.slug
    back = {"next": _page_of(slug)}
    if details.hidden_by_owner:
        return Control(_("Show the player again"), url_for("admin.people.unhide", player_slug=slug), fields=back)
    return Control(_("Hide the player"), url_for("admin.people.hide", player_slug=slug), fields=back)


def removal_control(details: Details) -> Control:
    player = details.identity
    return _removal(
        _("Remove the player"),
        belongings.lost_with_player(player.name, details.belongings),
        url_for("admin.people.remove", player_slug=player.slug),
        id="player",
        then=url_for("admin.people.search"),
    )


def _removal(label: str, question: str, url: str, *, id: str, then: str) -> Control:
    return Control(label, url, id=f"remove-{id}", fields={"next": then}, cost=Cost(question, _("Yes, remove")))


def _page_of(player_slug: str) -> str:
    return url_for("admin.people.show", player_slug=player_slug)
