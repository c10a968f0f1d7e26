"""The list of actions, and the ways in which they all choose, send and change a browser's player."""

from collections.abc import Callable
from typing import NamedTuple

from tests.site.many_browsers.browser import Request
from tests.site.many_browsers.model import SignIn
from tests.site.many_browsers.situations import reach
from tests.visitor import MINUTE

LONGEST_LOCKOUT = 15 * MINUTE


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


class Actions:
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
        return [browser for browser in self.browsers if browser.player.name]

    def pupils_browsers(self):
        return [browser for browser in self.browsers if browser.player.pupil]

    def signed_in_browsers(self):
        return [browser for browser in self.browsers if browser.cookie.signed_in]

    def browsers_with_no_account(self):
        return [browser for browser in self.browsers if not browser.player.name]

    def browsers_with_a_request(self):
        return [browser for browser in self.browsers if browser.last]

    def browser_to_repeat(self):
        browsers = self.browsers_with_a_request()
        return self.rather([each for each in browsers if each.last.changes_player], browsers)

    def browsers_with_stale_tabs(self):
        return [browser for browser in self.browsers if browser.stale_tabs]

    def new_name(self, start):
        return f"{start}-{next(self.serial)}"

    # Sending.

    def send(self, browser, url, fields, status):
        self.clock.now += self.dice.randint(1_000, 3_000)
        response = browser.visitor.client.post(url, data=fields)
        shown = {name: value for name, value in fields.items() if name != "csrf_token"}
        answer = f"{response.status_code} {response.location}"
        self.log.append(f"    browser {browser.number}: POST {url} {shown} -> {answer}")
        assert response.status_code == status
        return response.location

    def fill_in(self, browser, shown_to, fields):
        return {"csrf_token": browser.tabs[shown_to], "request_id": f"request-{next(self.serial)}", **fields}

    def post(self, browser, url, status=303, **fields):
        """From a page of the present player's, or one that they opened as a guest. Returns where it leads."""
        if browser.player not in browser.tabs:
            browser.open_a_page()
        shown_to = self.dice.choice([player for player in browser.tabs if browser.cookie.takes_forms_of(player)])
        if url == "/password":
            shown_to = browser.player  # since no guest's page has that form
        if shown_to is not browser.player:
            reach("a guest's page goes on for their account")
        before, fields = browser.copy_cookie(), self.fill_in(browser, shown_to, fields)
        led_to = self.send(browser, url, fields, status)
        if status == 303:
            browser.last = Request(url, fields, shown_to, before, led_to)
            self.latest_sender = browser
        return led_to

    def post_wrong_password(self, browser, url, **fields):
        self.post(browser, url, 403, password="wrong password", **fields)
        self.clock.now += LONGEST_LOCKOUT

    def play(self, browser, game, move):
        self.post(browser, f"{game.url}/moves", revision=game.revision, move=move)
        self.model.move(game)

    # Changing a browser's player, once the request that does so has been sent.

    def change_cookie(self, browser, cookie):
        old_value, old_cookie = browser.last.cookie_before
        self.check_player(old_value, old_cookie.player)  # a copy must not open a sign-in that has just ended
        browser.old_cookies.append((old_value, old_cookie))
        browser.cookie = cookie
        browser.open_a_page()

    def begin_sign_in(self, browser, player, *, bring=False, own_device=False):
        sender = browser.player
        guest = sender if bring and not sender.name else None
        if guest:
            self.model.bring(guest, player)
            player.former_guests.append(guest)
        if browser.cookie.sign_in:
            browser.cookie.sign_in.end()
        browser.last.sign_in = SignIn(player, guest, own_device)
        player.sign_ins.append(browser.last.sign_in)
        self.change_cookie(browser, browser.cookie.after_signing_in(browser.last.sign_in, sender))

    def change_to_guest(self, browser, guest):
        if browser.cookie.signed_in:
            reach("changing to a guest ends a sign-in", browser.player.kind)
            browser.cookie.sign_in.end()
        browser.last.guest = guest
        self.change_cookie(browser, browser.cookie.after_changing_to(guest))
