"""The host's page of controls, which is not for the projector."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.rooms import members
from webapp.rooms.room import OpenRoom
from webapp.store import rooms
from webapp.store.models import Member
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.controls import Control, Cost
from webapp.web.view_models.sharing import SharedLink, shared_link


@dataclass(frozen=True)
class MemberRow:
    id: int
    name: str
    state: str | None
    url: str
    can_rename: bool
    remove: Control  # or let back


@dataclass(frozen=True)
class Switch:
    state: str
    control: Control


@dataclass(frozen=True)
class HostControls:
    title: str
    own_title: str
    members: Sequence[MemberRow]
    switches: Sequence[Switch]
    host_link: SharedLink | None
    new_host_link: Control
    close: Control
    delete: Control


def controls_of(room: OpenRoom) -> HostControls:
    row = room.row

    def url(endpoint: str, **values: str) -> str:
        return url_for(f"rooms.host.{endpoint}", room_id=row.slug, **values)  # type: ignore[arg-type]

    gone = Cost(
        _("The room, its results and its games are deleted for good, for everyone in it."), _("Delete for good")
    )
    return HostControls(
        title=words.title(row),
        own_title=row.title,
        members=[_member_row(room, member) for member in rooms.members(room.session, row.id)],
        switches=_switches(room, url("change_settings")),
        host_link=shared_link(url("host_link", secret=row.host_link)) if row.host_link else None,
        new_host_link=Control(_("Make a link for a second device"), url("make_host_link"), id="make-host-link"),
        close=Control(_("Close the room"), url("close"))
        if room.is_open
        else Control(_("Reopen the room"), url("reopen")),
        delete=Control(_("Delete the room"), url("delete"), "bin", id="delete-room", cost=gone),
    )


def _switches(room: OpenRoom, url: str) -> list[Switch]:
    texts = {
        "locked": (
            (_("Anyone with the code can join."), _("Lock the room")),
            (_("The room is locked, so nobody new can join."), _("Unlock the room")),
        ),
        "top_five_only": (
            (_("Everyone's place is shown."), _("Show the top five only")),
            (_("Only the top five are shown."), _("Show everyone")),
        ),
        "generated_names_only": (
            (_("Players choose their names."), _("Use made-up names only")),
            (_("Everyone has a made-up name."), _("Allow chosen names")),
        ),
    }
    switches = []
    for name, (while_off, while_on) in texts.items():
        is_on = getattr(room.row, name)
        state, label = while_on if is_on else while_off
        switches.append(Switch(state, Control(label, url, id=name, fields={name: "off" if is_on else "on"})))
    return switches


def _member_row(room: OpenRoom, member: Member) -> MemberRow:
    name = words.name(member, room.row)
    url = url_for("rooms.host.change_member", room_id=room.row.slug, member_id=member.id)
    if member.removed:
        let_back = Control(_("Let back in"), url, id=f"let-back-{member.id}", fields={"removed": "off"})
        return MemberRow(member.id, name, _("removed"), url, can_rename=False, remove=let_back)
    cost = Cost(_("Remove %(name)s? Their results are hidden until you let them back in.", name=name), _("Remove"))
    remove = Control(_("Remove"), url, id=f"remove-{member.id}", fields={"removed": "on"}, cost=cost)
    state = None if members.is_present(member, room.now) else _("away")
    return MemberRow(member.id, name, state, url, can_rename=name == member.name, remove=remove)
