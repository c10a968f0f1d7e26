import json

import pytest
from sqlalchemy import delete, select

from tests.training.puzzles import GAMES, rating, right_move, solve, standing, status, wrong_move
from tests.visitor import text_of
from webapp.store.models import PuzzleRating, SavedGame


def train(visitor, game_name="rush-hour", **fields):
    return visitor.follow(f"/{game_name}/train", **fields)


def results(visitor):
    return [each["success"] for each in reversed(visitor.get("/my-data.json").json["training"])]


def length(visitor, game):
    return standing(visitor, game)[0].shortest


@pytest.mark.parametrize("game_name", GAMES)
def test_a_success_raises_the_rating_and_the_same_puzzle_waits_until_then(me, game_name):
    assert rating(me, game_name) == 1500
    game = train(me, game_name)
    assert train(me, game_name) == game
    solve(me, game)
    assert rating(me, game_name) > 1500
    assert f"Rating {rating(me, game_name)} (+" in text_of(me.get(game), "#result")
    assert me.board(game).select_one("#result form")["action"] == f"/{game_name}/train"
    assert train(me, game_name) != game
    assert me.page(f"/{game_name}/train").select(".chart")


def test_it_starts_easy_and_climbs_and_deals_no_puzzle_twice(me):
    lengths = []
    for _ in range(8):
        lengths.append(length(me, game := train(me)))
        solve(me, game)
    assert lengths[0] <= 2
    assert lengths[-1] >= 8
    assert len({each["puzzle"] for each in me.get("/my-data.json").json["training"]}) == 8


def test_a_first_try_moves_the_puzzles_rating_and_a_later_one_moves_nothing(me, database):
    def moved():
        with database.read() as session:
            return session.scalars(select(PuzzleRating.rating).where(PuzzleRating.deviation != 150)).all()

    game = train(me)
    me.act(game, "resign")
    before = moved(), rating(me, "rush-hour")
    solve(me, me.follow(f"{game}/restart"))
    assert len(before[0]) == 1
    assert (moved(), rating(me, "rush-hour")) == before


def test_undone_moves_count(me):
    game = train(me)
    assert text_of(me.get(game), "#moves-left") == "1"
    assert "No moves are left" not in text_of(me.get(game), "#say")
    for _ in range(2):
        me.play(game, wrong_move(me, game))
        me.act(game, "undo")
    assert text_of(me.get(game), "#moves-left") == "0"
    assert "No moves are left" in text_of(me.get(game), "#say")
    solve(me, game)
    assert results(me) == [False]
    assert "You made 3 moves, and the limit was 1. Undone moves count too." in text_of(me.get(game), "#result")
    assert text_of(me.get(game), "#verdict") == "Too many moves"
    assert not me.board(game).select(".stars")


def test_a_miss_does_not_blame_undone_moves_if_there_were_none(me):
    game = train(me)
    me.play(game, wrong_move(me, game))
    solve(me, game)
    assert text_of(me.get(game), "#rating-move").endswith("and the limit was 1.")


@pytest.mark.parametrize("game_name", GAMES)
def test_an_untouched_puzzle_offers_no_restart(me, game_name):
    assert me.page(train(me, game_name)).select("#restart[aria-disabled]")


def test_restart_asks_first_and_is_one_miss_and_the_retry_can_be_left_for_the_next_puzzle(me):
    game = train(me)
    me.play(game, wrong_move(me, game))
    assert "counts as missed" in text_of(me.get(game), "#restart-cost")
    retry = me.follow(f"{game}/restart")
    me.post(f"{game}/restart")
    assert results(me) == [False]
    assert me.board(retry).select(".controls form[action='/rush-hour/train']")


def test_a_wrong_move_in_gozigen_is_a_miss_with_its_reason_and_its_theme(me):
    game = train(me, "gozigen")
    me.play(game, wrong_move(me, game))
    assert rating(me, "gozigen") == 1200
    assert me.get(me.board(game).select_one("#why")["href"]).status_code == 200
    theme = me.page("/gozigen/train").select_one("#themes [name=theme]")["value"]
    practice = train(me, "gozigen", theme=theme)
    solve(me, practice)
    assert me.board(practice).select_one("#result [name=theme]")["value"] == theme
    assert me.post("/gozigen/train", theme="%").status_code == 422


@pytest.mark.parametrize("game_name", GAMES)
@pytest.mark.parametrize("action", ["resign", "restart", "delete", "hint"])
def test_giving_up_or_a_hint_asks_first_and_is_one_miss(me, other, game_name, action):
    game = train(me, game_name)
    page = me.page("/games" if action == "delete" else game)
    if action != "restart":  # which the page does not offer before the first move
        assert "counts as missed" in page.select_one(f"[id^={action}][id$=-cost]").get_text()
    assert other.post(f"{game}/{action}", revision=0).status_code == 403
    for _ in range(2):
        me.post(f"{game}/{action}", revision=0)
    assert results(me) == [False]
    assert train(me, game_name) != game
    if action == "resign":
        assert me.get(me.board(game).select_one("#why")["href"], follow_redirects=True).status_code == 200


def test_the_solution_asks_first_and_is_a_miss(me):
    game = train(me)
    assert "counts as missed" in text_of(me.get(f"{game}/solution"), "main")
    me.follow(f"{game}/solution")
    solve(me, game)
    assert results(me) == [False]
    assert "With help" in text_of(me.get(game), "#result")


@pytest.mark.parametrize("goes_on", [solve, lambda me, _game: train(me)])
def test_a_hint_in_an_imported_copy_asks_first_and_is_a_miss(me, goes_on):
    game = train(me)
    copy = me.follow("/import", record=json.dumps(me.get(f"{game}/record.json").json))
    assert "counts as missed" in text_of(me.get(copy), "#hint-cost")
    me.act(copy, "hint")
    goes_on(me, game)
    assert results(me)[0] is False


def test_the_analysis_board_asks_first_and_is_a_miss(me):
    game = train(me, "gozigen")
    assert me.get(f"{game}/record.json").status_code == 403
    analysis = "/gozigen/analysis?line=" + "+".join(standing(me, game)[0].opening)
    assert "it counts as missed" in me.get(analysis).text
    me.follow("/give-up-ranking", give_up=game.removeprefix("/g/"))
    solve(me, game)
    assert results(me) == [False]


def test_a_pools_puzzle_cannot_be_started_by_its_id(me):
    assert me.post("/gozigen/new", puzzle="train-0001").status_code == 422
    assert me.post("/rush-hour/new", level="train-0001").status_code == 422
    assert me.post("/thud-and-tile/train").status_code == me.get("/thud-and-tile/run").status_code == 404


def test_a_pruned_puzzle_is_dealt_again(me, database):
    game = train(me)
    move = right_move(me, game)
    with database.write() as session:
        session.execute(delete(SavedGame))
    again = train(me)
    assert (status(me, again), right_move(me, again), results(me)) == ("playing", move, [None])


def test_a_guests_rating_goes_to_an_account_that_has_none(me, other):
    solve(other.sign_up("Ann"), train(other, "gozigen"))
    solve(me, train(me))
    me.act(train(me, "gozigen"), "resign")
    waiting = train(me, "gozigen")
    expected = rating(me, "rush-hour"), rating(other, "gozigen")
    me.sign_in("Ann", merge="on")
    solve(me, waiting)
    assert (rating(me, "rush-hour"), rating(me, "gozigen")) == expected


def test_a_restart_shows_what_it_has_cost(me):
    assert "Rating 1200 (−300)" in text_of(me.get(me.follow(f"{train(me)}/restart")), "#heading")


def test_others_see_a_success_on_their_home_page_but_no_miss_and_nothing_of_one_who_hides(me, other):
    me.follow(f"{train(me)}/resign", revision=0)
    assert not other.page("/").select("#today")
    solve(me, train(me))
    assert "Training" in text_of(other.get("/"), "#today")
    me.follow("/hide", hidden="on")
    assert not other.page("/").select("#today")
