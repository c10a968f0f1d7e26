"""Slow searches, which wait in one line and run in other processes, so that they never hold up a move."""
