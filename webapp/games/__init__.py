"""The rules of each game: no Flask, database, clock or global randomness."""
