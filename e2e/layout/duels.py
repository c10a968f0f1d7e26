"""A duel in each game, from its invitation to its replay."""

from e2e.duels import game_of, wait_for_result, wait_for_start
from e2e.falling import stop_gravity
from e2e.layout.measuring import Stop
from e2e.layout.steps import at, opened, with_long_name
from e2e.play import post, send, stand_aside, start_online
from tests.samples import P1_WINS, solution


def tour(visit):
    ann, ben = with_long_name(visit()), with_long_name(visit())
    stop_gravity(ann)
    yield from rush_hour(ann, ben)
    yield from thud_and_tile(ann, ben)
    start_online(ann, ben, *P1_WINS)
    yield Stop("a friend's game with its score", ann)
    yield at(ann, "/", "scores with friends")


def rush_hour(ann, ben):
    duel = post(ann, "/rush-hour/new", opponent="friend", level="classic-011")
    post(ann, f"{duel}/terms", handicap=-2)
    yield at(ben, duel, "an invitation")
    stand_aside(ben)
    yield at(ann, duel, "an invitation's link")
    ann.locator("#choices summary").click()
    yield Stop("choosing a handicap", ann)
    yield from counting_down(ann, ben, duel)
    yield Stop("a Rush Hour duel", ann, keep_clear=".lot")
    with opened(ann, "resign-cost"):
        yield Stop("giving up", ann)
    for move in solution("classic-011"):
        send(ann, game_of(ann, duel), "moves", move=move)
    wait_for_result(ann, "1-0")
    yield Stop("a result", ann)
    ann.goto(f"{duel}/replay?ply=2")
    yield Stop("both replays", ann)
    for wins in (2, 3):
        post(ben, f"{duel}/rematch")
        post(ann, f"{duel}/rematch")  # and her page goes to the game by itself
        wait_for_start(ann)
        send(ben, game_of(ben, duel), "resign")
        wait_for_result(ann, f"{wins}-0")
    post(ben, f"{duel}/rematch")
    yield at(ann, duel, "three in a row, and an offer")
    yield at(ann, "/games", "called to a rematch")
    post(ann, f"{duel}/decline")


def counting_down(ann, ben, duel):
    """The page hears nothing while it is measured, since the countdown would be over first."""
    ann.route("**/g/*", lambda route: None if "hx-request" in route.request.headers else route.continue_())
    post(ben, f"{duel}/join")
    ann.wait_for_url("**/g/*")
    yield Stop("a duel's countdown", ann)
    ann.unroute_all(behavior="ignoreErrors")
    ann.reload()
    wait_for_start(ann)


def thud_and_tile(ann, ben):
    stand_aside(ann)
    duel = post(ann, "/thud-and-tile/new", opponent="friend")
    post(ann, f"{duel}/terms", handicap=-6)
    post(ben, f"{duel}/join")
    ann.goto(f"{duel}/play")
    wait_for_start(ann)
    for move in ("H", "LLLH", "H"):
        send(ben, game_of(ben, duel), "moves", move=move)
    ann.wait_for_selector("#friends-note:not(:empty)")
    yield Stop("a Thud & Tile duel", ann, keep_clear=".well")
    game = game_of(ann, duel)
    while 'data-status="over"' not in ann.request.get(game).text():
        send(ann, game, "moves", move="H")
    yield at(ann, game, "out before the friend")
    send(ben, game_of(ben, duel), "resign")
    wait_for_result(ann, "1-0")
    yield Stop("a Thud & Tile result", ann)
    ann.goto(f"{duel}/replay?ply=4")
    yield Stop("both Thud & Tile replays", ann)
