"""Two friends against each other in any game: their invitation, their meetings and their running score."""
