"""The parts of the state machine that `tests/site/test_many_browsers.py` runs."""

import pytest

_WITH_ASSERTIONS = ("actions", "checks", "classes", "mishaps", "playing", "rooms")

pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in _WITH_ASSERTIONS))
