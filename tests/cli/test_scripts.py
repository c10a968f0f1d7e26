"""The scripts of a checkout, which must start with nothing but Python."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
AS_PYTHON_3_8 = "import runpy, sys; sys.version_info = (3, 8); del sys.argv[0]; runpy.run_path(sys.argv[0])"


@pytest.fixture
def checkout(tmp_path):
    """Its `.venv` notes what it is asked to install, and its `asobiba` prints how it was called."""
    root = tmp_path / "my site"
    shutil.copytree(SCRIPTS, root / "scripts")
    (root / ".venv/bin").mkdir(parents=True)
    for name in ("pyproject.toml", "constraints.txt"):
        (root / name).touch()
    programs = {"python": 'case "$*" in *install*) echo >>installs;; esac', "asobiba": 'echo "$ASOBIBA_TYPED_AS: $*"'}
    for name, line in programs.items():
        (root / ".venv/bin" / name).touch(0o700)
        (root / ".venv/bin" / name).write_text(f"#!/bin/sh\n{line}\n")
    return root


def run(folder, *words, **environ):
    return subprocess.run(
        [sys.executable, "-S", *words], cwd=folder, env=os.environ | environ, capture_output=True, text=True
    )


def test_quick_tests_run_no_linter_and_install_no_browser(checkout):
    """The checkout has no linter and no Playwright, so running one would fail."""
    (checkout / ".venv/bin/pytest").touch(0o700)
    (checkout / ".venv/bin/pytest").write_text('#!/bin/sh\necho "$*"\n')
    (checkout / ".venv/bin/python").write_text('#!/bin/sh\necho "$*" >>asked\n')
    result = run(checkout, "scripts/test", "--quick", "tests/rooms")
    assert result.returncode == 0
    assert result.stdout.endswith(" tests/rooms --ignore=e2e\n")
    assert "chromium" not in (checkout / "asked").read_text()


def test_serve_passes_on_its_options_and_how_the_command_is_typed(checkout):
    assert run(checkout, "scripts/serve", "--port", "1").stdout == "scripts/asobiba: serve --port 1\n"


def test_a_script_works_from_another_folder(checkout):
    script = checkout / "scripts/asobiba"
    assert run(checkout.parent, script, "backup", "here").stdout == f"{script}: backup here\n"


def test_it_installs_once_and_again_when_the_dependencies_change(checkout):
    installs = []
    for constraints in ("flask==1", "flask==1", "flask==2"):
        (checkout / "constraints.txt").write_text(constraints)
        run(checkout, "scripts/asobiba")
        installs.append((checkout / "installs").read_text().count("\n"))
    assert installs == [1, 1, 2]


@pytest.mark.parametrize("script", ["serve", "asobiba", "test"])
def test_an_old_python_is_told_what_to_install(checkout, script):
    result = run(checkout, "-c", AS_PYTHON_3_8, f"scripts/{script}", PATH=str(checkout), PYTHON="")
    assert result.stderr.startswith("asobiba needs Python 3.11 or later, and this is Python 3.8.")


@pytest.mark.parametrize("backup", ["site.sqlite", "docs/asobiba-2027-03-01.sqlite", "site.db", "secret_key"])
def test_git_ignores_a_backup(checkout, backup):
    shutil.copy(SCRIPTS.with_name(".gitignore"), checkout)
    subprocess.run(["git", "init", "--quiet"], cwd=checkout, check=True)
    assert subprocess.run(["git", "check-ignore", "--quiet", backup], cwd=checkout).returncode == 0


def test_an_old_python_hands_over_to_a_newer_one(checkout):
    result = run(checkout, "-c", AS_PYTHON_3_8, "scripts/serve", PYTHON=sys.executable)
    assert result.stdout == "scripts/asobiba: serve\n"


@pytest.mark.parametrize("script", ["serve", "asobiba", "test", "python_check.py"])
def test_what_runs_before_the_check_has_no_new_syntax(script):
    nodes = ast.walk(ast.parse((SCRIPTS / script).read_text("ascii"), feature_version=(3, 4)))
    assert [node for node in nodes if isinstance(node, ast.JoinedStr | ast.Starred)] == []
