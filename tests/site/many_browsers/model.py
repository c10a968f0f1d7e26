"""The site's rules, as plain objects that know nothing of HTTP."""

from dataclasses import dataclass, field, replace
from operator import attrgetter

from tests.shortcuts import DAILY
from tests.site.many_browsers.situations import reach
from tests.visitor import MINUTE
from webapp.rankings.glicko import Glicko, rated

LEVEL = "gate-001"
NAMES = ("Ann", "Ben", "Cho")
OPENING = ("L4", "S0")
LEVEL_BOARD = f"/rush-hour/leaderboard?level={LEVEL}"
RATINGS = "/gozigen/leaderboard?board=rating"
ROSTER_NAME = "Rosterling"  # which starts every name on a roster, and no other
MOST_WRONG_TRIES = 10

last_played = attrgetter("played_at")


@dataclass(eq=False)
class Player:
    name: str | None = None  # of an account
    password: str = "no password"
    stored: bool = False  # the site has something to keep for them
    hidden: bool = False
    spoilers: dict = field(default_factory=dict)  # by level, when it was first seen
    entered: dict = field(default_factory=dict)  # by daily board, when it was first opened
    completed: set = field(default_factory=set)  # daily boards
    rating: Glicko = field(default_factory=Glicko)
    last_rated: "Game | None" = None
    sign_ins: list = field(default_factory=list)  # those that have not ended
    former_guests: list = field(default_factory=list)
    spare_cookie: str | None = None  # to look at their games while they are at no browser
    pupil: "Pupil | None" = None  # until they have an account
    guest_name: str | None = None  # that they chose as a new player
    made_up_name: str | None = None  # as the site first gave it
    id: str | None = None  # of a guest, as their browser's list first gave it

    @property
    def held(self):
        return bool(self.pupil and not self.pupil.released)

    @property
    def kind(self):
        return "account" if self.name else "pupil" if self.pupil else "guest"

    def forget(self):
        """A cookie of theirs now stands for a guest who has nothing."""
        spare_cookie = self.spare_cookie if self.kind == "guest" else None
        vars(self).update(vars(Player(spare_cookie=spare_cookie, id=self.id)))


@dataclass(eq=False)
class SignIn:
    player: Player  # an account or a pupil
    former_guest: Player | None = None  # or the pupil who moved into the account
    own_device: bool = False

    @property
    def live(self):
        return self in self.player.sign_ins

    def end(self):
        if self.live:
            self.player.sign_ins.remove(self)


@dataclass(frozen=True)
class Card:
    pupil_id: str
    pictures: str
    url: str


@dataclass(eq=False)
class Pupil:
    """A player's ways into their class."""

    room: "Room"
    card: Card | None = None  # None from when the site draws one until a host has read it
    released: bool = False
    wrong_tries: list = field(default_factory=list)  # each one's browser and time

    @property
    def shut(self):
        return len(self.wrong_tries) >= MOST_WRONG_TRIES

    def count_wrong_try(self, browser, now):
        if not self.shut:
            self.wrong_tries.append((browser, now))

    def forgive(self, browser, now):
        self.wrong_tries = [(each, at) for each, at in self.wrong_tries if each is not browser or now - at > MINUTE]


@dataclass(frozen=True)
class Seat:
    name: str
    on_roster: bool = False
    removed: bool = False


@dataclass(eq=False)
class Room:
    url: str
    hosts: list
    is_class: bool = False
    is_open: bool = False
    code: str | None = None  # the last that it had
    shared_tablets: bool = True
    seats: dict = field(default_factory=dict)  # by player
    pupils: list = field(default_factory=list)  # those who have no account, in the roster's order

    @property
    def kind(self):
        return "class" if self.is_class else "room"

    def takes_name_of(self, player):
        """A class lets in by name only its hosts, and those who were there before the roster."""
        seat = self.seats.get(player)
        if seat and seat.removed:
            return False
        return not self.is_class or player in self.hosts or bool(seat and not seat.on_roster)


@dataclass(eq=False)
class Game:
    url: str
    board: str  # the address of its leaderboard
    seats: list
    started_at: int
    played_at: int
    level: str | None = None  # None for an online game
    status: str = "playing"
    ranked: bool = True
    moves: int = 0
    thinking: int = 0
    rematch_offered_by: int | None = None  # a seat
    rematched: bool = False

    @property
    def online(self):
        return self.level is None

    @property
    def daily(self):
        return self.board.startswith(DAILY)

    @property
    def over(self):
        return self.status == "over"

    @property
    def revision(self):
        return self.moves + (self.online and self.over)

    @property
    def result(self):
        """Lower is better."""
        time = self.played_at - self.started_at if self.daily else self.thinking
        return self.moves, time, self.played_at

    @property
    def between_two_accounts(self):
        first, second = self.seats
        return bool(first.name and second.name) and first is not second


class Model:
    """Who has which games, seats and rooms, and which of the games count."""

    def __init__(self, clock):
        self.now = clock
        self.games = []
        self.accounts = {}
        self.boards = []  # those that a game has been started for
        self.rooms = []
        self.void_cards = []  # each with why it has stopped working

    @property
    def classes(self):
        return [room for room in self.rooms if room.is_class]

    @property
    def pupils(self):
        return [player for room in self.rooms for player in room.pupils]

    def rooms_of(self, player):
        return [room for room in self.rooms if player in room.hosts or player in room.seats]

    def games_of(self, player):
        return [game for game in self.games if player in game.seats]

    def add(self, url, board, seats, **more):
        game = Game(url, board, seats, self.now(), self.now(), **more)
        self.games.append(game)
        for player in filter(None, seats):
            player.stored = True
            if game.level in player.spoilers:
                reach("a spoiled level is started")
                game.ranked = False
        if board not in self.boards:
            self.boards.append(board)
        return game

    def move(self, game):
        if game.moves:
            game.thinking += min(self.now() - game.played_at, MINUTE)
        game.moves += 1
        game.played_at = self.now()

    def spoil(self, player, level, seen_at):
        player.stored = True
        player.spoilers[level] = min(seen_at, player.spoilers.get(level, seen_at))
        for game in self.games_of(player):
            if game.level == level and game.ranked and not game.over:
                reach("a spoiler unranks a game under way")
                game.ranked = False

    def resign(self, game, player):
        game.status, game.played_at = "over", self.now()
        game.ranked = game.ranked and game.between_two_accounts and game.moves >= len(OPENING)
        reach("an online game ends", "rated" if game.ranked else "unrated")
        if game.ranked:
            (winner,) = set(game.seats) - {player}
            won, lost = rated(winner.rating, [(player.rating, 1)]), rated(player.rating, [(winner.rating, 0)])
            winner.rating, player.rating = won, lost
            winner.last_rated = player.last_rated = game

    def leave(self, game, player):
        game.seats = [None if each is player else each for each in game.seats]
        if not any(game.seats):
            self.games.remove(game)

    def erase(self, player):
        self._end_being_a_pupil(player, "deleted")
        for room in self.rooms_of(player):
            room.seats.pop(player, None)
            if player in room.hosts:
                room.hosts.remove(player)
                reach("a host is erased", f"their {room.kind} {'passes on' if room.hosts else 'goes too'}")
        while room := next((each for each in self.rooms if not each.hosts), None):
            self.delete_room(room)
        for game in sorted(self.games_of(player), key=last_played, reverse=True):
            if game.online and game.status == "playing":
                reach("a player is erased during an online game")
                self.resign(game, player)
            self.leave(game, player)
        self.accounts.pop(player.name, None)
        player.forget()

    def bring(self, guest, account):
        for game in self.games_of(guest):
            seen_at = account.spoilers.get(game.level)
            if seen_at and game.ranked and (not game.over or seen_at < game.played_at):
                reach("a brought game is spoiled by what the account saw")
                game.ranked = False
        for level, seen_at in guest.spoilers.items():
            self.spoil(account, level, seen_at)
        for board in guest.entered:
            self._bring_daily(guest, account, board)
        for game in self.games_of(guest):
            reach("a game is brought", "its other seat is the account's" if account in game.seats else "plain")
            game.seats = [account if each is guest else each for each in game.seats]
        self._end_being_a_pupil(guest, "now an account")
        for room in self.rooms_of(guest):
            self._bring_room(guest, account, room)
        guest.forget()

    def _bring_room(self, guest, account, room):
        """Where both have a seat the account keeps its own, unless the other is on the roster."""
        if guest in room.hosts:
            reach("a hosted room is brought")
            room.hosts = list(dict.fromkeys(account if host is guest else host for host in room.hosts))
        if seat := room.seats.pop(guest, None):
            reach("a seat is brought", "the account has one too" if account in room.seats else "plain")
            if seat.on_roster or account not in room.seats:
                room.seats[account] = seat

    def _bring_daily(self, guest, account, board):
        """The earlier attempt counts. But a ranked result stays, and an open attempt is lost to one that is done."""
        guests, accounts = ([game for game in self.games_of(each) if game.board == board] for each in (guest, account))
        if board in account.entered:
            guest_was_first = guest.entered[board] < account.entered[board]
            reach("both have entered a daily", "guest first" if guest_was_first else "account first")
            if not guest_was_first or any(game.over and game.ranked for game in accounts):
                for game in guests:
                    game.ranked = False
            if guest_was_first or board in guest.completed:
                for game in accounts:
                    game.ranked = game.ranked and game.over
        account.entered[board] = min(guest.entered[board], account.entered.get(board, self.now()))
        account.completed |= guest.completed & {board}

    def add_pupils(self, room, names):
        """A class's hosts have accounts, so any other host goes, and is removed from their seat."""
        room.is_class = True
        for host in [host for host in room.hosts if not host.name]:
            reach("a host with no account is dropped from a class")
            room.hosts.remove(host)
            if host in room.seats:
                room.seats[host] = replace(room.seats[host], removed=True)
        for name in names:
            player = Player(stored=True, pupil=Pupil(room))
            room.seats[player] = Seat(name, on_roster=True)
            room.pupils.append(player)

    def close(self, room):
        room.is_open = False
        for sign_in in [sign_in for player in room.pupils for sign_in in player.sign_ins]:
            if sign_in.own_device or not room.shared_tablets:
                reach("a class closes", "a pupil stays", "own device" if sign_in.own_device else "tablets not shared")
            else:
                reach("a class closes", "a pupil is signed out")
                sign_in.end()

    def replace_card(self, player):
        self.void_cards.append((player.pupil.card, "replaced"))
        player.pupil.card, player.pupil.wrong_tries = None, []
        player.sign_ins, player.spare_cookie = [], None

    def _end_being_a_pupil(self, player, why):
        if pupil := player.pupil:
            self.void_cards.append((pupil.card, why))
            pupil.room.pupils.remove(player)

    def delete_room(self, room):
        self.rooms.remove(room)
        room.is_open = False
        if any(seat.on_roster and player.name for player, seat in room.seats.items()):
            reach("a pupil with an account outlives their class")
        while room.pupils:
            self.erase(room.pupils[0])

    def leaderboard(self, board):
        """Each row's player and game, best first."""
        if board == RATINGS:
            players = [player for player in self.accounts.values() if player.last_rated]
            players.sort(key=lambda p: (-round(p.rating.rating), int(p.rating.deviation), p.last_rated.played_at))
            bests = {player: player.last_rated for player in players}
        else:
            results = [game for game in self.games if game.board == board and game.over and game.ranked]
            bests = {}
            for game in sorted(results, key=attrgetter("result")):
                bests.setdefault(game.seats[0], game)
        return [(player, game) for player, game in bests.items() if not player.hidden]
