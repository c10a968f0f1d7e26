"""A browser, with what its cookies and its open pages stand for."""

import re
from dataclasses import dataclass, replace

from tests.site.many_browsers.model import Player, SignIn
from tests.visitor import Visitor

FORM_TOKEN = re.compile('name="csrf_token" value="([^"]+)"')  # parsing whole pages would be slow


@dataclass(frozen=True)
class Cookie:
    """What a browser's cookie stands for."""

    guest: Player
    sign_in: SignIn | None = None
    handed_on: tuple = ()  # each guest or pupil who became an account here, with that account

    @property
    def signed_in(self):
        return bool(self.sign_in and self.sign_in.live)

    @property
    def player(self):
        return self.sign_in.player if self.signed_in else self.guest

    def takes_forms_of(self, player):
        return player is self.player or (player, self.player) in self.handed_on

    def after_signing_in(self, sign_in, sender):
        """The sender is the player whom the cookie stood for when the request was sent."""
        if not sign_in.live:
            return self
        if sign_in.former_guest is sender and not sender.stored:
            return Cookie(self.guest, sign_in, (*self.handed_on, (sender, sign_in.player)))
        return replace(self, sign_in=sign_in)

    def after_signing_out(self, was_signed_in):
        return self.after_changing_to(self.guest if was_signed_in and self.guest.stored else Player())

    def after_changing_to(self, guest):
        return Cookie(guest, None, self.handed_on)


def kind_of(url):
    """Returns the address without its ids and secrets."""
    return re.sub("(/g|/r|/card|/host|/pupils)/[^/]+", r"\1", url)


@dataclass
class Request:
    """One that was carried out."""

    url: str
    fields: dict
    shown_to: Player
    cookie_before: tuple
    led_to: str
    sign_in: SignIn | None = None  # that it made
    guest: Player | None = None  # whom it changed to

    @property
    def changes_player(self):
        return bool(self.sign_in or self.guest or self.signs_out)

    @property
    def signs_out(self):
        return self.url in ("/sign-out", "/erase")


class Browser:
    def __init__(self, number, app):
        self.number = number
        self.visitor = Visitor(app.test_client())
        self.cookie = Cookie(Player())
        self.tabs = {}  # for each player who has been here, the token of a page that is still open
        self.guests = []  # all who have been here, even those who have nothing stored
        self.old_cookies = []
        self.last = None
        self.open_a_page()

    @property
    def player(self):
        return self.cookie.player

    @property
    def stale_tabs(self):
        return [player for player in self.tabs if not self.cookie.takes_forms_of(player)]

    @property
    def listed_guests(self):
        return [guest for guest in self.guests if guest.stored]

    def open_a_page(self):
        """Any whole page takes a sign-in that has ended out of the cookie."""
        if self.cookie.sign_in and not self.cookie.signed_in:
            self.old_cookies.append(self.copy_cookie())
            self.cookie = self.cookie.after_signing_out(was_signed_in=True)
        self.tabs[self.player] = FORM_TOKEN.search(self.visitor.get("/import").text)[1]
        if not self.cookie.signed_in:
            self.player.spare_cookie = self.visitor.cookie
            if self.player not in self.guests:
                self.guests.append(self.player)

    def get(self, url):
        if self.cookie.sign_in and not self.cookie.signed_in:
            self.open_a_page()
        return self.visitor.get(url)

    def copy_cookie(self):
        return self.visitor.cookie, self.cookie

    def put_back(self, copy):
        self.visitor.cookie, self.cookie = copy
