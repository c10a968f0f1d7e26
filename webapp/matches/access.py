"""Who may see a match. Anyone with its address may, unless that would give something away."""

from webapp.errors import Secret, Withheld
from webapp.matches import signals
from webapp.matches.match import Match


def check_board(match: Match) -> None:
    """Raises Withheld if the visitor may not see even the board."""
    signals.showing_board.send(match)


def check_moves(match: Match) -> None:
    """Raises Withheld if they may not see the replay or the record."""
    check_board(match)
    signals.giving_help.send(match)
    if not match.policy.open_moves and not match.over:
        raise Withheld(Secret.ONLINE)
    signals.showing_moves.send(match)
