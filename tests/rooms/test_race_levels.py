"""Which levels a race gets."""

from sqlalchemy import select, update

from tests.classroom import Classroom
from tests.samples import solution
from webapp.contests import race
from webapp.games.rush_hour import library
from webapp.store.models import Contest

BEGINNER = {id for id, card in library.cards().items() if (card.series, card.grade) == ("classic", "beginner")}


def dealt(site):
    """Deals every race afresh, from what is stored."""
    race._stages.cache_clear()
    with site.database.read() as session:
        contests = session.scalars(select(Contest).order_by(Contest.id))
        return [[deal.setup.card for deal in race.stages(site.games["rush-hour"], each)] for each in contests]


def run_race(room, player, site, **fields):
    """The player moves, since a round in which nobody does is discarded."""
    room.start("rush-hour", **fields)
    levels = dealt(site)[-1]
    room.play(player, solution(levels[0])[0])
    room.order("end")
    return levels


class TestByGrade:
    def test_no_level_repeats_until_the_grade_is_used_up(self, room, ann, site):
        races = [run_race(room, ann, site, grade="beginner") for _ in range(6)]
        assert [len(set(each)) for each in races] == [12] * 6
        assert len(BEGINNER) == 57
        assert len(set().union(*races[:4])) == 48
        assert set().union(*races[:5]) == BEGINNER
        repeated_once = set(races[4]) & set().union(*races[:4])
        assert repeated_once.isdisjoint(races[5])
        assert dealt(site) == races

    def test_levels_that_the_host_chose_count_as_used(self, room, ann, site):
        chosen = run_race(room, ann, site, levels=" ".join(sorted(BEGINNER)[:30]))
        assert set(chosen).isdisjoint(run_race(room, ann, site, grade="beginner"))

    def test_another_rooms_races_do_not_count(self, app, room, ann, site, clock):
        chosen = run_race(room, ann, site, levels=" ".join(sorted(BEGINNER)[:30]))
        next_door = Classroom(app, site, clock)
        assert set(chosen) & set(run_race(next_door, next_door.join("Ben"), site, grade="beginner"))

    def test_a_round_that_stores_only_its_grade_deals_as_it_did_and_counts(self, room, ann, site):
        run_race(room, ann, site, grade="beginner")
        with site.database.write() as session:
            session.execute(update(Contest).values(options={"grade": "beginner"}, seed="5eed"))
        (old,) = dealt(site)
        assert [int(id[-3:]) for id in old] == [1, 17, 25, 26, 32, 31, 28, 47, 46, 37, 52, 49]
        later = [run_race(room, ann, site, grade="beginner") for _ in range(3)]
        assert len(set(old).union(*later)) == 48
