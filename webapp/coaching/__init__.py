"""Hints, solutions and reviews, and what seeing them spoils."""
