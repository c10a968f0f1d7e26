"""Gozigen's pages and states."""

from urllib.parse import quote_plus

from playwright.sync_api import expect

from e2e.layout.measuring import SCREENS, Stop
from e2e.layout.steps import at, long_name, offline, opened, with_long_name
from e2e.play import PASSWORD, exported, pick_and_place, post, send, start_online
from tests.samples import P1_WINS
from webapp.games.gozigen import coach
from webapp.games.gozigen.lines import position_after

GRID = "#board .stage > .arena .grid"
GRID_AND_CLOCKS = f"{GRID}, #board .players li"
LONG_LINE = "S4 M4 L4 S0 M0 L8 S1 M1 M2 L2 L1 S7"


def tour(visit):
    page = visit()
    for path in ("", "/rules", "/daily", "/lessons", "/puzzles", "/puzzles?among=missed"):
        yield at(page, f"/gozigen{path}")
    with opened(page, "game-tabs"):
        yield Stop("the tabs' menu", page, screens=SCREENS[:4])
    yield from learning(page)
    yield from the_daily(page, visit())
    yield from analysis(page)
    yield from against_the_cpu(with_long_name(page))
    yield from two_players(page)
    yield from giving_up(visit())
    host, friend = member(page), member(visit())
    yield from waiting(host, friend)
    yield from online(host, friend, visit())


def member(page):
    post(page, "/sign-up", name=long_name(), password=PASSWORD)
    return page


def board(page, url, name, keep_clear=GRID):
    return at(page, url, name, keep_clear=keep_clear)


def learning(page):
    yield board(page, post(page, "/gozigen/new", lesson="lesson-5"), "a lesson")
    for move, name in (("L4", "a lesson passed"), ("S0", "a lesson failed")):
        game = post(page, "/gozigen/new", lesson="lesson-8")
        send(page, game, "moves", move=move)
        yield board(page, game, name)

    game = post(page, "/gozigen/new", puzzle="puzzle-004", among="missed")
    yield board(page, game, "a puzzle")
    send(page, game, "moves", move="S0")
    yield board(page, game, "a puzzle failed")
    page.goto(page.locator("#why").get_attribute("href") + "?ply=1")
    expect(page.locator("#autoplay")).to_be_visible()
    if page.locator("#autoplay").get_attribute("aria-pressed") == "true":
        page.locator("#autoplay").click()
    yield Stop("watch why", page, GRID)


def analysis(page):
    yield board(page, f"/gozigen/analysis?line={quote_plus(LONG_LINE)}&ply=6", "analysis")
    with opened(page, "levels"):
        yield Stop("analysis, playing from here", page)
    yield board(page, f"/gozigen/analysis?line={quote_plus(LONG_LINE)}&ply=10", "analysis, with many results")


def against_the_cpu(page):
    game = post(page, "/gozigen/new", opponent="beginner", first="opponent")
    yield board(page, game, "the CPU, playing")
    with opened(page, "hint-cost"):
        yield Stop("the CPU, a question", page)
    with opened(page, "links"):
        yield Stop("the CPU, the menu", page)
    send(page, game, "hint")
    yield board(page, game, "the CPU, a hint")

    game = post(page, "/gozigen/new", opponent="beginner")
    win(page, game)
    yield board(page, game, "the CPU, a result")
    yield at(page, "/gozigen/leaderboard")


def the_daily(page, scout):
    """The scout opens the record, which would cost the player their ranking."""
    scout.goto(post(scout, "/gozigen/daily"))
    game = post(page, "/gozigen/daily")
    win(page, game, exported(scout)["setup"]["opening"])
    yield board(page, game, "the daily, solved")


def win(page, game, opening=()):
    line = list(opening)
    while position_after(line).winner is None:
        line.append(coach.hint(position_after(line)).move)
        send(page, game, "moves", move=line[-1])
        if position_after(line).winner is None:
            page.goto(game)
            line.append(cpu_move(page))


def cpu_move(page):
    """Read from the marks on the board, which are the same in both languages."""
    target = page.locator("button.cell[data-last-move=to]")
    sources = page.locator("button.cell[data-last-move=from]").all()
    if sources:
        return f"{sources[0].get_attribute('id')[-1]}-{target.get_attribute('id')[-1]}"
    return target.locator("> .piece").get_attribute("class").split()[2] + target.get_attribute("id")[-1]


def two_players(page):
    game = post(page, "/gozigen/new", opponent="local")
    for move in ("S6", "S0", "L0", "S1", "S7", "M2"):
        send(page, game, "moves", move=move)
    yield board(page, game, "two players")
    send(page, game, "moves", move="0-3")
    yield board(page, game, "two players, a result")


def giving_up(page):
    """A ranked game stands at the position on which the player asks for help."""
    page.goto(post(page, "/gozigen/new", opponent="beginner", first="opponent"))
    first = cpu_move(page)
    yield board(page, f"/gozigen/analysis?line={first}", "giving up, analysis")

    game = post(page, "/gozigen/new", opponent="local")
    send(page, game, "moves", move=first)
    page.goto(game)
    page.locator("#hint").click()
    expect(page.locator("#notice #give-up")).to_be_visible()
    yield Stop("giving up, after Hint", page)

    line = [first]
    while position_after(line).winner is None:
        line.append(coach.hint(position_after(line)).move)
        send(page, game, "moves", move=line[-1])
    yield at(page, f"{game}/review", "giving up, a review", status=403)


def waiting(host, friend):
    game = post(host, "/gozigen/new", opponent="friend", clock="10+0")
    yield at(host, game, "inviting", keep_clear=".qr")
    yield board(friend, game, "invited")
    post(host, f"{game}/delete")
    expect(friend.locator(".gone")).to_be_visible()
    yield Stop("invited, but too late", friend)

    seek = post(host, "/gozigen/new", opponent="anyone", clock="10+0")
    yield board(host, seek, "looking for anyone")
    yield at(friend, "/gozigen", "the start page, while someone waits")
    yield board(host, post(host, "/gozigen/new", opponent="beginner"), "the CPU, while looking")
    post(host, f"{seek}/delete")


def online(host, friend, watcher):
    game = start_online(host, friend, clock="10+0")
    yield Stop("online, before the clocks start", host, GRID_AND_CLOCKS)
    send(host, game, "moves", move=P1_WINS[0])
    send(friend, game, "moves", move=P1_WINS[1])
    yield board(friend, game, "online, as Player 2", GRID_AND_CLOCKS)
    yield board(watcher, game, "online, watching", GRID_AND_CLOCKS)
    yield at(watcher, f"{game}/replay", "withheld", status=403)
    yield from offers(game, host, friend)

    host.goto(game)
    with offline(host, lambda: pick_and_place(host, P1_WINS[2])):
        yield Stop("online, offline", host, GRID_AND_CLOCKS)
    send(friend, game, "moves", move=P1_WINS[3])
    send(host, game, "moves", move=P1_WINS[4])
    yield board(host, game, "online, won")
    send(host, game, "offer", kind="rematch")
    yield board(host, game, "online, asking for a rematch")
    yield board(friend, game, "online, lost and asked for a rematch")
    yield board(watcher, game, "online, a watcher's result")
    yield at(friend, "/games", "the cards of games")
    yield board(friend, f"{game}/replay?ply=5", "a replay")
    yield board(friend, f"{game}/review?ply=3", "a review")
    with opened(friend, "links"):
        yield Stop("a review's moves", friend)


def offers(game, host, friend):
    send(host, game, "offer", kind="takeback")
    yield board(host, game, "asking for a takeback", GRID_AND_CLOCKS)
    yield board(friend, game, "asked for a takeback", GRID_AND_CLOCKS)
    offer = friend.locator("[name=offer]").first.get_attribute("value")
    send(friend, game, "answer", offer=offer, accept="no")
    yield board(host, game, "an offer declined", GRID_AND_CLOCKS)
    send(friend, game, "offer", kind="draw")
    yield board(friend, game, "offering a draw", GRID_AND_CLOCKS)
    yield board(host, game, "offered a draw", GRID_AND_CLOCKS)
    send(friend, game, "offer", kind="takeback")
    yield board(host, game, "two offers at once", GRID_AND_CLOCKS)
