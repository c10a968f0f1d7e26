"""How the shared pages show a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from flask import Blueprint, Flask, current_app, get_template_attribute, url_for
from markupsafe import Markup
from werkzeug.utils import cached_property

from webapp.games.contract import AnyGame, Viewpoint
from webapp.games.parts import Hint, Remark
from webapp.games.ranking import Score
from webapp.games.records import play_through
from webapp.web.language import gettext as _
from webapp.web.paper import Paper
from webapp.web.view_models.controls import Control, Link, new_game

if TYPE_CHECKING:
    from webapp.web.view_models.summary import Summary

Progress = Mapping[str, int]  # a player's best score on each leaderboard
Peek = Callable[[Sequence[Any]], Any]  # returns today's problem from the pool of dailies, or None if it is not known


class TaskSet(NamedTuple):
    """A host chooses tasks from one set at a time. The easiest comes first."""

    title: str
    ids: Sequence[str]


class Presenter(ABC):
    """A presenter's blueprint has the templates `<name>/picture.html`, `board.html`, `start.html` and `rules.html`.

    With `<name>/player.html`, it adds to a player's public page. A game with a race needs `<name>/race.html` too.

    The blueprint's `static` folder is served under the game's name, and `style.css` and `main.js` load by themselves.
    """

    blueprint: ClassVar[Blueprint]
    refused_template: ClassVar[str] = "game/refused.html"  # for a game that could not start
    paper: ClassVar[Paper | None] = None  # if the game has worksheets
    reads_history: ClassVar[bool] = False  # its board is given every step so far, except in the reply to a move

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @abstractmethod
    def tagline(self) -> str: ...

    @abstractmethod
    def describe(self, summary: "Summary") -> str:
        """Returns the title of a match that is neither online nor in a contest."""

    @abstractmethod
    def announce(self, event: Any) -> str:
        """Says in a sentence what a move did."""

    @abstractmethod
    def verdict(self, summary: "Summary") -> str:
        """Gives the result of a finished match that is not a draw. It is the same for every viewer."""

    def how_it_ended(self, summary: "Summary") -> str | None:
        """Says in a sentence what decided a game for two on the board."""
        return None

    def is_exercise(self, summary: "Summary") -> bool:
        """Tells whether a game for two is a puzzle or a lesson, which is solved or not, and has no real opponent."""
        return False

    def side_name(self, side: str) -> str:
        return side

    def bot_name(self, level: str) -> str:
        return "CPU"

    def sample(self) -> tuple[Any, Sequence[str]]:
        """Returns a setup and moves that lead to a good picture of the game."""
        return self.game.deal(self.game.options_type(), Random(0)).setup, ()

    def home_buttons(self, progress: Progress) -> Sequence[Control | Link]:
        """Returns the buttons of the game's tile on the home page. Pressing the tile presses the first."""
        return [new_game(self.game, _("Play"), primary=True)]

    def next_step(self, progress: Progress) -> str | None:
        """Suggests what the player might do next, in a few words for the home page."""
        return None

    def tabs(self) -> Sequence[Link]:
        """Returns links to the game's own pages."""
        return ()

    def links(self, summary: "Summary") -> Sequence[Link]:
        """Returns the links beside a board. They are drawn again only when the match ends."""
        return ()

    def nearest_leaderboard(self, summary: "Summary") -> str | None:
        """Returns the id of a leaderboard to link to from a match that is played for none."""
        return None

    def restart_label(self, summary: "Summary") -> str:
        return _("Restart")

    def achievements(self, progress: Progress) -> str | None:
        return None

    def head(self) -> Markup:
        """Returns HTML for the <head> of a page with a board."""
        return Markup()

    def picture(self, view: object, event: object = None, ply: int = 0) -> Markup:
        """Draws a board that cannot be played on. `event` is animated, and `ply` makes its elements new to the page."""
        return Markup(get_template_attribute(f"{self.game.name}/picture.html", "picture")(view, event, ply))

    def replay_picture(
        self, summary: "Summary", view: Any, event: Any, ply: int, *, is_the_end: bool = False
    ) -> Markup:
        """Draws one step of a match. A view cannot tell that the match ended there by time or resignation."""
        return self.picture(view, event, ply)

    @cached_property
    def sample_view(self) -> object:
        setup, moves = self.sample()
        return self.game.view(setup, play_through(self.game, setup, moves)[-1].state, Viewpoint())

    # The rest words what a game's optional parts find. These are for a ranking and a daily challenge.

    def leaderboard_title(self, leaderboard: Any) -> str:
        return _("Leaderboard")

    def play_for(self, leaderboard: Any) -> Control:
        """Returns a button that starts a match for the leaderboard, or for a published level."""
        return new_game(self.game, _("Play"), primary=True)

    def result(self, score: Score) -> str:
        return str(score.value)

    def feat(self, leaderboard: Any) -> str:
        """Tells others in a few words what an entry on the leaderboard means, without its result."""
        return _("A new best result")

    def daily_grade(self, peek: Peek) -> str | None:
        """Tells a newcomer in a few words how hard today's daily is."""
        return None

    def contest_result(self, score: Score) -> str:
        return self.result(score)

    def contest_note(self, options: Any) -> str | None:
        """Returns a note if an attempt was not played as the others were."""
        return None

    def share_line(self, summary: "Summary") -> str:
        """Sums up a finished attempt in a line of text that gives nothing away."""
        return self.contest_result(Score(summary.score or 0, summary.tiebreak or 0))

    # These are for a race.

    def race_goal(self) -> str:
        """Says how a race is won, in a sentence or two."""
        return ""

    def race_score(self, points: int) -> str:
        return str(points)

    # These are for a duel, whose choices are in the template `<name>/duel.html`.

    def duel_goal(self) -> str:
        """Says how a duel is won, in a sentence or two."""
        return ""

    def duel_terms(self, options: Any) -> str:
        """Names what the two have chosen, in a few words."""
        return ""

    def handicap(self, amount: int) -> str:
        """Names what the stronger player gets, in a few plain words."""
        return str(amount)

    # These are for a pool.

    def pool_title(self, view: Any) -> str:
        return self.game.title

    def run_goal(self) -> str:
        """Says how a run scores, in a sentence or two."""
        return ""

    def run_points(self, points: int) -> str:
        return str(points)

    def theme_name(self, theme: str) -> str:
        return theme

    def why_missed(self, summary: "Summary") -> Link:
        """Returns the link that shows what a puzzle's solution was."""
        return Link(_("Show solution"), url_for("coach.solution", slug=summary.slug), id="why")

    # These are for tasks. Each view is of a task's start.

    def task_sets(self) -> Sequence[TaskSet]:
        return ()

    def task_title(self, view: Any) -> str:
        return self.game.title

    def task_picture(self, view: Any) -> Markup:
        return self.picture(view)

    # These are for a coach.

    def move_name(self, move: str, view: Any) -> str:
        return move

    def advise(self, hint: Hint, view: Any) -> str:
        return self.move_name(hint.move, view)

    def effect(self, view: Any) -> str:
        """Says in a few words what the move that a tutor points out would do."""
        return ""

    def standing(self, value: int) -> str:
        """Puts one of a solver's values into a sentence."""
        return str(value)

    def grade(self, remark: Remark) -> str:
        """Grades a move in a word or two."""
        return remark.grade

    def remark(self, remark: Remark, view: Any) -> str:
        """Comments on a move in a sentence. The view is of the board before the move."""
        return f"{self.move_name(remark.move, view)}: {self.grade(remark)}"

    def chart_title(self) -> str:
        return _("Review")

    def chart_height(self, value: int, values: Sequence[int]) -> float:
        """Places one of a solver's values between 0 at the bottom and 1 at the top."""
        lowest, highest = min(0, *values), max(0, *values)
        return (value - lowest) / (highest - lowest or 1)

    def review_links(self, summary: "Summary", ply: int) -> Sequence[Link]:
        return ()


def install(app: Flask, presenters: Sequence[Presenter]) -> None:
    for presenter in presenters:
        app.register_blueprint(presenter.blueprint)
    app.extensions["presenters"] = {presenter.game.name: presenter for presenter in presenters}
    app.jinja_env.globals["presenters"] = presenters


def presenter_of(game: AnyGame) -> Presenter:
    presenter: Presenter = current_app.extensions["presenters"][game.name]
    return presenter
