"""The parts of the state machine that `tests/site/test_many_browsers.py` runs."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{module}" for module in ("actions", "checks", "mishaps", "playing")))
