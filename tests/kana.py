"""Finds kanji where a child of six must be able to read everything."""

import regex

_QUOTED_BY_THE_SPECIFICATIONS = regex.compile("（新しいゲーム）|光が走る！|緑の支配！")


def kanji_in(text):
    """Returns each run of kanji with a little of what surrounds it."""
    return regex.findall(r".{0,12}\p{Script=Han}+.{0,12}", _QUOTED_BY_THE_SPECIFICATIONS.sub("", text))
