"""What people write in place of a level's keys and columns. To ignore such a name would start another level."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

OtherNames = Mapping[str, tuple[str, ...]]

LEVEL_NAMES: OtherNames = {
    "cars": ("vehicles", "pieces"),
    "boardSize": ("size", "gridsize", "n", "width", "height", "boardwidth", "boardheight", "rows", "cols", "columns"),
    "walls": ("wallcells", "obstacle", "obstacles", "blocked", "blocks"),
    "exit": ("exitside", "exitdirection", "exitposition", "exitcell", "exitrow", "exitx", "exity", "gate", "goal"),
    "keepExitClear": ("keepclear", "classic"),
}
CAR_NAMES: OtherNames = {
    "id": ("name", "car", "carid"),
    "isMain": ("main", "maincar", "red", "isred", "redcar", "target", "istarget", "primary", "isprimary", "player"),
    "orientation": ("direction", "dir", "horizontal", "vertical"),
    "length": ("len", "size"),
    "x": ("col", "column"),
    "y": ("row",),
}

_LONGEST_NAME = 40


def means(name: str, known: str, other_names: OtherNames) -> bool:
    return _plain(name) in other_names[known] or spelled_alike(name, known)


def spelled_alike(name: str, known: str) -> bool:
    """Tells whether two names differ only in case, in separators or by a slip of the finger."""
    name, known = _plain(name), _plain(known)
    swapped = sorted(name) == sorted(known)
    return swapped or bool(get_close_matches(name, [known], cutoff=0.8))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name[:_LONGEST_NAME].lower())
