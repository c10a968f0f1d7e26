"""An ordinary Firefox on PATH, through Playwright over WebDriver BiDi. Debian has no driver for Selenium."""

from playwright.sync_api import Error

from e2e.other_browsers.window import Window


class FirefoxWindow(Window):
    script_error = Error

    def __init__(self, site, page):
        super().__init__(site)
        self.page, self._errors = page, []
        page.on("pageerror", lambda error: self._errors.append(str(error)))

    def load(self, url):
        self.page.goto(url)

    def run(self, script, *arguments):
        return self.page.evaluate(f"(values) => ({script})(...values)", list(arguments))

    def stroke(self, start, *onward):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for point in onward:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def press(self, key, *, shift=False):
        self.page.keyboard.press(f"Shift+{key}" if shift else key)

    def errors(self):
        return self._errors
