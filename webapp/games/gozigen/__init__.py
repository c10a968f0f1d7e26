"""Gozigen Gokigenz: tic-tac-toe with pieces that cover smaller ones."""
