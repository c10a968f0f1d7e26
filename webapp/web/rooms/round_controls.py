"""The buttons with which a host runs the hour, on the room's screen or above their own board."""

from flask import url_for

from webapp.rooms.room import OpenRoom
from webapp.store.models import Phase, Round
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Cost

_STAYS_ON_ITS_PAGE = "preference"  # as the outbox calls it, so that a piece that is falling is not lost


def round_controls(room: OpenRoom, back_to: str, *, on_a_board: bool = False) -> list[Control]:
    """Returns Pause or Resume, and during a round One more minute and End."""
    kind = _STAYS_ON_ITS_PAGE if on_a_board else None
    controls = [pause_or_resume(room, back_to, kind)] if room.is_open else []
    if not (round := room.live_round):
        return controls
    fields = {"round": round.number, "next": back_to}
    if round.phase in (Phase.COUNTDOWN, Phase.PLAYING):
        controls.append(Control(_("One more minute"), _url(room, "add_time"), id="add-time", fields=fields, kind=kind))
    cost = Cost(_question_before_ending(round), _("End it now"))
    end = Control(_("End the round"), _url(room, "end_round"), "flag", id="end-round", fields=fields, cost=cost)
    return [*controls, end]


def pause_or_resume(room: OpenRoom, back_to: str, kind: str | None = None) -> Control:
    fields = {"next": back_to}
    if room.is_paused:
        return Control(_("Resume"), _url(room, "resume"), "play", "resume-room", "primary", fields, kind=kind)
    return Control(_("Pause"), _url(room, "pause"), "pause", "pause-room", fields=fields, kind=kind)


def _question_before_ending(round: Round) -> str:
    if round.is_arena:
        return _("End the round now? Games that are still being played become draws.")
    return _("End the round now? Everyone keeps the score that they have.")


def _url(room: OpenRoom, view: str) -> str:
    return url_for(f"rooms.host.{view}", room_id=room.row.slug)
