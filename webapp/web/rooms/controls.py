"""The host's page of controls, which is not for the projector."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import request, url_for

from webapp.players.identity import Identity, identity_of
from webapp.rooms import hosts, listing
from webapp.rooms.room import OpenRoom
from webapp.store.models import Activity, Member, Player, Round
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.belongings import lost_with_room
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
    is_class: bool
    members: Sequence[MemberRow]  # but for those on the roster
    hosts: Sequence[tuple[Identity, Control | None]]  # each with the button that removes them
    switches: Sequence[Switch]
    host_link: SharedLink | None
    new_host_link: Control
    new_cards: Control
    close: Control
    delete: Control


def controls_of(room: OpenRoom) -> HostControls:
    row = room.row

    def url(endpoint: str, **values: str) -> str:
        return url_for(f"rooms.host.{endpoint}", room_id=row.slug, **values)  # type: ignore[arg-type]

    gone = Cost(lost_with_room(listing.summary_of(room.session, row)), _("Delete for good"))
    others = [member for member in room.all_members() if not (member.on_roster or member.has_left)]
    removals = {host: _removal(room, host) for host in hosts.removable(room)}
    delete_label = _("Delete the class") if row.is_class else _("Delete the room")
    return HostControls(
        title=words.title(row),
        own_title=row.title,
        is_class=row.is_class,
        members=[member_row(room, member) for member in others],
        hosts=[(identity_of(host), removals.get(host)) for host in hosts.everyone(room)],
        switches=_switches(room, url("change_settings")),
        host_link=shared_link(url("host_link", secret=row.host_link)) if row.host_link else None,
        new_host_link=Control(_("Make a link for another host"), url("make_host_link"), id="make-host-link"),
        new_cards=new_cards(room),
        close=close_or_reopen(room),
        delete=Control(delete_label, url("delete"), "bin", id="delete-room", cost=gone),
    )


def close_or_reopen(room: OpenRoom) -> Control:
    slug, is_class = room.row.slug, room.row.is_class
    if not room.is_open:
        label = _("Start the hour") if is_class else _("Reopen the room")
        return Control(label, url_for("rooms.host.reopen", room_id=slug), id="reopen", style="primary")
    question = _("End the hour? A round that is under way ends, and shared tablets are freed for the next class.")
    cost = Cost(question, _("End the hour")) if is_class else None
    label = _("End the hour") if is_class else _("Close the room")
    return Control(label, url_for("rooms.host.close", room_id=slug), id="close", cost=cost)


def discard(room: OpenRoom, round: Round) -> Control:
    url = url_for("rooms.host.discard_round", room_id=room.row.slug, number=round.number)
    cost = Cost(_("Discard this round? Its points leave the totals for good."), _("Discard it"))
    return Control(_("Discard this round"), url, "bin", id="discard", cost=cost)


def _removal(room: OpenRoom, host: Player) -> Control:
    slug = room.row.slug
    if host.token == room.visitor.token:
        label, question = _("Stop hosting"), _("Stop hosting? Only another host can let you back.")
        then = url_for("home.index")
    else:
        label, question = _("Remove"), _("Remove this host? They can no longer run the room.")
        then = url_for("rooms.host.controls", room_id=slug, removed_host="on", _anchor="hosts")
    url = url_for("rooms.host.remove_host", room_id=slug, player_slug=host.slug)
    return Control(label, url, id=f"remove-host-{host.slug}", fields={"next": then}, cost=Cost(question, label))


def new_cards(room: OpenRoom, member: Member | None = None) -> Control:
    """Returns the button that replaces one pupil's card, or everyone's."""
    label = _("New card and pictures") if member else _("New cards and pictures for everyone")
    question = _("The old cards and pictures stop working, and whoever used them is signed out. Games and points stay.")
    url = url_for("rooms.classes.replace_cards", room_id=room.row.slug)
    fields = {"pupil": member.id, "next": request.path} if member else {}
    return Control(label, url, id="new-cards", fields=fields, cost=Cost(question, label))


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
        "kana": (
            (_("Players see their device's language."), _("Use にほんご (kana only)")),
            (_("Players see にほんご, with no kanji. Your own pages stay as they are."), _("Stop using にほんご")),
        ),
    }
    if room.row.is_class:
        texts["shared_tablets"] = (
            (_("Pupils stay signed in after the hour."), _("Tablets are shared")),
            (_("Tablets are shared, so ending the hour signs pupils out."), _("Each pupil has their own")),
        )
        texts["generated_names_only"] = (
            (_("The class sees the roster's names."), _("Use made-up names only")),
            (_("Everyone has a made-up name."), _("Show the roster's names")),
        )
        if not room.row.locked:
            del texts["locked"]  # a class lets in only its roster
    switches = []
    for name, (while_off, while_on) in texts.items():
        is_on = getattr(room.row, name)
        state, label = while_on if is_on else while_off
        switches.append(Switch(state, Control(label, url, id=name, fields={name: "off" if is_on else "on"})))
    return switches


def member_row(room: OpenRoom, member: Member, then: str | None = None) -> MemberRow:
    name = words.name(member, room.row)
    url = url_for("rooms.host.change_member", room_id=room.row.slug, member_id=member.id)
    if member.removed:
        let_back = Control(_("Let back in"), url, id=f"let-back-{member.id}", fields={"removed": "off", "next": then})
        return MemberRow(member.id, name, _("removed"), url, can_rename=False, remove=let_back)
    cost = Cost(_("Remove %(name)s? Their results are hidden until you let them back in.", name=name), _("Remove"))
    remove = Control(_("Remove"), url, id=f"remove-{member.id}", fields={"removed": "on", "next": then}, cost=cost)
    state = _("away") if member.activity == Activity.AWAY else None
    return MemberRow(member.id, name, state, url, can_rename=name == member.name, remove=remove)
