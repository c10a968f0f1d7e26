"""Making a class, and looking after its pupils and its hosts."""

from io import BytesIO

import pytest
from sqlalchemy import func, select

from tests.classroom import Classroom
from tests.samples import solution
from tests.school import playing
from tests.visitor import soup, text_of
from webapp.store.models import Player

PASSWORD = "correct horse"
ROSTER = "2年1組 名簿\r\n番号,氏名,ふりがな\r\n\r\n１,山田 花子,やまだ はなこ\r\n2,山田 花子,やまだ かこ\r\n"


def count_players(site):
    with site.database.read() as session:
        return session.scalar(select(func.count()).select_from(Player))


def add_teacher(school, visitor, name="Second"):
    school.wait(10)
    visitor.sign_up(name).follow(school.host_link())
    return visitor


def race(room, *racers):
    """Each racer clears one level, and the earlier is ahead."""
    room.start_race()
    for racer in racers:
        room.play(racer, *solution("gate-001"))
    room.order("end")


def test_a_preview_of_a_file_makes_nothing_and_its_button_makes_what_it_showed(me, site):
    upload = (BytesIO(ROSTER.encode("utf-8-sig")), "meibo.csv")
    preview = soup(me.sign_up("Teacher").post("/classes/new", title="2-1", file=upload, preview="on"))
    rows = [[cell.get_text(" ", strip=True) for cell in row.select("td")] for row in preview.select("#preview tr")[1:]]
    assert rows == [["1", "山田 花子", "やまだ はなこ"], ["2", "山田 花子 2 same name", "やまだ かこ"]]
    assert count_players(site) == 1
    fields = {field["name"]: field["value"] for field in preview.select("#preview input")}
    (pupils_page,) = {me.client.post("/classes/new", data=fields).location for _ in range(2)}
    cards = me.page(pupils_page.replace("/pupils", "/cards")).select("[data-pupil]")
    assert [card["data-name"] for card in cards] == ["山田 花子", "山田 花子 2"]
    row = me.page("/").select_one(".own-rooms li")
    assert "2-1 2 pupils" in row.get_text(" ", strip=True)
    assert me.page(me.follow(row.form["action"])).select("[data-code]")


def test_a_refused_roster_names_its_line_keeps_the_text_and_adds_nobody(school):
    response = school.host.post(f"{school.url}/pupils", names="1,Ann\n2,\n")
    assert response.status_code == 422
    assert "Line 2" in text_of(response, ".problem")
    assert "1,Ann" in soup(response).textarea.string
    assert len(school.cards()) == 3


def test_a_pupil_who_is_pasted_again_with_their_number_is_not_doubled(make_class):
    school = make_class("1,Ann")
    assert "Line 1" in text_of(school.host.post(f"{school.url}/pupils", names="1,Ann\n2,Ben"), ".problem")
    school.order("pupils", names="2,Ben")
    assert list(school.cards()) == ["Ann", "Ben"]


def test_a_class_holds_200(make_class):
    school = make_class(*(f"{number},Pupil" for number in range(1, 201)))
    faces = [face["href"] for face in school.stranger().page(f"/join?code={school.code}").select("[data-pupil] use")]
    assert len(set(faces[:12])) == 12
    assert len({card.path for card in school.cards().values()}) == 200
    assert school.host.post(f"{school.url}/pupils", names="One more").status_code == 422


def test_only_a_host_with_an_account_makes_pupils(room, school, me):
    for visitor, url in ((room.host, room.url), (school.seat("ゆい"), school.url), (me.sign_up("Eve"), school.url)):
        response = visitor.post(f"{url}/pupils", names="Ann")
        assert response.status_code == 403
        assert "はなこ" not in response.text
    assert room.host.post("/classes/new", title="2-1", names="Ann").status_code == 403


def test_a_pupil_is_renamed_by_the_host_alone(school):
    hanako = school.seat("はなこ")
    for path in ("/name", f"{school.url}/name"):
        assert hanako.post(path, name="Rude").status_code == 403
    assert hanako.post(f"{school.url}/leave").status_code == 422
    school.change("はなこ", name="花子", reading="はなこ", number="７")
    assert playing(hanako) == "花子"
    assert text_of(hanako.get(f"/join?code={school.code}"), "[data-pupil]") == "花子 7 はなこ"


def test_a_room_becomes_a_class_and_its_old_seats_points_go_to_the_pupil(make_class):
    school = make_class()
    monday, tuesday, ben = school.join_all("はなこ", "はなこ", "Ben")
    race(school, monday)
    race(school, tuesday, ben, monday)
    own_game = monday.start("gozigen")
    school.order("pupils", names="はなこ")
    assert list(school.cards()) == ["はなこ"]
    assert school.points() == {"はなこ 2": 3, "Ben": 2, "はなこ 1": 2, "はなこ": 0}
    pupil_page = school.host.page(f"{school.url}/pupils/{school.cards()['はなこ'].id}")
    seats = {option.string: option["value"] for option in pupil_page.select("option")}
    for name in ("はなこ 1 · 2 points", "はなこ 2 · 3 points"):
        school.change("はなこ", points_from=seats[name])
    assert school.points() == {"はなこ": 4, "Ben": 2}
    assert own_game in monday.games()
    assert school.seat("はなこ").games() == set()
    response = monday.get(school.url)
    assert (response.status_code, "tap your name" in response.text) == (403, True)


def test_a_host_gets_no_way_into_a_member_from_before_the_roster_or_another_classs_pupil(school, make_class, me):
    second = make_class()
    visitor = second.join("Visitor", school.seat("はなこ"))
    member = second.member_path("Visitor").removeprefix("members/")
    second.order("pupils", names="Ann")
    for path, fields in ((f"pupils/{member}", {"released": "on"}), (f"pupils/{member}/delete", {})):
        assert second.host.post(f"{second.url}/{path}", **fields).status_code == 422
    assert second.host.post(f"{second.url}/cards", pupil=member).status_code == 422
    assert (
        me.post("/join", code=second.code, pupil=member, pictures=school.cards()["はなこ"].pictures).status_code == 422
    )
    assert list(second.cards()) == ["Ann"]
    second.order("delete")
    assert playing(visitor) == "はなこ"


def test_a_pupil_cannot_sign_up_merge_or_delete_themselves_until_released(school, me):
    me.sign_up("Parent")
    hanako = school.seat("はなこ")
    for path, fields in (
        ("/sign-up", {"name": "Hana"}),
        ("/sign-in", {"name": "Parent", "merge": "on"}),
        ("/erase", {}),
    ):
        assert hanako.post(path, password=PASSWORD, **fields).status_code == 403
    assert playing(hanako) == "はなこ"
    school.change("はなこ", released="on")
    hanako.follow("/erase")
    assert list(school.cards()) == ["たろう", "ゆい"]


@pytest.mark.parametrize("how", ["signs up", "signs in"])
def test_a_released_pupil_with_an_account_keeps_everything_and_no_host_can_get_in(school, me, other, third, how):
    card, hanako = school.cards()["はなこ"], school.seat("はなこ")
    race(school, hanako)
    games = hanako.games()
    me.follow(card.path, own_device="on")
    school.change("はなこ", released="on")
    if how == "signs up":
        hanako.sign_up("Hana")
    else:
        third.sign_up("Hana")
        hanako.sign_in("Hana", merge="on")
    assert (hanako.games(), school.points()["はなこ"], playing(me)) == (games, 1, "Guest")
    assert (other.post(card.path).status_code, school.tap(other, card).status_code) == (404, 422)
    school.order("close")
    assert "はなこ" in text_of(hanako.get(school.url), "#room")
    own_game = hanako.start("gozigen")
    school.order("delete")
    assert hanako.games() == {own_game}


def test_deleting_a_pupil_says_what_they_have_and_deletes_them(school, site):
    card, hanako = school.cards()["はなこ"], school.seat("はなこ")
    game, before = hanako.clear(), count_players(site)
    question = text_of(school.host.get(f"{school.url}/pupils/{card.id}"), "#delete-pupil-cost")
    assert "はなこ is deleted for good. This player has 1 game, 3 stars" in question
    assert school.host.post(f"{school.url}/members/{card.id}", removed="on").status_code == 422
    for _ in range(2):
        school.order(f"pupils/{card.id}/delete", request_id="one-request")
    assert (count_players(site), playing(hanako), hanako.get(game).status_code) == (before - 1, "Guest", 404)


@pytest.mark.parametrize("by_deleting", ["the class", "its only host"])
def test_deleting_a_class_says_that_its_pupils_go_too(school, site, by_deleting):
    hanako = school.seat("はなこ")
    school.start_race()
    assert school.game_of(hanako)
    is_class = by_deleting == "the class"
    page, question = (f"{school.url}/controls", "#delete-room-cost") if is_class else ("/profile", "#erase-cost")
    assert "3 pupils who have no account are deleted too" in text_of(school.host.get(page), question)
    school.host.follow(f"{school.url}/delete" if is_class else "/erase", password=PASSWORD)
    assert (count_players(site), playing(hanako)) == (int(is_class), "Guest")


def test_a_class_passes_to_its_second_teacher(school, me):
    hanako = school.seat("はなこ")
    add_teacher(school, me)
    school.host.follow("/erase", password=PASSWORD)
    school.host = me
    assert (len(school.cards()), playing(hanako)) == (3, "はなこ")


def test_a_classs_hosts_all_have_accounts(make_class, me, other):
    school = make_class()
    me.follow(school.host_link())
    assert "stop being hosts" in text_of(school.host.get(f"{school.url}/pupils"))
    school.order("pupils", names="はなこ")
    assert me.get(f"{school.url}/cards").status_code == 403
    link = school.host_link()
    assert [visitor.post(link).status_code for visitor in (other, school.seat("はなこ"))] == [403, 403]
    other.sign_up("Second").follow(link)


def test_the_longest_standing_host_removes_another_and_is_offered_new_cards(school, me):
    add_teacher(school, me)
    school.join("Second", me)
    me.follow(f"{school.url}/host-link")
    link = me.page(f"{school.url}/controls").select_one("[value*='/host/']")["value"]
    first, second = school.host.page(f"{school.url}/controls").select("#hosts form")
    assert me.post(first["action"]).status_code == 403
    offer = school.host.page(school.host.follow(second["action"], next=second.select_one("[name=next]")["value"]))
    assert [me.get(school.url + path).status_code for path in ("", "/cards")] == [403, 403]
    assert me.post(link[link.index(school.url) :]).status_code == 403
    old = school.cards()
    school.host.follow(offer.select_one("#new-cards-form")["action"])
    assert all(
        new.path != old[name].path and new.pictures != old[name].pictures for name, new in school.cards().items()
    )
    assert school.host.post(first["action"]).status_code == 403


def test_a_page_that_names_a_deleted_pupil_cannot_act_on_a_new_one(school):
    last = school.cards()["ゆい"].id
    school.order(f"pupils/{last}/delete")
    school.order("pupils", names="けん")
    assert school.host.post(f"{school.url}/pupils/{last}/delete").status_code == 422
    assert "けん" in school.cards()


def test_a_room_that_a_teacher_hosts_with_their_own_pupil_goes_with_both(school, app, site, clock, me):
    club = Classroom(app, site, clock, school.host)
    school.seat("はなこ").follow(club.host_link())
    school.host.follow("/erase", password=PASSWORD)
    assert me.get(club.url).status_code == 404


def test_a_pupils_refused_merges_do_not_lock_the_account(school, me, other):
    me.sign_up("Parent")
    hanako = school.seat("はなこ")
    assert [hanako.sign_in("Parent", merge="on").status_code for _ in range(6)] == [403] * 6
    assert other.sign_in("Parent").status_code == 303
