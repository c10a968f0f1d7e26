"""Thud & Tile: falling blocks with colour chains."""
