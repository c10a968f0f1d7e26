"""A page hears of what others do, whatever becomes of its stream."""

import re
import sqlite3
import time
from contextlib import closing
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from e2e.line import cut_before, hanging, held
from e2e.play import expect_board, pick_and_place, send, start_online
from e2e.rooms import join, open_room

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# As a locked phone does: the time of day moves on, and the page's own clock does not.
SLEEP = "(milliseconds) => { const now = Date.now; Date.now = () => now() + milliseconds; }"
# Stands in for the browser's streams, so that a test says what the page hears, and when.
FAKE_STREAMS = """
    window.streams = [];
    window.EventSource = class extends EventTarget {
        constructor(url) { super(); this.url = url; streams.push(this); }
        close() { this.isClosed = true; }
    };
    window.hear = (type, data) => streams.at(-1).dispatchEvent(new MessageEvent(type, {data, lastEventId: "0"}));
    window.fetched = [];
    window.fetch = (url) => new Promise(() => fetched.push(url));
"""
# A request that is never answered, and the time at which each copy of it was sent.
KEEP_FAILING = """async ([status, headers]) => {
    const { fetchUntilAnswered } = await import(document.querySelector("[href$='/connection.js']").href);
    window.sentAt = [];
    window.fetch = (_url, { signal }) => new Promise((resolve, reject) => {
        sentAt.push(Date.now());
        signal.addEventListener("abort", reject);
        if (status) resolve({ status, headers: new Headers(headers), clone: () => ({ arrayBuffer() {} }) });
    });
    fetchUntilAnswered("/ping", {});
}"""
RUNNING = ".players .clock[data-running]"


@pytest.fixture
def page(visit, line):
    return visit(base_url=line.url)


def expect_ply_within(page, ply, seconds):
    expect(page.locator("#board")).to_have_attribute("data-ply", str(ply), timeout=seconds * 1000)


def test_a_move_shows_within_ten_seconds_when_the_stream_falls_silent(page, friend, line):
    with page.expect_response("**/events?*"):
        game = start_online(page, friend, "L4")
    line.streams_are_silent = True
    send(friend, game, "moves", move="S0")
    expect_ply_within(page, 2, 10)


def test_a_page_that_cannot_listen_says_so_and_then_catches_up(page, friend, line):
    line.spoil(cut_before, reads=True)
    game = start_online(page, friend, "L4")
    send(friend, game, "moves", move="S0")
    expect(page.locator("#notice")).to_contain_text("may be out of date")
    line.mend()
    expect_ply_within(page, 2, 10)
    expect(page.locator("#notice")).to_be_empty()


def test_a_hidden_tab_hears_with_no_stream_and_no_timers(page, friend):
    page.add_init_script("window.setInterval = () => 0")
    game = start_online(page, friend, "L4")
    page.evaluate(SET_HIDDEN, True)
    page.evaluate("window.setTimeout = () => 0")
    send(friend, game, "moves", move="S0")
    expect(page).to_have_title(re.compile("^● Your move"), timeout=8000)


def test_a_late_reply_does_not_replace_a_newer_board(page, friend, line):
    def late(exchange):
        reply = b"".join(exchange.ask_the_site())
        exchange.hang()
        exchange.wfile.write(reply)

    page.clock.install()
    game = start_online(page, friend)
    line.spoil(late)
    pick_and_place(page, "L4")
    line.wait_for_trouble()
    send(friend, game, "moves", move="S0")
    expect_board(page, ply=2)
    with page.expect_response("**/moves") as reply:
        line.mend()
    reply.value.finished()
    expect(page.locator("#notice")).to_be_empty()
    assert page.locator("#board").get_attribute("data-ply") == "2"


def test_a_player_whose_move_hangs_still_hears_the_answer_to_it(page, friend, line):
    game = start_online(page, friend)
    line.spoil(hanging)
    pick_and_place(page, "L4")
    line.wait_for_trouble()
    send(friend, game, "moves", move="S0")
    expect_ply_within(page, 2, 10)
    pick_and_place(page, "L8")
    line.mend()
    expect_board(page, ply=3)


def test_a_clock_shows_the_true_time_after_the_phone_was_locked_even_offline(page, friend, line):
    start_online(page, friend, "L4", "S0", clock="10+0")
    line.spoil(cut_before, reads=True)
    page.evaluate(SLEEP, 180_000)
    expect(page.locator(RUNNING)).to_have_text(re.compile(r"^6:\d\d"))


def test_a_clock_is_set_by_the_server_when_the_tab_comes_back(page, friend):
    start_online(page, friend, "L4", "S0", clock="10+0")
    page.locator(RUNNING).evaluate("(clock) => { clock.dataset.left = 60000; }")
    expect(page.locator(RUNNING)).to_have_text(re.compile(r"^0:\d\d"))
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(RUNNING)).to_have_text(re.compile(r"^9:\d\d"), timeout=5000)


def test_a_clock_is_set_by_the_server_after_an_outage_that_changes_no_version(page, friend, running_site):
    start_online(page, friend, "L4", "S0", clock="10+0")
    page.wait_for_function("() => performance.now() > 6000")  # the start of a clock on an idle site looks like one too
    page.locator(RUNNING).evaluate("(clock) => { clock.dataset.left = 60000; }")
    _server, database = running_site
    with closing(sqlite3.connect(database.file)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        time.sleep(1.5)
    expect(page.locator(RUNNING)).to_have_text(re.compile(r"^9:\d\d"))


@pytest.fixture
def listening(page, friend):
    """Gives a page with two live elements, on which time passes only by `page.clock`, and no fetch is answered."""
    page.add_init_script(FAKE_STREAMS)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    start_online(page, friend, "L4", "S0", clock="10+0")
    page.evaluate("Object.assign(document.getElementById('calls').dataset, {topic: 'player/a', pulse: 1})")
    stay_healthy(page, seconds=2)
    return page


def stay_healthy(page, seconds):
    for _ in range(seconds):
        page.evaluate("hear('alive', '')")
        page.clock.run_for(1000)


def test_a_page_whose_stream_is_healthy_fetches_nothing_even_while_a_clock_runs(listening):
    stay_healthy(listening, seconds=40)
    assert listening.evaluate("fetched") == []


def test_a_stream_is_kept_when_the_page_s_topics_only_get_fewer(listening):
    def streams_after(change):
        listening.evaluate(change)
        stay_healthy(listening, seconds=2)
        return listening.evaluate("streams.filter((stream) => !stream.isClosed).map((stream) => stream.url)")

    (both,) = streams_after("")
    assert both.count("topic=") == 2
    assert streams_after("delete document.getElementById('board').dataset.topic") == [both]
    assert streams_after("document.getElementById('calls').dataset.topic = 'player/b'") == ["/events?topic=player%2Fb"]
    assert streams_after("delete document.getElementById('calls').dataset.topic") == []


@pytest.mark.parametrize(("element", "patience"), [("#board", 2), ("#calls", 7)])
def test_a_page_waits_longer_for_news_beside_the_board_before_it_says_that_it_is_cut_off(listening, element, patience):
    listening.locator(element).evaluate("({dataset}) => hear('message', `${dataset.topic} ${+dataset.pulse + 1}`)")
    stay_healthy(listening, seconds=patience)
    line_state = """import(document.querySelector("[href$='/connection.js']").href).then((line) => line.lineState())"""
    assert listening.evaluate(line_state) == "good"
    stay_healthy(listening, seconds=2)
    expect(listening.locator("#notice")).to_contain_text("Cut off")
    assert len(listening.evaluate("fetched")) == 1


@pytest.mark.parametrize(
    ("reply", "chance", "gaps"),
    [
        ([502, {}], 0, [50, 100, 200, 400, 800, 1000, 1000]),
        ([502, {}], 1, [150, 300, 600, 1200, 2400, 3000, 3000]),
        ([503, {"Retry-After": "4"}], 0, [4000, 4000]),
        ([503, {"Retry-After": "4"}], 1, [6000, 6000]),
        ([503, {"Retry-After": "86400"}], 0, [30_000]),
        ([503, {"Retry-After": "Fri, 31 Dec 2100 23:59:59 GMT"}], 0, [50, 100]),
        ([None, {}], 0.5, [4000 + 1000, 8000 + 2000, 16_000 + 2000]),
    ],
)
def test_a_request_is_repeated_after_random_pauses_that_grow(page, reply, chance, gaps):
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto("/privacy")
    page.evaluate(f"Math.random = () => {chance}")
    page.evaluate(KEEP_FAILING, reply)
    page.clock.run_for(sum(gaps))
    assert [later - earlier for earlier, later in pairwise(page.evaluate("sentAt"))] == gaps


def test_a_request_is_not_repeated_while_the_site_says_that_it_is_busy(listening):
    listening.evaluate(KEEP_FAILING, [None, {}])
    for _ in range(15):
        listening.evaluate("hear('busy', '')")
        stay_healthy(listening, seconds=2)
    assert len(listening.evaluate("sentAt")) == 1
    stay_healthy(listening, seconds=10)
    assert len(listening.evaluate("sentAt")) == 2


def test_a_page_that_is_sent_elsewhere_waits_until_it_can_go(page, friend, line):
    def send_away_and_fail(exchange):
        line.spoil_everything(cut_before)
        exchange.send_response(204)
        exchange.send_header("Asobiba-Answer", "true")
        exchange.send_header("HX-Redirect", "/privacy")
        exchange.end_headers()

    page.goto("/gozigen/rules")
    line.spoil(send_away_and_fail, reads=True)
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#notice")).to_contain_text("Offline")
    line.mend()
    expect(page).to_have_url("/privacy")


def test_an_update_does_not_cut_short_the_page_that_a_player_s_own_action_leads_to(page, visit, line):
    pages_asked_for = []

    def count_and_hold(exchange):
        pages_asked_for.append(exchange.path)
        held(exchange)

    join(page, open_room(visit()), "Ann")
    page.locator("details:has(#leave) summary").click()
    line.trouble_for_the_rest = count_and_hold
    with page.expect_response("**/ping"):  # the lobby has heard that its player has gone, and would go home
        page.locator("#leave").click(no_wait_after=True)
    time.sleep(1)
    line.mend()
    expect(page.locator(".flash")).to_have_text("You have left the room.")
    assert pages_asked_for.count("/") == 1
