"""Why a request about a game was turned down, apart from the game's own rules."""

from typing import Literal

from webapp.games.refusals import Refusal

Veil = Literal["hidden", "spoiler", "challenge", "online"]


class NotFound(Exception):
    pass


class Forbidden(Refusal):
    pass


class Busy(Refusal):
    """Asking again shortly may work."""


class Stale(Refusal):
    """The request was made from a board that is no longer the current one."""


class Doubled(Stale):
    """The same move arrived twice, perhaps because the first reply was lost."""


class Veiled(Exception):
    """Showing this would give something away. If `liftable`, the viewer may pay with a ranking to see it."""

    def __init__(self, veil: Veil, *, liftable: bool) -> None:
        super().__init__(veil)
        self.veil = veil
        self.liftable = liftable
