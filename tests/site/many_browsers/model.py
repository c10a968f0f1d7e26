"""The site's rules, as plain objects that know nothing of HTTP."""

from dataclasses import dataclass, field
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

    def forget(self):
        """A cookie of theirs now stands for a guest who has nothing."""
        vars(self).update(vars(Player(spare_cookie=None if self.name else self.spare_cookie)))


@dataclass(eq=False)
class SignIn:
    account: Player
    former_guest: Player | None = None

    @property
    def live(self):
        return self in self.account.sign_ins

    def end(self):
        if self.live:
            self.account.sign_ins.remove(self)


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
    """Who has which games, and which of them count."""

    def __init__(self, clock):
        self.now = clock
        self.games = []
        self.accounts = {}
        self.boards = []  # those that a game has been started for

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
        guest.forget()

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
