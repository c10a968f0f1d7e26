"""Every page and state, at every size of screen. `test_layout.py` holds them; `__main__.py` shows them."""
