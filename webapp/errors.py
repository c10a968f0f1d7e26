"""Why a request was turned down, apart from a game's own rules."""

from enum import Enum, auto

from webapp.games.refusals import Refusal


class BadRequest(Refusal):
    """The request is not one that a page of this site sends."""


class SignedOut(BadRequest):
    """The player that a form was shown to is no longer at this browser."""


class Forbidden(Refusal):
    pass


class NotStarted(Forbidden):
    """A race's match is there for its page to load, but shows nothing until the countdown ends."""


class Paused(Forbidden):
    """A round's match shows nothing and takes nothing until its host resumes. A page then sends its move again."""


class Busy(Refusal):
    """Asking again shortly may work."""


class TooManyCodes(Busy):
    pass


class InPlay(Forbidden):
    """Something that is being played stands in the way. The value `match` or `room` is its slug, for a link."""


class RankedElsewhere(InPlay):
    """Help would give up the ranking of the player's other matches, whose slugs are the value `matches`."""


class IsSpoiler(Forbidden):
    """An import or an answer sheet would show a solution, so its page asks first."""


class WrongPassword(Forbidden):
    pass


class Stale(Refusal):
    """The request was made from a page that is no longer current."""


class WhoIsThis(Stale):
    """Someone other than the browser's present player may have sent the request, so the page asks."""


class NoSuchRoom(Refusal):
    pass


class NoSuchAssignment(Refusal):
    pass


class NoSuchDuel(Refusal):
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


class Loss(Enum):
    """Says what an action would cost its player."""

    RANKING = auto()  # of this match
    RATING = auto()  # the match would not count towards it
    ATTEMPT = auto()  # the one ranked attempt at a daily
    PUZZLE = auto()  # the training puzzle that waits would count as missed
    LEVEL = auto()  # the ranking of every later match of a level


class Withheld(Exception):
    """A page would give a secret away. If `can_open`, the viewer may choose to see it, at the price of `loss`."""

    def __init__(
        self, secret: Secret, *, can_open: bool = False, loss: Loss | None = None, game_name: str = ""
    ) -> None:
        super().__init__(secret)
        self.secret = secret
        self.can_open = can_open
        self.loss = loss
        self.game_name = game_name  # if its daily would open the page
