"""Rush Hour: slide cars until the red one can leave."""
