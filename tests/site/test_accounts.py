import pytest
from sqlalchemy import func, select

from tests.samples import P1_WINS
from tests.visitor import DAY, MINUTE, text_of
from webapp.store.models import Base, Password, Secret, Setting, Topic, Uptime

PASSWORD = "correct horse"
LEVEL = "gate-002"


def sign_in(visitor, name="Ann", password=PASSWORD):
    return visitor.post("/sign-in", name=name, password=password, merge="on").status_code


def games(visitor):
    return {link["href"] for link in visitor.page("/games").select(".card h3 a")}


def test_signing_up_and_in_keep_a_guests_games_results_and_settings(me, other, clock):
    first = me.clear(LEVEL)
    me.sign_up("Ann")
    clock.now += MINUTE
    second, third = other.clear(LEVEL), other.start("gozigen", "L4")
    other.follow("/thud-and-tile/settings", preset="modern")
    assert sign_in(other, "ＡＮＮ ") == 303
    assert games(me) == games(other) == {first, second, third}
    assert me.ranking("rush-hour", level=LEVEL) == [first]
    assert me.page("/thud-and-tile/settings").select_one("[name=key-A-0]")["value"] == "z"
    assert "The site's own levels: 1 cleared · ★ 3" in text_of(me.get("/profile"))
    other.follow("/sign-out")
    assert games(other) == set()
    assert other.act(third, "moves", move="S0").status_code == 403


@pytest.mark.parametrize("name", ["strasse é", "STRAßE E\u0301", "ｓｔｒａｓｓｅ　é", "stra\u200dsse  é\ufe0f"])
def test_names_are_unique_after_normalising_and_no_guest_can_take_one(me, other, name):
    me.sign_up("Straße É")
    for response in (other.post("/sign-up", name=name, password=PASSWORD), other.post("/name", name=name)):
        assert response.status_code == 422
        assert ("belongs to an account" in response.text) is True


def test_a_guest_who_had_the_name_first_is_marked_as_a_guest(me, other):
    other.follow("/name", name="Ann")
    other.clear(LEVEL)
    me.sign_up("Ann").clear(LEVEL)
    rows = me.page(f"/rush-hour/leaderboard?level={LEVEL}").select("[data-rank]")
    assert [bool(row.select(".guest")) for row in rows] == [True, False]


def test_attempts_are_limited(me, other, clock):
    me.sign_up("Ann")
    assert [sign_in(other, password="wrong") for _ in range(6)] + [sign_in(other)] == [403] * 5 + [429] * 2
    clock.now += MINUTE
    assert sign_in(other, "Nobody") == 403
    assert sign_in(other) == 303


@pytest.mark.real_passwords
def test_a_password_is_hashed_and_has_a_least_length(me, database):
    assert me.post("/sign-up", name="Ann", password="short").status_code == 422
    me.sign_up("Ann")
    with database.read() as session:
        assert session.scalar(select(Password.hash)).startswith("scrypt:")


def test_changing_the_password_ends_other_sign_ins(me, other, third):
    url = me.sign_up("Ann").start("gozigen")
    sign_in(other)
    assert me.post("/password", password="wrong", new="battery staple").status_code == 403
    me.follow("/password", password=PASSWORD, new="battery staple")
    assert games(me) == {url}
    assert games(other) == set()
    assert other.act(url, "moves", move="L4").status_code == 403
    assert other.post("/password", password=PASSWORD, new="x" * 8).location.startswith("/sign-in")
    assert sign_in(third) == 403
    assert sign_in(third, password="battery staple") == 303


def test_a_guest_cookie_copied_before_signing_up_is_not_the_account(me, other):
    me.start("gozigen")
    other.cookie = me.cookie
    me.sign_up("Ann")
    assert games(other) == set()


@pytest.mark.real_passwords
def test_all_my_data_can_be_downloaded(me):
    me.sign_up("=1+1").start("gozigen", *P1_WINS)
    response = me.get("/my-data.json")
    assert response.json["name"] == "=1+1"
    assert response.json["games"][0]["record"]["moves"] == list(P1_WINS)
    assert "scrypt" not in response.text


def test_deleting_an_account_leaves_only_the_opponents_games(me, other, database):
    me.sign_up("Ann").clear(LEVEL)
    url = me.invite(other.sign_up("Ben"), "L4", "S0")
    assert me.post("/erase", password="wrong").status_code == 403
    me.follow("/erase", password=PASSWORD)
    assert games(me) == set()
    assert games(other) == {url}
    assert sign_in(me) == 403
    assert "Ann" not in other.get(url).text
    assert "Your opponent resigned." in other.get(url).text
    other.follow("/erase", password=PASSWORD)
    with database.read() as session:
        tables = set(Base.metadata.tables.values()) - {Secret.__table__, Topic.__table__}
        assert [table.name for table in tables if session.scalar(select(func.count()).select_from(table))] == []


def test_deleting_the_accounts_of_a_rooms_people_leaves_no_rows(room, database):
    ann, ben = room.join_all("Ann", "Ben")
    room.start("gozigen")
    room.table_of(ann, ben).play("L4", "S0")
    room.order("end")
    room.start_race()
    room.play(ann, "C-2")
    room.play(ben, "C-2")
    for name, visitor in {"Ann": ann, "Host": room.host, "Ben": ben}.items():
        visitor.sign_up(name).follow("/erase", password=PASSWORD)
    with database.read() as session:
        tables = set(Base.metadata.tables.values()) - {
            Secret.__table__,
            Topic.__table__,
            Uptime.__table__,
            Setting.__table__,
        }
        assert set(session.scalars(select(Setting.name))) == {"back_at", "rounds_counted_at"}  # times that jobs wrote
        assert [table.name for table in tables if session.scalar(select(func.count()).select_from(table))] == []


@pytest.mark.parametrize(("environ", "trusted"), [({}, False), ({"ASOBIBA_PROXIES": "1"}, True)])
def test_forwarded_headers_count_only_when_configured(me, clock, trusted):
    url = me.start("gozigen", opponent="friend")
    clock.now += DAY  # so that the cookie is renewed
    response = me.get(url, headers={"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.example"})
    assert (f"https://games.example{url}" in response.text) == trusted
    assert ("Secure" in response.headers["Set-Cookie"]) == trusted
