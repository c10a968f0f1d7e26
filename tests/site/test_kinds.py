"""For each kind of match and each action, what a page offers, what it asks and what then happens all agree.

A cell of the table says what a player sees:

- `-` means that no page offers the action, and that the site refuses it.
- `ok` means that it just acts. `new`, `same` and `copy` say instead which game it leads to.
- A word with `?` names what the question warns of, as listed in `QUESTIONS`.
- `!` means that the match, or a new match of its level, then says that it is not ranked.
- Brackets mean that no page offers the action, although its documented route allows it.

`watch` is done by someone else, who in a round is another member of the room.
"""

import re

import pytest
from werkzeug.utils import cached_property

from tests.classroom import Classroom
from tests.duelling import Friends
from tests.samples import COVERED, P1_WINS, row_clear, solution
from tests.shortcuts import DAILY_LEVEL, shorten_the_daily
from tests.thud_games import score_once
from tests.training.puzzles import solve, wrong_move
from tests.visitor import HTMX, Visitor, board_says, soup
from webapp.games.gozigen.coach import hint
from webapp.games.gozigen.game import Gozigen
from webapp.games.gozigen.lines import position_after
from webapp.matches.kind import KINDS

TABLE = """
kind      game           state  undo      hint      review  restart       export    copy  watch   delete
casual    rush_hour      begun  ok        level?!   -       new           ok        -     level?! sure?
casual    rush_hour      over   copy      -         level?! new           ok        copy  level?! rank?
casual    thud           begun  game?!    game?!    -       new!          game?!    -     ok      sure?
casual    thud           scored game?!    game?!    -       score?new!    game?!    -     ok      sure?
casual    thud           over   copy      -         ok      new           ok        copy  ok      rank?
casual    gozigen        begun  game?!    game?!    -       new!          ok        -     ok      sure?
casual    gozigen        over   copy      -         ok      new           ok        copy  ok      rank?
casual    two_players    begun  ok        ok        -       new           covered?! -     ok      sure?
casual    two_players    over   copy      -         ok      new           ok        copy  ok      sure?
daily     rush_hour      begun  ok        attempt?! -       same          ok        -     -       attempt?
daily     rush_hour      over   copy      -         level?! new           ok        copy  -       rank?
daily     thud           begun  attempt?! attempt?! -       attempt?new!  attempt?! -     -       attempt?
daily     thud           over   copy      -         ok      new           ok        copy  -       sure?
daily     gozigen        begun  attempt?! attempt?! -       attempt?new!  ok        -     -       attempt?
daily     gozigen        over   copy      -         ok      new           ok        copy  -       rank?
lesson    thud           begun  ok        ok        -       new           ok        -     ok      sure?
lesson    thud           over   copy      -         ok      new           ok        copy  ok      sure?
lesson    gozigen        begun  ok        ok        -       new           ok        -     ok      sure?
lesson    gozigen        over   copy      -         ok      new           ok        copy  ok      sure?
position  gozigen        begun  ok        ok        -       new           ok        -     ok      sure?
position  gozigen        over   copy      -         ok      new           ok        copy  ok      sure?
copy      rush_hour      begun  ok        level?!   -       new           ok        -     level?! sure?
copy      rush_hour      over   copy      -         level?! new           ok        copy  level?! sure?
copy      thud           begun  ok        ok        -       new           ok        -     ok      sure?
copy      two_players    begun  ok        ok        -       new           ok        -     ok      sure?
copy      two_players    over   copy      -         ok      new           ok        copy  ok      sure?
imported  rush_hour      begun  ok        level?!   -       new           ok        -     level?! sure?
imported  rush_hour      over   copy      -         ok      new           ok        copy  level?! sure?
imported  thud           begun  ok        ok        -       new           ok        -     ok      sure?
imported  thud           over   copy      -         ok      new           ok        copy  ok      sure?
challenge thud           begun  -         -         -       new           ok        -     ok      sure?
challenge thud           over   copy      -         ok      new           ok        copy  ok      sure?
friend    guests         begun  -         -         -       (new)         -         -     ok      -
friend    guests         over   (copy)    -         ok      (new)         ok        copy  ok      sure?
friend    accounts       begun  -         -         -       (new)         -         -     ok      -
friend    accounts       over   (copy)    -         ok      (new)         ok        copy  ok      -
anyone    guests         begun  -         -         -       -             -         -     ok      -
anyone    guests         over   (copy)    -         ok      -             ok        copy  ok      sure?
race      rush_hour      begun  ok        -         -       same          -         -     -       -
race      rush_hour      over   -         -         -       new           -         -     -       -
race      rush_hour      ended  copy      -         level?! -             ok        copy  level?! sure?
race      thud           begun  -         -         -       new           -         -     -       -
race      thud           over   -         -         -       new           -         -     -       -
race      thud           ended  copy      -         ok      -             ok        copy  ok      sure?
assignment rush_hour     begun  ok        ok!       -       new           ok        -     -       sure?
assignment rush_hour     over   copy      -         level?! new           ok        copy  -       sure?
assignment thud          begun  ok        ok        -       new           ok        -     -       sure?
assignment thud          over   copy      -         ok      new           ok        copy  -       sure?
assignment gozigen       begun  ok        ok        -       new           ok        -     -       sure?
assignment gozigen       over   copy      -         ok      new           ok        copy  -       sure?
duel      rush_hour      begun  ok        -         -       same          -         -     -       -
duel      rush_hour      over   copy      -         level?! -             ok        copy  level?! sure?
duel      thud           begun  -         -         -       -             -         -     -       -
duel      thud           over   -         -         -       -             -         -     -       -
training  rush_hour      begun  ok        missed?   -       missed?new    ok        -     ok      missed?
training  rush_hour      over   copy      -         ok      new           ok        copy  ok      sure?
retry     rush_hour      begun  ok        ok        -       new           ok        -     ok      sure?
retry     rush_hour      over   copy      -         ok      new           ok        copy  ok      sure?
run       rush_hour      begun  ok        -         -       same          -         -     -       -
run       rush_hour      over   -         -         -       -             -         -     -       -
arena     gozigen        begun  -         -         -       -             -         -     -       -
arena     gozigen        over   -         -         -       -             -         -     -       -
arena     gozigen        ended  (copy)    -         ok      -             ok        copy  ok      sure?
"""
HEADINGS, *ROWS = (line.split() for line in TABLE.strip().splitlines())
ACTIONS = HEADINGS[3:]

# A question is known by the first of these that it contains.
QUESTIONS = {
    "counts as missed": "missed?",
    "one ranked attempt": "attempt?",
    "this level": "level?",
    "score is not ranked": "score?",
    "not ranked": "game?",
    "covered pieces are shown": "covered?",
    "holds your rank": "rank?",
    "Delete this game?": "sure?",
}

LEVEL, SOLUTION = DAILY_LEVEL, solution(DAILY_LEVEL)
GAMES = {"rush_hour": "rush-hour", "thud": "thud-and-tile", "gozigen": "gozigen"}


class Scene:
    """Makes one match for a new player. Each kind has a method, which takes the row's game."""

    def __init__(self, app, site, clock, kind, game, state):
        self.app, self.site, self.clock = app, site, clock
        self.game, self.state, self.is_over = game, state, state in ("over", "ended")
        self.me, self.watcher = self.stranger(), self.stranger()
        self.url = getattr(self, kind)()
        if state == "ended":
            self.room.order("end")
        self.board = self.me.board(self.url)
        assert self.board["data-status"] == ("over" if self.is_over else "playing")
        self.lost = rankings_lost(self, self.me)

    def stranger(self):
        return Visitor(self.app.test_client())

    @cached_property
    def room(self):
        room = Classroom(self.app, self.site, self.clock)
        room.join("Ann", self.me)
        return room

    def play(self, url, *moves, by=None):
        """Takes each revision from the reply before it, which saves reading a whole page for each move."""
        players = by or [self.me]
        reply = players[0].get(url, headers=HTMX)
        for ply, move in enumerate(moves):
            if board_says(reply, "status") == "over":
                break
            revision = board_says(reply, "revision")
            reply = players[ply % len(players)].post(f"{url}/moves", HTMX, move=move, revision=revision)
            assert reply.status_code == 200
        return url

    def play_alone(self, url):
        if self.game == "rush_hour":
            return self.play(url, *SOLUTION[: None if self.is_over else 1])
        return self.play(url, *"H" * (30 if self.is_over else 1))

    def play_online(self, url, rival):
        players = [self.me, rival] if self.me.board(url).has_attr("data-playing") else [rival, self.me]
        return self.play(url, *P1_WINS[: None if self.is_over else 2], by=players)

    def casual(self):
        if self.game == "rush_hour":
            return self.play_alone(self.me.start("rush-hour", level=LEVEL))
        if self.game == "thud":
            url = self.me.start("thud-and-tile", mode="step")
            if self.state != "begun":
                score_once(self.me, url)
            return url if self.state == "scored" else self.play_alone(url)
        if self.game == "two_players":
            return self.play(self.me.start("gozigen"), *(P1_WINS if self.is_over else COVERED))
        url = self.me.start("gozigen", "L4", opponent="beginner")
        return self.win(url) if self.is_over else url

    def win(self, url):
        """Reads the CPU's moves from the marks on the board, since opening the record would cost the ranking."""
        line = self.me.moves(url)
        while position_after(line).winner is None:
            line.append(hint(position_after(line)).move)
            board = self.me.board(self.play(url, line[-1]))
            if position_after(line).winner is None:
                to, source = (board.select_one(f"button.cell[data-last-move={end}]") for end in ("to", "from"))
                piece = f"{source['id'][-1]}-" if source else to.select_one(".piece")["class"][2]
                line.append(piece + to["id"][-1])
        return url

    def daily(self):
        url = self.me.follow(f"/{GAMES[self.game]}/daily")
        if self.game != "gozigen":
            return self.play_alone(url)
        scout = self.stranger()
        moves = scout.moves(scout.win(scout.follow("/gozigen/daily")))[::2]
        return self.play(url, *moves[: None if self.is_over else 1])

    def lesson(self):
        if self.game == "thud":
            return self.me.start("thud-and-tile", *("CCLLH", "CRRRRH")[: None if self.is_over else 1], lesson=10)
        return self.me.start("gozigen", *("L0", "M6")[: None if self.is_over else 1], lesson="lesson-7")

    def position(self):
        url = self.me.start("gozigen", line=" ".join(P1_WINS[:2]))
        return self.play(url, *P1_WINS[2 : None if self.is_over else 3])

    def copy(self):
        if self.game == "thud":
            original = self.play(self.me.start("thud-and-tile"), *"H" * 30)
            return self.me.follow(f"{original}/retry", ply=1)
        if self.game == "rush_hour":
            moves, original = SOLUTION, self.me.start("rush-hour", level=LEVEL)
        else:
            moves, original = P1_WINS, self.me.start("gozigen")
        url = self.me.follow(f"{self.play(original, *moves)}/undo", revision=len(moves))
        return self.play(url, moves[-1]) if self.is_over else url

    def imported(self):
        if self.game == "thud":
            return self.play_alone(self.me.load("thud-and-tile", row_clear(), "RRRH"))
        setup = self.me.record(self.me.start("rush-hour", level=LEVEL))["setup"]
        return self.me.load("rush-hour", setup, *SOLUTION[: None if self.is_over else 1])

    def challenge(self):
        rival = self.stranger()
        dare = self.play(rival.start("thud-and-tile", mode="step"), *"H" * 30, by=[rival])
        return self.play_alone(self.me.follow(f"{dare}/challenge"))

    def friend(self):
        rival = self.stranger()
        if self.game == "accounts":
            for player in (self.me, rival):
                player.sign_up(f"Player {self.site.rng.getrandbits(24)}")
        return self.play_online(self.me.invite(rival), rival)

    def anyone(self):
        rival = self.stranger()
        rival.start("gozigen", opponent="anyone", clock="10+0")
        return self.play_online(self.me.start("gozigen", opponent="anyone", clock="10+0"), rival)

    def race(self):
        self.room.join("Ben", self.watcher)
        self.room.start(GAMES[self.game], levels=f"{LEVEL} gate-004", mode="step")
        return self.play_alone(self.room.game_of(self.me))

    def assignment(self):
        self.room.join("Ben", self.watcher)
        task, moves = {
            "rush_hour": (LEVEL, SOLUTION),
            "thud": ("lesson-10", ("CCLLH", "CRRRRH")),
            "gozigen": ("lesson-7", ("L0", "M6")),
        }[self.game]
        assignment = self.room.order("assignments", tasks=f"{GAMES[self.game]}:{task}")
        return self.play(self.me.follow(f"{assignment}/play"), *moves[: None if self.is_over else 1])

    def duel(self):
        two = Friends(self.app, self.site, self.clock, ann=self.me)
        own, _friends = two.start(GAMES[self.game], level=LEVEL, mode="step")
        return self.play_alone(own)

    def training(self):
        return self.play_puzzle(self.me.follow("/rush-hour/train"))

    def retry(self):
        return self.play_puzzle(self.me.follow(self.me.follow("/rush-hour/train") + "/restart"))

    def run(self):
        return self.play_puzzle(self.me.get(self.me.follow("/rush-hour/run") + "/play").location)

    def play_puzzle(self, url):
        if self.is_over:
            solve(self.me, url)
            return url
        return self.play(url, wrong_move(self.me, url))

    def arena(self):
        rival = self.room.join("Cho")
        self.room.start("gozigen")
        url = self.play_online(self.room.game_of(self.me), rival)
        self.room.join("Ben", self.watcher)
        return url


def says_unranked(visitor, url):
    return bool(re.search("Not (ranked|rated):", visitor.get(url, headers=HTMX).text))


def names_an_assignment(visitor, url):
    return "Task 1 of 1" in visitor.get(url, headers=HTMX).text


def rankings_lost(scene, visitor):
    """Says whether the match is unranked, and whether the visitor's next game of its level would be."""
    urls = [scene.url] if visitor is scene.me else []
    if scene.game == "rush_hour":
        urls.append(visitor.start("rush-hour", level=LEVEL))
    return [says_unranked(visitor, url) for url in urls]


def warning_in(text):
    return next((word for phrase, word in QUESTIONS.items() if phrase in text), text)


def press(scene, page, button, route):
    """Returns whether the page offers the button, what it asks, and the response to it."""
    found = page.select_one(f"{button}:not([aria-disabled])")
    question = found and found.get("popovertarget") and page.find(id=found["popovertarget"]).p.get_text()
    return bool(found), question, scene.me.post(f"{scene.url}/{route}", revision=scene.board["data-revision"])


def open_page(visitor, url):
    """Returns the question that stands in the way, if any, and the response once it has been answered."""
    response = visitor.get(url)
    question = soup(response).select_one(".empty:has(form)") if response.status_code == 403 else None
    if question:
        fields = {field["name"]: field.get("value", "") for field in question.select("input")}
        response = visitor.get(visitor.follow(question.form["action"], **fields))
    return question and " ".join(question.p.get_text().split()), response


def attempt(scene, action):
    me, url = scene.me, scene.url
    if action == "watch":
        question, response = open_page(scene.watcher, url)
        return response.status_code == 200, question, response
    if action == "delete":
        return press(scene, me.page("/games"), f"#delete-{url.removeprefix('/g/')}", "delete")
    board = scene.board
    if action in ("undo", "hint", "restart"):
        return press(scene, board, f"#{action}", action)
    if action == "copy":
        _question, review = open_page(me, f"{url}/review")
        return f'action="{url}/retry"' in review.text, None, me.post(f"{url}/retry", ply=0)
    address = f"{url}/review" if action == "review" else f"{url}/record.json"
    return bool(board.select(f"a[href='{address}']")), *open_page(me, address)


def what_happened(scene, action, response):
    if action == "delete":
        assert scene.url not in scene.me.get("/games").text
    if action == "hint":
        assert "data-hint" in scene.me.get(scene.url, headers=HTMX).text
    if action == "restart":
        assert board_says(scene.me.get(response.location, headers=HTMX), "ply") == "0"
        return "same" if response.location == scene.url else "new"
    if action in ("undo", "copy") and response.location != scene.url:
        assert says_unranked(scene.me, response.location) or names_an_assignment(scene.me, response.location)
        return "copy"
    return ""


def cell_for(scene, action):
    visitor = scene.watcher if action == "watch" else scene.me
    lost_before = rankings_lost(scene, visitor) if action == "watch" else scene.lost
    is_offered, question, response = attempt(scene, action)
    if response.status_code in (403, 422):
        assert rankings_lost(scene, visitor) == lost_before
        return "offered-but-refused" if is_offered or question else "-"
    assert response.status_code in (200, 303)
    cell = (warning_in(question) if question else "") + what_happened(scene, action, response) or "ok"
    if action != "delete" and rankings_lost(scene, visitor) != lost_before:
        cell += "!"
        scene.lost = rankings_lost(scene, scene.me)
    return cell if is_offered else f"({cell})"


@pytest.fixture(autouse=True)
def fixed_dailies(monkeypatch):
    shorten_the_daily(monkeypatch)
    deal = Gozigen.deal_for_contest
    monkeypatch.setattr(Gozigen, "deal_for_contest", lambda game, _pick, rng: deal(game, lambda all: all[0], rng))


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


@pytest.mark.parametrize("row", ROWS, ids=["-".join(row[:3]) for row in ROWS])
def test_the_page_the_question_and_the_outcome_agree(app, site, clock, row):
    seen, scene = {}, None
    for action in ACTIONS:
        scene = scene or Scene(app, site, clock, *row[:3])
        seen[action] = cell_for(scene, action)
        if not scene.is_over and ("!" in seen[action] or action in ("undo", "restart")) and seen[action] != "-":
            scene = None  # since the next action needs the match as it was
    assert seen == dict(zip(ACTIONS, row[3:], strict=True))


def test_every_kind_is_in_the_table_under_way_and_finished():
    kinds = {name for name, kind in KINDS.items() if kind.__module__.startswith("webapp.")}
    for state in ("begun", "over"):
        assert {row[0] for row in ROWS if row[2] == state} == kinds
