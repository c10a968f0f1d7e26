import json

import pytest
from click.testing import CliRunner

from webapp.cli import main


@pytest.fixture
def run():
    """Runs a command with `data` as its standard input; gives the exit status and the JSON lines."""

    def run(words, data=""):
        result = CliRunner().invoke(main, words.split(), input=data, catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]

    return run
