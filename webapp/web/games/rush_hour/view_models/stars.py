"""How well a level was cleared."""

from typing import NamedTuple

from webapp.web.language import gettext as _

_MOST = 3


class Stars(NamedTuple):
    earned: int

    @property
    def filled(self) -> str:
        return "★" * self.earned

    @property
    def hollow(self) -> str:
        return "☆" * (_MOST - self.earned)

    @property
    def label(self) -> str:
        return _("%(count)s of 3 stars", count=self.earned)
