"""A duel's own page, the rival above the board, and the running scores on the home page."""
