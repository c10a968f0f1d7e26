"""An attempt at a daily challenge. `contests/attempts.py` decides which attempt is the ranked one."""

from webapp.contests import attempts, daily, week
from webapp.errors import Loss
from webapp.games.contract import AnyDeal
from webapp.kinds.casual import Casual
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.matches.undoing import take_back_to
from webapp.rankings import results
from webapp.site import DAY
from webapp.store.models import Entrant


class Daily(Casual):
    name = copies_are = daily.KIND
    stake = Loss.ATTEMPT
    is_timed_from_opening = True  # so that thinking counts

    def leaderboard(self) -> str:
        return daily.leaderboard(self.contest.label)

    def cost(self, action: Action) -> Loss | None:
        gives_up = action is Action.DELETE or (action is Action.RESTART and not self._can_rewind())
        if gives_up and self.match.under_way and self.match.is_ranked:
            return self.stake
        return super().cost(action)

    def restart(self, measured: AnyDeal | None) -> Match | None:
        """Goes back to the start within the same attempt where that gains nothing, and otherwise gives it up."""
        if not self._can_rewind():
            return super().restart(measured)
        if self.match.row.ply:
            take_back_to(self.match, 0)
        return None

    def start_again(self, starter: Starter, measured: AnyDeal | None) -> Match:
        return attempts.start_attempt(starter, self.contest)

    def _can_rewind(self) -> bool:
        return self.match.under_way and (self.match.undo_is_free or self.match.row.last_ply == 0)

    def time_taken(self) -> int:
        # Only a clock that was put far back while the site was stopped makes it negative. That must not win the day.
        since_opening = abs(self.match.now - self.match.row.created_at)
        return max(since_opening, self.match.row.elapsed)

    def finish(self) -> None:
        super().finish()
        match, closes_at = self.match, self.contest.closes_at
        if not (player := results.scorer(match)):
            return
        entrant = match.session.get(Entrant, (player.id, self.contest.id))
        now = match.site.clock.calendar_time()
        started_at = now - (match.now - match.row.created_at)
        is_started_in_time = match.row.unranked is None or started_at < closes_at
        # Or opening each day, without playing it, would be enough to mend a streak later.
        is_finished_soon = now < closes_at + DAY
        if entrant and is_started_in_time and is_finished_soon:
            entrant.completed_at = entrant.completed_at or now
            week.recount(match.site, match.session, player)
