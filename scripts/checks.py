"""What `scripts/test` runs."""

import os
import shutil
import subprocess
import sys

from scripts.environment import BIN, ROOT, prepare, works

_LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
# One more than the cores, since a test often waits for a timer, a disk or another process.
_WORKERS = min((os.cpu_count() or 1) + 1, 4)


def run_checks() -> None:
    """With `--quick`, it runs only the tests that need no browser. Other arguments go to pytest."""
    prepare("test")
    os.chdir(ROOT)
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments.append("--ignore=e2e")
    else:
        _install_browser()
        for linter in _LINTERS:
            _run(*linter)
    # Tests start many servers and commands. Where Python is told to write no bytecode, each would compile the site.
    _run("python", "-m", "compileall", "-q", "webapp", "migrations")
    _run("pytest", "--numprocesses", str(_WORKERS), "--dist", "worksteal", *arguments)


def _run(program: str, *arguments: str) -> None:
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
        package = "chromium-headless-shell" if works("apt-cache", "show", "chromium-headless-shell") else "chromium"
        _as_root("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", package)
    elif shutil.which("dnf"):
        _as_root("dnf", "install", "-y", "-q", "chromium")


def _as_root(*command: str) -> None:
    sudo = ["sudo", "-n"] if os.geteuid() and shutil.which("sudo") else []
    subprocess.call([*sudo, *command], stdout=subprocess.DEVNULL)
