"""A topic names something that pages follow. Its version is a number that rises whenever that thing changes.

A version says nothing more, so anyone may follow any topic whose name they know. The page then asks for what has
changed, as its own viewer.
"""

import re

_NAME = re.compile(r"[a-z]{1,12}/[0-9A-Za-z]{1,32}")


def of_game(slug: str) -> str:
    return f"game/{slug}"


def of_player(tag: str) -> str:
    return f"player/{tag}"


def of_room(slug: str) -> str:
    """For its hosts. It changes with the standings."""
    return f"room/{slug}"


def of_member(room_slug: str, member_id: int) -> str:
    """It changes only when that member has something new to do."""
    return f"member/{room_slug}{member_id}"


def is_topic(name: str) -> bool:
    return _NAME.fullmatch(name) is not None
