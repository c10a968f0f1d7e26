"""The programs that tests need. A missing one fails the test, which a skip would hide."""

import shutil

import pytest

# Playwright cannot set these in an ordinary Firefox, and "null" tells it not to try.
FIREFOX_CONTEXT = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


def required(program, package):
    return shutil.which(program) or pytest.fail(f"{program} is not on PATH. On Debian, install {package}.")


def firefox_options():
    """An ordinary Firefox, driven over WebDriver BiDi."""
    return {"channel": "moz-firefox", "executable_path": required("firefox", "firefox-esr")}
