"""Whatever would cost a ranking, a rating or work asks first, and names the cost. What costs nothing asks nothing.

Each function here gives an action's cost, or None. `ui.button` puts the question.
"""

from webapp.errors import Loss
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.profiles.belongings import Belongings
from webapp.rankings import leaderboards
from webapp.web.language import gettext as _
from webapp.web.view_models import belongings, words
from webapp.web.view_models.controls import Cost


def of_a_miss(yes: str) -> Cost:
    return Cost(_("Your training puzzle then counts as missed."), yes)


def of_undo(match: Match) -> Cost | None:
    loss = match.kind.cost(Action.UNDO)
    if loss is Loss.RATING:
        return Cost(_("After a takeback, this game is not rated."), _("Yes, play on unrated"))
    if loss is Loss.ATTEMPT:
        return Cost(_("After an undo, your one ranked attempt at this challenge is lost."), _("Undo anyway"))
    return Cost(_("After an undo, this game is not ranked."), _("Undo anyway")) if loss else None


def of_hint(match: Match) -> Cost | None:
    loss = match.kind.cost(Action.HINT)
    if loss is Loss.PUZZLE:
        return of_a_miss(_("Show the hint"))._replace(is_calm=True)
    if loss is None:
        return None
    if loss is Loss.ATTEMPT:
        return Cost(_("After a hint, your one ranked attempt at this challenge is lost."), _("Show the hint"))
    if loss is Loss.LEVEL:
        question = _(
            "Would you like a hint? You can still win stars, and your old results stay. "
            "You will just not be ranked on this level again."
        )
    else:
        question = _("After a hint, this game is not ranked.")
    return Cost(question, _("Show the hint"), is_calm=True)


def of_restart(match: Match) -> Cost | None:
    loss = match.kind.cost(Action.RESTART)
    if loss is Loss.PUZZLE:
        return of_a_miss(_("Restart anyway"))
    if loss is Loss.ATTEMPT:
        return Cost(_("If you restart, your one ranked attempt at this challenge is lost."), _("Restart anyway"))
    return Cost(_("If you restart, this game's score is not ranked."), _("Restart anyway")) if loss else None


def of_stopping_gravity() -> Cost:
    return Cost(_("The game will be ranked as step by step, and cannot go back to real time."), _("Go on step by step"))


def of_resigning(match: Match) -> Cost:
    if match.is_ranked:
        return Cost(_("Resign this game? It counts as a loss, and lowers your rating."), _("Yes, resign"))
    return Cost(_("Resign this game?"), _("Yes, resign"))


def of_deleting(match: Match) -> Cost:
    if match.kind.cost(Action.DELETE) is Loss.PUZZLE:
        return of_a_miss(_("Delete for good"))
    if entry := leaderboards.entry_for(match):
        question = _(
            "This game holds your rank %(rank)s on its leaderboard, which is deleted with it. "
            "Stars and solved puzzles stay.",
            rank=words.rank(entry.rank),
        )
    elif match.kind.cost(Action.DELETE) is Loss.ATTEMPT:
        question = _("If you delete it, your one ranked attempt at this challenge is lost.")
    else:
        question = _("Delete this game? Stars and solved puzzles stay.")
    return Cost(question, _("Delete for good"))


def of_signing_out(clock_is_running: bool) -> Cost | None:
    question = _("You are in an online game with a clock. If you sign out and do not come back, you lose it on time.")
    return Cost(question, _("Sign out anyway")) if clock_is_running else None


def of_erasing(name: str, has: Belongings) -> Cost:
    return Cost(belongings.lost_with_player(name, has), _("Delete for good"))


def of_replacing_keys() -> Cost:
    return Cost(_("This replaces the keys that you have chosen."), _("Replace my keys"))
