"""Actions that switch among guests, sign up, sign in, sign out and delete a player."""

from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.model import NAMES, Player
from tests.site.many_browsers.situations import reach


class Accounts(Actions):
    # A browser's guests.

    def switch_to(self, browser, guest):
        self.post(browser, "/who", player=self.id_of(guest))
        self.change_to_guest(browser, guest)

    def guests_to_switch_to(self):
        return [(each, guest) for each in self.browsers for guest in each.listed_guests if guest is not each.player]

    @action(6, needs=guests_to_switch_to)
    def switch(self):
        self.switch_to(*self.dice.choice(self.guests_to_switch_to()))

    @action(4)
    def add_a_new_player(self):
        browser = self.any_browser()
        name = self.new_name("Guest") if self.chance(0.5) else None
        self.post(browser, "/who", player="new", name=name or "")
        self.change_to_guest(browser, Player(guest_name=name, stored=bool(name)))

    def known_guests(self):
        return [guest for browser in self.browsers for guest in browser.guests if guest.id]

    @action(2, needs=known_guests)
    def switch_to_those_who_are_not_on_the_list(self):
        browser = self.any_browser()
        for guest in self.known_guests():
            if guest not in browser.listed_guests:
                reach("a switch is refused", "another browser's guest" if guest.stored else "a guest who has gone")
                self.post(browser, "/who", 403, player=guest.id)

    @action(1, needs=Actions.guests_browsers)
    def sign_out_as_a_guest(self):
        browser = self.dice.choice(self.guests_browsers())
        self.post(browser, "/sign-out")
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=False))

    # Deleting oneself.

    @action(3, needs=lambda self: len(self.model.games) > 3)
    def erase(self):
        self.erase_at(self.any_browser())

    def erase_at(self, browser):
        player, signed_in = browser.player, browser.cookie.signed_in
        if player.held:
            reach("a held pupil is refused", "erasing")
            self.post(browser, "/erase", 403)
            return
        if player.name and self.chance(0.3):
            self.post_wrong_password(browser, "/erase")
            return
        reach("a player is erased", player.kind)
        self.post(browser, "/erase", password=player.password)
        self.model.erase(player)
        self.change_cookie(browser, browser.cookie.after_signing_out(signed_in))

    # Accounts.

    def sign_up_as(self, browser, name, *, keep=True):
        player, account = browser.player, self.model.accounts.get(name)
        fields = {"name": name} | ({} if keep else {"keep": "off"})
        if player.held:
            reach("a held pupil is refused", "signing up")
            self.post(browser, "/sign-up", 403, password="long enough", **fields)
            return
        if not account:
            reach("a sign-up", player.kind if player.stored else "newcomer", "keep" if keep else "leave")
            account = Player(name, f"password {next(self.serial)}", stored=True, hidden=keep and player.hidden)
        elif player in account.former_guests:
            reach("a guest signs up again", "with new games" if self.model.games_of(player) else "plain")
        else:
            self.post(browser, "/sign-up", 422, password=account.password, **fields)
            return
        self.post(browser, "/sign-up", password=account.password, **fields)
        self.model.accounts[name] = account
        self.begin_sign_in(browser, account, bring=keep)

    @action(5, needs=Actions.browsers_with_no_account)
    def sign_up(self):
        browser = self.dice.choice(self.browsers_with_no_account())
        name = self.dice.choice([*NAMES, self.new_name("Account")])
        self.sign_up_as(browser, name, keep=self.chance(0.6))

    @action(8, needs=lambda self: self.model.accounts)
    def sign_in_and_bring_the_games(self):
        self.sign_in(bring=True)

    @action(3, needs=lambda self: self.model.accounts)
    def sign_in_and_leave_the_games(self):
        self.sign_in(bring=False)

    def sign_in(self, *, bring):
        with_things = [
            browser
            for browser in self.browsers_with_no_account()
            if self.model.games_of(browser.player) or self.model.rooms_of(browser.player)
        ]
        browser = self.dice.choice(with_things or self.browsers)
        account = self.dice.choice(list(self.model.accounts.values()))
        if self.chance(0.1):
            self.post_wrong_password(browser, "/sign-in", name=account.name, merge="on" if bring else "off")
        else:
            self.sign_in_as(browser, account, bring=bring)

    def sign_in_as(self, browser, account, *, bring=False):
        fields = {"name": account.name, "password": account.password} | ({"merge": "on"} if bring else {})
        if bring and browser.player.held:
            reach("a held pupil is refused", "merging")
            self.post(browser, "/sign-in", 403, **fields)
            return
        if bring and browser.player.pupil:
            reach("a released pupil merges")
        self.post(browser, "/sign-in", **fields)
        self.begin_sign_in(browser, account, bring=bring)

    @action(6, needs=Actions.signed_in_browsers)
    def sign_out(self):
        browser = self.dice.choice(self.signed_in_browsers())
        if self.model.games_of(browser.cookie.guest):
            reach("a guest who was set aside is back")
        self.post(browser, "/sign-out")
        browser.cookie.sign_in.end()
        self.change_cookie(browser, browser.cookie.after_signing_out(was_signed_in=True))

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
