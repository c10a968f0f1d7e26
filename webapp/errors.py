"""Why a request was turned down, apart from a game's own rules."""

from enum import Enum, auto

from webapp.games.refusals import Refusal


class BadRequest(Refusal):
    """The request is not one that a page of this site sends."""


class SignedOut(BadRequest):
    """The player that a form was shown to is no longer at this browser."""


class Forbidden(Refusal):
    pass


class Busy(Refusal):
    """Asking again shortly may work."""


class TooManyCodes(Busy):
    pass


class WrongPassword(Forbidden):
    pass


class Stale(Refusal):
    """The request was made from a page that is no longer current."""


class WhoIsThis(Stale):
    """Someone other than the browser's present player may have sent the request, so the page asks."""


class NoSuchRoom(Refusal):
    pass


class NoSuchLevel(Refusal):
    pass


class NoSuchPlayer(Refusal):
    pass


class WrongCode(Refusal):
    """No open room has the code. Such tries are limited, so that rooms cannot be found by guessing."""


class NotFound(Exception):
    pass


class Secret(Enum):
    """Names what showing a match would give away."""

    COVERED = auto()  # pieces that the board hides
    RANKED_RECORD = auto()  # a ranked game under way, to think about at leisure
    SOLUTION = auto()
    CONTEST = auto()
    ONLINE = auto()


class Withheld(Exception):
    """If `can_open`, the viewer may choose to see it, at the price of any ranking that they still have."""

    def __init__(self, secret: Secret, *, can_open: bool = False, costs_ranking: bool = True) -> None:
        super().__init__(secret)
        self.secret = secret
        self.can_open = can_open
        self.costs_ranking = costs_ranking
