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
    hides_praise: bool = False  # since a clear can still be a miss
    controls: Sequence[Control] = ()
    outcome: Sequence[str] = ()  # sentences for the result
    leads_to: str | None = None  # the page that the reply to the last move goes straight on to
