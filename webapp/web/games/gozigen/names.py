"""Gozigen's things in the page's language."""

from webapp.games.gozigen.rules import parse_move
from webapp.web.language import gettext as _
from webapp.web.language import pgettext
from webapp.web.view_models import words


def player(side: str) -> str:
    return "Player 1" if side == "P1" else "Player 2"


def victory(side: str) -> str:
    return "Player 1 Wins — 光が走る！" if side == "P1" else "Player 2 Wins — 緑の支配！"


def size(letter: str) -> str:
    return {"L": _("large"), "M": _("medium"), "S": _("small")}[letter]


def cell(index: int) -> str:
    row, column = divmod(index, 3)
    return f"{'ABC'[column]}{row + 1}"


def move(text: str) -> str:
    source, target = parse_move(text)
    return f"{cell(source) if isinstance(source, int) else source}→{cell(target)}"


def level(id: str) -> str:
    return {
        "beginner": pgettext("CPU", "Beginner"),
        "intermediate": _("Intermediate"),
        "advanced": _("Advanced"),
        "pro": _("Pro"),
    }[id]


def own_moves(plies: int) -> int:
    """Players count their own moves, not plies."""
    return (abs(plies) + 1) // 2


def win_in(moves: int) -> str:
    return _("Win in %(moves)s", moves=words.moves(moves))


def standing(for_player_1: int) -> str:
    if not for_player_1:
        return _("With best play, it is a draw.")
    winner = player("P1" if for_player_1 > 0 else "P2")
    return _("With best play, %(player)s wins in %(moves)s.", player=winner, moves=words.moves(own_moves(for_player_1)))
