"""What `scripts/test` runs."""

import os
import shutil
import subprocess
import sys

from scripts.environment import BIN, ROOT, prepare, works


def run_checks() -> None:
    prepare("test")
    os.chdir(ROOT)
    _install_browser()
    pytest = ["pytest", "--numprocesses", "auto", "--maxprocesses", "4", *sys.argv[1:]]
    for program, *arguments in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], pytest):
        if status := subprocess.call([BIN / program, *arguments]):
            sys.exit(status)


def _install_browser() -> None:
    if _has_browser():
        return
    subprocess.call([BIN / "playwright", "install", "--only-shell", "chromium"])
    if not _has_browser():
        _install_system_browser()
    if not _has_browser():
        sys.exit("The browser tests need Chromium, and it could not be installed. Put one on PATH.")


def _has_browser() -> bool:
    return works(BIN / "python", "-m", "e2e.chromium")


def _install_system_browser() -> None:
    if shutil.which("apt-get"):
        _as_root("apt-get", "update", "-qq")
        _as_root("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", "chromium")
    elif shutil.which("dnf"):
        _as_root("dnf", "install", "-y", "-q", "chromium")


def _as_root(*command: str) -> None:
    sudo = ["sudo", "-n"] if os.geteuid() and shutil.which("sudo") else []
    subprocess.call([*sudo, *command], stdout=subprocess.DEVNULL)
