import io
import sys
from unittest.mock import Mock

import pytest
import rich.console
import segno
from click import unstyle

from webapp import network
from webapp.cli import welcome
from webapp.settings import LISTENING_ON, Settings

OTHERS = "http://192.168.1.20:8000/"


@pytest.fixture
def printed(tmp_path, monkeypatch):
    for name in ("ASOBIBA_INSTANCE", "ASOBIBA_DATABASE_URL", welcome.TYPED_AS):
        monkeypatch.delenv(name, raising=False)

    def printed(listening_on="127.0.0.1", encoding="utf-8", terminal=True, **environ):
        console = io.TextIOWrapper(io.BytesIO(), encoding)
        console.isatty = lambda: terminal
        settings = Settings.read({"ASOBIBA_INSTANCE": str(tmp_path), LISTENING_ON: listening_on, **environ})
        with monkeypatch.context() as patched:
            patched.setattr(sys, "stdout", console)
            return welcome.text(settings, 8000)

    return printed


def test_a_site_for_this_computer_says_how_to_let_others_in(printed):
    assert "--host 0.0.0.0" in printed()


def test_a_site_behind_a_proxy_is_not_told_to_listen_to_everyone(printed):
    assert "--host" not in printed(ASOBIBA_PROXIES="1")


def test_this_computers_address_comes_before_the_one_for_others(printed, monkeypatch):
    monkeypatch.setattr(network, "addresses_for_others", lambda _: ["192.168.1.20", "10.8.0.2"])
    addresses = [word for word in printed("0.0.0.0").split() if word.startswith("http://")]
    assert addresses == ["http://127.0.0.1:8000/", OTHERS, "http://10.8.0.2:8000/", "http://127.0.0.1:8000/admin"]


def test_a_computer_on_no_network_says_so(printed, monkeypatch):
    monkeypatch.setattr(network, "addresses_for_others", lambda _: [])
    assert "on no network" in printed("0.0.0.0")


def test_the_qr_code_is_of_the_address_for_others(printed):
    code = io.StringIO()
    segno.make_qr(OTHERS).terminal(code, border=2, compact=True)
    assert code.getvalue() in unstyle(printed("192.168.1.20"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp932"])
@pytest.mark.parametrize("terminal", [True, False])
def test_a_console_without_blocks_gets_colours_or_just_the_address(printed, encoding, terminal):
    output = printed("192.168.1.20", encoding, terminal).encode(encoding)
    assert OTHERS.encode() in output
    assert (b"\033[7m" in output) is terminal


def test_the_classic_windows_console_gets_the_qr_code_without_escape_codes(tmp_path, monkeypatch):
    """Only the calls that Rich makes to Windows are stood in for."""
    windows = Mock()
    monkeypatch.setitem(sys.modules, "rich._win32_console", windows)
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    console = io.TextIOWrapper(io.BytesIO(), "utf-8")
    console.isatty, console.fileno = lambda: True, lambda: 1
    with monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", console)
        welcome.show(Settings.read({"ASOBIBA_INSTANCE": str(tmp_path), LISTENING_ON: "192.168.1.20"}), 8000)
    written = "".join(call.args[0] for call in windows.LegacyWindowsTerm.return_value.method_calls)
    code = io.StringIO()
    segno.make_qr(OTHERS).terminal(code, border=2, compact=True)
    assert code.getvalue() in written
    assert "\033" not in written


def test_on_windows_the_launcher_is_told_not_to_read_the_scripts_first_line(monkeypatch):
    monkeypatch.setenv(welcome.TYPED_AS, "scripts/asobiba")
    monkeypatch.setattr(welcome, "sys", Mock(platform="win32"))
    assert welcome.command() == "py -3 scripts/asobiba"


def test_the_command_is_the_script_in_a_checkout(printed, monkeypatch):
    monkeypatch.setenv(welcome.TYPED_AS, "scripts/asobiba")
    assert "  scripts/asobiba admin grant NAME\n" in printed()


@pytest.mark.parametrize("on_path", [True, False])
def test_an_installed_command_has_its_folder_unless_that_is_on_the_path(printed, monkeypatch, tmp_path, on_path):
    program = tmp_path / "asobiba"
    program.touch(0o700)
    monkeypatch.setattr(sys, "argv", [str(program)])
    monkeypatch.setenv("PATH", str(tmp_path if on_path else tmp_path / "elsewhere"))
    assert f"  {'asobiba' if on_path else program} admin grant NAME\n" in printed()


def test_the_command_names_a_chosen_data_folder(printed, monkeypatch):
    monkeypatch.setenv("ASOBIBA_INSTANCE", "/srv/class 3")
    assert "  ASOBIBA_INSTANCE='/srv/class 3' " in printed()


def test_the_databases_url_is_asked_for_but_not_shown(printed, monkeypatch):
    monkeypatch.setenv("ASOBIBA_DATABASE_URL", "postgresql://me:hunter22@db/asobiba")
    assert "with the same ASOBIBA_DATABASE_URL" in printed()
    assert "hunter22" not in printed()
