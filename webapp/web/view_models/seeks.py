"""What Play anyone shows: on a start page, and while a player waits."""

from dataclasses import dataclass, replace

from flask import url_for

from webapp.games.contract import AnyGame
from webapp.games.seating import ANYONE, Clock
from webapp.matches import seeks
from webapp.matches.match import Match
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.view_models.controls import Control

_CLOCKS = (Clock.BULLET, Clock.BLITZ, Clock.RAPID, Clock.NONE)


@dataclass(frozen=True)
class ClockChoice:
    clock: Clock
    label: str
    waiting: int


@dataclass(frozen=True)
class SeekView:
    standing: bool
    headline: str
    text: str
    controls: list[Control]


def clock_choices(game: AnyGame) -> list[ClockChoice]:
    with site().database.read() as session:
        waiting = seeks.waiting(site(), session, game)
    return [ClockChoice(clock, _label(clock), waiting.get(clock, 0)) for clock in _CLOCKS]


def seek_view(match: Match) -> SeekView:
    """Describes a seek that nobody has met to its own player."""
    game, clock = match.game, Clock(match.row.options["clock"])
    new_url = url_for("games.new", game=game)
    back = {"next": url_for("games.start_page", game=game)}
    delete_url = url_for("board.delete", slug=match.row.slug)
    stop = Control(_("Stop looking"), delete_url, id="stop-looking", fields=back, kind="discard")
    if seeks.standing(match.site, match.session, match.visitor) is not match.row:
        if not match.site.choices.read(match.session).play_anyone:
            text = _("This site's owner has turned off Play anyone. Invite a friend instead.")
            return SeekView(False, _("The search has stopped"), text, [replace(stop, label=_("Choose an opponent"))])
        again = {"opponent": ANYONE, "clock": clock}
        look_again = Control(_("Look again"), new_url, id="look-again", style="primary", fields=again, kind="start")
        text = _("The page was closed for a while, or you started another search.")
        return SeekView(False, _("The search has stopped"), text, [look_again, replace(stop, label=_("Not now"))])
    count = sum(seeks.waiting(match.site, match.session, game).values())
    text = ngettext(
        "You are the only one waiting. The game starts when someone else picks %(clock)s.",
        "%(num)s players are waiting, for different clocks. The game starts when someone else picks %(clock)s.",
        count,
        clock=_label(clock),
    )
    controls = [stop]
    if game.bot:
        fields = {"opponent": game.bot.levels[0]}
        controls.insert(0, Control(_("Play the CPU meanwhile"), new_url, id="meanwhile", fields=fields, kind="start"))
    return SeekView(True, _("Looking for an opponent"), text, controls)


def _label(clock: Clock) -> str:
    return _("No clock") if clock is Clock.NONE else clock
