"""A leaderboard of any kind: a game's own, its ratings, or a contest's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.contests import daily
from webapp.games.contract import AnyGame
from webapp.games.making import is_published_id
from webapp.games.options import read_options
from webapp.games.ranking import Score
from webapp.games.seating import FRIEND, First
from webapp.making import gallery
from webapp.players.identity import Identity
from webapp.rankings import glicko
from webapp.rankings.leaderboards import Entry
from webapp.rankings.results import RATING
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import contests, words
from webapp.web.view_models.controls import Control, new_game
from webapp.web.view_models.published import PublishedView, title_of


@dataclass(frozen=True)
class Row:
    rank: str
    identity: Identity
    own: bool
    result: str
    note: str | None
    achieved_at: int
    replay_url: str | None


@dataclass(frozen=True)
class LeaderboardView:
    id: str
    title: str
    url: str
    play: Control | None
    result_of: Callable[[Score], str]
    note_on: Callable[[Entry], str | None] = lambda entry: None

    def row(self, entry: Entry) -> Row:
        return Row(
            rank=words.rank(entry.rank),
            identity=entry.identity,
            own=entry.own,
            result=self.result_of(entry.score),
            note=self.note_on(entry),
            achieved_at=entry.achieved_at,
            replay_url=url_for("replay.show", slug=entry.slug),
        )


def find(game: AnyGame, id: str) -> LeaderboardView | None:
    """Returns None if there is no public leaderboard with that id."""
    if id == RATING:
        return _ratings(game) if len(game.sides) > 1 else None
    if label := daily.label_of(id):
        return _of_daily(game, id, label)
    if is_published_id(id) and (listing := gallery.find_listed(site(), game, id)):
        return of_published(game, listing)
    presenter = presenter_of(game)
    if game.ranking and (own := game.ranking.find_leaderboard(id)):
        return LeaderboardView(
            id, presenter.leaderboard_title(own), _url(game, id), presenter.play_for(own), presenter.result
        )
    return None


def of_match(game: AnyGame, id: str | None, published: PublishedView | None) -> LeaderboardView | None:
    """Finds a match's leaderboard without reading its published level again."""
    if not (id and published):
        return find(game, id or "")
    return of_published(game, published.listing) if published.listing.is_listed else None


def of_published(game: AnyGame, listing: gallery.Listing) -> LeaderboardView:
    presenter, id, maker = presenter_of(game), listing.level.id, listing.maker
    return LeaderboardView(
        id,
        title_of(listing),
        _url(game, id),
        presenter.play_for(listing.level),
        presenter.result,
        note_on=lambda entry: _("its maker") if maker and entry.identity.id == maker.id else None,
    )


def choices(game: AnyGame) -> Sequence[tuple[str, str]]:
    """Lists the id and title of each leaderboard to choose from."""
    presenter, found = presenter_of(game), []
    if game.ranking:
        found = [(each.id, presenter.leaderboard_title(each)) for each in game.ranking.leaderboards()]
    return [*found, (RATING, _("Online rating"))] if len(game.sides) > 1 else found


def main_url(game: AnyGame, nearest: str | None = None) -> str | None:
    """Returns the address for a link to a game's leaderboards in general."""
    if game.has_stars:
        return url_for("stars.show", game=game)
    return _url(game, nearest) if choices(game) else None


def _url(game: AnyGame, id: str | None) -> str:
    return url_for("games.leaderboard", game=game, board=id)


def _ratings(game: AnyGame) -> LeaderboardView:
    def is_provisional(score: Score) -> bool:
        return score.tiebreak >= glicko.PROVISIONAL

    return LeaderboardView(
        RATING,
        _("Online rating"),
        _url(game, RATING),
        new_game(game, _("Play a friend"), primary=True, opponent=FRIEND, first=First.RANDOM),
        result_of=lambda score: f"{score.value}?" if is_provisional(score) else str(score.value),
        note_on=lambda entry: _("Still settling") if is_provisional(entry.score) else None,
    )


def _of_daily(game: AnyGame, id: str, label: str) -> LeaderboardView:
    presenter, view = presenter_of(game), contests.daily_view(game, label)
    return LeaderboardView(
        id,
        view.title,
        view.url,
        play=None,
        result_of=presenter.contest_result,
        note_on=lambda entry: presenter.contest_note(read_options(game.options_type, entry.options)),
    )
