"""Actions of a bad line, old tabs and old cookies."""

from operator import attrgetter

from tests.shortcuts import DAILY
from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.browser import kind_of
from tests.site.many_browsers.model import LEVEL
from tests.site.many_browsers.playing import solution
from tests.site.many_browsers.situations import reach


class Mishaps(Actions):
    def repeat(self, browser, request):
        """It leads where the first did, and changes no more than the cookie."""
        assert self.send(browser, request.url, request.fields, 303) == request.led_to
        if request.sign_in:
            browser.cookie = browser.cookie.after_signing_in(request.sign_in, browser.player)
        elif request.guest:
            browser.cookie = browser.cookie.after_changing_to(request.guest)
        elif request.signs_out and browser.cookie.takes_forms_of(request.shown_to):
            browser.cookie = browser.cookie.after_signing_out(browser.cookie.signed_in)
        browser.open_a_page()

    @action(4, needs=Actions.browsers_with_a_request)
    def repeat_after_the_reply(self):
        browser = self.browser_to_repeat()
        reach("repeated after the reply", kind_of(browser.last.url))
        for _ in range(self.dice.choice([1, 1, 5])):
            self.repeat(browser, browser.last)

    @action(6, needs=Actions.browsers_with_a_request)
    def repeat_because_the_reply_was_lost(self):
        self.lose_the_reply(self.browser_to_repeat())

    def lose_the_latest_reply(self):
        """This reaches the kinds of request that are too rare to be picked later."""
        if self.latest_sender.last:
            self.lose_the_reply(self.latest_sender)

    def lose_the_reply(self, browser):
        request = browser.last
        reach("repeated with the reply lost", kind_of(request.url))
        browser.put_back(request.cookie_before)
        if request.changes_player and self.chance(0.5):
            reach("a game is started before a change of player is repeated")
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
            "/who": {"player": "new"},
            "/rooms/new": {},
            "/classes/new": {"names": "Dai"},
        }
        for room in self.model.rooms:
            if room.is_open and not room.is_class:
                forms["/join"] = {"code": room.code, "name": "Dai", "as": "same"}
            if player in room.hosts:
                forms |= self.hosts_forms(room)
        for each in self.model.pupils[:1]:
            forms[each.pupil.card.url] = {}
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

    @action(2, needs=Actions.browsers_with_stale_tabs)
    def post_forms_that_were_shown_to_someone_else(self):
        browser = self.dice.choice(self.browsers_with_stale_tabs())
        for url, fields in self.forms_for(browser.player).items():
            reach("a stale form", kind_of(url))
            self.send(browser, url, self.fill_in(browser, self.dice.choice(browser.stale_tabs), fields), 400)

    @action(1, needs=lambda self: self.own_games(attrgetter("moves")))
    def post_from_a_board_that_has_moved_on(self):
        browser, game = self.dice.choice(self.own_games(attrgetter("moves")))
        action = self.dice.choice(["moves", "offer" if game.online else "undo"])
        self.post(browser, f"{game.url}/{action}", 409, revision=game.revision - 1, move="M8", kind="draw")
