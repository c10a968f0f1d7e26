"""What a board says of what its match is for: an assignment, a duel, training or a run."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.web.view_models.controls import Control, Link


@dataclass(frozen=True)
class Occasion:
    note: str  # under the title
    back: Link | None
    onward: Sequence[Control | Link] = ()  # once the match is over
    hides_games_onward: bool = False  # the game's own buttons, such as Next level
    miss: str | None = None  # the heading of a clear that earns no praise
    controls: Sequence[Control] = ()
    outcome: Sequence[str] = ()  # for the result: the news, and then its reasons
    leads_to: str | None = None  # the page that the reply to the last move goes straight on to
