"""The mark that shows how one member has got on with one task."""

from functools import lru_cache

from flask import get_template_attribute
from markupsafe import Markup

from webapp.teaching import progress
from webapp.teaching.progress import Efforts, State
from webapp.web import language
from webapp.web.language import gettext as _
from webapp.web.language import later as _later
from webapp.web.language import ngettext

_STATES = {
    State.NOT_BEGUN: _later("Not begun"),
    State.TRYING: _later("Trying"),
    State.STUCK: _later("Stuck"),
    State.DONE: _later("Done"),
}
_SIGNS = {State.NOT_BEGUN: "·", State.TRYING: "…", State.STUCK: "!", State.DONE: "✓"}


def marks_of(efforts: Efforts, states: dict[str, State], late_from: int | None) -> dict[str, Markup]:
    """Returns a mark for each task that the member has begun."""
    current = language.current()
    return {
        task: _drawn(current, states[task], effort.stars, effort.hints, effort.is_late(late_from))
        for task, effort in efforts.items()
    }


def mark(state: str, stars: int | None = None, hints: int = 0, *, is_late: bool = False) -> Markup:
    return _drawn(language.current(), State(state), stars, hints, is_late)


@lru_cache(maxsize=1024)
def _drawn(_language: str, state: State, stars: int | None, hints: int, is_late: bool) -> Markup:
    """A grid has up to 10,000 marks, but few that differ."""
    said = [
        _(_STATES[state]),
        _("%(count)s of 3 stars", count=stars) if stars else "",
        ngettext("%(num)s hint", "%(num)s hints", hints) if hints else "",
        _("late") if is_late else "",
    ]
    sign = ("★" * stars).ljust(progress.MOST_STARS, "☆") if stars else _SIGNS[state]
    draw = get_template_attribute("teaching/progress_parts.html", "mark")
    return Markup(draw(state, sign, hints, is_late, ", ".join(filter(None, said))))
