"""A try at a task of an assignment. Nothing is at stake in it, and only its player and the room's hosts may look."""

from werkzeug.utils import cached_property

from webapp.errors import Forbidden
from webapp.games.contract import AnyDeal
from webapp.games.ranking import Unranked
from webapp.kinds.casual import Casual
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.rooms.room import OpenRoom
from webapp.store.models import Player
from webapp.teaching import tries


class Assigned(Casual):
    name = copies_are = tries.KIND
    unranked_as = Unranked.ASSIGNMENT
    is_practice = True

    @cached_property
    def tried(self) -> tries.Try | None:
        """Returns None once the assignment has been deleted. The match then goes on as its player's own practice."""
        return tries.of_match(self.match.session, self.match.row.slug)

    @cached_property
    def is_hosts_look(self) -> bool:
        match = self.match
        return self.tried is not None and OpenRoom(match.site, match.session, self.tried.room, match.visitor).is_host

    @property
    def asks_before_spoiling(self) -> bool:
        """A teacher opens game after game, and has no ranking in mind."""
        return self.match.player is not None

    def check_watcher(self) -> None:
        if not (self.match.player or self.is_hosts_look):
            raise Forbidden("This game is part of an assignment. Only its player and their teacher can see it.")

    def cost(self, action: Action) -> None:
        return None

    def start(self) -> None:
        super().start()
        if original := self.match.row.copy_of:
            tries.add_another(self.match, tries.of_match(self.match.session, original))

    def start_again(self, starter: Starter, measured: AnyDeal | None) -> Match:
        again = super().start_again(starter, measured)
        tries.add_another(again, self.tried)
        return again

    def after_hint(self) -> None:
        if self.tried:
            tries.count_hint(self.match, self.tried)

    def finish(self) -> None:
        super().finish()
        if self.tried:
            tries.end(self.match, self.tried)

    def after_leaving(self, player: Player) -> None:
        if self.tried:
            tries.forget_match(self.match, self.tried)
