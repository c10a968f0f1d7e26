"""A browser and its pages, simulated cheaply enough for a thousand to share one thread.

Each file follows one of the site's scripts, and `e2e/test_simulated_page.py` compares the whole with Chromium.
"""
