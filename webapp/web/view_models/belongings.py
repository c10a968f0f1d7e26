"""What a question says of a player's things, and of a room that is about to be deleted."""

from babel.lists import format_list

from webapp.profiles.belongings import Belongings
from webapp.rooms.listing import Summary
from webapp.web import language
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.rooms import words as room_words


def listed(has: Belongings) -> str:
    """Returns a phrase such as "2 games and 3 stars", which is empty if the player has nothing."""
    phrases = [
        (has.games, ngettext("%(num)s game", "%(num)s games", has.games)),
        (has.stars, ngettext("%(num)s star", "%(num)s stars", has.stars)),
        (has.seats, ngettext("a seat in %(num)s room", "seats in %(num)s rooms", has.seats)),
        (has.rooms, ngettext("%(num)s hosted room", "%(num)s hosted rooms", has.rooms)),
        (has.classes, ngettext("%(num)s class", "%(num)s classes", has.classes)),
        (has.levels, ngettext("%(num)s published level", "%(num)s published levels", has.levels)),
    ]
    return format_list([phrase for count, phrase in phrases if count], locale=language.without_script())


def lost_with_player(name: str, has: Belongings) -> str:
    sentences = [_("%(name)s is deleted for good.", name=name)]
    if things := listed(has):
        sentences.append(_("This player has %(things)s.", things=things))
    if has.games:
        sentences.append(_("Opponents keep online games, without the name."))
    if has.hosted_alone:
        sentences.append(_("A room that has no other host is deleted too."))
    sentences += map(lost_with_room, has.hosted_alone)
    if has.rooms + has.classes > len(has.hosted_alone):
        sentences.append(_("A room that has another host passes to them."))
    if has.is_last_owner:
        sentences.append(_("This is the site's last owner, so nobody will be able to open the console."))
    return " ".join(sentences)


def lost_with_room(room: Summary) -> str:
    rounds = ngettext("%(num)s round", "%(num)s rounds", room.rounds)
    sentence = _(
        "“%(title)s” (%(players)s, %(rounds)s) is deleted for good, with its results and its games.",
        title=room_words.title(room.row),
        players=room_words.size(room),
        rounds=rounds,
    )
    if not room.pupils:
        return sentence
    pupils = ngettext(
        "Its %(num)s pupil who has no account is deleted too, with all their games and stars.",
        "Its %(num)s pupils who have no account are deleted too, with all their games and stars.",
        room.pupils,
    )
    return f"{sentence} {pupils}"
