"""One friend's match in a duel. Its `rival` is the other's, and whoever has one locked has both players locked."""

from sqlalchemy import select

from webapp.duels import meetings, pairs
from webapp.errors import Forbidden, InPlay, NotStarted, Withheld
from webapp.games.contract import AnyDeal
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.kinds.casual import HELP, Casual
from webapp.live import topics
from webapp.matches.kind import Action, Help
from webapp.matches.match import Ending, Match
from webapp.matches.site_time import SiteTime
from webapp.matches.undoing import take_back_to
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat, Status


class Duellist(Casual):
    name = meetings.KIND
    unranked_as = Unranked.DUEL
    refuses_help = True
    can_pause = False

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
        match = self.match
        if match.row.status == Status.WAITING:
            return NotStarted("The duel has not started yet.")
        if action is Action.MOVE and match.clocks.left(match.arrived_at) == 0:
            return Forbidden("The duel's time is up.")
        if action in (Action.UNDO, Action.RESTART) and self.is_sprint and not match.over:
            return None
        if action is Action.RESTART:
            return Forbidden("This game cannot be started again. Start a new one instead.")
        if action in HELP | {Action.UNDO, Action.DELETE} and self.is_sealed:
            return Forbidden("That opens when the duel ends.")
        return super().refusal(action)

    def check_watcher(self) -> None:
        if self.is_sealed and not self.match.player:
            raise Forbidden("That opens when the duel ends.")
        super().check_watcher()

    def leaderboard(self) -> None:
        return None

    def start(self) -> None:
        """It is the visitor who starts both matches, so nothing here may speak for the match's own player."""

    def topics(self) -> list[str]:
        return [topics.of_rival(self.match.row.slug)]

    def restart(self, measured: AnyDeal | None) -> None:
        if self.match.row.ply:
            take_back_to(self.match, 0)

    def resign(self) -> None:
        self.match.require_player()
        if not self.match.under_way:
            raise Illegal("This game has not started, or is already over.")
        self.match.end(None, Ending.RESIGNATION)

    def run_out_of_time(self) -> None:
        match = self.match
        if match.under_way:
            match.end(None, Ending.BELL)
            return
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

    @classmethod
    def check_help(cls, session: Session, asked: Help) -> None:
        """A duel's level is shut outside the duel too."""
        if not (asked.problem and asked.game.duel):
            return
        timed = select(SavedGame.slug).where(SavedGame.deadline > 0).filter_by(kind=cls.name, problem=asked.problem)
        is_own = select(Seat).join(Player).where(Seat.game_id == SavedGame.id, Player.token == asked.token).exists()
        if slug := session.scalar(timed.where(is_own).limit(1)):
            raise InPlay("This level is in your duel. It opens when the duel ends.", match=slug)
