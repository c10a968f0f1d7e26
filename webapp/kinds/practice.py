"""Matches that are never ranked: a lesson or puzzle, a position that the player set, and a copy of another match."""

from sqlalchemy import select

from webapp.coaching import fair_play
from webapp.games.ranking import Unranked
from webapp.kinds.casual import Casual
from webapp.matches.kind import Help
from webapp.store.models import SavedGame


class Lesson(Casual):
    name = copies_are = "lesson"
    unranked_as = Unranked.PRACTICE
    is_practice = True


class SetPosition(Casual):
    """The player could set up any other match's position here, and then the bot's moves would be help with it."""

    name = copies_are = "position"
    unranked_as = Unranked.PRACTICE
    is_practice = True

    def start(self) -> None:
        super().start()
        self.before_bots_reply(self.match.step.state)

    def before_bots_reply(self, state: object) -> None:
        match = self.match
        fair_play.check_help(match.session, Help(match.visitor.token, match.game, is_on_any_position=True))
        fair_play.check_positions(match, [state])


class Copy(Casual):
    """A finished match never changes, so an undo in it, or a retry from its review, goes on in a copy."""

    name = "copy"
    unranked_as = Unranked.COPY
    restarts_as_itself = False

    def leaderboard(self) -> str | None:
        """A copy earns progress, such as stars, only if its original could."""
        original = select(SavedGame.leaderboard).filter_by(slug=self.match.row.copy_of, online=False)
        return super().leaderboard() if self.match.session.scalar(original) else None
