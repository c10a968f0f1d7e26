"""Matches between two people, each at their own browser. They are rated if both have accounts."""

from sqlalchemy import delete

from webapp.duels import pairs
from webapp.errors import Forbidden, InPlay, Loss, Secret, Withheld
from webapp.games.ranking import Unranked
from webapp.kinds.two_seats import TwoSeats
from webapp.matches.kind import Action
from webapp.rankings import ratings, results
from webapp.store.models import Seek


class Friend(TwoSeats):
    name = "friend"
    closed_until_over = frozenset({Action.UNDO, Action.HINT, Action.COPY})
    stake = Loss.RATING
    refuses_help = True
    keeps_a_running_score = True

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        match = self.match
        if action is Action.REPLAY and not match.over:
            return Withheld(Secret.ONLINE)
        if action is Action.DELETE and match.under_way:
            return InPlay(
                "This game cannot be deleted while it is being played. Finish it first.", match=match.row.slug
            )
        if action is Action.DELETE and match.over and match.is_ranked:
            return Forbidden("A rated game cannot be deleted, because both players' ratings depend on it.")
        return super().refusal(action)

    def start(self) -> None:
        self.match.row.leaderboard = results.RATING
        if self.match.game.is_set_position(self.match.options):
            self.match.unrank(Unranked.PRACTICE)

    def after_seating(self) -> None:
        match = self.match
        self._unrank_unless_two_accounts()
        for seat in match.row.seats:  # so that no move has to look a rating up
            seat.rating = ratings.current(match.session, seat.player, match.game.name) if seat.player else None

    def restart_gives_up_ranking(self) -> bool:
        return False  # or a player who is losing could escape

    def finish(self) -> None:
        self._unrank_unless_two_accounts()  # again, since a seat can change hands
        if not self.match.clocks.started:
            self.match.unrank(Unranked.SHORT)
        if self.match.is_ranked:
            ratings.rate(self.match)
        if self.keeps_a_running_score:
            pairs.count_online_match(self.match)

    def _unrank_unless_two_accounts(self) -> None:
        players = [seat.player for seat in self.match.row.seats]
        if not all(player and player.account_name for player in players):
            self.match.unrank(Unranked.GUEST)
        elif len(set(players)) < len(players):
            self.match.unrank(Unranked.BOTH_SEATS)


class Anyone(Friend):
    """The match waits for whoever next wants the same clock. `matches/seeks.py` pairs them."""

    name = "anyone"
    keeps_a_running_score = False  # or a stranger would be on the home page

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        match = self.match
        if action is Action.RESTART:
            return Forbidden("This game cannot be started again. Start a new one instead.")
        if action is Action.DELETE and match.under_way and not match.clocks.started:
            return InPlay("An opponent has just been found. You can play, or call the game off.", match=match.row.slug)
        return super().refusal(action)

    def after_seating(self) -> None:
        match = self.match
        removal = delete(Seek).filter_by(game_id=match.row.id).returning(Seek.game_id)
        was_a_seek = match.session.scalar(removal) is not None  # and not a rematch, which swaps the sides
        if was_a_seek and match.site.rng.getrandbits(1):
            first, second = match.row.seats
            first.player, second.player = second.player, first.player
        super().after_seating()
