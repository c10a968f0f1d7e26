"""Puzzles from a game's pool: rated ones that fit the player, and three-minute runs up a ladder of them."""
