"""Actions that sign up, sign in, sign out and delete a player."""

from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.model import NAMES, Player, SignIn
from tests.site.many_browsers.situations import reach


class Accounts(Actions):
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

    @action(3, needs=Actions.guests_browsers)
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

    @action(6, needs=Actions.accounts_browsers)
    def sign_out(self):
        browser = self.dice.choice(self.accounts_browsers())
        if self.model.games_of(browser.cookie.guest):
            reach("a guest who was set aside is back")
        self.post(browser, "/sign-out")
        browser.cookie.sign_in.end()
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=True))

    @action(2, needs=Actions.guests_browsers)
    def become_a_new_player(self):
        browser = self.dice.choice(self.guests_browsers())
        self.post(browser, "/sign-out")
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=False))

    @action(3, needs=Actions.accounts_browsers)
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
