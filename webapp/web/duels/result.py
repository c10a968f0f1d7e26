"""How a duel's last meeting came out, and its two games side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask import get_template_attribute
from flask_babel import format_decimal
from markupsafe import Markup

from webapp.coaching import hints
from webapp.duels import pairs
from webapp.duels.meetings import OpenDuel
from webapp.matches.history import read_moves
from webapp.matches.match import Ending, Match
from webapp.web.duels import words
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import words as game_words
from webapp.web.view_models.controls import Link
from webapp.web.view_models.replay import Frame, frame_of, view_at

_REPLAY_BEAT = 500  # milliseconds a move


class Played(NamedTuple):
    name: str
    match: Match
    has_won: bool


@dataclass(frozen=True)
class Result:
    headline: str
    games: Sequence[Played]  # the viewer's first, or none if either has been deleted
    pictures: Sequence[tuple[Markup, Markup]]  # each with its caption
    is_a_spoiler: bool


def games_of(duel: OpenDuel) -> list[Played]:
    sides = pairs.own_side_first(duel.row, duel.visitor.token)
    found = [
        Played(words.name(side.player), match, side.player.id == duel.row.winner_id)
        for side in sides
        if (match := duel.match_of(side))
    ]
    return found if len(found) == len(sides) else []


def result_of(duel: OpenDuel) -> Result:
    own, friend = pairs.own_side_first(duel.row, duel.visitor.token)
    headlines = {own.player.id: _("You won!"), friend.player.id: _("%(name)s won", name=words.name(friend.player))}
    games = games_of(duel)
    return Result(
        headline=headlines.get(duel.row.winner_id or 0, _("Draw")),
        games=games,
        pictures=[(_caption(each), _picture(each.match)) for each in games],
        is_a_spoiler=bool(games) and games[1].match.is_unseen,
    )


def _caption(played: Played, ply: int | None = None) -> Markup:
    match = played.match
    note = presenter_of(match.game).contest_note(match.options)
    facts = " · ".join(filter(None, [words.figure(match, ply), note]))
    return Markup(get_template_attribute("duels/parts.html", "caption")(played.name, facts))


def _picture(match: Match) -> Markup:
    """A level is shown at its start, since its end would be a spoiler."""
    step = match.history.at(0) if match.row.problem else match.step
    return presenter_of(match.game).picture(view_at(match, step))


def margin(result: Result) -> str | None:
    """Says by how much the duel was won. It may search, so call it outside a transaction."""
    if not any(each.has_won for each in result.games):
        return _("You were level, so the running score stays as it was.") if result.games else None
    loser, winner = sorted(result.games, key=lambda each: each.has_won)
    if loser.match.row.ending == Ending.RESIGNATION:
        return _("%(name)s gave up.", name=loser.name)
    if not (winner.match.game.duel and winner.match.game.duel.is_sprint):
        lead = (winner.match.row.score or 0) - (loser.match.row.score or 0)
        return _("Won by %(points)s points.", points=format_decimal(lead))
    took = game_words.duration(winner.match.row.updated_at - winner.match.row.created_at, tenths=True)
    cleared = _("Cleared %(time)s after the start.", time=took)
    if not (to_go := hints.moves_to_go(loser.match)):
        return cleared
    return f"{cleared} " + _("%(name)s had %(moves)s to go.", name=loser.name, moves=game_words.moves(to_go))


def replay_frame(duel: OpenDuel, games: Sequence[Played], asked: int) -> Frame:
    """Each step is the next move that either of the two made, so that the replay goes as the duel did."""
    made = sorted(
        (move.played_at, move.ply, index)
        for index, each in enumerate(games)
        for move in read_moves(duel.session, each.match.row.id, 1, each.match.row.ply)
    )
    count = min(asked, len(made))
    movers = [index for _played_at, _ply, index in made[:count]]
    plies = [movers.count(index) for index in range(len(games))]
    steps = [each.match.history.at(ply) for each, ply in zip(games, plies, strict=True)]
    presenter = presenter_of(duel.game)
    own, friends = (
        presenter.picture(view_at(each.match, step), step.event, ply)
        for each, step, ply in zip(games, steps, plies, strict=True)
    )
    last = movers[-1] if movers else 0
    frame = frame_of(games[last].match, _("Replay"), steps[last], count, len(made))
    return replace(
        frame,
        heading=_("Replay"),
        note=_("Duel"),
        picture=own,
        beside=friends,
        captions=[_caption(each, ply) for each, ply in zip(games, plies, strict=True)],
        said=Markup('<bdi class="spoken">%s</bdi> %s') % (games[last].name, frame.said) if movers else frame.said,
        back=Link(_("Back to the duel"), words.url_of(duel.row), "grid"),
        buttons=[],
        autoplay=_REPLAY_BEAT,
    )
