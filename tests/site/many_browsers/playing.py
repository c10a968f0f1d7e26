"""Actions that play games and give them up."""

from datetime import UTC, datetime
from functools import cache

from tests import samples
from tests.shortcuts import DAILY, DAILY_LEVEL
from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.model import LEVEL, LEVEL_BOARD, OPENING, RATINGS, last_played
from tests.site.many_browsers.situations import reach
from tests.visitor import DAY

solution = cache(samples.solution)


class Playing(Actions):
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
        browser = self.rather(self.browsers_with_no_account(), self.browsers)
        game = self.start(browser)
        if self.chance(0.6):
            self.clear(browser, game)

    @action(8)
    def play_the_daily(self):
        browser = self.rather(self.browsers_with_no_account(), self.browsers)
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

    @action(3, needs=Actions.unfinished_solo_games)
    def come_back_to_a_game(self):
        self.clear(*self.dice.choice(self.unfinished_solo_games()))

    @action(4, needs=Actions.solo_games)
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
        self.leave_idle(DAY, self.model.rooms)

    # Playing online.

    @action(7)
    def invite(self):
        browser = self.rather(self.accounts_browsers(), self.browsers)
        url = self.post(browser, "/gozigen/new", opponent="friend")
        game = self.model.add(url, RATINGS, [browser.player, None], status="waiting")
        if self.chance(0.8):
            self.take_the_seat(game)

    @action(4, needs=Actions.invitations)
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

    @action(14, needs=Actions.online_games_under_way)
    def resign(self):
        browser, game = self.dice.choice(self.online_games_under_way())
        self.post(browser, f"{game.url}/resign")
        self.model.resign(game, browser.player)

    @action(7, needs=Actions.games_to_rematch)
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
