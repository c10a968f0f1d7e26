"""WebKitGTK's MiniBrowser, through Selenium, on a screen of its own so that no other window takes its focus."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium.common import JavascriptException
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from e2e.other_browsers.window import Window
from e2e.programs import required

KEYS = {
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
    "ArrowUp": Keys.UP,
    "ArrowDown": Keys.DOWN,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
}
# What Safari 16.0 lacks and this WebKit can switch off. `MiniBrowser --features=help` lists the switches.
NEWER_FEATURES = (
    "CSSAnchorPositioning",
    "CSSScrollbarGutter",
    "CSSScrollbarWidth",
    "CSSTextWrapPretty",
    "CSSUnprefixedBackdropFilter",
    "CompressionStream",
    "CookieStoreAPI",
    "FullScreen",
    "GetCoalescedEvents",
    "OffscreenCanvas",
    "PopoverAttribute",
    "ScreenWakeLockAPI",
    "ScrollDrivenAnimations",
    "TrustedTypes",
    "URLPatternAPI",
    "UserActivationAPI",
    "ViewTransitions",
)
# The driver gives no console, so each page is watched from the first time that a test looks at it.
WATCH_FOR_ERRORS = """
    window.onerror = window.onunhandledrejection = (fault) => {
        const earlier = JSON.parse(sessionStorage.errors ?? "[]");
        sessionStorage.errors = JSON.stringify([...earlier, String(fault.reason ?? fault)]);
    };
"""


class WebKitWindow(Window):
    script_error = JavascriptException

    def __init__(self, site, driver):
        super().__init__(site)
        self.driver = driver

    def load(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(f"{WATCH_FOR_ERRORS} return ({script})(...arguments)", *arguments)

    def stroke(self, start, *onward):
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*start).pointer_down()
        for point in onward:
            pointer.move_to_location(*point)
        pointer.pointer_up()
        actions.perform()

    def press(self, key, *, shift=False):
        actions, key = ActionChains(self.driver), KEYS.get(key, key)
        if shift:
            actions.key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT).perform()
        else:
            actions.send_keys(key).perform()

    def errors(self):
        return self.run("() => JSON.parse(sessionStorage.errors ?? '[]')")


@contextmanager
def virtual_screen():
    command = [required("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit_window(site, without=()):
    # Given the driver's path, Selenium does not look for one to download.
    driver_path = required("WebKitWebDriver", "webkit2gtk-driver")
    options = WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    if without:
        options.add_argument("--features=" + ",".join(f"-{feature}" for feature in without))
    with virtual_screen() as display:
        # Without a graphics card, compositing would take most of the processor.
        environ = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with WebKitGTK(options, WebKitGTKService(driver_path, env=environ)) as driver:
            driver.set_window_size(1280, 850)
            yield WebKitWindow(site, driver)
