"""Level files. The format is told from the content."""

from webapp.games.reading import read_json
from webapp.games.rush_hour.level import Level, read_level


def read_one(text: str) -> Level:
    return read_level(read_json(text))
