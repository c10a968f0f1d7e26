"""A member's view of their room: how they stand, and where their page should go next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import url_for

from webapp.contests import race
from webapp.contests.tally import Attempt
from webapp.live import topics
from webapp.rooms import arenas, rounds
from webapp.rooms.room import OpenRoom
from webapp.store.models import Member, Phase, Round, Status
from webapp.teaching.progress import MOST_STARS
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.rooms import words
from webapp.web.view_models.controls import Control

_TO_SEE_THE_RESULT = 2_000
_ONLY_STAGE = {"stage": 1}


@dataclass(frozen=True)
class Onward:
    url: str
    after: int = 0  # milliseconds


@dataclass(frozen=True)
class Stage:
    number: int
    score: str | None  # once it is finished
    current: bool


@dataclass(frozen=True)
class PlayerView:
    name: str
    topic: str
    version: int
    is_paused: bool = False
    is_in_round: bool = False  # the page shows one of the member's matches in the round that is under way
    onward: Onward | None = None
    time_left: int | None = None
    place: str | None = None
    practising: bool = False
    status: str = ""
    button: Control | None = None
    stages: Sequence[Stage] = ()
    skip: Control | None = None


def player_view(room: OpenRoom, member: Member, at: str | None = None, came_for: int | None = None) -> PlayerView:
    """`at` is the match that the page shows, and `came_for` the round that was under way when it opened."""
    topic = topics.of_member(room.row.slug, member.id)
    room.site.presence.note(topic)
    view = PlayerView(words.name(member, room.row), topic, topics.version_of(room.session, topic))
    to_room = url_for("rooms.show", room_id=room.row.slug)
    if member.removed:
        return replace(view, onward=Onward(url_for("home.index") if member.has_left else to_room))
    view = replace(view, is_paused=room.is_paused)
    round = room.live_round
    if not round or round.phase == Phase.STOPPING:
        onward = Onward(to_room, _TO_SEE_THE_RESULT) if came_for and not round else None
        return replace(view, onward=onward, status=_("Time is up") if came_for else "")
    attempts = rounds.attempts_of(room, round, member)
    is_in_round = any(attempt.slug == at for attempt in attempts)
    # The bar over a waiting board is already the race's, so that the start need not fetch it.
    if round.phase == Phase.COUNTDOWN and not is_in_round:
        leaves_another_game = round.is_arena and at
        onward = Onward(to_room) if leaves_another_game else _onward(room, round, attempts, at)
        return replace(view, onward=onward, time_left=rounds.time_left(room, round), status=_("Get ready!"))
    status, button = _between_matches(room, round, member, attempts)
    stages = _stages(room, round, attempts, at)
    return replace(
        view,
        is_in_round=is_in_round,
        onward=_onward(room, round, attempts, at),
        time_left=rounds.time_to_bell(room, round),
        place=words.own_place(room, round, member),
        practising=round.is_arena and not is_in_round,
        status=status,
        button=button,
        stages=stages,
        skip=_skip(room, stages),
    )


def _onward(room: OpenRoom, round: Round, attempts: Sequence[Attempt], at: str | None) -> Onward | None:
    shown = next((attempt for attempt in attempts if attempt.slug == at), None)
    if shown and shown.status != Status.OVER:
        return None
    after = _TO_SEE_THE_RESULT if shown else 0
    if round.is_arena:
        has_match = any(attempt.status != Status.OVER for attempt in attempts)
    else:
        has_match = race.next_stage(rounds.game_of(room, round), round.contest, attempts) is not None
    if has_match:
        return Onward(url_for("rooms.play", room_id=room.row.slug), after)
    rules = rounds.game_of(room, round).race
    offers_another_try = rules is not None and not rules.allows_undo  # under the result, where the player then stays
    return Onward(url_for("rooms.show", room_id=room.row.slug), after) if shown and not offers_another_try else None


def _between_matches(
    room: OpenRoom, round: Round, member: Member, attempts: Sequence[Attempt]
) -> tuple[str, Control | None]:
    game = rounds.game_of(room, round)
    if game.race:
        if game.race.allows_undo and _has_every_star(attempts):
            return _("You have won every star!"), None
        if game.race.allows_undo:
            return _("You have cleared every level. Try one again for more stars!"), None
        again = Control(
            _("Try again"), url_for("rooms.play", room_id=room.row.slug), style="primary", fields=_ONLY_STAGE
        )
        return _("Your best try counts. You can start again on the same pieces."), again
    if round.phase == Phase.PLAYING_OUT:
        return _("Time is up. The last games are being played out."), None
    if arenas.sits_out(member, attempts):
        back = Control(_("I am back"), url_for("rooms.play", room_id=room.row.slug), style="primary")
        return _("You made no first move, so you are sitting out."), back
    practise = Control(_("Practise against the CPU"), url_for("rooms.practise", room_id=room.row.slug))
    return _("Waiting for an opponent. You will be called."), practise if game.bot else None


def _has_every_star(attempts: Sequence[Attempt]) -> bool:
    return {each.stage for each in attempts} == {each.stage for each in attempts if each.score == MOST_STARS}


def _stages(room: OpenRoom, round: Round, attempts: Sequence[Attempt], at: str | None) -> list[Stage]:
    game = rounds.game_of(room, round)
    presenter = presenter_of(game)
    if not (game.race and game.race.allows_undo):
        return []
    stages = []
    for stage in range(len(race.stages(game, round.contest))):
        own = [attempt for attempt in attempts if attempt.stage == stage]
        best = max((attempt.score or 0 for attempt in own), default=0)
        current = any(attempt.slug == at for attempt in own)
        stages.append(Stage(stage + 1, presenter.race_score(best) if best else None, current))
    return stages


def _skip(room: OpenRoom, stages: Sequence[Stage]) -> Control | None:
    """Returns the button that leads to the next level which is not cleared."""
    here = next((index for index, stage in enumerate(stages) if stage.current), None)
    if here is None:
        return None
    for stage in (*stages[here + 1 :], *stages[:here]):
        if not stage.score:
            url = url_for("rooms.play", room_id=room.row.slug)
            return Control(_("Skip"), url, id="skip", fields={"stage": stage.number})
    return None
