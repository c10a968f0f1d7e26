"""The matches of a room's rounds. They stay within the room, and their players get no help until the round ends."""

from werkzeug.utils import cached_property

from webapp.coaching import spoilers
from webapp.contests import arena, race
from webapp.contests.tally import STILL_OPEN, all_attempts, unfinished_matches
from webapp.errors import Forbidden, InPlay, NotStarted, Paused, Withheld
from webapp.games.contract import AnyDeal
from webapp.games.ranking import Unranked
from webapp.kinds.casual import HELP, Casual
from webapp.kinds.two_seats import TwoSeats
from webapp.live import topics
from webapp.matches.kind import Action, Help, Standing
from webapp.matches.match import Ending, Match
from webapp.matches.starting import Starter
from webapp.matches.undoing import take_back_to
from webapp.players.lookup import find_player
from webapp.rooms import lookup
from webapp.store.database import Session
from webapp.store.models import Contest, Status

_STOPPED_BY_A_PAUSE = frozenset({Action.WATCH, Action.MOVE, Action.UNDO, Action.RESTART})


class InRound(Casual):
    unranked_as = Unranked.ROOM
    refuses_help = True
    can_pause = False
    is_in_room = True
    allows_restart = False

    @property
    def is_sealed(self) -> bool:
        return self.role.closes_at == STILL_OPEN

    @cached_property
    def role(self) -> lookup.Role:
        match = self.match
        assert match.row.contest_id, "every round's match has its contest"
        return lookup.role_in_round(match.session, match.row.contest_id, match.visitor.token)

    @property
    def asks_before_spoiling(self) -> bool:
        """A host who did not play shows the games to the class, and has no ranking in mind."""
        if not self.role.is_host:
            return True
        host = find_player(self.match.session, self.match.visitor.token)
        assert host, "only a stored player can be a host"
        return any(attempt.last_ply for attempt in all_attempts(self.match.session, self.contest, host.id))

    def allows_undo(self) -> bool:
        return False

    def may_watch_live(self) -> bool:
        return False

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        if self.role.is_paused and action in _STOPPED_BY_A_PAUSE:
            return Paused("The round is paused.")
        if action is Action.RESTART and not (self.is_sealed and self.allows_restart):
            return Forbidden("This game cannot be started again. Start a new one instead.")
        if action is Action.MOVE and self.match.arrived_at >= self.role.closes_at:
            return Forbidden("The round's time is already up.")
        if action is Action.UNDO and not self.match.over:
            return None if self.allows_undo() else Forbidden("You cannot do that until this game is over.")
        if self.is_sealed and action in HELP | {Action.UNDO, Action.DELETE}:
            return Forbidden("That opens when the round ends.")
        return super().refusal(action)

    def check(self, action: Action) -> None:
        if action in (Action.MOVE, Action.RESTART):
            self._require_role()
        super().check(action)

    def check_watcher(self) -> None:
        match = self.match
        if match.player and not self.is_sealed:
            return  # their own game stays theirs, even after they leave the room
        self._require_role()
        if self.is_sealed and not (match.player or self.may_watch_live()):
            raise Forbidden("Other players' games open when the round ends.")
        if spoilers.is_anothers_solution(match):
            spoilers.check_solution(match)  # a race's levels have the site's leaderboards too

    def _require_role(self) -> None:
        if not (self.role.is_host or self.role.is_member):
            raise Forbidden("This game belongs to a room, and only its members can see it.")

    def leaderboard(self) -> None:
        return None

    def start(self) -> None:
        """Nothing outside the room hears of the match, not even a published level's count of plays."""

    def finish(self) -> None:
        """Tells the players' pages, which then go on to what is next."""
        match = self.match
        player_ids = [seat.player.id for seat in match.row.seats if seat.player]
        if self.is_sealed and (found := lookup.members_in_contest(match.session, self.contest.id, player_ids)):
            topics.publish(match.session, [topics.of_member(room.slug, each.id) for each, room in found], match.now)

    @classmethod
    def live_contests(cls, session: Session, asked: Help) -> list[Contest]:
        live = lookup.live_contests_of(session, asked.token)
        return [contest for contest in live if contest.kind == cls.name and contest.game_name == asked.game.name]


class Race(InRound):
    name = race.KIND
    allows_restart = True

    @property
    def standing(self) -> Standing | None:
        return self.role.standing

    def allows_undo(self) -> bool:
        return race.rules_of(self.match.game).allows_undo

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        if self.match.row.status == Status.WAITING:
            return NotStarted("The round has not started yet.")
        return super().refusal(action)

    def after_move(self) -> None:
        match = self.match
        rules = race.rules_of(match.game)
        could_be_idle = match.row.score is None and (match.has_gravity or match.over)
        if could_be_idle and rules.needs_no_player(match.history.at(match.row.ply - 1).state, match.step.move):
            return  # a match with no score does not take part
        match.row.score = rules.points(match.setup, match.step.state, match.row.ply)
        match.row.tiebreak = match.arrived_at

    def restart(self, measured: AnyDeal | None) -> Match | None:
        """Where undo is free, a stage that is under way goes back to its start. Any other try keeps its points."""
        match = self.match
        if match.under_way and match.row.ply and not self.allows_undo():
            match.end(None, Ending.RESIGNATION)
        if match.over:
            return race.open_stage(Starter.after(match, match.require_player()), self.contest, match.row.stage or 0)
        if match.row.ply:
            take_back_to(match, 0)
        return None

    @classmethod
    def check_help(cls, session: Session, asked: Help) -> None:
        """A race's levels are shut outside the round too."""
        if not (asked.problem and (coach := asked.game.coach)):
            return
        for contest in cls.live_contests(session, asked):
            if any(coach.problem(deal.setup) == asked.problem for deal in race.stages(asked.game, contest)):
                room = lookup.room_of(session, contest)
                raise InPlay("This level is in your room's race. It opens when the round ends.", room=room.slug)


class Arena(InRound, TwoSeats):
    name = arena.KIND
    is_friendly = False
    first_move_within = 30_000

    def may_watch_live(self) -> bool:
        return self.role.is_host and not self.role.is_member

    @classmethod
    def check_help(cls, session: Session, asked: Help) -> None:
        """Any other match could be brought to the position of an arena's game, or to one move past it."""
        if len(asked.game.sides) < 2:
            return
        for contest in cls.live_contests(session, asked):
            if asked.is_on_any_position:
                raise InPlay("That opens when the round ends.", room=lookup.room_of(session, contest).slug)
            player = find_player(session, asked.token)
            if player and (playing := unfinished_matches(session, contest, player.id, limit=1)):
                raise InPlay("Finish your game in the room's arena first.", match=playing[0].slug)
