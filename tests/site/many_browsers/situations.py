"""Counts how often the runs reach each situation."""

from collections import Counter

reached = Counter()


def reach(*situation):
    reached[": ".join(situation)] += 1
