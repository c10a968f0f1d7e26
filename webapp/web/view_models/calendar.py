"""A month of a game's daily challenges, with the days that the player has done."""

from calendar import Calendar
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from flask import url_for
from flask_babel import get_locale

from webapp.contests import daily
from webapp.contests.streaks import DayMark
from webapp.web.language import gettext as _
from webapp.web.view_models import dates
from webapp.web.view_models.daily import DayView


@dataclass(frozen=True)
class CalendarDay:
    number: int
    label: str
    mark: DayMark
    url: str | None  # None for a day that has no page
    is_shown: bool
    is_today: bool


@dataclass(frozen=True)
class Month:
    title: str
    weekdays: Sequence[str]
    weeks: Sequence[Sequence[CalendarDay | None]]  # None for a day of another month
    earlier_url: str | None
    later_url: str | None
    days_done: int


def mark_names() -> dict[DayMark, str]:
    return {DayMark.DONE: _("Done on the day"), DayMark.DONE_LATE: _("Done later"), DayMark.TRIED: _("Tried")}


def month_of(shown: DayView, marks: Mapping[date, DayMark]) -> Month:
    locale, first, today = get_locale(), shown.day.replace(day=1), shown.today
    weeks = Calendar(locale.first_week_day).monthdatescalendar(first.year, first.month)
    day_before = first - timedelta(1)
    first_of_next = (first + timedelta(31)).replace(day=1)
    next_is_this_month = first_of_next == today.replace(day=1)

    def url_of(day: date) -> str | None:
        return url_for("daily.show", game=shown.game, day=day) if daily.FIRST_DAY <= day <= today else None

    def calendar_day(day: date) -> CalendarDay:
        mark = marks.get(day, DayMark.NOT_TRIED)
        label = ": ".join(filter(None, [dates.in_full(day), mark_names().get(mark)]))
        return CalendarDay(day.day, label, mark, url_of(day), is_shown=day == shown.day, is_today=day == today)

    return Month(
        title=dates.month(first),
        weekdays=[dates.weekday(day) for day in weeks[0]],
        weeks=[[calendar_day(day) if day.month == first.month else None for day in week] for week in weeks],
        earlier_url=url_of(day_before),
        later_url=url_of(today if next_is_this_month else first_of_next),
        days_done=sum(mark in (DayMark.DONE, DayMark.DONE_LATE) for mark in marks.values()),
    )
