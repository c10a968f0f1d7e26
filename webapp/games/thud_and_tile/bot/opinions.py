"""What the bot thinks of a move that someone else made."""

from webapp.games.parts import Grade, Remark
from webapp.games.thud_and_tile.bot.search import Search
from webapp.games.thud_and_tile.rules import State

# In the worth that `judgement.py` gives. A needless hole costs about the first.
_POOR, _VERY_POOR = 5, 20


def remark_on(before: State, move: str, erase_line: bool) -> Remark:
    search = Search(before, erase_line)
    best, worth = search.best()
    loss = worth - search.worth_of(move)
    if loss <= 0:
        return Remark(move, Grade.BEST)
    grade = Grade.BLUNDER if loss >= _VERY_POOR else Grade.SLOWER if loss >= _POOR else Grade.BEST
    return Remark(move, grade, best, round(loss))
