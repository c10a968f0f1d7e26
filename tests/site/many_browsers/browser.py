"""A browser, with what its cookies and its open pages stand for."""

from dataclasses import dataclass, replace

from tests.site.many_browsers.model import Player, SignIn
from tests.visitor import Visitor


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
