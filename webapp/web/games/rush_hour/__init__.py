"""Rush Hour's pages."""
