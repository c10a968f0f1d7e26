"""Why a request was turned down, apart from a game's own rules."""

from typing import Literal

from webapp.games.refusals import Refusal

Veil = Literal["hidden", "spoiler", "challenge", "online"]


class BadRequest(Refusal):
    """The request is not one that a page of this site sends."""


class SignedOut(BadRequest):
    """The player that a form was shown to is no longer at this browser."""


class Forbidden(Refusal):
    pass


class Busy(Refusal):
    """Asking again shortly may work."""


class Stale(Refusal):
    """The request was made from a page that is no longer current."""


class Doubled(Stale):
    """The same move arrived twice, perhaps because the first reply was lost."""


class NotFound(Exception):
    pass


class Veiled(Exception):
    """Showing this would give something away. If `liftable`, the viewer may pay with a ranking to see it."""

    def __init__(self, veil: Veil, *, liftable: bool) -> None:
        super().__init__(veil)
        self.veil = veil
        self.liftable = liftable
