"""Gozigen Gokigenz's pages."""
