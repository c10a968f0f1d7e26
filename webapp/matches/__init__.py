"""One saved game: its seats, moves, undo, clocks and offers."""
