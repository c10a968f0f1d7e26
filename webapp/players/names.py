"""The names that results show."""

import re
import unicodedata
from random import Random

from webapp.games.refusals import Malformed

MAX_LENGTH = 24

# Japanese animals in Latin letters read the same on the pages of both languages.
ANIMALS = ("Tanuki", "Kitsune", "Usagi", "Kuma", "Neko", "Risu", "Kame", "Tsuru", "Iruka", "Rakko", "Hotaru", "Kaeru")
# Invisible characters that emoji and some scripts need: the joiners, and the tags in flags.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u200c\u200d\u2800\ufe00-\ufe0f\U000e0020-\U000e01ef]")


def generated(rng: Random, digits: int = 4) -> str:
    return f"{rng.choice(ANIMALS)}-{rng.randrange(10 ** (digits - 1), 10**digits)}"


def read_generated(typed: str) -> str | None:
    """The generated name that was meant, in whatever case or width it was typed."""
    found = re.fullmatch("([a-z]+)[- ]?([0-9]{4,})", key(typed))
    return f"{found[1].title()}-{found[2]}" if found and found[1].title() in ANIMALS else None


def checked(typed: str, longest: int = MAX_LENGTH) -> str:
    name = typed.strip()
    if len(name) > longest:
        raise Malformed("A name may have at most %(limit)s characters.", limit=longest)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and c not in _JOINERS for c in name):
        raise Malformed("A name must be on one line, with no hidden characters. Type it again.")
    if all(unicodedata.category(c)[0] in "ZM" for c in key(name)):
        raise Malformed("A name needs at least one visible character.")
    return name


def checked_title(typed: str, longest: int) -> str:
    try:
        return checked(typed, longest)
    except Malformed:
        raise Malformed(
            "A title needs 1 to %(limit)s characters that can be seen, all on one line.", limit=longest
        ) from None


def key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())
