"""What `serve` prints once the site answers: where it is, and how to become its owner."""

import getpass
import io
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import segno
from rich.console import Console
from rich.text import Text

from webapp import network
from webapp.settings import Settings

TYPED_AS = "ASOBIBA_TYPED_AS"  # set by the scripts of a checkout, where `asobiba` is not on the PATH


def show(settings: Settings, port: int) -> None:
    """Rich sets the QR code's colours through Windows' own calls where the console knows no escape codes."""
    Console().print(Text.from_ansi(text(settings, port)), soft_wrap=True)


def text(settings: Settings, port: int) -> str:
    """Scripts rely on the first address being one that this computer can open."""
    url = _url(network.address_for_this_computer(settings.listening_on), port)
    return "\n\n".join([f"asobiba is at {url} (Ctrl+C stops it)", _for_others(settings, port), _for_owner(url)])


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _for_others(settings: Settings, port: int) -> str:
    if settings.proxies:
        return "Other devices use the address of your proxy."
    if addresses := network.addresses_for_others(settings.listening_on):
        url, *others = (_url(address, port) for address in addresses)
        lines = [f"Other devices on this network can open {url}", *_qr_code(url)]
        if others:
            lines += ["If they cannot, try this computer's other addresses:", *(f"  {other}" for other in others)]
        return "\n".join(lines)
    if settings.listening_on in network.EVERY_ADDRESS:
        return "Other devices cannot open it yet, because this computer is on no network."
    return "Only this computer can open it. To let other devices in, stop it and start it again with: --host 0.0.0.0"


def _qr_code(url: str) -> list[str]:
    """Returns no lines where the output can show neither blocks nor colours."""
    code, drawing = segno.make_qr(url), io.StringIO()
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        if sys.stdout.isatty():
            code.terminal(drawing, border=2)  # in coloured spaces, at twice the size
        return drawing.getvalue().splitlines()
    code.terminal(drawing, border=2, compact=True)
    # The blocks are the code's light parts, so a light terminal would show a negative.
    return [click.style(line, fg="bright_white", bg="black") for line in drawing.getvalue().splitlines()]


def _for_owner(url: str) -> str:
    return "\n".join(
        [
            "To become the site's owner:",
            "  1. Open the site and create an account.",
            f"  2. In another terminal, {_circumstances()}, run this with the account's name for NAME:",
            f"       {command()} admin grant NAME",
            f"  3. Open {url}admin",
        ]
    )


def _circumstances() -> str:
    """Says what the command needs but cannot include, since the database's URL may hold a password."""
    needs = [f"in {Path.cwd()}"]
    if not sys.stdout.isatty():  # a service, whose user is not the reader
        with suppress(KeyError, OSError):  # a user with no name
            needs.append(f"as the user {getpass.getuser()}")
    unshown = ["ASOBIBA_INSTANCE"] if sys.platform == "win32" else []  # whose two shells set it in different ways
    needs += [f"with the same {name}" for name in [*unshown, "ASOBIBA_DATABASE_URL"] if os.environ.get(name)]
    return ", ".join(needs)


def command() -> str:
    program = Path(os.environ.get(TYPED_AS) or sys.argv[0])
    on_path = shutil.which("asobiba")
    words = ["asobiba" if on_path and Path(on_path).with_suffix("") == program.with_suffix("") else str(program)]
    if sys.platform == "win32":
        # Without -3, `py` follows the script's first line, which older launchers take to mean the Store's stub.
        return subprocess.list2cmdline(["py", "-3", *words] if TYPED_AS in os.environ else words)
    instance = os.environ.get("ASOBIBA_INSTANCE")
    return f"ASOBIBA_INSTANCE={shlex.quote(instance)} {shlex.join(words)}" if instance else shlex.join(words)
