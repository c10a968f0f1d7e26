"""Which levels a race gets."""

import pytest
from sqlalchemy import select, update

from tests.classroom import Classroom
from tests.making.levels import page_of, publish
from tests.samples import solution
from tests.visitor import soup, text_of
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


def picker_url(room, page=None):
    return room.host.page(page or room.url).select_one("#choose-levels")["href"]


def ticked(page):
    return [box["value"] for box in page.select("#picker [checked]")]


class TestChoosing:
    @pytest.mark.parametrize(
        ("typed", "ids"),
        [
            ("Classic 12", ["classic-012"]),
            ("Clear Gate 1, gate2 Other Exits 3", ["gate-001", "gate-002", "exits-003"]),
            ("ｇａｔｅ　１、WALLS-2 gate-001", ["gate-001", "walls-002"]),
        ],
    )
    def test_a_level_can_be_named_as_the_pages_name_it(self, room, site, typed, ids):
        room.start_race(levels=typed)
        assert sorted(dealt(site)[0]) == sorted(ids)

    def test_the_picker_reads_names_in_the_pages_language(self, room):
        room.host.follow("/language", language="ja")
        page = room.host.page(f"{picker_url(room)}?levels=クラシック　１２、出口ちがい3")
        assert ticked(page) == ["classic-012", "exits-003"]

    def test_the_ticked_levels_are_the_next_race_and_only_that(self, room, site):
        projector = f"{room.url}?view=projector"
        chosen = room.host.get(f"{picker_url(room, projector)}&levels=gate-002&levels=gate-001&levels=&done=on")
        assert ticked(room.host.page(picker_url(room, chosen.location))) == ["gate-002", "gate-001"]
        form = room.host.page(chosen.location).select_one("form.rush-hour")
        fields = {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
        assert room.host.follow(form["action"], **fields) == projector
        assert dealt(site) == [["gate-001", "gate-002"]]

    @pytest.mark.parametrize(
        ("typed", "kept", "reason"),
        [("classic+999", 1, "no level called"), ("+".join(sorted(BEGINNER)[:30]), 31, "at most 30")],
    )
    def test_a_mistake_is_named_and_the_choice_is_kept(self, room, typed, kept, reason):
        refused = room.host.get(f"{picker_url(room)}?levels=gate-001&levels={typed}&done=on")
        assert refused.status_code == 422
        assert reason in text_of(refused, ".problem")
        assert len(ticked(soup(refused))) == kept

    def test_only_a_host_may_choose(self, room, ann):
        assert ann.get(picker_url(room)).status_code == 403

    def test_the_picker_is_told_when_a_member_publishes_or_withdraws(self, room, ann):
        def offered():
            section = room.host.page(picker_url(room)).select_one("#made-here")
            return int(section["data-pulse"]), [box["value"] for box in section.select("input")]

        at_first, none = offered()
        id = publish(ann)
        published, one = offered()
        ann.follow(f"{page_of(id)}/withdraw")
        withdrawn, none_again = offered()
        assert at_first < published < withdrawn
        assert (none, one, none_again) == ([], [id], [])

    def test_the_other_games_choices_are_in_plain_words(self, room):
        options = room.host.page(room.url).select("[name=erase_line] option, [name=clock] option")
        assert {option["value"]: option.string for option in options} == {
            "off": "Grey rows stay",
            "on": "Grey rows can go",
            "1+1": "1 min each, plus 1 s a move",
            "3+2": "3 min each, plus 2 s a move",
            "10+0": "10 min each",
        }
