"""Puts a page on each size of screen, and lists what is wrong with it there."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from webapp.web import assets

_FIND_FAULTS = Path(__file__).with_name("faults.js").read_text().rstrip().removesuffix(";")
_SETTLE = """async () => {
    await new Promise(requestAnimationFrame);
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
}"""

# A page may leave out occasional.css only while none of its rules would apply.
_FIND_MISSING_RULES = """(css) => {
    if (document.querySelector("link[href$='/occasional.css']")) return [];
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const selectorsIn = (rule) => rule.selectorText ?? [...(rule.cssRules ?? [])].flatMap(selectorsIn);
    const needed = selectorsIn(sheet).filter((selector) => document.querySelector(selector));
    return needed.map((selector) => `needs occasional.css for ${selector}`);
}"""
_OCCASIONAL = assets.with_imports(assets.FOLDER / "site/occasional.css")


class Screen(NamedTuple):
    width: int
    height: int
    touch: bool = False

    def __str__(self):
        return f"{self.width}x{self.height}"


LAPTOP = Screen(1280, 800)
SCREENS = (
    Screen(320, 568, touch=True),
    Screen(375, 553, touch=True),
    Screen(390, 844, touch=True),
    Screen(802, 293, touch=True),
    Screen(820, 1100, touch=True),
    Screen(1366, 650),
    LAPTOP,
)
PROJECTOR = Screen(1920, 1080)
CLASSROOM = Screen(1366, 768)  # an older projector


@dataclass
class Stop:
    """A page or a state that a tour has come to."""

    name: str
    page: Page
    keep_clear: str = ""  # a selector for what nothing may cover, besides text and controls
    screens: tuple[Screen, ...] = SCREENS


def on_each_screen(stop, screens=None):
    """Yields each screen while the page is on it, and leaves the page on the laptop."""
    page = stop.page
    page.wait_for_load_state()
    devtools = page.context.new_cdp_session(page)
    for screen in screens or stop.screens:
        devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": screen.touch})
        page.set_viewport_size({"width": screen.width, "height": screen.height})
        page.evaluate(_SETTLE)
        yield screen
    devtools.detach()
    page.set_viewport_size({"width": LAPTOP.width, "height": LAPTOP.height})


def faults_of(page, keep_clear=""):
    return page.evaluate(_FIND_FAULTS, {"keepClear": keep_clear}) + page.evaluate(_FIND_MISSING_RULES, _OCCASIONAL)
