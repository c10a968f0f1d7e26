"""One friend's match in a duel. Its `rival` is the other's, and whoever has one locked has both players locked."""

from webapp.duels import meetings, pairs
from webapp.errors import Forbidden, NotStarted, Withheld
from webapp.games.ranking import Unranked
from webapp.kinds.against_the_clock import AgainstTheClock
from webapp.live import topics
from webapp.matches.kind import Action
from webapp.matches.match import Ending, Match
from webapp.matches.site_time import SiteTime
from webapp.store.models import Status


class Duellist(AgainstTheClock):
    name = meetings.KIND
    unranked_as = Unranked.DUEL

    @property
    def is_sealed(self) -> bool:
        match = self.match
        return not match.over or (match.rival is not None and not match.rival.over)

    @property
    def is_sprint(self) -> bool:
        return self.match.game.duel is not None and self.match.game.duel.is_sprint

    @property
    def asks_before_spoiling(self) -> bool:
        """The duel's page tells its two players, before they watch each other's games."""
        return not (self.match.rival and self.match.rival.player)

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        if self.match.row.status == Status.WAITING:
            return NotStarted("The duel has not started yet.")
        if action is Action.RESTART and (self.match.over or not self.allows_undo()):
            return Forbidden("This game cannot be started again. Start a new one instead.")
        return super().refusal(action)

    def topics_to_raise(self) -> list[str]:
        return [topics.of_rival(self.match.row.slug)]

    def run_out_of_time(self) -> None:
        if self.match.under_way:
            super().run_out_of_time()
        else:
            self._start_both()

    def _start_both(self) -> None:
        match = self.match
        assert match.game.duel, "only such a game has duels"
        bell = SiteTime.read(match.session).reached(match.now) + match.game.duel.seconds * 1000
        for each in filter(None, [match, match.rival]):
            each.row.status, each.row.deadline = Status.PLAYING, bell
            each.row.created_at = each.row.updated_at = match.now
            each.publish()

    def finish(self) -> None:
        match, rival = self.match, self.match.rival
        match.row.deadline = None
        match.row.score = match.game.running_score(match.step.state)
        topics.publish(match.session, [topics.of_rival(match.row.rival or "")], match.now)  # for the player's own bar
        if match.row.ending == Ending.DECIDED:
            return
        if rival and not rival.over:
            if not (self._has_sprinted(match) or match.row.ending == Ending.RESIGNATION):
                return
            rival.end(None, Ending.DECIDED)
        duel = pairs.of_match(match)
        if rival and duel and match.row.slug in (duel.host_match, duel.guest_match):
            winner = self._winner(match, rival)
            pairs.count_result(match.session, duel, winner.row.seats[0].player_id if winner else None, match.now)

    def _has_sprinted(self, match: Match) -> bool:
        return self.is_sprint and match.over and not match.row.ending

    def _winner(self, one: Match, other: Match) -> Match | None:
        def merit(match: Match) -> tuple[bool, bool, int]:
            return match.row.ending != Ending.RESIGNATION, self._has_sprinted(match), match.row.score or 0

        return None if merit(one) == merit(other) else max(one, other, key=merit)
