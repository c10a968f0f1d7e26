"""A host puts a room's pages in kana, and nobody else's."""

import pytest

from tests.rooms.test_size import rows_of_statements
from tests.samples import solution
from tests.visitor import HTMX, soup, text_of

KANA = "ja-Hira"


def language_of(visitor, url="/"):
    return soup(visitor.get(url)).html["lang"]


@pytest.fixture
def infants(school):
    school.order("settings", kana="on")
    return school


def test_kana_is_chosen_and_never_guessed(me):
    assert soup(me.get("/", headers={"Accept-Language": "ja-Hira,en;q=0.5"})).html["lang"] == "ja"
    me.follow("/language", language=KANA)
    assert language_of(me) == KANA
    assert [button.string for button in me.page("/").select("#languages button")] == ["English", "かんじ"]


def test_pupils_read_kana_and_the_teacher_does_not(infants):
    assert language_of(infants.seat("はなこ")) == KANA
    for url in (infants.url, f"/join?code={infants.code}", infants.cards()["はなこ"].path):
        assert language_of(infants.host, url) == "en"
    infants.join("Teacher", infants.host)
    assert language_of(infants.host) == "en"


def test_a_pupil_reads_kana_at_home_while_the_class_is_closed(infants, me):
    card = infants.cards()["はなこ"]
    infants.order("close")
    assert language_of(me, card.path) == KANA
    me.follow(card.path, own_device="on")
    assert language_of(me) == KANA


def test_a_tablet_keeps_its_own_language_for_the_next_class_and_the_teacher(infants, make_class, me):
    juniors = make_class("けん")
    me.follow("/language", language="ja")
    assert language_of(me, f"/join?code={infants.code}") == KANA
    assert language_of(infants.seat("はなこ", me)) == KANA
    assert language_of(me, f"/join?code={juniors.code}") == "ja"
    assert language_of(me) == KANA
    infants.order("close")
    assert language_of(me, "/who") == KANA
    assert language_of(me) == "ja"
    assert language_of(juniors.seat("けん", me)) == "ja"


def test_a_childs_own_choice_holds_for_that_child_alone(infants, me):
    me.follow("/language", language="ja")
    assert language_of(infants.seat("はなこ", me)) == KANA
    me.follow("/language", language="en")
    assert language_of(me) == language_of(me, infants.url) == "en"
    assert language_of(infants.seat("たろう", me)) == KANA
    me.follow("/sign-out")
    assert language_of(me) == "ja"


def test_the_switch_works_on_the_page_of_names(infants, me):
    names = f"/join?code={infants.code}"
    token = me.page(names).select_one("#language [name=csrf_token]")["value"]
    me.client.post("/language", data={"csrf_token": token, "language": "ja"})
    assert language_of(me, names) == "ja"


def test_a_plain_rooms_members_read_kana_until_it_closes_or_they_leave(room, ann, ben):
    room.order("settings", kana="on")
    assert language_of(ann) == language_of(ben) == language_of(room.stranger(), f"/join?code={room.code}") == KANA
    ben.follow(f"{room.url}/leave")
    assert language_of(ben) == "en"
    room.order("close")
    assert language_of(ann) == "en"


@pytest.mark.parametrize(("before", "after", "language"), [("off", "on", KANA), ("on", "off", "en")])
def test_a_waiting_page_loads_itself_once_when_the_host_changes_it(room, ann, before, after, language):
    room.order("settings", kana=before)
    ann.page(room.url)
    room.order("settings", kana=after)
    assert ann.get(room.url, headers=HTMX).headers["HX-Redirect"] == room.url
    assert language_of(ann, room.url) == language
    assert ann.get(room.url, headers=HTMX).status_code == 200


def test_a_move_is_answered_in_kana_with_no_more_queries_and_no_cookie(school, database):
    pupil = school.seat("はなこ")

    def move():
        url = pupil.start("gozigen")
        fields = {"csrf_token": pupil.token, "revision": pupil.board(url)["data-revision"], "move": "L4"}
        with rows_of_statements(database) as statements:
            reply = pupil.client.post(f"{url}/moves", data=fields, headers=HTMX)
        assert "Set-Cookie" not in reply.headers
        return reply, len(statements)

    _, plain_count = move()
    school.order("settings", kana="on")
    reply, count = move()
    assert "Player 2の ばん" in reply.text
    assert count == plain_count


def test_what_only_adults_see_falls_back_on_japanese(infants):
    infants.host.follow("/language", language=KANA)
    assert "「にほんご」をやめる" in text_of(infants.host.get(f"{infants.url}/controls"))
    infants.start_race()
    infants.play(infants.seat("はなこ"), *solution("gate-001"))
    infants.order("end")
    in_kana, in_japanese = (infants.host.get(f"{infants.url}/results.csv?language={each}") for each in (KANA, "ja"))
    assert in_kana.data == in_japanese.data
