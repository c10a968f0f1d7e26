"""What a duel's match and a run's share: one deadline for the whole of it, and no help until that is over."""

from sqlalchemy import select

from webapp.errors import Forbidden, InPlay, Withheld
from webapp.games.contract import AnyDeal
from webapp.kinds.casual import HELP, Casual
from webapp.matches.kind import Action, Help
from webapp.matches.match import Ending, Match
from webapp.matches.undoing import take_back_to
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat


class AgainstTheClock(Casual):
    refuses_help = starts_at_own_position = True
    can_pause = False

    def allows_undo(self) -> bool:
        """Tells whether Undo and Restart are free while the match is under way."""
        return self.match.undo_is_free

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        match = self.match
        if action is Action.MOVE and match.clocks.left(match.arrived_at) == 0:
            return Forbidden("The time is up.")
        if action in (Action.UNDO, Action.RESTART) and self.allows_undo() and not match.over:
            return None
        if action in HELP | {Action.UNDO, Action.RESTART, Action.DELETE} and self.is_sealed:
            return Forbidden("That opens when the clock has stopped.")
        return super().refusal(action)

    def check_watcher(self) -> None:
        if self.is_sealed and not self.match.player:
            raise Forbidden("That opens when the clock has stopped.")
        super().check_watcher()

    def leaderboard(self) -> None:
        return None

    def start(self) -> None:
        """Someone else may have started the match, so nothing here speaks for the visitor."""

    def restart(self, measured: AnyDeal | None) -> Match | None:
        if self.match.over:
            return super().restart(measured)
        if self.match.row.ply:
            take_back_to(self.match, 0)
        return None

    def resign(self) -> None:
        self.match.give_up()

    def run_out_of_time(self) -> None:
        self.match.end(None, Ending.BELL)

    @classmethod
    def check_help(cls, session: Session, asked: Help) -> None:
        """The match's level is shut elsewhere too."""
        if not asked.problem:
            return
        timed = select(SavedGame.slug).where(SavedGame.deadline > 0).filter_by(kind=cls.name, problem=asked.problem)
        is_own = select(Seat).join(Player).where(Seat.game_id == SavedGame.id, Player.token == asked.token).exists()
        if slug := session.scalar(timed.where(is_own).limit(1)):
            raise InPlay("You are playing this level against the clock. Finish that game first.", match=slug)
