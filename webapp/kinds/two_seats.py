"""What all matches between two browsers share, whether they are a friend's or an arena's."""

from webapp.kinds.casual import Casual
from webapp.live import topics
from webapp.matches import online
from webapp.matches.match import Ending
from webapp.players.visitor import tag_of


class TwoSeats(Casual):
    def topics_to_raise(self) -> list[str]:
        row = self.match.row
        players = [topics.of_player(tag_of(seat.player.token)) for seat in row.seats if seat.player]
        return [topics.of_game(row.slug), *players]

    def run_out_of_time(self) -> None:
        match = self.match
        if match.clocks.started:
            match.end(match.opposite(match.mover).side, Ending.TIME)
        elif self.is_friendly:
            match.end(None, Ending.CALLED_OFF)
        else:
            match.end(match.opposite(match.mover).side, Ending.NO_SHOW)

    def resign(self) -> None:
        online.resign(self.match)
