"""Levels and games that several tests use."""

import msgspec

from webapp.games.rush_hour import library
from webapp.games.rush_hour.letters import read_letters
from webapp.games.rush_hour.level import checked, read_level
from webapp.games.rush_hour.rules import legal_moves
from webapp.games.rush_hour.solver import moves_along, solve

# B-1, B+2 or B+3, then X+4, clears it.
EASY = "......" + "...B.." + "XX.B.." + "......" + "......" + "CCC..."

# An upright I in the last column fills the first and third of these.
GAPPED = ["cmcmcmcmc.", "yy.cmycmy.", "mcmcmcmcm.", "ymy.ymymy."]

P1_WINS = ("L0", "S3", "L1", "S4", "M2")
COVERED = ("S4", "L4")


def level(letters, **changes):
    return checked(msgspec.structs.replace(read_letters(letters), **changes))


def setup(letters, **changes):
    return msgspec.json.decode(msgspec.json.encode(level(letters, **changes)))


def solution(id):
    board = library.all_cards()[id].level
    return moves_along(board, solve(board, 1_000_000))


def solution_of(setup):
    board = read_level(setup)
    return moves_along(board, solve(board, 1_000_000))


def there_and_back(id):
    """Two moves that leave a library level as it was."""
    move = legal_moves(library.all_cards()[id].level)[0]
    return [str(move), f"{move.car_id}{-move.distance:+}"]


def row_clear(**more):
    """The scoring example in docs/rules.md: `RRRH` scores 480."""
    field = ["y.........", "ccmymy....", "cmcyycmcm.", "mcmmcycmy."]
    chains = {"cyan": 3, "magenta": 2, "yellow": 3}
    return {"pieces": ["Imymc", "Tcmyc", "Ocmyc"], "field": field, "maxChain": chains, **more}
