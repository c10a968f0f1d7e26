"""The matches of a pool's puzzles: the one try that moves a rating, a rung of a run, and any later try."""

from werkzeug.utils import cached_property

from webapp.errors import Forbidden, Loss, Withheld
from webapp.games.contract import AnyDeal, Deal
from webapp.games.ranking import Unranked
from webapp.kinds.against_the_clock import AgainstTheClock
from webapp.kinds.casual import Casual
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.store.models import Player, Run, TrainingTry
from webapp.training import pools, runs, tries


class FromPool(Casual):
    copies_are = tries.RETRY
    is_practice = is_from_pool = True

    def start_again(self, starter: Starter, measured: AnyDeal | None) -> Match:
        again = pools.start(starter, Deal(self.match.options, self.match.setup), tries.RETRY)
        again.row.copy_of = self.match.row.copy_of or self.match.row.slug  # so that its page knows what it retries
        return again


class Retry(FromPool):
    name = tries.RETRY
    unranked_as = Unranked.PRACTICE

    def leaderboard(self) -> None:
        return None


class Training(FromPool):
    """The match stays ranked while its puzzle waits. So whatever would cost a ranking, here or elsewhere, is a miss."""

    name = tries.KIND
    stake = Loss.PUZZLE
    starts_at_own_position = True

    @cached_property
    def tried(self) -> TrainingTry | None:
        """Returns None if the match came from a guest into an account that has a rating of its own."""
        return tries.of_match(self.match.session, self.match.row.slug)

    @property
    def moves_made(self) -> int:
        """Counts the undone moves too. Each undo has raised the revision and lowered the ply."""
        return (self.match.row.revision + self.match.row.ply) // 2

    @property
    def most_moves(self) -> int | None:
        return pools.pool_of(self.match.game).most_moves(self.match.setup)

    @property
    def _is_at_stake(self) -> bool:
        return self.match.under_way and self.match.is_ranked

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        """Where one wrong move ends the puzzle, an imported copy of its record would say which moves are wrong."""
        if action in (Action.UNDO, Action.REPLAY) and self._is_at_stake and not self.match.undo_is_free:
            return Forbidden("You cannot do that until this game is over.")
        return super().refusal(action)

    def cost(self, action: Action) -> Loss | None:
        if action in (Action.RESTART, Action.DELETE):
            return self.stake if self._is_at_stake else None
        return super().cost(action)

    def start(self) -> None:
        self.match.row.leaderboard = tries.KIND  # which has no entries, since these matches store no score

    def restart(self, measured: AnyDeal | None) -> Match | None:
        if self.match.under_way:
            self.resign()
        return super().restart(measured)

    def resign(self) -> None:
        self.match.give_up()

    def after_hint(self) -> None:
        self._settle(is_success=False)

    def after_leaving(self, player: Player) -> None:
        self._settle(is_success=False)

    def finish(self) -> None:
        match, pool = self.match, pools.pool_of(self.match.game)
        points = pool.points(match.setup, match.step.state, self.moves_made)
        self._settle(is_success=match.is_ranked and pool.is_success(points))

    def _settle(self, *, is_success: bool) -> None:
        if self.tried:
            tries.settle(self.match.session, self.tried, self.match.now, is_success=is_success)


class InRun(AgainstTheClock, FromPool):
    name = runs.KIND
    unranked_as = Unranked.RUN

    @cached_property
    def run(self) -> Run:
        found = runs.of_match(self.match.session, self.match.row.slug)
        assert found, "a run goes only with its player, and so with its matches"
        return found

    @property
    def is_sealed(self) -> bool:
        return not (self.match.over and self.run.is_over)

    def finish(self) -> None:
        self.match.row.deadline = None
        runs.go_on(self.match, self.run)
