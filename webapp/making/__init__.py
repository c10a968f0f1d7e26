"""Levels that players make: measuring, publishing, the gallery, and who has played them."""
