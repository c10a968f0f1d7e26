"""What a match allows while it is under way. It is set when the match starts."""

import msgspec


class Policy(msgspec.Struct, frozen=True, omit_defaults=True):
    undo: bool = True  # and redo, without asking anyone
    hints: bool = True
    open_moves: bool = True  # the replay and the record can be looked at
    delete: bool = True
    pause: bool = True
    friendly: bool = True  # it can be called off, and has takebacks and rematches
    first_move_within: int = 60_000  # where there is a clock


ALONE = Policy()
AGAINST_A_PERSON = Policy(undo=False, hints=False, open_moves=False, delete=False)
