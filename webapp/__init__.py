"""asobiba: three games, one Flask app."""
