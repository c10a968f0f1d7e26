"""Thud & Tile in a browser: reading the screen, and playing well enough to last."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from e2e.play import start
from webapp.games.thud_and_tile.field import EMPTY, HEIGHT, WIDTH, full_rows, painted
from webapp.games.thud_and_tile.steering import spawn, steer

# 150 ms on every request. Of every `period` requests, one is lost on its way out and one reply on its way back.
SLOW = """(period) => {
    const real = fetch, wait = () => new Promise((done) => setTimeout(done, 75));
    let count = 0;
    window.fetch = async (...request) => {
        const turn = period && ++count % period;
        await wait();
        if (turn === 3) throw new TypeError("lost request");
        const reply = await real(...request);
        await wait();
        if (turn === 6) throw new TypeError("lost reply");
        return reply;
    };
}"""
_READ = """(selector) => [...document.querySelectorAll(selector)]
    .filter((block) => block.getClientRects().length).map((block) => block.className)"""


def blocks(page, selector):
    """Each visible block's cell and its mark in a field."""
    found = (re.fullmatch(r"(\w+).* x-(\d+) y-(\d+)", name).groups() for name in page.evaluate(_READ, selector))
    return {(int(x), int(y)): kind if kind in "cmy" else "#" for kind, x, y in found}


def falling(page):
    return blocks(page, ".well .live i:nth-last-child(-n + 4)")


def corner(page):
    """The least x and y of the falling piece."""
    return tuple(map(min, zip(*falling(page), strict=True)))


def next_piece(page):
    return blocks(page, ".next i")


def settled(page):
    return painted((EMPTY * WIDTH,) * HEIGHT, blocks(page, ".field i"))


def expect_phase(page, phase):
    expect(page.locator("main")).to_have_attribute("data-phase", phase)


def begin(page, **options):
    start(page, "thud-and-tile", **options)
    expect_phase(page, "playing")


def stop_the_clock(page):
    """Before the page loads. Time then passes only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.clock.pause_at(1)


def stop_gravity(page):
    """Before the page loads. No time passes in the game, but timers and frames go on, which measuring a page needs."""
    page.add_init_script("performance.now = () => 0")


def stop_gravity_but_animate(page):
    """Before the page loads. Time passes in the game only during a full row's animation, and once it is over."""
    page.add_init_script("""{
        const real = performance.now.bind(performance);
        let last = 0, passed = 0;
        performance.now = () => {
            const now = real();
            if (document.querySelector("main[data-stage], #result")) passed += now - last;
            last = now;
            return passed;
        };
    }""")


def good_move(field, piece):
    """Low, flat and without holes."""

    def badness(move):
        after = painted(field, landed := steer(field, spawn(field, piece), move).blocks)
        columns = ["".join(column).lstrip(EMPTY) for column in zip(*after, strict=True)]
        bumps = sum(abs(len(a) - len(b)) for a, b in pairwise(columns))
        holes = sum(column.count(EMPTY) for column in columns)
        return 8 * holes + bumps - sum(y for _, y in landed) - 5 * len(full_rows(after))

    shifts = [side * count for side in "LR" for count in range(6)]
    return min((turns + shift + "H" for turns in ("", "C", "CC", "A") for shift in shifts), key=badness)
