import pytest

from tests.duelling import bar, status
from tests.thud_games import score_once
from tests.visitor import HTMX, MINUTE, soup, text_of

SECOND = 1_000


def said(visitor, url, *ids):
    page = visitor.page(url)
    return [" ".join(page.select_one(id).get_text().split()) for id in ids]


def test_the_first_clear_wins_and_ends_both_games(two, ann, ben):
    anns, bens = two.start(level="gate-002")
    ben.play(bens, two.solution(bens)[0])
    two.wait(12 * SECOND)
    two.let_clear(ann)
    assert status(ben, bens) == "over"
    assert bar(ann, anns)["data-onward"] == bar(ben, bens)["data-onward"] == two.url
    assert (two.score(ann), two.score(ben)) == (["1-0"], ["0-1"])
    margin = "Cleared 0:12.0 after the start. Ben had 3 moves to go."
    assert said(ann, two.url, "#outcome", "#margin") == ["You won!", margin]
    assert said(ben, two.url, "#outcome", "#margin") == ["Ann won", margin]
    assert ann.page(two.url).select_one("main button")["id"] == "rematch"
    assert ann.ranking("rush-hour", level="gate-002") == []
    assert not ann.page(anns).select("[data-onward]")


def test_the_bar_follows_the_rivals_moves_and_undos(two, ann, ben):
    anns, bens = two.start(level="gate-002")
    seen = [bar(ann, anns)]
    for change in (
        lambda: ben.play(bens, two.solution(bens)[0]),
        lambda: ben.act(bens, "undo"),
        lambda: ben.act(bens, "redo"),
    ):
        change()
        seen.append(bar(ann, anns))
    assert [each.select_one("#friends-figure").string for each in seen] == ["0 moves", "1 move", "0 moves", "1 move"]
    assert len({each["data-pulse"] for each in seen}) == len(seen)
    assert ben.follow(f"{bens}/restart") == bens
    assert bar(ben, bens).select_one("[data-left]")["data-left"] == str(5 * MINUTE)


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile"])
def test_nothing_of_the_rivals_game_opens_until_both_have_ended(two, ann, ben, game):
    anns, bens = two.start(game, mode="step")
    if game == "thud-and-tile":
        ann.drop_until_over(anns)
    for visitor in (ben, two.stranger()):
        for path in ("", "/replay", "/record.json", "/review", "/rival", "/challenge"):
            assert visitor.get(anns + path).status_code in (403, 422), path
    for path in ("/replay", "/record.json", "/review", "/solution"):
        assert ann.get(anns + path).status_code in (403, 422), path
    assert ben.act(bens, "hint").status_code == ben.post(f"{bens}/delete").status_code == 403
    assert ann.get(f"{two.url}/replay").location == two.url
    assert anns.removeprefix("/g/") not in ben.get(two.url).text


def test_the_level_is_shut_outside_the_duel_too(two, ann):
    two.start(level="gate-002")
    other = ann.start("rush-hour", level="gate-002")
    assert "against the clock" in text_of(ann.act(other, "hint"), "*")
    assert ann.get("/rush-hour/worksheet?levels=gate-002&answers=on").status_code == 403
    assert ann.act(ann.start("rush-hour", level="gate-003"), "hint").status_code == 200


def test_it_is_a_draw_if_nobody_clears_it_in_five_minutes(two, ann, ben):
    anns, _bens = two.start()
    two.wait(5 * MINUTE)
    assert ann.act(anns, "moves", move=two.solution(anns)[0]).status_code == 403
    two.wait(SECOND)
    assert said(ben, two.url, "#outcome") == ["Draw"]
    assert two.score() == ["0-0"]


def test_a_stop_of_the_site_costs_no_time(two, ann, clock):
    anns, _bens = two.start()
    clock.now += 30 * MINUTE
    two.wait(SECOND)
    assert bar(ann, anns).select_one("[data-left]")["data-left"] == str(5 * MINUTE)
    two.let_clear(ann)
    assert two.score() == ["1-0"]


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile"])
def test_whoever_gives_up_loses(two, ann, ben, game):
    anns, bens = two.start(game)
    assert ben.post(f"{anns}/resign").status_code == 403
    ann.act(anns, "resign")
    assert ben.act(bens, "resign").status_code == 422
    assert said(ben, two.url, "#outcome", "#margin") == ["You won!", "Ann gave up."]


def test_the_higher_score_wins_at_the_bell_although_the_rival_has_left(two, ann, ben):
    anns, bens = two.start("thud-and-tile")
    ann.drop_until_over(score_once(ann, anns))
    score = bar(ben, bens).select_one("#friends-figure").string
    assert "still playing" in text_of(ann.get(two.url), "h1")
    assert ann.post(f"{anns}/restart").status_code == 403
    two.wait(3 * MINUTE + SECOND)
    assert said(ann, two.url, "#outcome", "#margin") == ["You won!", f"Won by {score} points."]


def test_it_ends_when_both_are_out_and_a_tie_is_a_draw(two, ann, ben):
    for visitor, game in zip((ann, ben), two.start("thud-and-tile"), strict=True):
        visitor.drop_until_over(game)
    assert said(ann, two.url, "#outcome") == ["Draw"]


def test_the_outline_has_no_piece_or_colour(two, ann, ben):
    anns, bens = two.start("thud-and-tile")
    assert bar(ann, anns).select_one("#friends-stack")["aria-label"] == "Their stack is 0 high."
    ben.play(bens, "H")
    stack = bar(ann, anns).select_one("#friends-stack")
    assert stack["aria-label"] != "Their stack is 0 high."
    assert [list(each.attrs) for each in stack.select("*")] == [["d"]]


def test_a_player_without_javascript_is_marked_as_step_by_step(two, ann, ben):
    anns, bens = two.start("thud-and-tile")
    ben.follow(f"{bens}/moves", move="H", revision=0)
    assert bar(ann, anns).select_one("#friends-note").get_text() == "Step by step"
    ben.act(bens, "resign")
    assert said(ann, two.url, "figure:last-child figcaption") == ["Ben 0 · Step by step"]


def test_the_game_goes_on_if_the_rival_is_deleted(two, ann, ben):
    anns, _bens = two.start()
    moves = two.solution(anns)
    ben.follow("/erase")
    assert bar(ann, anns).select_one("#friends-name").string == "Former player"
    ann.play(anns, *moves)
    assert "Cleared" in text_of(ann.get(anns), "#verdict")
    assert ann.get(two.url).status_code == 404


def test_the_replay_has_both_games_in_the_order_of_their_moves_and_is_a_spoiler(two, ann, ben):
    anns, bens = two.start(level="gate-001")
    moves = two.solution(anns)
    for visitor, game, move in [
        (ann, anns, moves[0]),
        (ben, bens, moves[0]),
        *((ann, anns, move) for move in moves[1:]),
    ]:
        two.wait(100)
        visitor.play(game, move)
    assert "no longer get on" in text_of(ben.get(two.url))
    assert ben.get("/my-data.json").json["spoilers"] == []

    frames = [soup(ben.get(f"{two.url}/replay?ply={ply}", headers=HTMX)) for ply in range(1, 5)]
    assert [frame.select_one("#say bdi").string for frame in frames] == ["Ann", "Ben", "Ann", "Ann"]
    assert [caption.string for caption in frames[0].select("figcaption .name")] == ["Ben", "Ann"]
    assert [each["level"] for each in ben.get("/my-data.json").json["spoilers"]] == ["gate-001"]


def test_the_result_outlives_a_deleted_game(two, ann, ben):
    two.start()
    ann.follow(f"{two.let_clear(ann)}/delete")
    assert said(ben, two.url, "#outcome") == ["Ann won"]
    assert ben.get(f"{two.url}/replay").status_code == 404
    assert all(two.rematch())
