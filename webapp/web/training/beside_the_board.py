"""What training and a run add to a match's page, and the buttons that start them."""

from dataclasses import dataclass, replace

from flask import url_for
from flask_babel import format_decimal

from webapp.games.contract import AnyGame
from webapp.games.ranking import Unranked
from webapp.kinds.training import InRun, Training
from webapp.live import topics
from webapp.matches.match import Match
from webapp.matches.site_time import SiteTime
from webapp.store.database import Session
from webapp.store.models import Run, TrainingTry
from webapp.training import pools, runs, tries
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import costs, words
from webapp.web.view_models.controls import Control, Cost, Link
from webapp.web.view_models.occasion import Occasion
from webapp.web.view_models.summary import Summary


@dataclass(frozen=True)
class RunBar:
    url: str
    topic: str
    version: int
    time_left: int
    points: int
    figure: str
    news: str | None  # of the puzzle before
    onward: str | None


def train_button(game: AnyGame, label: str | None = None, *, primary: bool = False, **fields: object) -> Control:
    url, style = url_for("training.train", game=game), "primary" if primary else None
    return Control(label or _("Training"), url, "chart", style=style, fields=fields, kind="start")


def run_button(game: AnyGame, label: str | None = None, *, primary: bool = False) -> Control:
    url, style = url_for("training.start_run", game=game), "primary" if primary else None
    return Control(label or _("3-minute run"), url, "flag", style=style, kind="timed-start")


def occasion_of(match: Match, summary: Summary) -> Occasion | None:
    if not (match.kind.is_from_pool and match.player):
        return None
    if isinstance(match.kind, InRun):
        return _in_a_run(match, match.kind.run)
    tried = match.kind.tried if isinstance(match.kind, Training) else None
    return _in_training(match, summary, tried) if tried else _in_practice(match)


def _next_puzzle(game: AnyGame, *, primary: bool, **fields: object) -> Control:
    return replace(train_button(game, _("Next puzzle"), primary=primary, **fields), icon="forward")


def _rating_link(game: AnyGame) -> Link:
    return Link(_("Your rating"), url_for("training.rating", game=game), "chart")


def _in_training(match: Match, summary: Summary, tried: TrainingTry) -> Occasion:
    note, back = _("Training · Rating %(rating)s", rating=round(tried.rating)), _rating_link(match.game)
    if not match.over:
        cost = costs.of_a_miss(_("Yes, give up")) if match.is_ranked else None
        return Occasion(note, back, controls=[_resigning(match, _("Give up"), "flag", cost)])
    onward = _next_puzzle(match.game, primary=True, theme=tried.theme)
    rating_move = _rating_move(tried)
    result = Occasion(note, back, [onward], hides_games_onward=True, outcome=[rating_move])
    if tried.is_success:
        return result
    is_solved = pools.pool_of(match.game).points(match.setup, match.step.state, match.row.ply) > 0
    if is_solved and match.row.unranked:
        return replace(result, miss=_("Solved with help"), outcome=[rating_move, _("With help, it counts as missed.")])
    result = replace(result, onward=[onward, summary.presenter.why_missed(summary)])
    if is_solved:
        return replace(result, miss=_("Too many moves"), outcome=[rating_move, *_how_far_over(match)])
    return result


def _in_practice(match: Match) -> Occasion:
    """A later try leads back to its run, or says what the miss before it has cost."""
    first_slug, note = match.row.copy_of or "", words.unranked(Unranked.PRACTICE)
    own_id = match.require_player().id
    run = runs.of_match(match.session, first_slug)
    if run and run.player_id == own_id:
        back = _way_to(run)
        return Occasion(note, back, [replace(back, style="primary")], hides_games_onward=True)
    tried = tries.of_match(match.session, first_slug)
    if tried and tried.player_id == own_id:
        note = f"{note} · {_rating_move(tried)}"
    onward = _next_puzzle(match.game, primary=match.over)
    if not match.over:
        return Occasion(note, _rating_link(match.game), controls=[onward])
    return Occasion(note, _rating_link(match.game), [onward], hides_games_onward=True)


def _way_to(run: Run) -> Link:
    return Link(_("Back to the run"), url_for("training.show_run", run_id=run.slug), "grid")


def _resigning(match: Match, label: str, icon: str, cost: Cost | None = None) -> Control:
    return Control(label, url_for("online.resign", slug=match.row.slug), icon, id="resign", cost=cost, swaps_board=True)


def _rating_move(tried: TrainingTry) -> str:
    change = format_decimal(tried.change, "+#,##0;−#,##0")
    return _("Rating %(rating)s (%(change)s)", rating=round(tried.rating), change=change)


def _how_far_over(match: Match) -> list[str]:
    assert isinstance(match.kind, Training)
    made = match.kind.moves_made
    said = _("You made %(count)s moves, and the limit was %(limit)s.", count=made, limit=match.kind.most_moves)
    return [said, _("Undone moves count too.")] if made > match.row.ply else [said]


def moves_left(match: Match) -> int | None:
    """Returns how many more moves a success in training may take, where there is such a limit."""
    if not (isinstance(match.kind, Training) and match.kind.most_moves):
        return None
    return max(0, match.kind.most_moves - match.kind.moves_made)


def _in_a_run(match: Match, run: Run) -> Occasion:
    number = next(rung.number for rung in run.rungs if rung.slug == match.row.slug)
    note = _("Run · Puzzle %(number)s", number=number + 1)
    if not match.over:
        return Occasion(note, None, controls=[_resigning(match, _("Skip"), "forward")])
    if run.is_over:
        back = _way_to(run)
        return Occasion(note, back, [replace(back, style="primary")], hides_games_onward=True, leads_to=back.url)
    following = url_for("board.show", slug=run.rungs[-1].slug)
    return Occasion(
        note, None, [Link(_("Next"), following, style="primary")], hides_games_onward=True, leads_to=following
    )


def bar_over(match: Match) -> RunBar | None:
    if isinstance(match.kind, InRun) and match.player and not match.kind.run.is_over:
        return bar_of(match.session, match.kind.run, match.row.slug)
    return None


def bar_of(session: Session, run: Run, shown: str) -> RunBar:
    """`shown` is the slug of the match below the bar."""
    game, topic = site().games[run.game_name], topics.of_run(run.slug)
    is_left_behind = run.is_over or shown != run.rungs[-1].slug
    return RunBar(
        url=url_for("training.run_bar", run_id=run.slug, at=shown),
        topic=topic,
        version=topics.version_of(session, topic),
        time_left=0 if run.is_over else max(0, run.ends_at - SiteTime.read(session).reached(site().now())),
        points=run.points,
        figure=presenter_of(game).run_points(run.points),
        news=_news(game, run.rungs[-2].points) if len(run.rungs) > 1 else None,
        onward=url_for("training.play_run", run_id=run.slug) if is_left_behind else None,
    )


def _news(game: AnyGame, points: int | None) -> str | None:
    if points is None:
        return None
    return f"+{points}" if points else _("Missed: −%(seconds)s s", seconds=pools.pool_of(game).seconds_for_a_miss)
