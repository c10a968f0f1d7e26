"""An ordinary match: alone, against the CPU, or for two at one screen."""

from dataclasses import replace
from typing import ClassVar

from webapp.coaching import fair_play, spoilers
from webapp.contests import attempts
from webapp.errors import Loss
from webapp.games.contract import AnyDeal
from webapp.games.ranking import Unranked
from webapp.making import plays
from webapp.matches import starting
from webapp.matches.kind import Action, Kind
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.rankings import results
from webapp.store.models import Contest, Player

SHOWS_MOVES = frozenset({Action.REPLAY, Action.REVIEW})
HELP = SHOWS_MOVES | {Action.HINT, Action.COPY}


class Casual(Kind):
    name = "casual"
    restarts_as_itself: ClassVar[bool] = True  # and not as whatever its options would start

    @property
    def contest(self) -> Contest:
        assert self.match.contest, "only a kind whose matches all have a contest asks for it"
        return self.match.contest

    def check(self, action: Action) -> None:
        is_looking = action is Action.WATCH or action in SHOWS_MOVES
        sees_a_solution = is_looking and spoilers.is_anothers_solution(self.match)
        if sees_a_solution:
            fair_play.check_help_with(self.match)  # first, so that nobody is asked to pay for what is then refused
        if is_looking:
            self.check_watcher()
        if refusal := self.refusal(action):
            raise refusal
        if action in HELP and not sees_a_solution:
            fair_play.check_help_with(self.match)
        if action in SHOWS_MOVES:
            spoilers.check_moves(self.match)

    def check_watcher(self) -> None:
        """Anyone with the address may look, unless the board would give something away."""
        match = self.match
        if match.player:
            return
        if match.contest:
            attempts.check_watcher(match, match.contest)
        elif spoilers.is_anothers_solution(match):
            spoilers.check_solution(match)

    def cost(self, action: Action) -> Loss | None:
        match = self.match
        at_stake = self.stake if match.under_way and match.is_ranked else None
        if action is Action.HINT:
            return spoilers.loss_by_looking(match) or at_stake
        if action is Action.UNDO and not match.undo_is_free:
            return at_stake
        if action is Action.RESTART and self.restart_gives_up_ranking():
            has_score = match.game.running_score(match.step.state) > 0
            return at_stake if has_score else None
        return None

    def leaderboard(self) -> str | None:
        """Names where the result belongs. An unranked match adds to its player's progress there too."""
        return results.leaderboard_for(self.match.game, self.match.options, self.match.bots)

    def start(self) -> None:
        match, ranking = self.match, self.match.game.ranking
        match.row.leaderboard = self.leaderboard()
        if ranking and (reason := ranking.why_unranked(match.options)):
            match.unrank(reason)
        if match.row.problem and not match.is_unseen:
            match.unrank(Unranked.SPOILER)
        plays.count_start(match)

    def after_gravity_stops(self) -> None:
        self.match.row.leaderboard = self.leaderboard()

    def restart_gives_up_ranking(self) -> bool:
        """A match that is left behind must not keep help from its position for ever."""
        return self.match.under_way and self.match.is_ranked and not self.match.undo_is_free

    def restart(self, measured: AnyDeal | None) -> Match | None:
        match = self.match
        if self.restart_gives_up_ranking():
            match.unrank(Unranked.RESTARTED)
        return self.start_again(starting.Starter.after(match, match.require_player()), measured)

    def start_again(self, starter: starting.Starter, measured: AnyDeal | None) -> Match:
        again = Opening(measured) if measured else starting.same_opening(self.match)
        if self.restarts_as_itself:
            again = replace(again, kind=self.name)
        return starter.start(again)

    def time_taken(self) -> int:
        return self.match.time

    def finish(self) -> None:
        if ranking := self.match.game.ranking:
            results.record(self.match, ranking, self.time_taken())
        plays.count_clear(self.match)

    def after_leaving(self, player: Player) -> None:
        """The player's next best match, if any, takes this one's place on the leaderboard."""
        match = self.match
        if match.row.leaderboard:
            results.refresh(match.session, player, match.game, match.row.leaderboard)
