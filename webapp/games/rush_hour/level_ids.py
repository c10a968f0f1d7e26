"""Reads a list of levels as a person would type it."""

import re
import unicodedata

from webapp.games.making import id_in
from webapp.games.rush_hour.library import SERIES

_NAME = re.compile(rf"(?:clear |other )?({'|'.join(SERIES)})[ -]?([0-9]+)")
_WORD = re.compile(r"[^\s,;、]+")


def level_ids(typed: str) -> list[str]:
    """Gives each level's id once. `gate-3` and `Clear Gate 3` are `gate-003`, and a link stands for its level."""
    plain = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    spelt_as_ids = _NAME.sub(lambda name: f"{name[1]}-{name[2]:0>3}", plain)
    return list(dict.fromkeys(id_in(word) or word for word in _WORD.findall(spelt_as_ids)))
