"""What a match allows while it is under way. It is set when the match starts."""

import msgspec


class Policy(msgspec.Struct, frozen=True, omit_defaults=True):
    undo: bool = True  # and redo, without asking anyone
    hints: bool = True
    open_moves: bool = True  # the replay and the record can be looked at
    delete: bool = True


ALONE = Policy()
AGAINST_A_PERSON = Policy(undo=False, hints=False, open_moves=False, delete=False)
