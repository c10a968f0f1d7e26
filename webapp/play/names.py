"""The names that results show."""

import unicodedata
from random import Random

from webapp.games.refusals import Malformed

MAX_LENGTH = 24

# Japanese animals in Latin letters read the same on the pages of both languages.
_ANIMALS = ("Tanuki", "Kitsune", "Usagi", "Kuma", "Neko", "Risu", "Kame", "Tsuru", "Iruka", "Rakko", "Hotaru", "Kaeru")
# Invisible characters that emoji and some scripts need: the joiners, and the tags in flags.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}


def generated(rng: Random) -> str:
    return f"{rng.choice(_ANIMALS)}-{rng.randrange(1000, 10_000)}"


def checked(typed: str) -> str:
    name = typed.strip()
    if len(name) > MAX_LENGTH:
        raise Malformed("A name may have at most %(limit)s characters.", limit=MAX_LENGTH)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and c not in _JOINERS for c in name):
        raise Malformed("A name may not have line breaks or control characters.")
    if all(unicodedata.category(c)[0] in "ZM" or c in _JOINERS for c in name):
        raise Malformed("A name needs at least one visible character.")
    return name
