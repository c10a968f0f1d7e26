"""Several browsers use one site at random, and after each step it must agree with a model of the rules.

The model is plain objects, and all that is known of the site comes over HTTP. A failure prints the requests that led
to it. `pytest -s` tells how often each situation was reached, and EXAMPLES=200 makes a longer run.
"""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from itertools import count
from operator import attrgetter
from typing import NamedTuple

import pytest
from bs4 import BeautifulSoup
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests import samples, shortcuts
from tests.shortcuts import DAILY, DAILY_LEVEL
from tests.visitor import DAY, MINUTE, Clock, Visitor
from webapp.rankings.glicko import Glicko, rated

EXAMPLES = int(os.environ.get("EXAMPLES", 6))
STEPS = 60
LEVEL = "gate-001"
NAMES = ("Ann", "Ben", "Cho")
OPENING = ("L4", "S0")
LEVEL_BOARD = f"/rush-hour/leaderboard?level={LEVEL}"
RATINGS = "/gozigen/leaderboard?board=rating"
LONGEST_LOCKOUT = 15 * MINUTE

solution = cache(samples.solution)
last_played = attrgetter("played_at")
reached = Counter()


def reach(*situation):
    reached[": ".join(situation)] += 1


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


@dataclass(frozen=True)
class Cookie:
    """What a browser's cookie stands for."""

    guest: Player
    sign_in: SignIn | None = None
    handed_on: tuple = ()  # each guest who became an account here, with that account

    @property
    def signed_in(self):
        return bool(self.sign_in and self.sign_in.live)

    @property
    def player(self):
        return self.sign_in.account if self.signed_in else self.guest

    def takes_forms_of(self, player):
        return player is self.player or (player, self.player) in self.handed_on

    def after_signing_in(self, sign_in):
        if not sign_in.live:
            return self
        if sign_in.former_guest is self.guest and not self.guest.stored:
            return Cookie(self.guest, sign_in, (*self.handed_on, (self.guest, sign_in.account)))
        return replace(self, sign_in=sign_in)

    def after_signing_out(self, was_signed_in):
        return Cookie(self.guest if was_signed_in and self.guest.stored else Player(), None, self.handed_on)


@dataclass
class Request:
    """One that was carried out."""

    url: str
    fields: dict
    shown_to: Player
    cookie_before: tuple
    led_to: str
    sign_in: SignIn | None = None  # that it made

    @property
    def signs_out(self):
        return self.url in ("/sign-out", "/erase")


class Browser:
    def __init__(self, number, app):
        self.number = number
        self.visitor = Visitor(app.test_client())
        self.cookie = Cookie(Player())
        self.tabs = {}  # for each player who has been here, the token of a page that is still open
        self.old_cookies = []
        self.last = None
        self.open_a_page()

    @property
    def player(self):
        return self.cookie.player

    @property
    def stale_tabs(self):
        return [player for player in self.tabs if not self.cookie.takes_forms_of(player)]

    def open_a_page(self):
        """Any whole page takes a sign-in that has ended out of the cookie."""
        if self.cookie.sign_in and not self.cookie.signed_in:
            self.cookie = self.cookie.after_signing_out(was_signed_in=True)
        self.tabs[self.player] = self.visitor.page("/import").select_one("[name=csrf_token]")["value"]
        if not self.cookie.signed_in:
            self.player.spare_cookie = self.visitor.cookie

    def copy_cookie(self):
        return self.visitor.cookie, self.cookie

    def put_back(self, copy):
        self.visitor.cookie, self.cookie = copy


class Action(NamedTuple):
    do: Callable
    weight: int
    needs: Callable


ACTIONS = []


def action(weight, needs=lambda _machine: True):
    """Something that a step may do, once there is what it needs."""

    def register(method):
        ACTIONS.append(Action(method, weight, needs))
        return method

    return register


class ManyBrowsers(RuleBasedStateMachine):
    def __init__(self, app, site, clock):
        super().__init__()
        shortcuts.empty(site.database)
        self.app, self.clock = app, clock
        self.first_day = clock.now = Clock().now
        self.model = Model(clock)
        self.browsers = [Browser(number, app) for number in range(3)]
        self.onlooker = Visitor(app.test_client())
        self.serial = count()

    @initialize(dice=st.randoms(use_true_random=True))
    def begin(self, dice):
        self.dice = dice
        for browser, name in zip(self.browsers, NAMES[: dice.choice([1, 2, 2])], strict=False):
            self.sign_up_as(browser, name)

    @rule()
    def step(self):
        """By weighted dice. Hypothesis turns most rules off in a run, and so few runs would get to a rated rematch."""
        possible = [each for each in ACTIONS if each.needs(self)]
        (chosen,) = self.dice.choices(possible, [each.weight for each in possible])
        reach(chosen.do.__name__)
        note(f"    {chosen.do.__name__}")
        chosen.do(self)

    # Choosing.

    def any_browser(self):
        return self.dice.choice(self.browsers)

    def chance(self, probability):
        return self.dice.random() < probability

    def rather(self, preferred, others):
        return self.dice.choice(preferred if preferred and self.chance(0.6) else others)

    def own_games(self, fits):
        """Each with a browser at which one of its players is."""
        return [(each, game) for each in self.browsers for game in self.model.games_of(each.player) if fits(game)]

    def solo_games(self):
        return self.own_games(lambda game: not game.online)

    def unfinished_solo_games(self):
        return self.own_games(lambda game: not game.online and not game.over)

    def online_games_under_way(self):
        return self.own_games(lambda game: game.online and game.status == "playing")

    def games_to_rematch(self):
        return self.own_games(lambda game: game.online and game.over and all(game.seats) and not game.rematched)

    def invitations(self):
        return [game for game in self.model.games if game.status == "waiting"]

    def guests_browsers(self):
        return [browser for browser in self.browsers if not browser.cookie.signed_in]

    def accounts_browsers(self):
        return [browser for browser in self.browsers if browser.cookie.signed_in]

    def browsers_with_a_request(self):
        return [browser for browser in self.browsers if browser.last]

    def browser_to_repeat(self):
        browsers = self.browsers_with_a_request()
        return self.rather([each for each in browsers if each.last.sign_in or each.last.signs_out], browsers)

    def browsers_with_stale_tabs(self):
        return [browser for browser in self.browsers if browser.stale_tabs]

    # Sending.

    def send(self, browser, url, fields, status):
        self.clock.now += self.dice.randint(1_000, 3_000)
        response = browser.visitor.client.post(url, data=fields)
        shown = {name: value for name, value in fields.items() if name != "csrf_token"}
        note(f"    browser {browser.number}: POST {url} {shown} -> {response.status_code} {response.location}")
        assert response.status_code == status
        return response.location

    def fill_in(self, browser, shown_to, fields):
        return {"csrf_token": browser.tabs[shown_to], "request_id": f"request-{next(self.serial)}", **fields}

    def post(self, browser, url, status=303, **fields):
        """From a page of the present player's, or one that they opened as a guest. Returns where it leads."""
        if browser.player not in browser.tabs:
            browser.open_a_page()
        shown_to = self.dice.choice([player for player in browser.tabs if browser.cookie.takes_forms_of(player)])
        if shown_to is not browser.player:
            reach("a guest's page goes on for their account")
        before, fields = browser.copy_cookie(), self.fill_in(browser, shown_to, fields)
        led_to = self.send(browser, url, fields, status)
        if status == 303:
            browser.last = Request(url, fields, shown_to, before, led_to)
        return led_to

    def post_wrong_password(self, browser, url, **fields):
        self.post(browser, url, 403, password="wrong password", **fields)
        self.clock.now += LONGEST_LOCKOUT

    def play(self, browser, game, move):
        self.post(browser, f"{game.url}/moves", revision=game.revision, move=move)
        self.model.move(game)

    # Playing alone.

    def start(self, browser):
        url = self.post(browser, "/rush-hour/new", level=LEVEL)
        return self.model.add(url, LEVEL_BOARD, [browser.player], level=LEVEL)

    def clear(self, browser, game):
        detour = samples.there_and_back(game.level) if self.chance(0.25) else []
        for move in detour + solution(game.level):
            self.play(browser, game, move)
        game.status = "over"
        if game.daily:
            browser.player.completed.add(game.board)
        reach("a daily is cleared" if game.daily else "a level is cleared", "ranked" if game.ranked else "unranked")

    @action(8)
    def play_a_level(self):
        browser = self.rather(self.guests_browsers(), self.browsers)
        game = self.start(browser)
        if self.chance(0.6):
            self.clear(browser, game)

    @action(8)
    def play_the_daily(self):
        browser = self.rather(self.guests_browsers(), self.browsers)
        player, url = browser.player, self.post(browser, DAILY)
        board = f"{DAILY}?day={datetime.fromtimestamp(self.clock.now / 1000, UTC).date()}"
        attempts = [game for game in self.model.games_of(player) if game.board == board]
        ranked_under_way = [game for game in attempts if game.ranked and not game.over]
        game = max(ranked_under_way or attempts, key=last_played, default=None)
        if game and not game.over:
            assert url == game.url
        else:
            game = self.model.add(url, board, [player], level=DAILY_LEVEL, ranked=board not in player.entered)
            player.entered.setdefault(board, self.clock.now)
        if self.chance(0.6):
            self.clear(browser, game)

    @action(3, needs=unfinished_solo_games)
    def come_back_to_a_game(self):
        self.clear(*self.dice.choice(self.unfinished_solo_games()))

    @action(4, needs=solo_games)
    def see_a_spoiler(self):
        owners_browser, game = self.dice.choice(self.solo_games())
        browser = self.any_browser()
        if game.over and not game.daily and browser.player not in game.seats:
            self.post(browser, f"{game.url}/reveal", next=game.url)
        else:
            browser = owners_browser
            self.post(browser, f"{game.url}/{'review' if game.over else 'solution'}", next=game.url)
        self.model.spoil(browser.player, game.level, self.clock.now)

    @action(1, needs=lambda self: self.clock.now < self.first_day + DAY)
    def sleep_until_tomorrow(self):
        self.clock.now += DAY

    # Playing online.

    @action(7)
    def invite(self):
        browser = self.rather(self.accounts_browsers(), self.browsers)
        url = self.post(browser, "/gozigen/new", opponent="friend")
        game = self.model.add(url, RATINGS, [browser.player, None], status="waiting")
        if self.chance(0.8):
            self.take_the_seat(game)

    @action(4, needs=invitations)
    def join(self):
        self.take_the_seat(self.dice.choice(self.invitations()))

    def take_the_seat(self, game):
        accounts = [browser for browser in self.accounts_browsers() if browser.player not in game.seats]
        browser = self.rather(accounts, self.browsers)
        if browser.player in game.seats:
            self.post(browser, f"{game.url}/join", 403, revision=0)
            return
        self.post(browser, f"{game.url}/join", revision=0)
        browser.player.stored = True
        game.seats[1], game.status, game.played_at = browser.player, "playing", self.clock.now
        self.get_going(game)

    def get_going(self, game):
        game.ranked = game.between_two_accounts
        for mover, move in zip(game.seats, OPENING, strict=True):
            browser = next((each for each in self.browsers if each.player is mover), None)
            if not browser or self.chance(0.1):
                return
            self.play(browser, game, move)

    @action(14, needs=online_games_under_way)
    def resign(self):
        browser, game = self.dice.choice(self.online_games_under_way())
        self.post(browser, f"{game.url}/resign")
        self.model.resign(game, browser.player)

    @action(7, needs=games_to_rematch)
    def ask_for_a_rematch(self):
        """When both have asked, it starts."""
        browser, game = self.dice.choice(self.games_to_rematch())
        self.offer_rematch(browser, game)
        for other, same_game in self.games_to_rematch():
            if same_game is game and other.player is not browser.player and not game.rematched and self.chance(0.7):
                self.offer_rematch(other, game)

    def offer_rematch(self, browser, game):
        self.post(browser, f"{game.url}/offer", kind="rematch", revision=game.revision)
        seat = game.seats.index(browser.player)
        if game.rematch_offered_by in (None, seat):
            game.rematch_offered_by = seat
            return
        reach("a rematch starts", "one player in both seats" if len(set(game.seats)) == 1 else "plain")
        game.rematched = True
        url = browser.visitor.board(game.url).select_one("#rematch-link")["href"]
        self.get_going(self.model.add(url, RATINGS, game.seats[::-1]))

    # Giving things up.

    @action(4, needs=lambda self: self.model.games)
    def delete_a_game(self):
        game = self.dice.choice(self.model.games)
        players_browsers = [browser for browser in self.browsers if browser.player in game.seats]
        browser = self.rather(players_browsers, self.browsers)
        must_stay = game.online and (game.status == "playing" or (game.over and game.ranked))
        if must_stay or browser.player not in game.seats:
            self.post(browser, f"{game.url}/delete", 403)
            return
        if (browser.player, game) in self.model.leaderboard(game.board):
            reach("a leaderboard's entry is deleted")
        self.post(browser, f"{game.url}/delete", next="/games")
        self.model.leave(game, browser.player)

    @action(3)
    def hide_or_show(self):
        hidden_ones = [browser for browser in self.browsers if browser.player.hidden]
        browser = self.rather(hidden_ones, self.browsers)
        player = browser.player
        self.post(browser, "/hide", hidden="off" if player.hidden else "on", next="/profile")
        player.hidden, player.stored = not player.hidden, True

    @action(3, needs=lambda self: len(self.model.games) > 3)
    def erase(self):
        browser = self.any_browser()
        player, signed_in = browser.player, browser.cookie.signed_in
        if signed_in and self.chance(0.3):
            self.post_wrong_password(browser, "/erase")
            return
        reach("a player is erased", "account" if signed_in else "guest")
        self.post(browser, "/erase", password=player.password)
        self.model.erase(player)
        self.change_cookie(browser, browser.cookie.after_signing_out(signed_in))

    # Accounts.

    def change_cookie(self, browser, cookie):
        old_value, old_cookie = browser.last.cookie_before
        self.check_player(old_value, old_cookie.player)  # a copy must not open a sign-in that has just ended
        browser.old_cookies.append((old_value, old_cookie))
        browser.cookie = cookie
        browser.open_a_page()

    def begin_sign_in(self, browser, account, *, bring=False):
        guest = browser.player if bring and not browser.cookie.signed_in else None
        if guest:
            self.model.bring(guest, account)
            account.former_guests.append(guest)
        if browser.cookie.sign_in:
            browser.cookie.sign_in.end()
        browser.last.sign_in = SignIn(account, guest)
        account.sign_ins.append(browser.last.sign_in)
        self.change_cookie(browser, browser.cookie.after_signing_in(browser.last.sign_in))

    def sign_up_as(self, browser, name):
        account = self.model.accounts.get(name)
        if not account:
            account = Player(name, f"password {next(self.serial)}", stored=True, hidden=browser.player.hidden)
        elif browser.player in account.former_guests:
            reach("a guest signs up again", "with new games" if self.model.games_of(browser.player) else "plain")
        else:
            self.post(browser, "/sign-up", 422, name=name, password=account.password)
            return
        self.post(browser, "/sign-up", name=name, password=account.password)
        self.model.accounts[name] = account
        self.begin_sign_in(browser, account, bring=True)

    @action(3, needs=guests_browsers)
    def sign_up(self):
        self.sign_up_as(self.dice.choice(self.guests_browsers()), self.dice.choice(NAMES))

    @action(8, needs=lambda self: self.model.accounts)
    def sign_in_and_bring_the_games(self):
        self.sign_in(bring=True)

    @action(3, needs=lambda self: self.model.accounts)
    def sign_in_and_leave_the_games(self):
        self.sign_in(bring=False)

    def sign_in(self, *, bring):
        with_games = [browser for browser in self.guests_browsers() if self.model.games_of(browser.player)]
        browser = self.dice.choice(with_games or self.browsers)
        account = self.dice.choice(list(self.model.accounts.values()))
        fields = {"name": account.name} | ({"merge": "on"} if bring else {})
        if self.chance(0.1):
            self.post_wrong_password(browser, "/sign-in", **fields)
            return
        self.post(browser, "/sign-in", password=account.password, **fields)
        self.begin_sign_in(browser, account, bring=bring)

    @action(6, needs=accounts_browsers)
    def sign_out(self):
        browser = self.dice.choice(self.accounts_browsers())
        if self.model.games_of(browser.cookie.guest):
            reach("a guest who was set aside is back")
        self.post(browser, "/sign-out")
        browser.cookie.sign_in.end()
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=True))

    @action(2, needs=guests_browsers)
    def become_a_new_player(self):
        browser = self.dice.choice(self.guests_browsers())
        self.post(browser, "/sign-out")
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=False))

    @action(3, needs=accounts_browsers)
    def change_the_password(self):
        browser = self.dice.choice(self.accounts_browsers())
        account, new = browser.player, f"password {next(self.serial)}"
        if self.chance(0.2):
            self.post_wrong_password(browser, "/password", new=new)
            return
        if any(other.player is account for other in self.browsers if other is not browser):
            reach("a new password signs another browser out")
        self.post(browser, "/password", password=account.password, new=new)
        account.password, account.sign_ins, account.former_guests, account.spare_cookie = new, [], [], None
        self.begin_sign_in(browser, account)

    # A bad line, old tabs and old cookies.

    def repeat(self, browser, request):
        """It leads where the first did, and changes no more than the cookie."""
        assert self.send(browser, request.url, request.fields, 303) == request.led_to
        if request.sign_in:
            browser.cookie = browser.cookie.after_signing_in(request.sign_in)
        elif request.signs_out and browser.cookie.takes_forms_of(request.shown_to):
            browser.cookie = browser.cookie.after_signing_out(browser.cookie.signed_in)
        browser.open_a_page()

    @action(4, needs=browsers_with_a_request)
    def repeat_after_the_reply(self):
        browser = self.browser_to_repeat()
        reach("repeated after the reply", browser.last.url.rpartition("/")[2])
        for _ in range(self.dice.choice([1, 1, 5])):
            self.repeat(browser, browser.last)

    @action(6, needs=browsers_with_a_request)
    def repeat_because_the_reply_was_lost(self):
        browser = self.browser_to_repeat()
        request = browser.last
        reach("repeated with the reply lost", request.url.rpartition("/")[2])
        browser.put_back(request.cookie_before)
        if request.sign_in and self.chance(0.5):
            reach("a game is started before a sign-in is repeated")
            self.start(browser)
        if request.url == "/sign-up" and not browser.cookie.signed_in and self.chance(0.5):
            self.sign_up_as(browser, request.fields["name"])  # from a new page
        else:
            self.repeat(browser, request)

    @action(3, needs=lambda self: any(browser.old_cookies for browser in self.browsers))
    def put_an_old_cookie_back(self):
        browser = self.dice.choice([browser for browser in self.browsers if browser.old_cookies])
        browser.old_cookies.append(browser.copy_cookie())
        browser.put_back(self.dice.choice(browser.old_cookies[:-1]))
        browser.last = None
        if browser.cookie.sign_in and not browser.cookie.signed_in:
            reach("a cookie whose sign-in has ended is put back")

    def forms_for(self, player):
        """One of each kind, filled in so that it would work on a page of this player's."""
        forms = {
            "/rush-hour/new": {"level": LEVEL},
            DAILY: {},
            "/name": {"name": "Dai"},
            "/hide": {"hidden": "off" if player.hidden else "on"},
            "/sign-up": {"name": "Dai", "password": "long enough"},
            "/sign-out": {},
            "/password": {"password": player.password, "new": "long enough"},
            "/erase": {"password": player.password},
        }
        for account in self.model.accounts.values():
            forms["/sign-in"] = {"name": account.name, "password": account.password, "merge": "on"}
        for game in self.invitations()[:1]:
            forms[f"{game.url}/join"] = {"revision": 0}
        for game in self.model.games_of(player)[-2:]:
            if game.online:
                forms[f"{game.url}/resign"] = {}
                forms[f"{game.url}/offer"] = {"revision": game.revision, "kind": "rematch"}
            else:
                forms[f"{game.url}/moves"] = {"revision": game.revision, "move": solution(game.level)[0]}
                forms[f"{game.url}/undo"] = {"revision": game.revision}
                forms[f"{game.url}/restart"] = forms[f"{game.url}/solution"] = {}
            forms[f"{game.url}/delete"] = {}
        return forms

    @action(2, needs=browsers_with_stale_tabs)
    def post_forms_that_were_shown_to_someone_else(self):
        browser = self.dice.choice(self.browsers_with_stale_tabs())
        for url, fields in self.forms_for(browser.player).items():
            reach("a stale form", url.rpartition("/")[2])
            self.send(browser, url, self.fill_in(browser, self.dice.choice(browser.stale_tabs), fields), 400)

    @action(1, needs=lambda self: self.own_games(attrgetter("moves")))
    def post_from_a_board_that_has_moved_on(self):
        browser, game = self.dice.choice(self.own_games(attrgetter("moves")))
        action = self.dice.choice(["moves", "offer" if game.online else "undo"])
        self.post(browser, f"{game.url}/{action}", 409, revision=game.revision - 1, move="M8", kind="draw")

    # What must hold after each step.

    def check_player(self, cookie, player):
        """Through a copy of the cookie, so that looking changes nothing at the browser."""
        self.onlooker.cookie = cookie
        response = self.onlooker.get("/my-data.json")
        assert response.status_code == 200
        data = response.json
        assert (data["name"] if data.get("account") else None) == player.name
        assert data.get("hidden", False) == player.hidden
        assert {each["level"]: each["at"] for each in data.get("spoilers", [])} == player.spoilers
        assert sorted(each["enteredAt"] for each in data.get("contests", [])) == sorted(player.entered.values())
        found = {f"/g/{game['id']}": game for game in data["games"]}
        assert sorted(found) == sorted(game.url for game in self.model.games_of(player))
        for game in self.model.games_of(player):
            stored = found[game.url]
            assert stored["sides"] == [f"P{seat}" for seat, each in enumerate(game.seats, 1) if each is player]
            assert stored["status"] == game.status
            assert len(stored["moveTimes"]) == game.moves
            if game.over:
                assert (stored["unranked"] is None) == game.ranked

    def spare_cookie_of(self, player):
        if not player.spare_cookie:
            device = Visitor(self.app.test_client())
            device.follow("/sign-in", name=player.name, password=player.password)
            player.spare_cookie = device.cookie
        return player.spare_cookie

    @invariant()
    def each_browser_has_its_player_and_their_games(self):
        for browser in self.browsers:
            self.check_player(browser.visitor.cookie, browser.player)

    @invariant()
    def those_who_are_away_keep_their_games(self):
        present = [browser.player for browser in self.browsers]
        for player in dict.fromkeys(player for game in self.model.games for player in game.seats):
            if player and player not in present:
                self.check_player(self.spare_cookie_of(player), player)

    @invariant()
    def leaderboards_agree_with_the_games(self):
        for board in self.model.boards:
            response = self.onlooker.get(board)
            assert response.status_code == 200
            table = response.text.partition('<table class="ranking">')[2]  # parsing whole pages would be slow
            rows = BeautifulSoup(table, "html.parser").select("[data-rank]")
            expected = self.model.leaderboard(board)
            assert [row.select_one("a.button")["href"] for row in rows] == [f"{g.url}/replay" for _, g in expected]
            for row, (player, _) in zip(rows, expected, strict=True):
                assert (None if row.select(".guest") else row.select_one(".name").string) == player.name
                if board == RATINGS:
                    assert row.select_one(".score").get_text().rstrip("?") == str(round(player.rating.rating))


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


def test_no_game_vanishes_or_changes_hands_and_leaderboards_agree(app, site, clock, monkeypatch):
    shortcuts.hash_cheaply(monkeypatch)
    shortcuts.shorten_the_daily(monkeypatch)
    reached.clear()
    # Shrinking would take minutes, and leaving out a step changes what the dice give the later ones.
    run = settings(max_examples=EXAMPLES, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(seed(1)(lambda: ManyBrowsers(app, site, clock)), settings=run)
    for situation, times in sorted(reached.items()):
        print(f"{times:5} {situation}")
