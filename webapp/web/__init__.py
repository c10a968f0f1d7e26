"""The Flask app: thin blueprints over `play`."""
