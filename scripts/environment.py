"""Makes `.venv` and installs the project in it, with nothing but Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")


def run_asobiba(*words: str) -> NoReturn:
    """With these words, and then the script's own arguments."""
    prepare()
    script = ROOT / "scripts/asobiba"
    os.environ["ASOBIBA_TYPED_AS"] = str(script.relative_to(ROOT) if Path.cwd() == ROOT else script)
    command = [str(BIN / "asobiba"), *words, *sys.argv[1:]]
    if sys.platform == "win32":  # where one program cannot take another's place
        signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl+C too, and decides when to stop
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def prepare(extra: str = "") -> None:
    """Does nothing if the project, as it now is, has been installed with this extra."""
    stamp = VENV / (f"installed-{extra}" if extra else "installed")
    recipe = [bytes(ROOT), (ROOT / "pyproject.toml").read_bytes(), (ROOT / "constraints.txt").read_bytes()]
    wanted = hashlib.sha256(b"".join(recipe)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and works(BIN / "python", "-c", ""):
        return
    print("Installing into .venv; this takes a minute the first time.", file=sys.stderr)
    pip = [str(BIN / "python"), "-m", "pip", "--disable-pip-version-check"]
    if not works(*pip, "--version") and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Python could not make .venv, for the reason above. On Debian or Ubuntu, install python3-venv.")
    project = f".[{extra}]" if extra else "."
    if subprocess.call([*pip, "install", "--quiet", "-c", "constraints.txt", "-e", project], cwd=ROOT):
        sys.exit("The installation failed, for the reason above. It needs the internet. Run this again to retry.")
    stamp.write_text(wanted)


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
