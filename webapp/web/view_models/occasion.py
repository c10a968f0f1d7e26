"""What a board says of the assignment or the duel that its match is for."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.web.view_models.controls import Control, Link


@dataclass(frozen=True)
class Occasion:
    note: str  # under the title
    back: Link | None
    onward: Control | Link | None = None  # once the match is over
    hides_games_onward: bool = False  # the game's own buttons, such as Next level
    controls: Sequence[Control] = ()
