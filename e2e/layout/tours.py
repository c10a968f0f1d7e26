"""Each tour is a generator of stops. It is given `visit`, which opens a new visitor's page in the tour's language."""

from e2e.layout import (
    assignments,
    classes,
    console,
    duels,
    gozigen,
    home,
    paper,
    pausing,
    progress,
    rooms,
    rush_hour,
    site,
    teams,
    thud_and_tile,
    training,
)
from e2e.play import post

TOURS = {
    "site": site.tour,
    "home": home.tour,
    "rush-hour": rush_hour.tour,
    "thud-and-tile": thud_and_tile.tour,
    "gozigen": gozigen.tour,
    "training": training.tour,
    "duels": duels.tour,
    "rooms": rooms.tour,
    "pausing": pausing.tour,
    "classes": classes.tour,
    "assignments": assignments.tour,
    "progress": progress.tour,
    "paper": paper.tour,
    "teams": teams.tour,
    "console": console.tour,
}
LANGUAGES = ("en", "ja", "ja-Hira")


def in_language(visit, language):
    """Wraps `visit`. No browser's own language leads to kana, so that is chosen."""

    def visit_in_language(**options):
        page = visit(**{"locale": language.partition("-")[0], "reduced_motion": "reduce", **options})
        if language == "ja-Hira":
            post(page, "/language", language=language)
        return page

    return visit_in_language
