"""What pages say of rooms and rounds."""

from webapp.contests import race
from webapp.games.contract import AnyGame
from webapp.matches.kind import Standing
from webapp.rooms import members, pupils, rounds, standings
from webapp.rooms.listing import Summary
from webapp.rooms.room import OpenRoom
from webapp.store.models import Member, Room, Round
from webapp.web.context import site_choices
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.presenter import presenter_of


def title(room: Room) -> str:
    return room.title or _("Our room")


def name(member: Member, room: Room) -> str:
    return members.shown_name(member, room, generated_only=site_choices().generated_names_only)


def kind_title(game: AnyGame) -> str:
    if rounds.kind_of(game) == race.KIND:
        return _("%(game)s race", game=game.title)
    return _("%(game)s arena", game=game.title)


def round_name(round: Round) -> str:
    return _("Round %(number)s", number=round.number)


def round_title(room: OpenRoom, round: Round) -> str:
    if not rounds.has_its_game(room, round):
        return round_name(round)
    return f"{round_name(round)}: {kind_title(rounds.game_of(room, round))}"


def score(game: AnyGame | None, value: int) -> str:
    return presenter_of(game).race_score(value) if game and game.race else points(value)


def place(game: AnyGame | None, standing: Standing) -> str:
    own_score = score(game, standing.score)
    if standing.goal:
        figures = {"stars": standing.total_score, "goal": standing.goal, "own": own_score}
        return _("Together ★ %(stars)s of %(goal)s · You %(own)s", **figures)
    return _("Place %(rank)s of %(count)s", rank=standing.rank, count=standing.entrants) + f" · {own_score}"


def own_place(room: OpenRoom, round: Round, member: Member) -> str | None:
    if not (own := standings.place_of(room, round, member)):
        return None
    standing = Standing(own.rank, round.entrants, own.score, round.goal, round.total_score)
    return place(room.site.games.get(round.contest.game_name), standing)


def points(count: int) -> str:
    return ngettext("%(num)s point", "%(num)s points", count)


def goal(game: AnyGame) -> str:
    if game.race:
        return presenter_of(game).race_goal()
    return _("A new opponent as soon as one is free. A win is 2 points, and a draw is 1.")


def goal_of(room: OpenRoom, round: Round) -> str:
    if round.goal:
        return _("Collect %(goal)s stars together. Every star counts.", goal=round.goal)
    return goal(rounds.game_of(room, round))


def team_names() -> dict[int, str]:
    """Returns the names of the drawings in `teams.svg`, by number."""
    names = (_("Hearts"), _("Drops"), _("Leaves"), _("Suns"), _("Moons"), _("Mountains"), _("Flowers"), _("Diamonds"))
    return dict(enumerate(names, 1))


def size(room: Summary) -> str:
    if room.row.is_class:
        return ngettext("%(num)s pupil", "%(num)s pupils", room.members)
    return ngettext("%(num)s player", "%(num)s players", room.members)


def pictures() -> dict[int, str]:
    """Returns the names of the drawings in `pictures.svg`, by number."""
    names = (
        *(_("apple"), _("star"), _("car"), _("umbrella"), _("flower"), _("moon")),
        *(_("house"), _("ball"), _("key"), _("cake"), _("boat"), _("tree")),
    )
    return dict(zip(pupils.PICTURES, names, strict=True))
