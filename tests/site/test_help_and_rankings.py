"""A ranked game keeps help from its position until its player gives up the ranking, and never for longer."""

import json

import pytest
from sqlalchemy import event, func, insert, select

from tests.making.levels import publish
from tests.samples import EASY, row_clear, setup, solution
from tests.shortcuts import DAILY, shorten_the_daily
from tests.thud_games import score_once
from tests.visitor import HTMX, record, soup, text_of
from webapp.store.models import Player, SavedGame, Seat

ASKS = "A ranked game of yours is at this position."


def is_ranked(visitor, url):
    return "Not ra" not in text_of(visitor.get(url), ".board-head")


def question(page, button):
    opens = page.select_one(button).get("popovertarget")
    return opens and page.find(id=opens).p.get_text()


def give_up(visitor, asking):
    """Presses the button of the page that asks, and returns the page that this leads to."""
    form = soup(asking).select_one("#give-up-form")
    fields = {field["name"]: field.get("value", "") for field in form.select("input")}
    return visitor.get(visitor.follow(form["action"], **fields))


@pytest.fixture
def cpu_plays_s0(monkeypatch):
    monkeypatch.setattr("webapp.games.gozigen.cpu.choose", lambda *_: "S0")


@pytest.fixture
def ranked(me, cpu_plays_s0):
    """Returns a ranked game that stands after L4 and S0."""
    return me.start("gozigen", "L4", opponent="beginner")


def test_games_that_were_left_by_restart_block_no_hint_and_no_review(me, ranked):
    left = [ranked]
    for _ in range(3):
        left.append(me.play(me.follow(f"{left[-1]}/restart"), "L4"))
    assert me.act(left.pop(), "hint").status_code == 200
    assert me.get(me.start("gozigen", "L4", "S0", "L3", "S1", "M5") + "/review").status_code == 200
    assert set(left) <= me.games()
    assert not any(is_ranked(me, url) for url in left)


def test_my_games_marks_only_a_game_that_has_lost_its_ranking(me, ranked):
    again = me.follow(f"{ranked}/restart")
    lesson, local = me.start("gozigen", lesson="lesson-1"), me.start("gozigen", "L0")
    me.act(local, "undo")
    marks = {card.h3.a["href"]: card.select_one(".unranked") for card in me.page("/games").select(".card")}
    assert marks.pop(ranked).string == "Not ranked: left for a new game"
    assert marks == dict.fromkeys([again, lesson, local])


def test_a_restarted_dare_blocks_no_review(me, other):
    dare = other.drop_until_over(other.load("thud-and-tile", row_clear(), "RRRH"))
    left = me.play(me.follow(f"{dare}/challenge"), "RRRH")
    again = me.drop_until_over(me.play(me.follow(f"{left}/restart"), "RRRH"))
    assert me.get(f"{again}/review").status_code == 200


def test_the_reply_that_brings_a_first_score_brings_the_question_of_restart(me, monkeypatch):
    url, replies = me.start("thud-and-tile"), []
    monkeypatch.setattr(me, "play", lambda url, move: replies.append(me.act(url, "moves", move=move)))
    score_once(me, url)
    *before, scoring = map(soup, replies)
    assert before[-1].select("#board-controls[data-unchanged]")
    assert not any(reply.select("#restart-cost") for reply in before)
    assert question(scoring, "#restart") == "If you restart, this game's score is not ranked."
    assert question(soup(me.act(url, "undo")), "#restart") is None


def ask_for_a_hint(me):
    url = me.start("gozigen", "L4", "S0")
    return lambda: me.act(url, "hint"), "[data-hint]"


def ask_for_a_hint_by_a_plain_form(me):
    url = me.start("gozigen", "L4", "S0")
    return lambda: me.post(f"{url}/hint", revision=2), "[data-hint]"


def ask_for_a_review(me):
    url = me.start("gozigen", "L4", "S0", "L3", "S1", "M5")
    return lambda: me.get(f"{url}/review?ply=2"), "[action$='/retry'] [name=ply][value='2']"


def ask_for_analysis(me):
    return lambda: me.get("/gozigen/analysis?line=L4+S0"), ".results [data-move]"


def ask_for_a_set_position(me):
    return lambda: me.post("/gozigen/new", line="L4 S0"), "#board[data-ply='0']"


WAYS_TO_ASK = [
    ask_for_a_hint,
    ask_for_a_hint_by_a_plain_form,
    ask_for_a_review,
    ask_for_analysis,
    ask_for_a_set_position,
]


@pytest.mark.parametrize("prepare", WAYS_TO_ASK)
def test_help_on_a_ranked_games_position_asks_once_and_links_to_that_game(me, ranked, prepare):
    twin = me.start("gozigen", "L4", opponent="beginner")
    ask, help_shown = prepare(me)
    asking = ask()
    assert "2 ranked games of yours are at this position." in asking.text
    assert text_of(asking, "#give-up") == "Give up their rankings and go on"
    assert not soup(asking).select(help_shown)
    assert soup(asking).select_one("#in-the-way")["href"] in (ranked, twin)
    assert "2 moves" in text_of(asking, "#in-the-way")
    assert is_ranked(me, ranked)

    for _ in range(2):
        assert soup(give_up(me, asking)).select(help_shown)
    assert not is_ranked(me, ranked)
    assert "given up for help on this position" in text_of(me.get(twin), ".board-head")
    assert not soup(ask()).select("#give-up")


@pytest.mark.parametrize("prepare", WAYS_TO_ASK)
def test_an_online_game_refuses_such_help_and_is_linked_to(me, other, prepare):
    online = me.invite(other, "L4", "S0")
    ask, help_shown = prepare(me)
    refusal = soup(ask())
    assert refusal.select_one("#in-the-way")["href"] == online
    assert not refusal.select(f"#give-up, {help_shown}")


def test_a_set_position_asks_before_the_cpu_replies_from_a_ranked_games_position(me, ranked, monkeypatch):
    url = me.start("gozigen", line="L4", opponent="beginner", first="opponent")
    asking = me.act(url, "moves", move="S0")
    assert soup(asking).select_one("#in-the-way")["href"] == ranked
    assert me.board(url)["data-ply"] == "0"

    monkeypatch.setattr("webapp.games.gozigen.cpu.choose", lambda *_: "L8")
    assert soup(give_up(me, asking)).select_one("#board")["data-ply"] == "2"
    assert not is_ranked(me, ranked)


def test_a_daily_that_is_in_the_way_is_named_as_the_one_ranked_attempt(me, other):
    opening = other.record(other.follow("/gozigen/daily"))["setup"]["opening"]
    daily = me.follow("/gozigen/daily")
    asking = me.get("/gozigen/analysis", query_string={"line": " ".join(opening)})
    assert soup(asking).select_one("#in-the-way")["href"] == daily
    assert "your one ranked attempt" in asking.text
    assert soup(give_up(me, asking)).select(".results [data-move]")
    assert not is_ranked(me, daily)


def test_a_round_refuses_help_and_is_linked_to(room):
    ann, ben = room.join_all("Ann", "Ben")
    elsewhere, level = ann.start("gozigen"), ann.start("rush-hour", level="gate-001")
    room.start("gozigen")
    table = room.table_of(ann, ben)
    assert soup(ann.act(elsewhere, "hint")).select_one(".ways a")["href"] == table.url
    assert soup(ann.get("/gozigen/analysis")).select_one(".ways a")["href"] == room.url
    room.order("end")
    room.start_race()
    refusal = soup(ann.act(level, "hint"))
    assert [way["href"] for way in refusal.select(".ways a, .ways button")] == [room.url]


def test_only_ones_own_unfinished_games_against_nobody_can_be_given_up(me, other, cpu_plays_s0):
    online = me.sign_up("Ann").invite(other.sign_up("Ben"), "L4", "S0")
    theirs, finished = other.start("gozigen", "L4", opponent="beginner"), me.clear()
    slugs = " ".join(url.removeprefix("/g/") for url in (online, theirs, finished))
    me.follow("/give-up-ranking", give_up=f"{slugs} nothing")
    assert is_ranked(me, online)
    assert is_ranked(other, theirs)
    assert me.ranking("rush-hour") == [finished]


def test_a_form_without_its_token_gives_up_nothing(me, ranked):
    assert me.client.post("/give-up-ranking", data={"give_up": ranked.removeprefix("/g/")}).status_code == 400
    assert is_ranked(me, ranked)


def test_two_thousand_unfinished_games_are_not_read_to_start_from_a_set_position(me, ranked, database):
    def rows_and_statements():
        loaded, statements = [], []
        listeners = [
            (SavedGame, "load", lambda row, _context: loaded.append(row.id)),
            (database.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2:4])),
        ]
        for listener in listeners:
            event.listen(*listener)
        me.follow("/gozigen/new", line="L0 S4")
        for listener in listeners:
            event.remove(*listener)
        return len(loaded), statements

    rows_and_statements()
    few_rows, few_statements = rows_and_statements()
    games, seats = SavedGame.__table__, Seat.__table__
    with database.write() as session:
        game = session.execute(select(games).filter_by(slug=ranked.removeprefix("/g/"))).one()._asdict()
        seat = session.execute(select(seats).filter_by(game_id=game["id"], cpu=None)).one()._asdict()
        ids = range(1_000, 3_000)
        session.execute(insert(games), [game | {"id": id, "slug": str(id), "position": id} for id in ids])
        session.execute(insert(seats), [seat | {"game_id": id} for id in ids])
        session.connection().exec_driver_sql("ANALYZE")
    rows, statements = rows_and_statements()
    assert (rows, len(statements)) == (few_rows, len(few_statements))

    (lookup, parameters), *_ = (each for each in statements if "game.position IN" in each[0])
    explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
    with database.read() as session:
        plan = session.connection().exec_driver_sql(f"{explain} {lookup}", parameters).all()
    assert "ix_game_position" in str(plan)


@pytest.mark.parametrize(
    ("game", "lesson", "move"), [("gozigen", "lesson-1", "M2"), ("thud-and-tile", "1", "H")], ids=["gozigen", "thud"]
)
def test_the_copy_of_a_finished_lesson_is_still_that_lesson(me, game, lesson, move):
    url = me.start(game, lesson=lesson)
    while (board := me.board(url))["data-status"] != "over":
        me.play(url, move)
    copy = me.follow(f"{url}/undo", revision=board["data-revision"])
    assert copy != url
    assert me.board(copy).h1 == board.h1
    assert me.board(me.follow(f"{copy}/restart")).h1 == board.h1
    assert not me.board(me.play(copy, move)).select("#challenge")


def test_hint_and_solution_name_the_attempt_only_while_the_daily_is_ranked(me, other, monkeypatch):
    shorten_the_daily(monkeypatch)
    url = me.follow(DAILY)
    assert "your one ranked attempt" in question(me.page(url), "#hint")
    assert "your one ranked attempt" in me.get(f"{url}/solution").text

    other.solve(other.follow(DAILY))
    second = other.follow(DAILY)
    for warning in (question(other.page(second), "#hint"), text_of(other.get(f"{second}/solution"), ".empty")):
        assert "this level" in warning
        assert "attempt" not in warning

    me.follow(f"{url}/solution")
    assert not is_ranked(me, url)
    assert question(me.page(url), "#hint") is None


@pytest.fixture
def clear(other):
    return json.dumps(other.record(other.clear()))


def test_the_page_asks_before_it_imports_someone_elses_clear(me, clear):
    button = me.page("/import").select_one("main .primary")
    asking = me.post("/import", record=clear, **{button["name"]: button["value"]})
    assert "not ranked for you" in text_of(asking, ".problem")
    assert soup(asking).textarea.string.strip() == clear
    assert not soup(asking).select_one("#import-anyway").has_attr("name")
    assert me.games() == set()
    assert me.clear() in me.ranking("rush-hour")


def test_a_plain_post_of_a_clear_acts_and_is_a_spoiler(me, clear):
    under_way = me.start("rush-hour", level="gate-001")
    me.follow("/import", record=clear)
    assert not is_ranked(me, under_way)
    assert me.clear() not in me.ranking("rush-hour")
    me.follow("/import", record=clear, spoiler="ask")


def test_ones_own_clear_and_a_part_of_anothers_are_no_spoiler(me, other, clear):
    other.follow("/import", record=clear, spoiler="ask")
    assert is_ranked(other, other.start("rush-hour", level="gate-001"))
    part = json.loads(clear) | {"moves": solution("gate-001")[:1]}
    me.follow("/import", record=json.dumps(part), spoiler="ask")
    assert is_ranked(me, me.start("rush-hour", level="gate-001"))


@pytest.mark.parametrize("way", ["", "/replay", "/record.json", "import"])
def test_a_solution_that_was_seen_before_its_level_was_published_is_a_spoiler(me, other, third, way):
    moves = ("B+2", "X+4")
    url = other.start("rush-hour", *moves, text=EASY)
    me.get("/")  # only a page gives a browser its cookie
    if way == "import":
        me.follow("/import", record=json.dumps(record("rush-hour", setup(EASY), *moves)), spoiler="ask")
    else:
        assert me.get(url + way).status_code == 200
    level = publish(other)
    me.start("rush-hour", *moves, level=level)
    unspoiled = third.start("rush-hour", *moves, level=level)
    assert me.ranking("rush-hour", level=level) == [unspoiled]


@pytest.mark.parametrize("way", ["", "/replay", "/record.json", "/solution", "/review", "/compare"])
def test_a_request_without_a_cookie_sees_such_a_game_and_stores_no_player(app, other, database, way):
    url = other.start("rush-hour", "B+2", "X+4", text=EASY)
    assert app.test_client(use_cookies=False).get(url + way).status_code == 200
    with database.read() as session:
        assert session.scalar(select(func.count(Player.id))) == 1


def test_a_first_visit_to_such_a_replay_is_a_spoiler_from_its_first_step(me, other):
    url = other.start("rush-hour", "B+2", "X+4", text=EASY)
    me.get(f"{url}/replay")
    me.get(f"{url}/replay?ply=1", headers=HTMX)
    assert not is_ranked(me, me.start("rush-hour", level=publish(other)))


def test_so_is_the_board_that_answers_a_refused_move_in_such_a_game(me, other):
    url = other.start("rush-hour", "B+2", text=EASY)
    reply = me.post(f"{url}/moves", HTMX, move="X+4", revision=1)
    assert reply.status_code == 403
    assert soup(reply).select("[data-car]")
    assert not is_ranked(me, me.start("rush-hour", level=publish(other)))


def test_a_watchers_page_asks_each_question_once(me, other, database, monkeypatch):
    guards, statements = [], []
    monkeypatch.setattr("webapp.coaching.fair_play.check_help", lambda _session, asked: guards.append(asked))
    url = other.start("rush-hour", "B+2", "X+4", text=EASY)
    me.start("gozigen")
    event.listen(database.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2]))
    for way in ("/replay", "", "/record.json", "/solution", "/review"):
        guards.clear()
        statements.clear()
        assert me.get(url + way).status_code == 200
        assert len(guards) == 1, way
        assert sum(each.startswith("SELECT spoiler.") for each in statements) == 1, way


def test_a_score_of_0_is_on_no_leaderboard(me):
    me.drop_until_over(me.start("thud-and-tile", mode="step"))
    me.drop_until_over(me.follow("/thud-and-tile/daily"))
    assert me.ranking("thud-and-tile", mode="step") == []
    assert me.daily_ranking("thud-and-tile") == []
    assert "Streak: 1 day" in text_of(me.get("/thud-and-tile/daily"))


def test_a_restarted_daily_says_that_it_was_left(me):
    first = me.play(me.follow("/thud-and-tile/daily"), "H")
    me.follow(f"{first}/restart")
    assert "left for a new game" in text_of(me.get(first), ".board-head")


def test_an_unpublished_level_is_not_called_a_watchers_own(me, other):
    url = me.start("rush-hour", text=EASY)
    assert text_of(me.get(url), "h1") == "Your own level"
    assert text_of(other.get(url), "h1") == "An unpublished level"


def test_a_lessons_hint_and_review_speak_of_its_goal(me):
    url = me.start("thud-and-tile", lesson=1)
    assert "The outline passes the lesson." in text_of(me.act(url, "hint"), "#say")
    assert "goes by the lesson's goal" in text_of(me.get(me.drop_until_over(url) + "/review"))
