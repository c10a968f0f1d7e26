"""A placement's effect, in a few words."""

from flask_babel import format_decimal

from webapp.games.thud_and_tile.effects import Effect
from webapp.web.games.thud_and_tile import names
from webapp.web.language import gettext as _
from webapp.web.language import ngettext


def in_words(effect: Effect) -> str:
    return " ".join(filter(None, (_chain(effect), _rows(effect), _holes(effect))))


def _chain(effect: Effect) -> str | None:
    if effect.chain < 2:
        return _("Grows no chain.")
    values = {"colour": names.colours()[effect.colour], "size": effect.chain}
    if effect.is_record:
        return _("Grows the %(colour)s chain to %(size)s, a new MAX-CHAIN.", **values)
    return _("Grows the %(colour)s chain to %(size)s.", **values)


def _rows(effect: Effect) -> str | None:
    if not effect.rows:
        return None
    points = format_decimal(effect.points)
    return ngettext(
        "Fills %(num)s row for %(points)s.", "Fills %(num)s rows for %(points)s.", effect.rows, points=points
    )


def _holes(effect: Effect) -> str:
    if effect.holes < 0:
        return _("Fills a hole.")
    if effect.holes == 0:
        return _("Leaves no hole.")
    return ngettext("Leaves %(num)s hole.", "Leaves %(num)s holes.", effect.holes)
