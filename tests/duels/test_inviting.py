import pytest

from tests.duelling import status
from tests.making.levels import page_of, publish
from tests.visitor import MINUTE, text_of
from webapp.assembly import tidy
from webapp.games.rush_hour import library


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile"])
def test_a_link_leads_to_a_countdown_that_shows_nothing_and_starts_both(two, ann, ben, game):
    assert ann.page(f"/{game}").select("[name=opponent][value=friend]")
    url = two.invite(game)
    assert ann.page(url).select_one(".copyable input")["value"].endswith(url)
    assert (two.score(), two.game_of(ann), ann.games()) == (["0-0"], None, set())
    assert "Ann challenges you!" in text_of(ben.get(url))

    bens = ben.follow(f"{url}/join")
    anns = two.game_of(ann)
    assert ann.page(url).select_one("[data-onward]")["data-onward"] == f"{url}/play"
    assert status(ann, anns) == status(ben, bens) == "waiting"
    assert not ann.page(anns).select(".car, .well")
    assert (
        ann.post(f"{anns}/moves", move="H", revision=0).status_code == ann.get(f"{anns}/record.json").status_code == 403
    )
    assert ann.games() == set()

    two.after_the_countdown()
    assert status(ann, anns) == status(ben, bens) == "playing"
    assert two.setup_of(anns) == two.setup_of(bens)


def test_only_the_first_friend_gets_the_seat(two, ann, ben):
    url, cho = two.invite(), two.stranger()
    assert ann.post(f"{url}/join").status_code == 403
    assert ben.follow(f"{url}/join") == ben.follow(f"{url}/join")
    assert cho.post(f"{url}/join").status_code == 409
    for path in ("", "/play", "/replay"):
        assert cho.get(url + path).status_code == 403
    for path in ("/rematch", "/terms", "/decline", "/end"):
        assert cho.post(url + path).status_code == 403


def test_a_repeated_form_makes_one_invitation(two):
    assert two.invite(request_id="a" * 32) == two.invite(request_id="a" * 32)


def test_an_invitation_expires_or_is_withdrawn(two, ann, ben, site, clock):
    withdrawn, expired = two.invite(), two.invite()
    assert ben.post(f"{withdrawn}/end").status_code == 403
    ann.follow(f"{withdrawn}/end")
    assert ben.post(f"{withdrawn}/join").status_code == 404
    clock.now += 61 * MINUTE
    assert "has expired" in text_of(ben.post(f"{expired}/join"))
    tidy(site)
    assert ann.get("/my-data.json").json["duels"] == []


@pytest.mark.parametrize("fields", [{"level": "daily-001"}, {"level": "bcdfghj"}, {"grade": "easy"}])
def test_a_bad_choice_is_refused_at_once(ann, fields):
    assert ann.post("/rush-hour/new", opponent="friend", **fields).status_code == 422
    assert ann.get("/my-data.json").json["duels"] == []


def test_a_named_level_is_played_once_and_no_level_comes_twice(two, ann):
    levels = [two.setup_of(two.start(level="classic-020")[0]).card]
    for _ in range(8):
        two.let_clear(ann)
        levels.append(two.setup_of(two.rematch()[0]).card)
    assert levels[0] == "classic-020"
    assert len(set(levels)) == len(levels)
    assert {library.cards()[id].grade for id in levels} == {"beginner"}


def test_a_published_level_outlives_its_withdrawal(two, ann, ben):
    level = publish(ann)
    two.invite(level=level)
    ann.follow(f"{page_of(level)}/withdraw")
    assert two.setup_of(ben.follow(f"{two.url}/join")).card == level


def test_both_see_a_handicap_which_is_a_harder_level(two, ann, ben):
    two.invite(grade="intermediate")
    ann.follow(f"{two.url}/terms", handicap=-2)
    assert "The friend who joins gets a much harder level" in text_of(ben.get(two.url), "#terms")
    ben.follow(f"{two.url}/join")
    anns, bens = two.after_the_countdown()
    assert [two.setup_of(game).library_card.grade for game in (anns, bens)] == ["intermediate", "expert"]
    assert "Handicap: a much harder level" in text_of(ben.get(bens), "#heading")
    assert ann.post(f"{two.url}/terms", handicap=0).status_code == 409


def test_a_handicap_in_thud_and_tile_is_solid_rows_under_the_same_pieces(two, ann, ben):
    two.invite("thud-and-tile")
    ann.follow(f"{two.url}/terms", handicap=6)
    ben.follow(f"{two.url}/join")
    anns, bens = map(two.setup_of, two.after_the_countdown())
    assert (anns.field, bens.field, anns.seed) == (("#" * 10,) * 6, (), bens.seed)


@pytest.mark.parametrize("fields", [{"handicap": 3}, {"handicap": "x"}, {"handicap": 1, "grade": "master"}])
def test_a_handicap_that_cannot_be_had_changes_nothing(two, ann, fields):
    assert ann.post(f"{two.invite()}/terms", **fields).status_code == 422
    assert text_of(ann.get(two.url), "#terms") == "Beginner · No handicap"


def test_nobody_joins_on_terms_that_they_have_not_seen(two, ann, ben):
    seen = ben.page(two.invite()).select_one("[name=terms]")["value"]
    ann.follow(f"{two.url}/terms", handicap=-1)
    assert ben.post(f"{two.url}/join", terms=seen).status_code == 409


def test_a_host_on_another_page_is_called(two, ann, ben):
    two.invite()
    assert ann.page("/games").select_one("#calls").has_attr("data-topic")
    assert not ben.page("/games").select_one("#calls").has_attr("data-topic")
    bens = ben.follow(f"{two.url}/join")
    assert "Your duel with Ben has started." in text_of(ann.get("/calls"), "#calls")
    assert not ben.page(bens).select("#calls a")
