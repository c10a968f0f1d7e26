"""The owner's console, at /admin."""
