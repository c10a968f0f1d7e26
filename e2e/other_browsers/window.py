"""What a player can do in any browser. The pointer and the keys are the browser's own, not events made by a script."""

import time
from abc import ABC, abstractmethod
from urllib.parse import urljoin

PATIENCE = 40  # seconds
# The middle of an element, once it stands still there and nothing covers it.
AIM = """(selector) => {
    const element = document.querySelector(selector);
    if (!element) return null;
    element.scrollIntoView({block: "nearest"});
    const isMoving = (animation) => animation.playState === "running" && animation.effect.target.contains(element)
        && animation.effect.getComputedTiming().endTime < Infinity;
    const {left, top, width, height} = element.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    const isReady = element.contains(document.elementFromPoint(x, y)) && !document.getAnimations().some(isMoving);
    return isReady && {x, y, width, height};
}"""
IS_SHOWN = "(selector) => [...document.querySelectorAll(selector)].some((each) => each.getClientRects().length)"


class Window(ABC):
    """One visitor. A script is the text of a JavaScript function, and keys have the names that `event.key` gives."""

    script_error: type[Exception]

    def __init__(self, site):
        self.site = site

    @abstractmethod
    def load(self, url): ...

    @abstractmethod
    def run(self, script, *arguments): ...

    @abstractmethod
    def stroke(self, start, *onward):
        """Puts the pointer down at one point, takes it through any others, and lifts it."""

    @abstractmethod
    def press(self, key, *, shift=False): ...

    @abstractmethod
    def errors(self):
        """What the pages' scripts have thrown."""

    def visit(self, path):
        self.load(urljoin(self.site, path))
        self.expect(".scripted")

    def wait_for(self, script, *arguments):
        """Returns the script's first answer that is true, on a page that has loaded."""
        deadline, failure = time.monotonic() + PATIENCE, None
        when_loaded = f"(...values) => document.readyState === 'complete' && ({script})(...values)"
        while time.monotonic() < deadline:
            try:
                if answer := self.run(when_loaded, *arguments):
                    return answer
            except self.script_error as error:  # such as that the page was being left
                failure = error
            time.sleep(0.05)
        page = self.run("() => location.pathname + ' ' + document.body.innerText")
        raise AssertionError(f"Waited in vain for {arguments} by {script} on {page!r}") from failure

    def expect(self, selector):
        self.wait_for(IS_SHOWN, selector)

    def expect_no(self, selector):
        self.wait_for(f"(selector) => !({IS_SHOWN})(selector)", selector)

    def expect_focus(self, selector):
        """Not by `:focus`, which Firefox gives only to its foremost window."""
        self.wait_for("(selector) => document.activeElement.matches(selector)", selector)

    def expect_text(self, selector, text):
        self.wait_for("(selector, text) => document.querySelector(selector)?.innerText.includes(text)", selector, text)

    def attribute(self, selector, name):
        return self.wait_for("(selector, name) => document.querySelector(selector)?.getAttribute(name)", selector, name)

    def aim(self, selector):
        return self.wait_for(AIM, selector)

    def click(self, selector):
        box = self.aim(selector)
        self.stroke((box["x"], box["y"]))

    def drag(self, box, right, down):
        self.stroke(*[(box["x"] + round(right * step / 3), box["y"] + round(down * step / 3)) for step in range(4)])

    def type(self, selector, text):
        self.click(selector)
        for character in text:
            self.press(character)
