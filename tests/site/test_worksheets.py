"""Worksheets, their answer sheets, and where their QR codes lead."""

from urllib.parse import urlsplit

import pytest

from tests.making.levels import SHORTEST, page_of, publish
from tests.samples import solution
from tests.visitor import soup, text_of
from webapp.games.gozigen import puzzles
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.rules import SIDES, SIZES, Piece
from webapp.games.rush_hour import library
from webapp.web.pages.worksheets import MOST_PROBLEMS

LEVELS = "/rush-hour/worksheet?levels=gate-001+gate-002"
PUZZLES = "/gozigen/worksheet?puzzles=1+10"
ANSWERS = "&answers=on"
SIGNS = str.maketrans("←↑→↓", "--++")


def problems_on(page):
    return [each["data-problem"] for each in page.select("[data-problem]")]


def answers_on(visitor, url):
    page = visitor.page(visitor.follow(url + ANSWERS))
    return {
        each["data-problem"]: [move.string for move in each.select(".solution li")]
        for each in page.select("[data-problem]")
    }


def pieces_in(element):
    owners = {"white": 0, "black": 1}
    return [Piece(owners[each["class"][0]], SIZES.index(each.get_text().strip())) for each in element.select("g")]


class TestQuestions:
    @pytest.mark.parametrize(
        ("url", "ids"),
        [
            ("/rush-hour/worksheet?levels=gate-2+Classic+12,gate-002", ["gate-002", "classic-012"]),
            ("/rush-hour/worksheet?levels=walls-001&levels=exits-001", ["walls-001", "exits-001"]),
            ("/gozigen/worksheet?puzzles=12+puzzle-003+12+puzzle-4", ["puzzle-012", "puzzle-003", "puzzle-004"]),
        ],
    )
    def test_they_come_once_each_in_the_order_asked_for(self, me, url, ids):
        page = me.page(url)
        assert problems_on(page) == ids
        assert not page.select(".solution")

    def test_every_sheet_has_a_line_for_a_name(self, me):
        page = me.page("/gozigen/worksheet?puzzles=1+2+3+4+5+6+7")
        assert [len(sheet.select(".own-name")) for sheet in page.select(".paper")] == [1, 1]

    @pytest.mark.parametrize("answers", ["", ANSWERS])
    @pytest.mark.parametrize(
        "query",
        [
            *(f"rush-hour/worksheet?levels=gate-1+{id}" for id in ("gate-999", "bcdfghj", "daily-001", "%00", "/")),
            *(f"gozigen/worksheet?puzzles=1+{id}" for id in ("0", "241", "daily-001", "lesson-1", "puzzle-", "²²²²")),
        ],
    )
    def test_an_unknown_id_or_a_dailys_is_refused(self, me, query, answers):
        assert me.get(f"/{query}{answers}").status_code == me.post(f"/{query}{answers}").status_code == 422

    def test_the_limit_is_stated(self, me):
        numbers = [str(number) for number in range(1, MOST_PROBLEMS + 2)]
        assert len(problems_on(me.page("/gozigen/worksheet?puzzles=" + "+".join(numbers[:-1])))) == 50
        refused = me.get("/gozigen/worksheet?puzzles=" + "+".join(numbers))
        assert refused.status_code == 422
        assert "50" in text_of(refused, "main")

    @pytest.mark.parametrize(("listing", "first"), [("/rush-hour", "classic-001"), ("/gozigen/puzzles", "puzzle-001")])
    def test_the_games_list_leads_to_pictures_to_choose_from(self, me, listing, first):
        form = me.page(me.page(listing).select_one("#worksheet")["href"]).select_one("#picker")
        box = form.select_one("[type=checkbox]")
        assert problems_on(me.page(f"{form['action']}?{box['name']}={box['value']}")) == [first]

    def test_a_mistake_leads_back_to_the_pictures_with_the_rest_still_ticked(self, me):
        refused = me.get("/rush-hour/worksheet?levels=gate-1+gate-999+gate-2")
        assert "gate-999" in text_of(refused, ".problem")
        assert [box["value"] for box in soup(refused).select("#picker [checked]")] == ["gate-001", "gate-002"]

    def test_a_game_without_puzzles_has_none(self, me):
        assert me.get("/thud-and-tile/worksheet").status_code == me.get("/thud-and-tile/play/1").status_code == 404

    def test_a_level_shows_its_cars_walls_and_striped_cell(self, me):
        gate, walls = me.page("/rush-hour/worksheet?levels=gate-1+walls-3").select(".drawing")
        level = library.cards()["walls-003"].level
        assert [each.string for each in walls.select("text")] == [car.id for car in level.cars]
        assert [each.string for each in walls.select(".black text")] == [level.main.id]
        assert len(walls.select(".crossed")) == len(level.walls) > 0
        assert gate.select(".stripes")
        assert not walls.select(".stripes")

    def test_a_puzzle_shows_every_covered_and_spare_piece(self, me):
        drawing = me.page("/gozigen/worksheet?puzzles=10").select_one(".drawing")
        position = position_after(puzzles.puzzles()["puzzle-010"].opening)
        drawn = {int(cell["data-cell"]): pieces_in(cell)[::-1] for cell in drawing.select("[data-cell]")}
        assert drawn == {cell: list(stack) for cell, stack in enumerate(position.stacks) if stack}
        assert max(map(len, drawn.values())) == 3
        for owner, side in enumerate(SIDES):
            spare = pieces_in(drawing.select_one(f"[data-spare={side}]"))
            for piece in (Piece(owner, size) for size in range(3)):
                assert spare.count(piece) == position.in_reserve(piece)

    @pytest.mark.parametrize(("url", "title"), [(LEVELS, "Clear Gate 1"), (PUZZLES, "Puzzle 1")])
    def test_a_qr_code_leads_to_a_button_that_starts_the_game(self, me, other, url, title):
        page = other.page(urlsplit(me.page(url).select_one("a.qr")["href"]).path)
        assert not other.games()
        form = page.select_one("main form")
        game = other.follow(form["action"], **{field["name"]: field["value"] for field in form.select("input")})
        assert title in other.board(game).h1.get_text()

    def test_a_published_level_is_there_until_it_is_withdrawn(self, me, other):
        id = publish(me, title="Morning jam")
        url = f"/rush-hour/worksheet?levels={id}"
        assert "Morning jam" in other.page(url).select_one(".paper h3").get_text()
        assert answers_on(other, url) == {id: ["B↑1", "X→4"]}
        other.start("rush-hour", *SHORTEST, level=id)
        assert other.ranking("rush-hour", level=id) == []
        me.follow(f"{page_of(id)}/withdraw")
        assert other.get(url).status_code == other.get(url + ANSWERS).status_code == 422
        assert other.get(f"/rush-hour/play/{id}").status_code == 404


class TestAnswers:
    @pytest.mark.parametrize("url", [LEVELS, PUZZLES])
    def test_they_are_shut_until_a_post_accepts_the_spoiler(self, me, other, url):
        asked = me.get(url + ANSWERS)
        assert asked.status_code == 403
        assert not soup(asked).select(".solution")
        me.follow(soup(asked).select_one("main form")["action"])
        assert len(me.page(url + ANSWERS).select(".solution")) == 2
        assert other.get(url + ANSWERS).status_code == 403

    @pytest.mark.parametrize(("url", "more"), [(LEVELS, "+gate-003"), (PUZZLES, "+2")])
    def test_one_more_problem_asks_again(self, me, url, more):
        me.follow(url + ANSWERS)
        assert me.get(url + more + ANSWERS).status_code == 403

    def test_a_levels_answer_clears_it_in_the_fewest_moves(self, me):
        for id, moves in answers_on(me, "/rush-hour/worksheet?levels=gate-20+exits-4+walls-2+sizes-26").items():
            url = me.start("rush-hour", *(move.translate(SIGNS) for move in moves), level=id)
            assert me.board(url)["data-status"] == "over"
            assert len(moves) == library.cards()[id].moves

    def test_a_puzzles_answer_has_each_move_with_the_reply(self, me):
        found = answers_on(me, "/gozigen/worksheet?puzzles=3+240")
        assert found["puzzle-003"] == ["L→B2 (S→A2)", "B1→A2"]
        assert len(found["puzzle-240"]) == 5

    def test_they_end_the_ranking_of_those_levels_only(self, me):
        begun = me.start("rush-hour", level="gate-001")
        me.follow(LEVELS + ANSWERS)
        me.play(begun, *solution("gate-001"))
        me.clear("gate-002")
        untouched = me.clear("gate-003")
        assert [me.ranking("rush-hour", level=f"gate-00{number}") for number in (1, 2, 3)] == [[], [], [untouched]]

    def test_the_questions_and_an_unanswered_warning_cost_nothing(self, me):
        me.page(LEVELS)
        me.get(LEVELS + ANSWERS)
        assert [me.clear("gate-001")] == me.ranking("rush-hour", level="gate-001")

    def test_a_racer_gets_none_until_the_round_ends(self, room):
        ann, ben = room.join_all("Ann", "Ben")
        ann.follow(LEVELS + ANSWERS)
        room.start_race(levels="gate-002")
        for refused in (ann.get(LEVELS + ANSWERS), ben.get(LEVELS + ANSWERS), ben.post(LEVELS + ANSWERS)):
            assert refused.status_code == 403
            assert soup(refused).select(f"main a[href='{room.url}']")
        assert answers_on(ben, "/rush-hour/worksheet?levels=gate-003")
        room.order("end")
        assert ann.get(LEVELS + ANSWERS).status_code == 200
        assert ben.get(LEVELS + ANSWERS).status_code == 403

    def test_a_player_in_an_arenas_game_gets_none(self, room):
        ann, ben = room.join_all("Ann", "Ben")
        ann.follow(PUZZLES + ANSWERS)
        room.start("gozigen")
        room.wait(5_000, present=[ann, ben])
        room.table_of(ann, ben)
        assert ann.get(PUZZLES + ANSWERS).status_code == ben.post(PUZZLES + ANSWERS).status_code == 403

    def test_an_online_game_at_a_puzzles_position_shuts_its_answer(self, me, other):
        url = "/gozigen/worksheet?puzzles=4" + ANSWERS
        me.follow(url)
        game = me.invite(other, *puzzles.puzzles()["puzzle-004"].opening)
        refused = me.get(url)
        assert refused.status_code == 403
        assert soup(refused).select_one("#in-the-way")["href"] == game
