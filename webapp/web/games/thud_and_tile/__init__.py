"""Thud & Tile's pages."""
