from tests.duelling import Friends, status
from tests.samples import P1_WINS
from tests.visitor import DAY, HTMX, MINUTE, soup, text_of


def win(two, visitor):
    two.start()
    two.let_clear(visitor)


def press_at_home(visitor):
    form = visitor.page("/").select_one("#friends form")
    return visitor.follow(form["action"], **{field["name"]: field["value"] for field in form.select("input")})


def test_the_home_page_offers_a_rematch_on_a_later_day(two, ann, ben, clock):
    win(two, ann)
    clock.now += 3 * DAY
    assert text_of(ben.get("/"), "#friends [data-score]") == "Ben 0–1 Ann"
    assert press_at_home(ann) == two.url
    assert "Ann wants a rematch." in text_of(ben.get("/"), "#friends")
    assert "Ann wants a rematch." in text_of(ben.get("/games"), "#calls")
    assert press_at_home(ben) == two.game_of(ben)
    two.after_the_countdown()
    two.let_clear(ben)
    assert two.score(ann, "/") == two.score(ben, "/") == ["1-1"]


def test_asking_twice_starts_nothing_and_an_offer_can_be_dropped_or_lapse(two, ann, ben, clock):
    win(two, ann)
    for visitor, action in ((ann, "rematch"), (ann, "rematch"), (ben, "decline"), (ben, "rematch")):
        visitor.follow(f"{two.url}/{action}")
    clock.now += 10 * MINUTE
    ann.follow(f"{two.url}/rematch")
    assert two.game_of(ann) is None
    assert "Waiting for Ben" in text_of(ann.get(two.url), "#news")


def test_a_late_press_does_not_ask_for_the_rematch_after_next(two, ann):
    win(two, ann)
    seen = ann.page(two.url).select_one("[name=terms]")["value"]
    two.rematch()
    two.let_clear(ann)
    assert ann.post(f"{two.url}/rematch", terms=seen).status_code == 409


def test_a_change_of_terms_takes_an_offer_away(two, ann, ben):
    win(two, ann)
    ann.follow(f"{two.url}/rematch")
    ben.follow(f"{two.url}/terms", handicap=2)
    ben.follow(f"{two.url}/rematch")
    assert two.game_of(ben) is None


def test_three_wins_in_a_row_suggest_a_handicap_for_the_winner(two, ann, ben):
    win(two, ann)
    for winner in (ben, ben, ben):
        assert not ann.page(two.url).select("#even-out")
        two.rematch()
        two.let_clear(winner)
    assert text_of(ann.get(two.url), "#even-out") == "Ben gets a harder level"
    ann.follow(f"{two.url}/terms", handicap=ann.page(two.url).select_one("#even-out-form [name=handicap]")["value"])
    assert text_of(ben.get(two.url), "#terms") == "Beginner · Ben gets a harder level"
    assert not ann.page(two.url).select("#even-out")


def test_a_new_link_adds_to_the_score_and_the_old_one_still_leads_there(two, ann, ben, app, site, clock):
    win(two, ann)
    other_way = Friends(app, site, clock, ann=ben, ben=ann)
    other_way.start()
    assert ben.post(f"{ann.follow('/rush-hour/new', opponent='friend')}/join").status_code == 409
    other_way.let_clear(ann)
    assert two.score(ann) == two.score(ann, other_way.url) == two.score(ann, "/") == ["2-0"]
    ann.follow(f"{two.url}/rematch")
    ben.follow(f"{other_way.url}/rematch")
    assert two.game_of(ann) == other_way.game_of(ann) is not None


def test_each_game_and_each_friend_has_a_score_of_its_own(two, ann, ben, app, site, clock):
    win(two, ann)
    anns, _bens = two.start("thud-and-tile")
    ann.act(anns, "resign")
    with_cho = Friends(app, site, clock, ann=ann)
    with_cho.start()
    assert sorted(two.score(ann, "/")) == ["0-0", "0-1", "1-0"]


def test_either_can_end_the_pairing_but_not_in_a_duel(two, ann, ben):
    two.start()
    assert ben.post(f"{two.url}/end").status_code == 409
    two.let_clear(ann)
    ben.follow(f"{two.url}/end")
    assert two.score(ann, "/") == []
    assert ann.post(f"{two.url}/rematch").status_code == 404
    win(two, ben)
    assert two.score() == ["0-1"]


def test_gozigen_keeps_a_score_and_offers_a_rematch_at_home(two, ann, ben, clock):
    ben.act(ann.invite(ben), "call-off")
    assert two.score(ann, "/") == []
    first = ann.invite(ben, *P1_WINS)
    assert (two.score(ann, first), two.score(ben, "/"), two.score(two.stranger(), first)) == (["1-0"], ["0-1"], [])
    clock.now += DAY
    assert press_at_home(ben) == first
    assert "Ben wants a rematch." in text_of(ann.get("/"), "#friends")
    second = press_at_home(ann)
    assert status(ben, second) == "playing"
    ben.play(second, "L4")
    ann.play(second, "S0")
    ann.act(second, "resign")
    assert two.score(ann, "/") == ["1-1"]
    ann.follow(f"{second}/delete")
    assert text_of(ben.get("/"), "#friends form button") == "Play a friend"


def test_a_stranger_from_play_anyone_is_not_kept(two, ann, ben):
    ann.start("gozigen", opponent="anyone", clock="3+2")
    ben.act(ben.start("gozigen", opponent="anyone", clock="3+2"), "resign")
    assert two.score(ann, "/") == []


def test_scores_follow_a_guest_into_an_account(two, ann, ben, app, site, clock):
    account = two.stranger().sign_up("Annie")
    win(two, ann)
    win(Friends(app, site, clock, ann=ben, ben=account), account)
    win(Friends(app, site, clock, ann=ann, ben=account), account)
    assert ann.sign_in("Annie", merge="on").status_code == 303
    assert (two.score(ann, "/"), two.score(ben, "/"), two.score(ben)) == (["2-0"], ["0-2"], ["0-2"])


def test_whoever_watches_the_replay_is_told_of_a_request_and_taken_to_the_rematch(two, ann, ben):
    win(two, ann)
    ann.follow(f"{two.url}/rematch")
    calls = ben.page(f"{two.url}/replay").select_one("#calls")
    assert "Rush Hour: Ann wants a rematch." in calls.get_text()
    ben.follow(f"{two.url}/rematch")
    assert soup(ann.get(calls["hx-get"], headers=HTMX)).select_one("[data-onward]")["data-onward"] == f"{two.url}/play"
    assert ann.get(f"{two.url}/replay?ply=1", headers=HTMX).headers["HX-Redirect"] == two.url


def test_a_duel_in_another_game_takes_a_request_away(two, ann, ben):
    win(two, ann)
    cars = ann.follow(f"{two.url}/rematch")
    _anns, bens = two.start("thud-and-tile")
    assert not ben.page(bens).select("#calls a")
    assert ben.follow(f"{cars}/rematch") == cars


def test_a_home_page_hears_of_a_request_in_gozigen(two, ann, ben, clock):
    ann.invite(ben, *P1_WINS)
    clock.now += DAY
    calls = ben.page("/").select_one("#calls")
    press_at_home(ann)
    refreshed = soup(ben.get(calls["hx-get"], headers=HTMX)).select_one("#calls")
    assert int(refreshed["data-pulse"]) > int(calls["data-pulse"])
    assert "Ann wants a rematch." in refreshed.get_text()


def test_an_open_page_leaves_when_the_pairing_is_ended(two, ann, ben):
    win(two, ann)
    ben.follow(f"{two.url}/end")
    assert ann.get(two.url, headers=HTMX).headers["HX-Redirect"] == two.url
