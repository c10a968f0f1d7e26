"""What everyone gets in a race, and who wins it."""

from tests.classroom import LEVELS, SECOND
from tests.samples import solution, there_and_back
from tests.visitor import HTMX, text_of
from webapp.games.rush_hour import library
from webapp.games.rush_hour.level import read_level
from webapp.matches.site_time import GRACE

FIRST, SECOND_LEVEL, THIRD = map(solution, LEVELS)
FOR_ONE_STAR = there_and_back(LEVELS[0]) + FIRST
FOR_TWO_STARS = there_and_back(LEVELS[1]) + SECOND_LEVEL


def levels_of(visitor):
    games = sorted(visitor.get("/my-data.json").json["games"], key=lambda game: game["createdAt"])
    return [library.by_family()[read_level(game["record"]["setup"]).family] for game in games]


class TestRushHour:
    def test_chosen_levels_come_easiest_first(self, room, ann):
        room.start_race(levels=" ".join(reversed(LEVELS)))
        for moves in (FIRST, SECOND_LEVEL, THIRD):
            room.play(ann, *moves)
        assert room.scores() == {"Ann": 9}
        assert room.game_of(ann) is None

    def test_a_grade_gives_everyone_the_same_levels_easiest_first(self, room, ann, ben):
        grade = list(library.GRADES)[1]
        room.start("rush-hour", grade=grade)
        for stage in range(1, 6):
            room.wait(10)
            ann.follow(f"{room.url}/play", stage=stage)
            ben.follow(f"{room.url}/play", stage=stage)
        assert levels_of(ann) == levels_of(ben)
        cards = levels_of(ann)
        assert {card.grade for card in cards} == {grade}
        assert cards == sorted(cards, key=lambda card: card.moves)

    def test_the_result_is_the_sum_of_each_levels_best_stars(self, room, ann):
        room.start_race()
        first = room.play(ann, *FOR_ONE_STAR)
        room.play(ann, *FOR_TWO_STARS)
        assert room.scores() == {"Ann": 1 + 2}
        for moves in (FIRST, FOR_ONE_STAR):
            ann.play(ann.follow(f"{first}/restart"), *moves)
            room.wait(10)
            assert room.scores() == {"Ann": 3 + 2}

    def test_undo_and_restart_are_free(self, room, ann):
        room.start_race()
        game = room.play(ann, *there_and_back(LEVELS[0]))
        assert ann.follow(f"{game}/restart") == game
        ann.play(game, FIRST[0])
        assert ann.act(game, "undo").status_code == 200
        room.play(ann, *FIRST)
        assert room.scores() == {"Ann": 3}

    def test_a_skipped_level_waits_as_it_was_left(self, room, ann):
        room.start_race(levels=" ".join(LEVELS[:2]))
        skipped = room.play(ann, FIRST[0])
        ann.follow(f"{room.url}/play", stage=2)
        room.play(ann, *SECOND_LEVEL)
        assert room.play(ann, *FIRST[1:]) == skipped
        assert room.scores() == {"Ann": 6}

    def test_there_is_no_level_past_the_last(self, room, ann):
        room.start_race()
        assert ann.post(f"{room.url}/play", stage=len(LEVELS) + 1).status_code == 422

    def test_a_tie_goes_to_who_reached_the_sum_first_whatever_they_did_after(self, room, ann, ben):
        room.start_race()
        room.play(ann, FIRST[0])
        cleared = room.play(ben, *FIRST)
        room.play(ann, *FIRST[1:])
        ben.play(ben.follow(f"{cleared}/restart"), *FIRST)
        room.play(ben, SECOND_LEVEL[0])
        room.order("end")
        assert room.ranks() == {"Ben": 1, "Ann": 2}

    def test_more_stars_beat_earlier_ones(self, room, ann, ben):
        room.start_race()
        room.play(ann, *FOR_ONE_STAR)
        room.play(ben, *FIRST)
        assert room.ranks() == {"Ben": 1, "Ann": 2}


class TestThudAndTile:
    def test_everyone_gets_the_same_pieces_and_setting_and_a_tie_is_shared(self, room, ann, ben):
        room.start("thud-and-tile", erase_line="on")
        anns, bens = (room.play(player, "LLH", "RRH", "H", "H") for player in (ann, ben))
        room.order("end")
        assert ann.record(anns)["setup"] == ben.record(bens)["setup"]
        assert ann.record(anns)["setup"]["eraseLine"] is True
        assert room.ranks() == {"Ann": 1, "Ben": 1}

    def test_the_next_round_has_other_pieces(self, room, ann):
        pieces = []
        for _ in range(2):
            room.start("thud-and-tile")
            game = room.play(ann, "H", "H")
            room.order("end")
            pieces.append(ann.record(game)["setup"]["pieces"])
        assert pieces[0] != pieces[1]

    def test_there_is_no_undo(self, room, ann):
        room.start("thud-and-tile", mode="step")
        game = room.play(ann, "H")
        for _ in ("under way", "over"):
            assert ann.act(game, "undo").status_code == 403
            assert ann.post(f"{game}/delete").status_code == 403
            ann.drop_until_over(game)

    def test_a_player_starts_again_on_the_same_pieces_and_their_best_try_counts(self, room, ann, ben, row_to_clear):
        room.start("thud-and-tile", mode="step")
        first = room.game_of(ann)
        hand = ann.board(first).select_one("#deal")["data-hand"]
        assert ann.follow(f"{first}/restart") == first
        room.play(ann, "RRRH")
        second = ann.follow(f"{first}/restart")
        assert ann.follow(f"{first}/restart") == room.game_of(ann) == second != first
        assert ann.board(second).select_one("#deal")["data-hand"] == hand
        room.play(ann, "H")
        ben.follow(f"{room.play(ben, 'H')}/restart")
        room.play(ben, "RRRH")
        ann.follow(f"{second}/restart")
        room.play(ann, "RRRH")
        room.order("end")
        assert room.scores() == {"Ann": 480, "Ben": 480}
        assert ann.moves(first) == ["RRRH"]
        assert ann.post(f"{second}/restart").status_code == 403

    def test_a_player_who_has_topped_out_is_offered_another_try(self, room, ann):
        room.start("thud-and-tile", mode="step")
        page = ann.page(ann.drop_until_over(room.game_of(ann)))
        assert not page.select("[data-onward]")
        again = ann.follow(page.select_one("#try-again-form")["action"])
        ann.drop_until_over(again)
        assert ann.page(room.url).select_one("#room [name=stage]")["value"] == "1"
        assert ann.board(ann.follow(f"{room.url}/play", stage=1))["data-status"] == "playing"

    def test_the_result_is_the_total_score_at_game_over_or_at_the_bell(self, room, ann, ben, cho, row_to_clear):
        room.start("thud-and-tile", seconds=2)
        ann.drop_until_over(room.play(ann, "RRRH"))
        unfinished = room.play(ben, "RRRH")
        room.play(cho, "H")
        room.wait(3 * SECOND + GRACE)
        assert room.scores() == {"Ann": 480, "Ben": 480, "Cho": 0}
        assert room.ranks() == {"Ann": 1, "Ben": 1, "Cho": 3}
        assert ben.board(unfinished)["data-status"] == "over"

    def test_letting_pieces_fall_is_not_taking_part(self, room, ann, ben):
        room.start("thud-and-tile", mode="realtime")
        game = room.game_of(ann)
        for revision in range(20):  # which is more than the field holds
            ann.post(f"{game}/moves", HTMX, move="D" * 18 + "H", revision=revision)
        assert ann.board(game)["data-status"] == "over"
        room.play(ben, "DDH")
        room.order("end")
        assert room.points() == {"Ben": 1, "Ann": 0}
        assert room.screen().select(".podium .no-medal")

    def test_real_time_has_no_pause(self, room, ann):
        room.start("thud-and-tile", mode="realtime")
        assert ann.board(room.game_of(ann)).has_attr("data-no-pause")


def test_the_reply_to_a_move_brings_the_players_place_so_that_no_page_polls(room, ann, ben):
    room.start_race()
    first, second, _last = solution("gate-001")
    url = room.play(ann, first)
    room.play(ben, *solution("gate-001"))
    room.wait(SECOND)
    reply = ann.post(f"{url}/moves", HTMX, move=second, revision=1)
    assert text_of(reply, "#place[hx-swap-oob]") == "Place 2 of 2 · ★ 0"
    assert len(ann.page(url).select("#place")) == 1


def test_a_races_stars_count_for_the_players_own_progress_once_it_has_ended(room, ann, ben):
    room.start_race()
    room.play(ann, *solution("gate-001"))
    room.play(ben, solution("gate-001")[0])
    assert "Cleared: 0 of" in text_of(ann.get("/rush-hour"))
    room.order("end")
    assert ann.get("/my-data.json").json["bestScores"] == {"rush-hour": {"gate-001": 3}}
    assert ben.get("/my-data.json").json["bestScores"] == {}
    assert ann.ranking("rush-hour", level="gate-001") == []


def test_a_racer_with_every_star_is_not_asked_for_more(room, ann):
    room.start_race(levels="gate-001")
    room.play(ann, *solution("gate-001"))
    assert "You have won every star!" in text_of(ann.get(room.url))


def test_the_host_is_told_why_a_round_has_no_results(room, ann):
    room.start_race()
    assert "Nobody played" in text_of(room.host.get(room.order("end")))
    room.start_race()
    room.play(ann, *solution("gate-001"))
    assert "Nobody played" not in text_of(room.host.get(room.order("end")))
