"""How a pupil signs in, and who cannot."""

import pytest

from tests.samples import solution
from tests.school import playing
from tests.visitor import HTMX, MINUTE, soup, text_of
from webapp.assembly import tidy
from webapp.players.visitor import NOBODY
from webapp.rooms import pupils
from webapp.rooms.pupil_sign_in import MOST_WRONG_TRIES
from webapp.rooms.room import reading

HOUR = 60 * MINUTE


def names_at(visitor, code):
    return [each.select_one(".name").string for each in soup(visitor.get(f"/join?code={code}")).select("[data-pupil]")]


def ask(school, visitor, name):
    """Returns the number that the tablet shows."""
    page = visitor.page(visitor.follow("/join/ask", code=school.code, pupil=school.cards()[name].id))
    return page.select_one("[data-number]")["data-number"]


def test_a_pupil_has_their_own_seat_games_and_points_on_any_tablet(school, me, other):
    school.seat("はなこ", me)
    school.start_race()
    game = school.play(me, *solution("gate-001"))
    school.order("end")
    school.next_hour()
    school.seat("たろう", me)
    school.seat("はなこ", other)
    assert (playing(me), me.games()) == ("たろう", set())
    assert (playing(other), other.games()) == ("はなこ", {game})
    assert school.points() == {"はなこ": 1, "たろう": 0, "ゆい": 0}


def test_the_pages_lead_from_the_code_to_the_seat_by_three_taps(school, me):
    first, second = school.cards()["ゆい"].pictures.split()
    names = me.page(me.follow("/join", code=school.code, name=""))
    page = me.page(names.select("[data-pupil]")[2]["href"])
    for picture in (first, second):
        form, button = page.select_one("form.pictures"), page.select_one(f"#picture-{picture}")
        fields = {field["name"]: field["value"] for field in (*form.select("input"), button)}
        page = soup(response := me.client.post(form["action"], data=fields))
    assert (response.location, playing(me)) == (school.url, "ゆい")


def test_the_order_of_the_pictures_matters(school, me):
    card = school.cards()["はなこ"]
    assert school.tap(me, card, " ".join(card.pictures.split()[::-1]), request_id="one-request").status_code == 403
    assert playing(me) == "Guest"


@pytest.mark.parametrize("way", ["pictures", "card"])
def test_a_sign_in_whose_reply_is_lost_works_the_second_time(school, me, way):
    card, before = school.cards()["はなこ"], school.seat("たろう", me).cookie
    fields = {"code": school.code, "pupil": card.id, "pictures": card.pictures} if way == "pictures" else {}
    form = {"csrf_token": me.token, "request_id": "one-request", **fields}
    for _ in range(2):
        me.cookie = before
        assert me.client.post("/join" if fields else card.path, data=form).status_code == 303
        assert playing(me) == "はなこ"


def test_35_pupils_behind_one_address_get_in_with_a_few_wrong_tries_each_hour_after_hour(make_class):
    school = make_class(*(f"Pupil {letter}{other}" for letter in "ABCDEFG" for other in "abcde"))
    tablets = [school.stranger() for _ in range(35)]
    for _ in range(3):
        for tablet, card in zip(tablets, school.cards().values(), strict=True):
            assert tablet.get(f"/join?code={school.code}").status_code == 200
            assert [school.tap(tablet, card, wrong).status_code for wrong in card.wrong_pictures(4)] == [403] * 4
            assert school.tap(tablet, card).status_code == 303
        assert school.yet_to_come() == []
        school.next_hour()


def test_ten_wrong_tries_from_any_devices_shut_the_pictures_until_the_host_opens_them(school, me):
    card = school.cards()["はなこ"]
    for wrong in card.wrong_pictures(MOST_WRONG_TRIES):
        school.tap(school.stranger(), card, wrong)
    school.next_hour()
    assert school.tap(me, card).status_code == 403
    assert "pictures shut" in text_of(school.host.get(f"{school.url}/pupils"))
    school.seat("たろう")
    assert school.stranger().post(card.path).status_code == 303
    school.change("はなこ", open_pictures="on")
    assert school.tap(me, card).status_code == 303


@pytest.mark.parametrize("unforgiven", ["another device's", "older than a minute"])
def test_a_pupils_sign_in_forgives_only_its_own_devices_last_minute(school, me, other, clock, unforgiven):
    card = school.cards()["はなこ"]
    for wrong in card.wrong_pictures(MOST_WRONG_TRIES - 1):
        school.tap(other if unforgiven == "another device's" else me, card, wrong)
    clock.now += MINUTE + 1 if unforgiven == "older than a minute" else 0
    assert school.tap(me, card).status_code == 303
    school.tap(other, card, card.wrong_pictures()[0])
    assert school.tap(me, card).status_code == 403


def test_right_pictures_are_useless_without_the_classs_own_open_code(school, make_class, me):
    card, elsewhere = school.cards()["はなこ"], make_class("Ann")
    assert elsewhere.tap(me, card).status_code == 422
    school.order("close")
    assert school.tap(me, card).status_code == 404
    assert names_at(me, school.code) == []
    assert playing(me) == "Guest"


def test_a_guesser_who_has_met_the_limit_sees_no_names_by_any_way(school, me):
    for offset in range(1, 11):
        me.get(f"/join?code={(int(school.code) + offset) % 1_000_000:06}")
    answers = [
        me.get(f"/join?code={school.code}"),
        me.post("/join", code=school.code),
        me.post("/join", code=school.code, first="1", pupil=school.cards()["はなこ"].id),
        me.post("/join", code=school.code, typed="/join", language="ja"),
        me.post("/join", code=school.code, csrf_token="wrong"),
    ]
    assert [answer for answer in answers if "はなこ" in answer.text] == []


def test_codes_that_are_tried_through_a_change_of_language_count_too(school, me):
    for offset in range(1, 11):
        me.post("/join", code=f"{(int(school.code) + offset) % 1_000_000:06}", typed="/join", language="ja")
    assert me.get(f"/join?code={school.code}").status_code == 429


@pytest.mark.parametrize("who", [{}, {"as": "new"}])
def test_a_stranger_cannot_join_a_class_by_typing_a_name(school, me, who):
    assert me.post("/join", code=school.code, name="Eve", **who).status_code == 403
    assert me.get(school.url).status_code == 403


def test_a_host_can_play_too(school):
    play_too = school.host.page(school.url).select_one("a[href*='as=same']")["href"]
    assert school.host.page(play_too).select("main [name=name]")
    school.join("Sensei", school.host)
    assert list(school.cards()) == ["はなこ", "たろう", "ゆい"]


def test_the_host_lets_in_only_the_tablet_whose_number_they_tap(school, me, other):
    number, impostors = ask(school, me, "はなこ"), ask(school, other, "はなこ")
    assert number != impostors
    assert ask(school, me, "はなこ") == number
    assert playing(me) == "Guest"
    form = school.screen().select_one(f"#let-in-{number}-form")
    assert me.post(form["action"], number=number).status_code == 403
    school.host.follow(form["action"], number=number)
    assert soup(me.get("/join/ask", headers=HTMX)).select("[data-onward]")
    assert (me.get("/join/ask").location, playing(me)) == (school.url, "はなこ")
    assert (other.get("/join/ask").status_code, playing(other)) == (200, "Guest")


@pytest.mark.parametrize("ending", ["close", "new card", "five minutes"])
def test_leave_that_is_not_taken_up_runs_out(school, me, clock, ending):
    school.order(f"pupils/{school.cards()['ゆい'].id}/let-in", number=ask(school, me, "ゆい"))
    if ending == "five minutes":
        clock.now += 5 * MINUTE
    else:
        school.order("close" if ending == "close" else "cards")
    assert (me.get("/join/ask").location, playing(me)) == ("/join", "Guest")


def test_a_waiting_tablet_hears_the_answer_and_does_not_make_its_pupil_present(school, site, me):
    number = ask(school, me, "ゆい")
    before = me.page("/join/ask").select_one("#asking")
    site.streams.open({before["data-topic"]: 0})
    school.wait(3000)
    with reading(site, NOBODY, school.url[3:]) as opened:
        assert [member.seen_at for member in opened.members()] == [0, 0, 0]

    school.order(f"pupils/{school.cards()['ゆい'].id}/let-in", number=number)
    after = soup(me.get("/join/ask", headers=HTMX)).select_one("#asking")
    assert int(after["data-pulse"]) > int(before["data-pulse"])


def test_opening_a_card_signs_nobody_in_and_its_button_works_while_the_class_is_closed(school, me):
    card = school.cards()["はなこ"]
    school.order("close")
    assert me.page(card.path).select("[name=own_device]")
    assert playing(me) == "Guest"
    me.follow(card.path.replace(card.path[6:], card.path[6:].upper()), own_device="on")
    assert playing(me) == "はなこ"


def test_a_guessed_card_does_not_work(school, me):
    path = school.cards()["はなこ"].path
    assert len(path.removeprefix("/card/").replace("-", "")) >= 16
    for guess in (path[:-1], path + "a", "/card/%25", "/card/%00"):
        assert (me.get(guess).status_code, me.post(guess).status_code) == (404, 404)


@pytest.mark.parametrize("how", ["by the host", "after two quiet hours"])
def test_closing_frees_shared_tablets_and_leaves_a_pupils_own_device(school, site, clock, me, other, third, how):
    school.seat("はなこ", me)
    calls = me.page("/").select_one("#calls")
    other.follow(school.cards()["はなこ"].path, own_device="on")
    third.follow(school.cards()["たろう"].path)
    if how == "by the host":
        school.order("close")
    else:
        clock.now += 2 * HOUR
        tidy(site)
        assert school.phase() == "lobby"
        clock.now += 1
        tidy(site)
    assert calls.has_attr("data-topic")
    for url in (calls["hx-get"], school.url, f"{school.url}/bar"):
        assert me.get(url, headers=HTMX).headers["HX-Redirect"] == "/who"
    assert [playing(each) for each in (me, other, third)] == ["Guest", "はなこ", "Guest"]


def test_where_tablets_are_not_shared_pupils_stay_signed_in(school):
    hanako = school.seat("はなこ")
    school.order("settings", shared_tablets="off")
    school.order("close")
    assert playing(hanako) == "はなこ"


def test_ending_the_hour_ends_its_round_and_keeps_the_results(school):
    hanako = school.seat("はなこ")
    school.start_race()
    school.play(hanako, *solution("gate-001"))
    school.order("close")
    assert (school.phase(), school.points()["はなこ"]) == ("closed", 1)


def test_a_new_card_ends_the_old_one_its_pictures_and_its_sign_ins(school, me, other):
    old, taro = school.cards()["はなこ"], school.seat("たろう")
    me.follow(old.path, own_device="on")
    school.order("cards", pupil=old.id)
    assert (playing(me), playing(taro)) == ("Guest", "たろう")
    assert (other.post(old.path).status_code, school.tap(other, old).status_code) == (404, 403)
    school.seat("はなこ", other)


def test_the_projector_shows_who_has_yet_to_come_each_hour_and_never_a_secret(school):
    hanako = school.seat("はなこ")
    assert school.yet_to_come() == ["たろう", "ゆい"]
    school.start_race()
    school.play(hanako, *solution("gate-001"))
    assert school.yet_to_come() == ["たろう", "ゆい"]
    school.order("end")
    school.wait(1_000)
    school.next_hour()
    assert school.yet_to_come() == ["はなこ", "たろう", "ゆい"]
    page = school.host.get(school.url).text
    assert "/card/" not in page
    assert "pictures.svg" not in page


def test_a_page_of_names_that_is_left_open_goes_away_with_its_hour(school, me, clock):
    pages = [me.page(f"/join?code={school.code}{more}") for more in ("", f"&pupil={school.cards()['ゆい'].id}")]
    (check,) = {page.select_one("#while-open")["hx-get"] for page in pages}
    assert soup(me.get(check, headers=HTMX)).select_one("#while-open")["hx-get"] == check
    clock.now += MINUTE
    for action in ("close", "reopen", "delete"):
        school.order(action)
        assert me.get(check, headers=HTMX).headers["HX-Redirect"] == "/who"


def test_a_page_of_names_that_breaks_gives_the_sites_own_error_page(school, app, me, monkeypatch):
    monkeypatch.setattr(pupils, "everyone", None)
    app.config["PROPAGATE_EXCEPTIONS"] = False
    assert "Something broke" in text_of(me.get(f"/join?code={school.code}"))
