"""The names that results show."""

import re
import unicodedata
from random import Random

import regex

from webapp.games.refusals import Malformed

MAX_LENGTH = 24

# Japanese animals in Latin letters read the same on the pages of both languages.
ANIMALS = ("Tanuki", "Kitsune", "Usagi", "Kuma", "Neko", "Risu", "Kame", "Tsuru", "Iruka", "Rakko", "Hotaru", "Kaeru")

# Unicode counts the last three as symbols, but fonts draw nothing for them.
_INVISIBLE = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}"
    r"\N{BRAILLE PATTERN BLANK}\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)
# Some scripts need the joiners, and flags need their tags.
_NEEDED_CONTROL = regex.compile(r"[\p{Join_Control}\p{Emoji_Component}]")
_VISIBLE = regex.compile(r"[^\p{Separator}\p{Mark}]")
# Unicode's advice on spoofing (UTS #39, section 5.4) allows four in a row.
_PILE_OF_MARKS = regex.compile(r"[\p{Nonspacing_Mark}\p{Enclosing_Mark}]{5}")
_TRIMMINGS = regex.compile(r"[\p{Separator}\p{Punctuation}\p{Nonspacing_Mark}\p{Enclosing_Mark}]")
_KATAKANA_TO_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


def generated(rng: Random, digits: int = 4) -> str:
    return f"{rng.choice(ANIMALS)}-{rng.randrange(10 ** (digits - 1), 10**digits)}"


def read_generated(typed: str) -> str | None:
    """Returns the made-up name that was meant, in whatever case or width it was typed."""
    found = re.fullmatch("([a-z]+)[- ]?([0-9]{4,})", key(typed))
    return f"{found[1].title()}-{found[2]}" if found and found[1].title() in ANIMALS else None


def checked(typed: str, longest: int = MAX_LENGTH) -> str:
    name = one_line(typed, longest)
    if not _VISIBLE.search(key(name)):
        raise Malformed("A name needs at least one visible character.")
    if _PILE_OF_MARKS.search(unicodedata.normalize("NFD", key(name))):
        raise Malformed("A name cannot have so many accents on one letter. Type it again.")
    return name


def one_line(typed: str, longest: int = MAX_LENGTH) -> str:
    """Makes only the checks that every stored name has passed, so that an old account can still sign in."""
    name = typed.strip()
    if len(name) > longest:
        raise Malformed("A name may have at most %(limit)s characters.", limit=longest)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not _NEEDED_CONTROL.match(c) for c in name):
        raise Malformed("A name must be on one line, with no hidden characters. Type it again.")
    return name


def checked_title(typed: str, longest: int) -> str:
    try:
        return checked(typed, longest)
    except Malformed:
        raise Malformed(
            "A title needs 1 to %(limit)s characters that can be seen, all on one line.", limit=longest
        ) from None


def key(name: str) -> str:
    """Names that differ only in case, width, spacing or invisible characters have the same key.

    Keys are stored, so a change here needs a migration.
    """
    return folded(_INVISIBLE.sub("", name))


def folded(name: str) -> str:
    """Evens out case, width and spacing, but keeps invisible characters."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def in_hiragana(text: str) -> str:
    return text.translate(_KATAKANA_TO_HIRAGANA)


def likeness(name: str) -> str:
    """Returns a looser key, which also ignores accents, punctuation, spaces and the kind of kana. It is stored too."""
    return _TRIMMINGS.sub("", unicodedata.normalize("NFD", in_hiragana(key(name)))) or key(name)
