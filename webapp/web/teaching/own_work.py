"""A member's view of their assignments: what is to do, and where a finished task leads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.games.options import write_options
from webapp.kinds.assignment import Assigned
from webapp.matches.match import Match
from webapp.rankings.leaderboards import game_progress
from webapp.rooms.room import OpenRoom
from webapp.store.database import Session
from webapp.store.models import Assignment, Member, Room
from webapp.teaching import assignments, tasks, to_do, tries
from webapp.teaching.tasks import Task
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.rooms import words as room_words
from webapp.web.teaching import words
from webapp.web.teaching.cards import Card, card_of
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.occasion import Occasion
from webapp.web.visitors import visitor

_SHOWN_AT_FIRST = 3
_MORE_ON_OFFER = 3


@dataclass(frozen=True)
class WorkCard:
    title: str
    url: str
    card: Card  # of the next task, or of the last
    how_far: str
    due: str | None
    play: Control | None


class ToDo(NamedTuple):
    cards: Sequence[WorkCard]
    has_more: bool


def things_to_do(room_slug: str | None = None) -> ToDo:
    with site().database.read() as session:
        unfinished = [work for work in to_do.work_of(site(), session, visitor(), room_slug) if not work.is_finished]
        # The newest is what the class is doing now. After it comes work that has been begun.
        shown = [*unfinished[:1], *sorted(unfinished[1:], key=lambda work: not work.done)][:_SHOWN_AT_FIRST]
        return ToDo([work_card(session, work) for work in shown], has_more=len(unfinished) > len(shown))


def work_card(session: Session, work: to_do.Work) -> WorkCard:
    room, assignment = work.room, work.assignment
    all_tasks = assignments.tasks_of(site(), assignment)
    following = tries.next_task(all_tasks, tries.best_stars(session, assignment, work.member))
    return WorkCard(
        title=words.title(assignment),
        url=words.url_of(room, assignment),
        card=card_of(session, room, following or all_tasks[-1]),
        how_far=words.how_far(work.done, work.total),
        due=words.due(assignment) if following else None,
        play=play_button(room, assignment, _("Continue") if work.done else _("Start")) if following else None,
    )


def play_button(
    room: Room, assignment: Assignment, label: str, task: Task | None = None, style: str | None = "primary"
) -> Control:
    return Control(
        label, words.url_of(room, assignment, "teaching.play"), style=style, fields={"task": task}, kind="start"
    )


def more_to_play(room: OpenRoom, member: Member, set_tasks: Sequence[Task]) -> list[tuple[Card, Control]]:
    """Offers ordinary games of what comes after each game's last task, and has not been cleared."""
    offered = []
    for game in dict.fromkeys(task.game for task in set_tasks):
        own_ids = [task.id for task in set_tasks if task.game is game]
        ids = [id for each in presenter_of(game).task_sets() for id in each.ids]
        cleared = {*own_ids, *game_progress(room.session, member.player_id, game.name)}
        later = ids[ids.index(own_ids[-1]) :] if own_ids[-1] in ids else ids
        offered += [Task(game, id) for id in later if id not in cleared][:_MORE_ON_OFFER]
    return [(card_of(room.session, room.row, task), _new_game(room, task)) for task in offered]


def _new_game(room: OpenRoom, task: Task) -> Control:
    fields = write_options(tasks.deal(room.session, task).options)
    return new_game(task.game, _("Play"), primary=False, **fields)


def occasion_of(match: Match) -> Occasion | None:
    if not (isinstance(match.kind, Assigned) and (tried := match.kind.tried)):
        return None
    room, assignment, task = tried.room, tried.assignment, tried.row.task
    place = _("Task %(number)s of %(all)s", number=assignment.tasks.index(task) + 1, all=len(assignment.tasks))
    back = Link(_("All tasks"), words.url_of(room, assignment), "grid")
    if not match.player:
        back = replace(back, label=_("Progress"))
        return Occasion(
            f"{room_words.name(tried.member, room)} · {place}", back, onward=[back], hides_games_onward=True
        )
    if not (match.over and assignment.is_for(tried.member)):
        return Occasion(place, back)
    done = tries.best_stars(match.session, assignment, tried.member)
    following = tries.next_task(assignments.tasks_of(match.site, assignment), done, after=task)
    if tried.row.moves is None:
        return Occasion(
            place, back, onward=[play_button(room, assignment, _("Skip it"), following, None)] if following else []
        )
    if following:
        return Occasion(
            place, back, [play_button(room, assignment, _("Next task"), following)], hides_games_onward=True
        )
    return Occasion(place, back, [Link(_("All done!"), back.url, style="primary")], hides_games_onward=True)
