"""Reasons in the page's language."""

from collections.abc import Sequence

from webapp.games.gozigen.reasons import Reason, Why
from webapp.games.gozigen.rules import SIDES
from webapp.web.games.gozigen import names
from webapp.web.language import gettext as _
from webapp.web.language import later as _later

MOST_SAID = 2  # reasons for one move


_SENTENCES = {
    Why.WINS_NOW: _later("It makes three in a row."),
    Why.BLOCKS: _later("It stops %(other)s from winning on %(cells)s."),
    Why.TWO_THREATS: _later("It makes two threats at once: %(cells)s."),
    Why.THREATENS: _later("It threatens to win on %(cells)s."),
    Why.PINS: _later("Now lifting the piece on %(cells)s would uncover %(player)s's line."),
    Why.COVERS: _later("It covers %(other)s's piece on %(cells)s."),
    Why.SECURES: _later("It takes %(cells)s with a large piece, which nothing can cover."),
    Why.PREPARES: _later("It makes no threat yet, but gets a piece ready for the winning attack."),
    Why.HOLDS: _later("It leaves %(other)s no way to force a win."),
    Why.DELAYS: _later("Every move loses, and this one holds out longest."),
    Why.REPEATS: _later("It brings the same position up a third time, which is a draw."),
    Why.UNCOVERS_LINE: _later("Lifting the piece on %(cells)s uncovers %(other)s's line."),
    Why.MISSES_WIN: _later("It misses three in a row on %(cells)s."),
    Why.IGNORES_THREAT: _later("It does not stop %(other)s, who wins with %(reply)s."),
    Why.OPENS_LINE: _later("It opens the way for %(other)s to win with %(reply)s."),
    Why.LOSES_TO_COVER: _later("It lets %(other)s cover the piece on %(cells)s, which wins the game."),
    Why.ALLOWS_TWO_THREATS: _later("It lets %(other)s play %(reply)s and make two threats at once: %(cells)s."),
    Why.LETS_COVER: _later("It lets %(other)s cover the piece on %(cells)s."),
    Why.LETS_BLOCK: _later("It threatens %(cells)s, but %(other)s stops that with %(reply)s."),
    Why.ALLOWS_THREAT: _later("It lets %(other)s play %(reply)s and threaten to win on %(cells)s."),
    Why.GIVES_TIME: _later("It makes no threat, so %(other)s has time for %(reply)s."),
}


def sentence(reason: Reason) -> str:
    return _(
        _SENTENCES[reason.why],
        player=names.player(reason.side),
        other=names.player(SIDES[1 - SIDES.index(reason.side)]),
        cells=", ".join(map(names.cell, reason.cells)),
        reply=reason.reply and names.move_in_words(reason.reply),
    )


def sentences(reasons: Sequence[Reason]) -> str:
    return " ".join(map(sentence, reasons[:MOST_SAID]))


def suggestion(move: str, reasons: Sequence[Reason]) -> str:
    suggested = _("Try %(move)s.", move=names.move(move))
    return f"{suggested} {sentences(reasons)}"
