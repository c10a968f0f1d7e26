"""Gozigen's things in the page's language."""

from webapp.games.gozigen.puzzles import MISSED
from webapp.games.gozigen.reasons import Why
from webapp.games.gozigen.rules import parse_move
from webapp.games.gozigen.view import Stack
from webapp.games.seating import FRIEND, LOCAL, Clock, First
from webapp.web.language import gettext as _
from webapp.web.language import later as _later
from webapp.web.language import pgettext
from webapp.web.view_models import words

NEW_GAME = "NEW GAME（新しいゲーム）"  # the same in both languages
_SIZES = {"L": _later("large"), "M": _later("medium"), "S": _later("small")}


def player(side: str) -> str:
    return "Player 1" if side == "P1" else "Player 2"


def victory(side: str) -> str:
    return "Player 1 Wins — 光が走る！" if side == "P1" else "Player 2 Wins — 緑の支配！"


def size(letter: str) -> str:
    return _(_SIZES[letter])


def size_mark(letter: str) -> str:
    """Returns the one character that stands for a size on paper."""
    return {"L": pgettext("size", "L"), "M": pgettext("size", "M"), "S": pgettext("size", "S")}[letter]


def cell(index: int) -> str:
    row, column = divmod(index, 3)
    return f"{'ABC'[column]}{row + 1}"


def contents(index: int, stack: Stack) -> str:
    """Names a cell and the pieces that can be seen on it."""
    pieces = [f"{player(piece.side)} {size(piece.size)}" for piece in stack]
    said = _(", covering ").join(pieces) if pieces else _("empty")
    return f"{cell(index)}: {said}"


def source(size_or_cell: str | int) -> str:
    return cell(size_or_cell) if isinstance(size_or_cell, int) else size_or_cell


def move(text: str) -> str:
    parsed = parse_move(text)
    return f"{source(parsed.source)}→{cell(parsed.target)}"


def move_in_words(text: str) -> str:
    parsed = parse_move(text)
    if isinstance(parsed.source, int):
        return _("a move from %(source)s to %(target)s", source=cell(parsed.source), target=cell(parsed.target))
    return _("a %(size)s piece on %(target)s", size=size(parsed.source), target=cell(parsed.target))


def played(side: str, text: str) -> str:
    return _("%(player)s plays %(move)s.", player=player(side), move=move(text))


def level(id: str) -> str:
    return {
        "beginner": pgettext("CPU", "Beginner"),
        "intermediate": _("Intermediate"),
        "advanced": _("Advanced"),
        "pro": _("Pro"),
    }[id]


def opponent(id: str) -> str:
    if id == LOCAL:
        return _("Two players")
    return _("Play a friend") if id == FRIEND else f"CPU: {level(id)}"


def starter(first: First) -> str:
    return {First.ME: _("I do"), First.OPPONENT: _("My opponent"), First.RANDOM: _("Random")}[first]


def clock(choice: Clock) -> str:
    return _("No clock") if choice is Clock.NONE else choice.value


def puzzle(number: int) -> str:
    return _("Puzzle %(number)s", number=number)


def puzzle_set(among: str | None) -> str:
    labels: dict[str | None, str] = {
        None: _("All puzzles"),
        MISSED: _("Missed"),
        Why.WINS_NOW: _("Three in a row"),
        Why.TWO_THREATS: _("The fork"),
        Why.THREATENS: _("Making a threat"),
        Why.BLOCKS: _("Blocking"),
        Why.COVERS: _("Covering"),
        Why.PINS: _("Uncovering"),
        Why.PREPARES: _("A quiet move"),
    }
    return labels[among]


def miss(score: int) -> str:
    """Gives the verdict on a move that fails a puzzle or a lesson."""
    if score > 0:
        return _("Not the quickest win")
    return _("That move loses") if score else _("That move only draws")


def own_moves(plies: int) -> int:
    """Players count their own moves, not plies."""
    return (abs(plies) + 1) // 2


def win_in(moves: int) -> str:
    return _("Win in %(moves)s", moves=words.moves(moves))


def standing_for(side: str, value: int) -> str:
    return standing(value if side == "P1" else -value)


def standing(for_player_1: int) -> str:
    if not for_player_1:
        return _("With perfect play, it is a draw.")
    winner = player("P1" if for_player_1 > 0 else "P2")
    return _(
        "With perfect play, %(player)s wins in %(moves)s.", player=winner, moves=words.moves(own_moves(for_player_1))
    )
